//! What an explanation needs to know of a run.

use crate::board::{Bounds, Cell};
use crate::internal::Move;
use crate::walk::Choice;
use crate::{Result, Rules, Run};

/// What is known of the moves that a walker had.
pub enum Choices {
    /// As [`Run::choices`] lists them.
    Known(Vec<Choice>),
    /// The walk is being made again to find them, and has come to this move.
    Pending(u64),
    /// Finding them takes more memory than there is.
    TooLarge,
}

/// What has been kept of a run.
pub trait Record {
    /// The rules.
    fn rules(&self) -> &Rules;

    /// The cells that are final, or the moves to take into account.
    fn count(&self) -> u64;

    /// A rectangle round the cells that have values.
    fn bounds(&self) -> Result<Bounds> {
        Ok(self.rules().board().bounds(self.count()))
    }

    /// Each cell's owner, its mex value from 0, or the move of its first visit, if it has one yet.
    fn values(&self, cells: &[Cell]) -> Result<Vec<Option<u64>>>;

    /// Calls `look` with the run itself, if that is at hand.
    fn with_run(&self, look: &mut dyn FnMut(&Run));

    /// The moves to a cell, in order, if the path is kept.
    fn moves_to(&self, _cell: Cell) -> Option<Vec<Move>> {
        None
    }

    /// Up to `most` of the moves after the first `time`, if the path is kept.
    fn moves_after(&self, _time: u64, _most: usize) -> Vec<Move> {
        Vec::new()
    }

    /// The moves that were open after `time` moves.
    fn choices(&self, _time: u64) -> Result<Choices> {
        Ok(Choices::Known(Vec::new()))
    }
}
