//! How far a run has come, and whether it goes on.

use crate::Goal;

/// How far a run has come. A count that its process lacks is 0.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Position {
    /// The moves made.
    pub moves: u64,
    /// The cells that slices have covered.
    pub cells: u64,
    /// The pieces placed.
    pub turns: u64,
}

impl Position {
    /// The count that `goal` looks at.
    pub fn towards(self, goal: Goal) -> u64 {
        match goal {
            Goal::End => self.moves.max(self.cells),
            Goal::Moves(_) => self.moves,
            Goal::Cells(_) => self.cells,
            Goal::Turns(_) => self.turns,
        }
    }
}

/// What a slice came to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Status {
    /// There is more to do.
    Running,
    /// The goal is reached, and the run could go on to a later one.
    Reached,
    /// The run can go no further: the walk is trapped, or the bounded board is complete.
    Ended,
}
