//! The quadrant by antidiagonals, each from the x axis to the y axis.
//!
//! ```text
//!  4 | 14
//!  3 |  9 13
//!  2 |  5  8 12
//!  1 |  2  4  7 11
//!  0 |  0  1  3  6 10
//!    +---------------
//!       0  1  2  3  4
//! ```
//!
//! Ring d holds the d + 1 cells with x + y = d, and starts at d(d + 1)/2. For an array that is read
//! by antidiagonals upwards, x is the row and y the column.

use super::formulas::Formulas;
use super::numbering::{AXES, Sectors};
use super::root::root;
use super::{Cell, Line, Numbering, Region};

pub(super) struct Antidiagonal;

impl Numbering for Antidiagonal {
    fn name(&self) -> &'static str {
        "antidiagonal"
    }

    fn about(&self) -> &'static str {
        "the quadrant by antidiagonals"
    }

    fn region(&self) -> Region {
        Region::Quadrant
    }

    fn is_unimodal(&self) -> bool {
        true
    }

    fn sectors(&self) -> Option<Sectors> {
        Some((&Self, AXES))
    }

    fn formulas(&self) -> Formulas {
        Formulas::new(
            "x + y",
            "return k*(k + 1)/2 + y",
            "k = (sqrt(8*n + 1) - 1) / 2; \
                y = n - k*(k + 1)/2; \
                return k - y, y",
        )
    }

    fn index(&self, Cell { x, y, .. }: Cell) -> u64 {
        self.ring_start((x + y) as u64) + y as u64
    }

    fn line(&self, index: u64) -> Line {
        let d = self.ring(index);
        Line::new(Cell::new(d as i64, 0), Cell::new(-1, 1), d + 1).skip(index - self.ring_start(d))
    }

    fn ring(&self, index: u64) -> u64 {
        (root(8 * index + 1) - 1) / 2
    }

    fn ring_start(&self, ring: u64) -> u64 {
        ring * (ring + 1) / 2
    }
}
