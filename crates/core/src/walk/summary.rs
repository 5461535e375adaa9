//! What a walk has come to.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::Spot;

/// Where a walk stands, and what it has left out.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize, Serialize)]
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
    /// Where each of several walkers stands. It is empty if there is only one.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub walkers: Vec<Spot>,
    /// How many moves `--when-trapped undo` struck from the path before its last move.
    #[serde(default, skip_serializing_if = "is_zero")]
    pub undone: u64,
}

fn is_zero(count: &u64) -> bool {
    *count == 0
}

impl fmt::Display for WalkSummary {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let state = if self.trapped { "Trapped" } else { "Not trapped" };
        write!(f, "{state} after {}, on cell {}.", counted(self.moves, "move"), self.last)?;
        if !self.walkers.is_empty() {
            write!(f, "\nThose are the moves of {} walkers together.", self.walkers.len())?;
        }
        for (walker, spot) in (1..).zip(&self.walkers) {
            let state = if self.trapped { "ended" } else { "stands" };
            write!(f, "\nWalker {walker} {state} on cell {spot}.")?;
        }
        if self.undone > 0 {
            write!(f, "\nIt undid {} that led only to dead ends.", counted(self.undone, "move"))?;
        }
        if self.retreats > 0 {
            let retreats = counted(self.retreats, "retreat");
            write!(
                f,
                "\nThe moves include {retreats}, at most {} in a row.",
                self.deepest_retreat
            )?;
        }
        write!(f, "\nThe highest visited cell is {}.", self.highest_visited)?;
        let Some(lowest) = self.lowest_unvisited else {
            return f.write_str("\nEvery cell of the board is visited.");
        };
        write!(f, "\nThe lowest unvisited cell is {lowest}.")?;
        let nearest = [
            ("taxicab", self.nearest_unvisited_taxicab),
            ("Euclidean", self.nearest_unvisited_euclid),
        ];
        for (norm, spot) in nearest {
            if let Some(spot) = spot {
                write!(f, "\nThe nearest unvisited cell in the {norm} norm is {spot}.")?;
            }
        }
        Ok(())
    }
}

/// A count with its noun, such as "1 move" or "2 moves".
pub(super) fn counted(count: u64, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}
