//! The double spiral: two arms that take a cell in turn.
//!
//! ```text
//!  2 | 24 22 20 18 16
//!  1 |  9  7  5  3 14
//!  0 | 11  2  0  1 12
//! -1 | 13  4  6  8 10
//! -2 | 15 17 19 21 23
//!    +---------------
//!      -2 -1  0  1  2
//! ```
//!
//! The first arm goes east and turns left after 1, 1, 3, 3, 5, 5, ... cells. The other is its half turn.

use super::formulas::Formulas;
use super::numbering::{DIAGONALS, Sectors};
use super::square::Square;
use super::{Bounds, Cell, Line, Numbering, arms};

pub(super) struct Double;

impl Numbering for Double {
    fn name(&self) -> &'static str {
        "double"
    }

    fn about(&self) -> &'static str {
        "the double spiral"
    }

    fn sectors(&self) -> Option<Sectors> {
        Some((&Square, DIAGONALS))
    }

    fn formulas(&self) -> Formulas {
        arms::formulas::<2>()
    }

    fn index(&self, cell: Cell) -> u64 {
        arms::index::<2>(cell)
    }

    fn line(&self, index: u64) -> Line {
        Line::single(arms::cell::<2>(index))
    }

    fn arms(&self) -> u64 {
        2
    }

    fn arm(&self, index: u64) -> Line {
        arms::arm::<2>(index)
    }

    fn ring(&self, index: u64) -> u64 {
        Square.ring(index)
    }

    fn ring_start(&self, ring: u64) -> u64 {
        Square.ring_start(ring)
    }

    fn bounds(&self, cells: u64) -> Bounds {
        arms::bounds::<2>(cells)
    }
}
