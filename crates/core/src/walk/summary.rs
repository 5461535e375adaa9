//! What a walk has come to.

use std::fmt;

use serde::Serialize;

use crate::Spot;

/// Where a walk stands, and what it has left out.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct WalkSummary {
    /// The moves made, retreats included.
    pub moves: u64,
    /// Whether no move is left.
    pub trapped: bool,
    /// The cell that the last move went to.
    pub last: Spot,
    /// The unvisited cell with the lowest number. Only a bounded board can be without one.
    pub lowest_unvisited: Option<Spot>,
    /// The unvisited cell with the least taxicab norm, then number.
    pub nearest_unvisited_taxicab: Option<Spot>,
    /// The unvisited cell with the least Euclidean norm, then number.
    pub nearest_unvisited_euclid: Option<Spot>,
    /// The visited cell with the highest number.
    pub highest_visited: Spot,
    /// How many of the moves were retreats.
    pub retreats: u64,
    /// The most retreats in a row.
    pub deepest_retreat: u64,
}

impl fmt::Display for WalkSummary {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let state = if self.trapped { "Trapped" } else { "Not trapped" };
        write!(f, "{state} after {} moves, on cell {}.", self.moves, self.last)
    }
}
