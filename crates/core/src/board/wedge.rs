//! The wedge |x| ≤ y by rows, each from right to left.
//!
//! ```text
//!  3 | 15 14 13 12 11 10  9
//!  2 |     8  7  6  5  4
//!  1 |        3  2  1
//!  0 |           0
//!    +---------------------
//!      -3 -2 -1  0  1  2  3
//! ```
//!
//! Ring k holds the 2k + 1 cells with y = k, and starts at k². The index of (x, y) is y² + y - x.

use super::corner::Corner;
use super::formulas::Formulas;
use super::numbering::{DIAGONALS, Sectors};
use super::{Cell, Line, Numbering, Region};

pub(super) struct Wedge;

impl Numbering for Wedge {
    fn name(&self) -> &'static str {
        "wedge"
    }

    fn about(&self) -> &'static str {
        "the wedge by rows"
    }

    fn region(&self) -> Region {
        Region::Wedge
    }

    fn is_unimodal(&self) -> bool {
        true
    }

    fn sectors(&self) -> Option<Sectors> {
        Some((&Self, DIAGONALS))
    }

    fn formulas(&self) -> Formulas {
        Formulas::new(
            "y",
            "return y^2 + y - x",
            "y = sqrt(n); \
                return y^2 + y - n, y",
        )
    }

    fn index(&self, Cell { x, y, .. }: Cell) -> u64 {
        (y * y + y - x) as u64
    }

    fn line(&self, index: u64) -> Line {
        let k = self.ring(index);
        Line::new(Cell::new(k as i64, k as i64), Cell::new(-1, 0), 2 * k + 1).skip(index - k * k)
    }

    fn ring(&self, index: u64) -> u64 {
        Corner.ring(index)
    }

    fn ring_start(&self, ring: u64) -> u64 {
        Corner.ring_start(ring)
    }
}
