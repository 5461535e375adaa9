//! What a walk's engine does beyond advancing.

use super::{Choice, Islands, WalkRules, WalkSummary};
use crate::Result;
use crate::board::Cell;
use crate::engine::Engine;

/// The first word of each engine's checkpoint. A run goes on with the engine that saved it.
pub(super) const SEARCH_TAG: u64 = 0;
pub(super) const TUNED_TAG: u64 = 1;
pub(super) const GENERAL_TAG: u64 = 2;
pub(super) const REFERENCE_TAG: u64 = 3;
pub(super) const UNDO_TAG: u64 = 4;

/// One way to play out a walk.
pub(crate) trait WalkEngine: Engine {
    fn summary(&self) -> WalkSummary;

    /// Starts afresh on `rules` with the tables that it has, if they still apply.
    fn restart(&mut self, _rules: &WalkRules) -> bool {
        false
    }

    /// How often a cell has been stood on, retreats apart.
    fn visits(&self, cell: Cell) -> u32;

    /// The cell that the last move went to.
    fn at(&self) -> Cell;

    /// The walker's moves, from an engine that takes more than one leaper ranked by norms.
    fn choices(&self) -> Option<Result<Vec<Choice>>> {
        None
    }

    /// The islands, from an engine that can find them.
    fn islands(&self) -> Option<Result<Islands>> {
        None
    }
}
