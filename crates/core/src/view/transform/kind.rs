//! The transforms, one by one: how each is written, and what it does.

use super::buffering::{Complement, Cycles, Distinct, First, Lookup, Pairs, RunLengths, Sorted};
use super::stage::{Stage, each, exact};
use crate::expr::{Expr, Names};
use crate::view::shape::Shape;
use crate::view::text::StageText;
use crate::{Error, Result, parse_count, parse_integer};

pub(in crate::view) const NAMES: &[&str] = &[
    "complement",
    "cycles",
    "differences",
    "distinct",
    "every",
    "first",
    "inverse",
    "positions",
    "record-positions",
    "records",
    "run-lengths",
    "skip",
    "sorted",
    "sums",
];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Variable {
    Term,
    Position,
}

const VARIABLES: Names<Variable> = &[("term", Variable::Term), ("position", Variable::Position)];

/// A transform as it was written.
#[derive(Clone, Debug)]
pub(crate) enum Transform {
    Map(Expr<Variable>),
    Keep(Expr<Variable>),
    Complement,
    Cycles,
    Differences,
    Distinct,
    Every(u64),
    First(u64),
    Inverse(Option<i64>),
    /// Takes pairs of a term and its key, and lists the terms by key from this one on.
    Keyed(i64),
    Positions(i64),
    RecordPositions,
    Records,
    RunLengths,
    Skip(u64),
    Sorted,
    Sums,
}

impl Transform {
    pub(in crate::view) fn parse(stage: &StageText) -> Result<Self> {
        let StageText { text, word, argument } = stage;
        let needed = || match argument.is_empty() {
            true => Err(Error::usage(format!("`{text}` needs a number, as in `{word}:4`"))),
            false => Ok(*argument),
        };
        match word.as_str() {
            "where" => Expr::parse(argument, VARIABLES).map(Self::Keep),
            "complement" => stage.bare(Self::Complement),
            "cycles" => stage.bare(Self::Cycles),
            "differences" => stage.bare(Self::Differences),
            "distinct" => stage.bare(Self::Distinct),
            "every" => match parse_count(needed()?)? {
                0 => Err(Error::usage(format!("`{text}` would keep nothing; give 1 or more"))),
                step => Ok(Self::Every(step)),
            },
            "first" => parse_count(needed()?).map(Self::First),
            "inverse" => needed().ok().map(parse_integer).transpose().map(Self::Inverse),
            "positions" => parse_integer(needed()?).map(Self::Positions),
            "record-positions" => stage.bare(Self::RecordPositions),
            "records" => stage.bare(Self::Records),
            "run-lengths" => stage.bare(Self::RunLengths),
            "skip" => parse_count(needed()?).map(Self::Skip),
            "sorted" => stage.bare(Self::Sorted),
            "sums" => stage.bare(Self::Sums),
            _ => match <[_; 1]>::try_from(stage.expressions(VARIABLES, NAMES.iter().copied())?) {
                Ok([expr]) => Ok(Self::Map(expr)),
                Err(_) => Err(Error::usage(format!(
                    "`{text}` is a list, which only cells can give; write one expression"
                ))),
            },
        }
    }

    /// Whether it is an expression that needs a term's position, which a row does not have.
    pub(in crate::view) fn uses_position(&self) -> bool {
        matches!(self, Self::Map(expr) | Self::Keep(expr) if expr.uses(|v| v == Variable::Position))
    }

    /// The shape of its output. It refuses an input that it would wait for without end.
    pub(in crate::view) fn shape(&self, input: Shape) -> Result<Shape> {
        let list = Shape { offset: 1, ..input };
        let endless = input.endless || input.outlasts_run;
        Ok(match *self {
            Self::Map(_) | Self::Sums => input.unordered(),
            Self::Differences | Self::RunLengths => list.unordered(),
            Self::Keep(_) | Self::Distinct | Self::Every(_) | Self::Skip(_) => list,
            Self::First(_) => Shape { endless: false, outlasts_run: false, ..input },
            Self::Records => Shape { increasing: true, ..list },
            Self::Positions(_) | Self::RecordPositions => {
                Shape { least: input.offset, increasing: true, ..list.unordered() }
            }
            Self::Inverse(base) => {
                let (offset, least) = (base.unwrap_or(input.least), base.unwrap_or(input.least));
                Shape { offset, least, ..input.unordered() }
            }
            Self::Keyed(offset) => Shape { offset, increasing: false, ..input },
            Self::Sorted | Self::Cycles if endless => {
                let name = if matches!(self, Self::Sorted) { "sorted" } else { "cycles" };
                return Err(Error::usage(format!(
                    "`{name}` needs all the terms, and these never end; put `first:N` before it"
                )));
            }
            Self::Cycles => list.unordered(),
            Self::Sorted => list,
            Self::Complement if endless && !input.increasing => {
                return Err(Error::usage(
                    "`complement` needs terms that end or are sure to increase; put `first:N` or \
                     `records` before it",
                ));
            }
            Self::Complement => {
                let outlasts_run = input.outlasts_run || input.last.is_none() && !input.endless;
                Shape { increasing: true, outlasts_run, ..list }
            }
        })
    }

    pub(super) fn start(&self, input: Shape) -> Box<dyn Stage> {
        let eval = |expr: &Expr<Variable>, term, position| {
            expr.eval(&mut |name, _| Ok(if name == Variable::Term { term } else { position }))
        };
        let index = move |position: i64| exact(input.offset.checked_add(position - 1), "an index");
        let mut highest = None;
        let mut is_record = move |term| {
            let record = highest < Some(term);
            highest = highest.max(Some(term));
            record
        };
        match self.clone() {
            Self::Map(expr) => each(move |term, position| eval(&expr, term, position).map(Some)),
            Self::Keep(test) => {
                each(move |term, position| Ok((eval(&test, term, position)? != 0).then_some(term)))
            }
            Self::Differences => {
                let mut last = None;
                each(move |term, _| {
                    let difference = |last| exact(term.checked_sub(last), "`differences`");
                    last.replace(term).map(difference).transpose()
                })
            }
            Self::Sums => {
                let mut sum = 0i64;
                each(move |term, _| {
                    sum = exact(sum.checked_add(term), "`sums`")?;
                    Ok(Some(sum))
                })
            }
            Self::Every(step) => {
                each(move |term, at| Ok((at as u64 - 1).is_multiple_of(step).then_some(term)))
            }
            Self::Skip(count) => each(move |term, at| Ok((at as u64 > count).then_some(term))),
            Self::Records => each(move |term, _| Ok(is_record(term).then_some(term))),
            Self::RecordPositions => {
                each(move |term, position| is_record(term).then(|| index(position)).transpose())
            }
            Self::Positions(value) => {
                each(move |term, position| (term == value).then(|| index(position)).transpose())
            }
            Self::First(count) => Box::new(First(count)),
            Self::Cycles => Box::new(Cycles::new(input.offset)),
            Self::Distinct => Box::new(Distinct::default()),
            Self::RunLengths => Box::new(RunLengths::default()),
            Self::Sorted => Box::new(Sorted::default()),
            Self::Complement => Box::new(Complement::new(input)),
            Self::Inverse(base) => {
                let base = base.unwrap_or(input.least);
                Box::new(Lookup::new(Pairs::Counted(base), base))
            }
            Self::Keyed(least) => Box::new(Lookup::new(Pairs::Alternating(None), least)),
        }
    }
}
