//! Where the cells' labels come from: a named sequence, an expression, or a list of terms.

use std::fmt;
use std::io::Read;
use std::sync::Arc;

use super::labels::{self, Labelling};
use super::names::{CELL_NAMES, CellProperty};
use super::walk_state::Site;
use crate::board::Board;
use crate::expr::Expr;
use crate::expr::lanes::{UNKNOWN, each_lane};
use crate::{Error, Result, bfile, parse_integer};

/// The most terms in a list.
const MAX_TERMS: usize = 1_000_000;

/// What `--labels` gives.
#[derive(Clone, Debug)]
pub(super) enum LabelSource {
    Named(Labelling),
    /// An expression of the cell, and its text.
    Expression(Expr<CellProperty>, Arc<str>),
    Terms(Arc<[i64]>),
}

impl LabelSource {
    pub(super) fn parse(text: &str) -> Result<Self> {
        if text.starts_with('@') {
            return Err(Error::usage(format!(
                "`{text}` names a file, which only the command line and Python read; list the \
                 labels, as in `terms:3,1,4`"
            )));
        }
        if let Some((_, list)) =
            text.split_once(':').filter(|(kind, _)| kind.eq_ignore_ascii_case("terms"))
        {
            let words = list.split(|c: char| c == ',' || c.is_whitespace());
            let terms = collect(words.filter(|word| !word.is_empty()).map(parse_integer))?;
            return Ok(Self::Terms(terms.into()));
        }
        let is_word = text.chars().all(|c| c.is_alphabetic() || c == '-' || c == '_');
        match (text.parse(), Expr::parse(text, CELL_NAMES)) {
            (Ok(named), _) => Ok(Self::Named(named)),
            (_, Ok(formula)) => {
                let spelled = super::rules::spell(std::slice::from_ref(&formula), Some(text));
                Ok(Self::Expression(formula, spelled.into()))
            }
            (Err(_), _) if is_word => Err(Error::usage(format!(
                "unknown labels `{text}`; give prime-factors, divisors, digits, an expression such \
                 as `prime(number)`, or `@FILE` for a b-file"
            ))),
            (_, Err(error)) => Err(error),
        }
    }
}

impl fmt::Display for LabelSource {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Named(named) => named.fmt(f),
            Self::Expression(_, text) => f.write_str(text),
            Self::Terms(terms) => {
                let separators = std::iter::once("terms:").chain(std::iter::repeat(","));
                separators.zip(&**terms).try_for_each(|(before, term)| write!(f, "{before}{term}"))
            }
        }
    }
}

/// The terms of a b-file as a value of `--labels`. The first term labels the first cell, whatever
/// its index.
///
/// ```
/// let labels = gambado_core::walk::labels_from_bfile(&b"# digits of pi\n1 3\n2 1\n3 4\n"[..])?;
/// assert_eq!(labels, "terms:3,1,4");
/// # Ok::<(), gambado_core::Error>(())
/// ```
pub fn labels_from_bfile(file: impl Read) -> Result<String> {
    let terms = collect(bfile::Reader::new(file).map(|term| term.map(|term| term.value)))?;
    Ok(LabelSource::Terms(terms.into()).to_string())
}

fn collect(terms: impl Iterator<Item = Result<i64>>) -> Result<Vec<i64>> {
    let terms: Vec<i64> = terms.take(MAX_TERMS + 1).collect::<Result<_>>()?;
    match terms.len() {
        0 => Err(Error::usage("there are no labels; give at least one term")),
        1..=MAX_TERMS => Ok(terms),
        _ => Err(Error::usage("there are too many labels; give at most 10^6 terms")),
    }
}

/// Reads the labels of a walk's cells, in any order. Nearby cells are the cheapest.
///
/// ```
/// use gambado_core::Rules;
///
/// let Rules::Walk(rules) = "walk --labels prime-factors".parse()? else { unreachable!() };
/// let mut labels = rules.labels().expect("the rules have labels");
/// let first: Result<Vec<i64>, _> = (0..9).map(|index| labels.value(index)).collect();
/// assert_eq!(first?, [1, 2, 3, 2, 2, 5, 2, 3, 7]);
/// # Ok::<(), gambado_core::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Labels(Reader);

#[derive(Clone, Debug)]
enum Reader {
    Named(labels::Labels),
    Expression { formula: Expr<CellProperty>, board: Board, first: u64 },
    Terms(Arc<[i64]>),
}

impl Labels {
    pub(super) fn new(source: &LabelSource, board: Board, first: u64) -> Self {
        Self(match source {
            LabelSource::Named(named) => Reader::Named(labels::Labels::new(*named)),
            LabelSource::Expression(formula, _) => {
                Reader::Expression { formula: formula.clone(), board, first }
            }
            LabelSource::Terms(terms) => Reader::Terms(terms.clone()),
        })
    }

    /// The label of the cell with an index. Prime factors and divisors stop at index 10^12, and a list
    /// at its last term.
    #[inline]
    pub fn value(&mut self, index: u64) -> Result<i64> {
        match &mut self.0 {
            Reader::Named(labels) => Ok(labels.get(index)? as i64),
            Reader::Expression { formula, board, first } => {
                let number = index + *first;
                let value = formula.eval(&mut |property, _| match property {
                    CellProperty::NUMBER => Ok(number as i64),
                    _ => Ok(property.of(*board, *first, Site::new(*board, index))),
                });
                value.map_err(|error| {
                    Error::failure(format!("--labels fails for cell {number}: {error}"))
                })
            }
            Reader::Terms(terms) => {
                let term = usize::try_from(index).ok().and_then(|index| terms.get(index));
                term.copied().ok_or_else(|| {
                    Error::failure(format!(
                        "--labels has {} terms, but term {} is needed; give more terms, make fewer \
                         moves, or keep to the labelled cells with `--only`",
                        terms.len(),
                        index + 1
                    ))
                })
            }
        }
    }

    /// Writes the label of each `wanted` lane's index, or [`UNKNOWN`] if it has none.
    pub(super) fn values(&mut self, indices: &[i64], mut wanted: u64, out: &mut [i64]) {
        if let Reader::Named(labels) = &mut self.0 {
            wanted = labels.get_lanes(indices, wanted, out);
        }
        each_lane(wanted, |lane| out[lane] = self.value(indices[lane] as u64).unwrap_or(UNKNOWN));
    }

    /// The same as [`value`](Self::value), but a negative label is an error. Only one's own labels can
    /// be negative.
    pub fn get(&mut self, index: u64) -> Result<u64> {
        let label = self.value(index)?;
        let negative = |_| Error::failure(format!("the label {label} is negative; call `value`"));
        label.try_into().map_err(negative)
    }

    /// The work done for the last labels, in steps of some ten nanoseconds.
    pub(super) fn take_effort(&mut self) -> u64 {
        match &mut self.0 {
            Reader::Named(labels) => labels.take_effort(),
            Reader::Expression { formula, .. } => formula.effort(),
            Reader::Terms(_) => 0,
        }
    }

    pub(super) fn memory(&self) -> u64 {
        if let Reader::Named(labels) = &self.0 { labels.memory() } else { 0 }
    }
}
