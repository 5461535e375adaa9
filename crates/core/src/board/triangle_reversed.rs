//! The triangle 0 ≤ y ≤ x, by increasing x, from the diagonal down.
//!
//! ```text
//!  4 |             10
//!  3 |           6 11
//!  2 |        3  7 12
//!  1 |     1  4  8 13
//!  0 |  0  2  5  9 14
//!    +---------------
//!       0  1  2  3  4
//! ```
//!
//! It is the `triangle` board with every ring reversed.

use super::formulas::Formulas;
use super::numbering::{STAR, Sectors};
use super::triangle::Triangle;
use super::{Cell, Line, Numbering, Region};

pub(super) struct TriangleReversed;

impl Numbering for TriangleReversed {
    fn name(&self) -> &'static str {
        "triangle-reversed"
    }

    fn about(&self) -> &'static str {
        "the triangle by reversed rows"
    }

    fn region(&self) -> Region {
        Region::Triangle
    }

    fn is_unimodal(&self) -> bool {
        true
    }

    fn sectors(&self) -> Option<Sectors> {
        Some((&Self, STAR))
    }

    fn formulas(&self) -> Formulas {
        Formulas::new(
            "x",
            "return x*(x + 3)/2 - y",
            "k = (sqrt(8*n + 1) - 1) / 2; \
                return k, k*(k + 3)/2 - n",
        )
    }

    fn index(&self, Cell { x, y, .. }: Cell) -> u64 {
        Triangle.index(Cell::new(x, x - y))
    }

    fn line(&self, index: u64) -> Line {
        let Line { cell: Cell { x, y, .. }, step, len } = Triangle.line(index);
        Line::new(Cell::new(x, x - y), -step, len)
    }

    fn ring(&self, index: u64) -> u64 {
        Triangle.ring(index)
    }

    fn ring_start(&self, ring: u64) -> u64 {
        Triangle.ring_start(ring)
    }
}
