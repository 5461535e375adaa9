//! What a mex colouring has come to.

use std::fmt;

use serde::{Deserialize, Serialize};

/// The values on a colouring's first cells.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize, Serialize)]
#[non_exhaustive]
pub struct MexSummary {
    /// The count of cells covered.
    pub cells: u64,
    /// The least value.
    pub least: u32,
    /// The largest value, once there is a cell.
    pub largest: Option<u32>,
    /// How many cells have each value, from the least on.
    pub counts: Vec<u64>,
}

impl fmt::Display for MexSummary {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.largest {
            Some(largest) => {
                write!(
                    f,
                    "The first {} cells take the values {} to {largest}.",
                    self.cells, self.least
                )
            }
            None => f.write_str("No cell has a value yet."),
        }
    }
}
