//! A cell with its number.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::{Board, Cell, Lattice};

/// A cell as people see it: its number and coordinates.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, Serialize)]
#[non_exhaustive]
pub struct Spot {
    /// The cell's number.
    pub number: u64,
    /// Its x, which runs right.
    pub x: i64,
    /// Its y, which runs up.
    pub y: i64,
    /// Its z, on the cubic lattice alone.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub z: Option<i64>,
}

impl Spot {
    /// The cell with `index` on a board whose first cell has the number `first`.
    pub fn new(board: Board, first: u64, index: u64) -> Self {
        let Cell { x, y, z } = board.cell(index);
        Self { number: index + first, x, y, z: (board.lattice() == Lattice::Cubic).then_some(z) }
    }

    /// The coordinates.
    pub fn cell(self) -> Cell {
        Cell { x: self.x, y: self.y, z: self.z.unwrap_or(0) }
    }
}

impl fmt::Display for Spot {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} at ({}, {}", self.number, self.x, self.y)?;
        self.z.map_or(Ok(()), |z| write!(f, ", {z}"))?;
        f.write_str(")")
    }
}
