//! From text to a view.

use super::row::{self, Field};
use super::source::{self, Pick, Rows};
use super::stages::{self, Kind};
use super::transforms::{Plan, Shape};
use super::{Gather, RowStep, View};
use crate::board::Lattice;
use crate::expr::{Expr, Names};
use crate::{Error, Result, Rules};

/// The most stages in a view.
const MAX_STAGES: usize = 100;

/// The stages that need rows, apart from `where` and expressions.
const ROW_STAGES: [&str; 3] = ["coordinates", "per-ring", "by"];

/// One stage's text.
#[derive(Clone, Debug)]
pub(super) struct StageText<'a> {
    pub(super) text: &'a str,
    /// Its first word in lower case, with `-` for `_`.
    pub(super) word: String,
    /// What follows that word and any colon.
    pub(super) argument: &'a str,
}

impl StageText<'_> {
    /// Refuses an argument.
    pub(super) fn bare<T>(&self, meaning: T) -> Result<T> {
        if self.argument.is_empty() {
            return Ok(meaning);
        }
        let Self { text, word, .. } = self;
        Err(Error::usage(format!("`{text}`: `{word}` takes nothing more; put `|` between stages")))
    }

    /// Reads the whole stage as expressions. A lone unknown word may have been meant as any of
    /// `stages`.
    pub(super) fn expressions<V: Copy + PartialEq>(
        &self,
        names: Names<V>,
        stages: impl IntoIterator<Item = &'static str>,
    ) -> Result<Vec<Expr<V>>> {
        Expr::parse_list(self.text, names).map_err(|error| {
            let rest = self.text[self.word.len()..].trim_start();
            let mut known = names.iter().map(|(name, _)| *name);
            let named = known.any(|name| self.word.split('-').next() == Some(name));
            if self.word.is_empty() || named || !(rest.is_empty() || rest.starts_with(':')) {
                return error;
            }
            let known = stages.into_iter().chain(names.iter().map(|(name, _)| *name));
            Error::unknown("view", &self.text[..self.word.len()], known)
        })
    }
}

/// Cuts a view at each `|` that is not part of `||`.
pub(super) fn pieces(text: &str) -> Result<Vec<StageText<'_>>> {
    let lone = |&at: &usize| !text[..at].ends_with('|') && !text[at + 1..].starts_with('|');
    let cuts = text.match_indices('|').map(|(at, _)| at).filter(lone).chain([text.len()]);
    let mut start = 0;
    let mut pieces = Vec::new();
    for cut in cuts {
        let part = text[std::mem::replace(&mut start, cut + 1)..cut].trim();
        if part.is_empty() {
            return Err(Error::usage(format!(
                "`{text}` has an empty stage; write a view as `cells` or `cells | differences`"
            )));
        } else if pieces.len() == MAX_STAGES {
            return Err(Error::usage(format!(
                "the view has too many stages; the limit is {MAX_STAGES}"
            )));
        }
        // A dash joins words, as in `run-lengths`, but elsewhere it is a minus sign.
        let letter = |at: usize| part.as_bytes().get(at).is_some_and(u8::is_ascii_alphabetic);
        let joins = |at: usize| at > 0 && part[at..].starts_with(['-', '_']) && letter(at + 1);
        let end = (0..=part.len()).find(|&at| !letter(at) && !joins(at)).unwrap_or(0);
        let rest = part[end..].trim_start();
        pieces.push(StageText {
            text: part,
            word: part[..end].to_ascii_lowercase().replace('_', "-"),
            argument: rest.strip_prefix(':').unwrap_or(rest).trim_start(),
        });
    }
    Ok(pieces)
}

