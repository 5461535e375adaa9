//! The triangle 0 ≤ y ≤ x, by increasing x.
//!
//! ```text
//!  4 |             14
//!  3 |           9 13
//!  2 |        5  8 12
//!  1 |     2  4  7 11
//!  0 |  0  1  3  6 10
//!    +---------------
//!       0  1  2  3  4
//! ```
//!
//! Ring k holds the k + 1 cells with x = k, and starts at k(k + 1)/2. For a triangle that is read by
//! rows, x is the row and y the column.

use super::antidiagonal::Antidiagonal;
use super::formulas::Formulas;
use super::numbering::{STAR, Sectors};
use super::{Cell, Line, Numbering, Region};

pub(super) struct Triangle;

impl Numbering for Triangle {
    fn name(&self) -> &'static str {
        "triangle"
    }

    fn about(&self) -> &'static str {
        "the triangle by rows"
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
            "return x*(x + 1)/2 + y",
            "k = (sqrt(8*n + 1) - 1) / 2; \
                return k, n - k*(k + 1)/2",
        )
    }

    fn index(&self, Cell { x, y, .. }: Cell) -> u64 {
        self.ring_start(x as u64) + y as u64
    }

    fn line(&self, index: u64) -> Line {
        let k = self.ring(index);
        Line::new(Cell::new(k as i64, 0), Cell::new(0, 1), k + 1).skip(index - self.ring_start(k))
    }

    fn ring(&self, index: u64) -> u64 {
        Antidiagonal.ring(index)
    }

    fn ring_start(&self, ring: u64) -> u64 {
        Antidiagonal.ring_start(ring)
    }
}
