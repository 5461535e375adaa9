//! The quadruple spiral: four arms that take a cell in turn.
//!
//! ```text
//!  2 | 21 17 13  9 24
//!  1 | 10  6  2  5 20
//!  0 | 14  3  0  1 16
//! -1 | 18  7  4  8 12
//! -2 | 22 11 15 19 23
//!    +---------------
//!      -2 -1  0  1  2
//! ```
//!
//! The first arm goes east and turns left after 1, 2, 4, 6, ... cells. The others are its quarter turns.

use super::formulas::Formulas;
use super::numbering::{DIAGONALS, Sectors};
use super::square::Square;
use super::{Bounds, Cell, Line, Numbering, arms};

pub(super) struct Quadruple;

impl Numbering for Quadruple {
    fn name(&self) -> &'static str {
        "quadruple"
    }

    fn about(&self) -> &'static str {
        "the quadruple spiral"
    }

    fn sectors(&self) -> Option<Sectors> {
        Some((&Square, DIAGONALS))
    }

    fn formulas(&self) -> Formulas {
        arms::formulas::<4>()
    }

    fn index(&self, cell: Cell) -> u64 {
        arms::index::<4>(cell)
    }

    fn line(&self, index: u64) -> Line {
        Line::single(arms::cell::<4>(index))
    }

    fn arms(&self) -> u64 {
        4
    }

    fn arm(&self, index: u64) -> Line {
        arms::arm::<4>(index)
    }

    fn ring(&self, index: u64) -> u64 {
        Square.ring(index)
    }

    fn ring_start(&self, ring: u64) -> u64 {
        Square.ring_start(ring)
    }

    fn bounds(&self, cells: u64) -> Bounds {
        arms::bounds::<4>(cells)
    }
}
