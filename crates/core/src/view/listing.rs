//! A view of a board alone.

use std::fmt;

use super::evaluator::Evaluator;
use super::flow::Flow;
use super::parse;
use super::pipeline::Pipeline;
use super::subject::Subject;
use super::terms::{Producer, Terms};
use crate::board::Board;
use crate::{Error, Goal, Result};

/// A checked view of a board on which nothing is played. Its cells come in the order of their numbers
/// unless a source such as `ray:1,1` gives another.
///
/// ```
/// use gambado_core::view::Listing;
///
/// let listing = Listing::new("square".parse()?, 1, "where x == y")?;
/// assert_eq!(listing.terms().take(5)?, [1, 3, 7, 13, 21]);
/// # Ok::<(), gambado_core::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Listing {
    board: Board,
    first: u64,
    pub(crate) pipeline: Pipeline,
}

impl Listing {
    /// Reads a view of a board whose first cell has the number `first`, which is 0 or 1.
    pub fn new(board: Board, first: u64, text: &str) -> Result<Self> {
        if first > 1 {
            let message = format!("`--first {first}` is out of range; give 0 to 1");
            return Err(Error::usage(message).at("first"));
        }
        Ok(Self {
            board,
            first,
            pipeline: parse::pipeline(Subject { board, first, rules: None }, text)?,
        })
    }

    /// The same listing, with another index for its first term.
    #[must_use]
    pub fn with_offset(mut self, offset: i64) -> Self {
        self.pipeline.plan.shape.offset = offset;
        self
    }

    /// See [`View::with_columns`](super::View::with_columns).
    #[doc(hidden)]
    pub fn with_columns(self, columns: &str) -> Result<Self> {
        Ok(Self { pipeline: parse::with_columns(self.subject(), &self.pipeline, columns)?, ..self })
    }

    /// The index of the first term, as for a [`View`](super::View).
    pub fn offset(&self) -> i64 {
        self.pipeline.plan.shape.offset
    }

    /// Whether it is known never to finish.
    pub fn endless(&self) -> bool {
        self.pipeline.plan.shape.endless || self.pipeline.plan.shape.outlasts_run
    }

    /// Starts to compute its terms.
    pub fn terms(&self) -> Terms {
        let evaluator = Evaluator::new(&self.pipeline, self.subject(), Goal::End);
        Terms::of(Box::new(evaluator), self.offset())
    }

    pub(crate) fn subject(&self) -> Subject<'_> {
        Subject { board: self.board, first: self.first, rules: None }
    }
}

impl fmt::Display for Listing {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.pipeline.text)
    }
}

/// With no run to wait for, an evaluator makes all of its terms by itself.
impl Producer for Evaluator {
    fn skip(&mut self, count: u64) {
        self.skip = self.skip.saturating_add(count);
    }

    fn advance(&mut self, most: usize, out: &mut Vec<i64>) -> Result<bool> {
        Ok(self.pull(&|_| 0, most, out)? != Flow::Done)
    }

    fn work(&self) -> u64 {
        self.source.floor()
    }

    fn effort(&self) -> u64 {
        self.source.floor()
    }

    fn memory(&self) -> u64 {
        self.memory()
    }
}
