//! Questions about a walk where it stands.

use super::{Choice, Islands};
use crate::board::Cell;
use crate::{Result, Run};

/// What a walk's engine can tell about its board.
pub(crate) trait Inspect {
    /// How often a cell has been stood on, retreats apart.
    fn visits(&self, cell: Cell) -> u32;

    /// The cell that the last move went to.
    fn at(&self) -> Cell;

    /// [`Run::choices`], from an engine whose rules are not always plain.
    fn choices(&self) -> Option<Result<Vec<Choice>>> {
        None
    }

    /// [`Run::islands`], from an engine that can find them.
    fn islands(&self) -> Option<Result<Islands>> {
        None
    }
}

impl Run {
    /// How often a walk has stood on a cell, retreats apart. It is 0 for other processes.
    pub fn visits(&self, cell: Cell) -> u32 {
        self.engine.as_walk().map_or(0, |walk| walk.visits(cell))
    }

    /// The cell that a walk's last move went to.
    #[doc(hidden)]
    pub fn walker_at(&self) -> Option<Cell> {
        self.engine.as_walk().map(Inspect::at)
    }
}