pub(super) fn view(rules: &Rules, text: &str) -> Result<View> {
    let all = pieces(text)?;
    let names = row::names(rules.process());
    let named = Rows::parse(rules, &all[0])?;
    let mut rest = &all[usize::from(named.is_some())..];
    let mut rows = named.unwrap_or_else(|| Rows::usual(rules));
    if let ([next, later @ ..], Rows::Steps(None)) = (rest, &rows)
        && (next.word.as_str(), next.argument) == ("complement", "")
    {
        (rows, rest) = (Rows::Unvisited, later);
    }
    let mut shape = rows.shape(rules);
    let mut steps = Vec::new();
    let mut gather = Gather::Term;
    let mut keyed = None;
    while let ([piece, later @ ..], Gather::Term) = (rest, &gather) {
        match piece.word.as_str() {
            _ if Kind::parse(piece).is_ok_and(|kind| kind.uses_position()) => break,
            "where" => {
                steps.push(RowStep::Keep(Expr::parse(piece.argument, names)?));
                shape.offset = 1;
            }
            "by" => {
                let key = Expr::parse(piece.argument, names)?;
                keyed = Some(Kind::Keyed(shape.of(key.as_variable(), &rows, rules).least));
                gather = Gather::Keyed(key);
            }
            "per-ring" => {
                gather = piece.bare(Gather::PerRing)?;
                if (shape.endless || shape.outlasts_run) && !rows.settles_rings() {
                    return Err(Error::usage(
                        "`per-ring` cannot finish a ring here, since these cells come in no order \
                         and never end; use a source that goes by number, such as `unvisited`",
                    ));
                }
                shape = Shape { offset: 0, ..shape.unordered() };
            }
            "coordinates" => {
                let cubic = rules.board().lattice() == Lattice::Cubic;
                let axes = Expr::parse_list(if cubic { "x,y,z" } else { "x,y" }, names)?;
                gather = piece.bare(Gather::Each(axes))?;
                shape = Shape { offset: 1, ..shape.unordered() };
            }
            word if stages::NAMES.contains(&word) => break,
            word if source::NAMES.contains(&word) => return Err(misplaced_source(piece)),
            _ => {
                let known = source::names(rules.process()).iter().chain(&ROW_STAGES);
                let mut exprs = piece.expressions(names, known.chain(stages::NAMES).copied())?;
                if exprs.len() == 1 {
                    shape = shape.of(exprs[0].as_variable(), &rows, rules);
                    steps.push(RowStep::Map(exprs.remove(0)));
                } else {
                    gather = Gather::Each(exprs);
                    shape = Shape { offset: 1, ..shape.unordered() };
                }
            }
        }
        rest = later;
    }
    let mut plan = Plan::new(shape);
    keyed.map_or(Ok(()), |kind| plan.push(kind))?;
    for piece in rest {
        let word = piece.word.as_str();
        if source::NAMES.contains(&word) {
            return Err(misplaced_source(piece));
        } else if ROW_STAGES.contains(&word) || names[1..].iter().any(|(name, _)| *name == word) {
            return Err(Error::usage(format!(
                "`{}` needs cells, but only terms are left by then; move it nearer the source",
                piece.text
            )));
        }
        plan.push(Kind::parse(piece)?)?;
    }
    let text = all.iter().map(|piece| piece.text).collect::<Vec<_>>().join(" | ");
    let view = View { rules: rules.clone(), text, rows, steps, gather, plan };
    if view.uses(|field| field == Field::Label) {
        row::Fields::new(rules).get(Field::Label, &row::Row::default())?;
    }
    Ok(view)
}

fn misplaced_source(piece: &StageText) -> Error {
    Error::usage(format!("`{}` is a source; put it first in the view", piece.text))
}

impl Shape {
    /// The shape of the same rows' terms once they are `field`, or some larger expression.
    pub(super) fn of(self, field: Option<Field>, rows: &Rows, rules: &Rules) -> Self {
        let least = match (field, rules) {
            (Some(Field::Term), _) => return self,
            (Some(Field::Number | Field::From), _) => rules.first() as i64,
            (Some(Field::Value), Rules::Mex(rules)) => rules.least().into(),
            (Some(Field::Turn | Field::Rank | Field::Walker), _) => 1,
            _ => 0,
        };
        let (increasing, last) = match (field, rows) {
            (Some(Field::Number), _) => {
                let single = matches!(rules, Rules::Place(rules) if rules.pieces().len() == 1);
                let increasing = matches!(rows, Rows::Board(_) | Rows::Unvisited)
                    || single && matches!(rows, Rows::Turns);
                (increasing, rules.board().size().map(|size| least + size as i64 - 1))
            }
            (Some(Field::Turn), Rows::Turns | Rows::Board(Pick::Only(1..))) => (true, None),
            (Some(Field::Move), Rows::Moves | Rows::Retreats | Rows::Steps(Some(_))) => {
                (true, None)
            }
            _ => (false, None),
        };
        Self { least, increasing, last, ..self }
    }
}
