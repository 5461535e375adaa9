//! What a placement has come to.

use std::fmt;

use serde::{Deserialize, Serialize};

/// The pieces on a placement's first cells.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize, Serialize)]
#[non_exhaustive]
pub struct PlaceSummary {
    /// The count of cells covered. After a count of turns, they run to the farthest piece.
    pub cells: u64,
    /// Each player's pieces on them.
    pub pieces: Vec<u64>,
    /// How many of them are empty.
    pub empty: u64,
    /// How many of them can no longer change. It is less than `cells` only after a count of turns.
    #[serde(rename = "final")]
    pub settled: u64,
}

impl PlaceSummary {
    pub(super) fn new(cells: u64, settled: u64, pieces: Vec<u64>) -> Self {
        Self { cells, empty: cells - pieces.iter().sum::<u64>(), pieces, settled }
    }
}

impl fmt::Display for PlaceSummary {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let share = |count: u64| 100.0 * count as f64 / self.cells.max(1) as f64;
        writeln!(f, "The first {} cells hold {} pieces.", self.cells, self.cells - self.empty)?;
        for (p, &pieces) in self.pieces.iter().enumerate() {
            writeln!(f, "Player {} has {pieces} ({:.4}%).", p + 1, share(pieces))?;
        }
        write!(f, "{} cells are empty ({:.4}%).", self.empty, share(self.empty))?;
        if self.settled < self.cells {
            write!(f, "\nOnly the first {} are final: later turns may fill others.", self.settled)?;
        }
        Ok(())
    }
}
