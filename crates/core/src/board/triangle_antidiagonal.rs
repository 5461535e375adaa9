//! The triangle 0 ≤ y ≤ x by antidiagonals, each from the x axis.
//!
//! ```text
//!  3 |          15
//!  2 |        8 11 14
//!  1 |     3  5  7 10 13
//!  0 |  0  1  2  4  6  9 12
//!    +---------------------
//!       0  1  2  3  4  5  6
//! ```
//!
//! Ring d holds the ⌊d/2⌋ + 1 cells with x + y = d, and starts at ⌊(d + 1)²/4⌋.

use super::formulas::Formulas;
use super::root::root;
use super::{Cell, Line, Numbering, Region};

pub(super) struct TriangleAntidiagonal;

impl Numbering for TriangleAntidiagonal {
    fn name(&self) -> &'static str {
        "triangle-antidiagonal"
    }

    fn about(&self) -> &'static str {
        "the triangle by antidiagonals"
    }

    fn region(&self) -> Region {
        Region::Triangle
    }

    fn is_unimodal(&self) -> bool {
        true
    }

    fn formulas(&self) -> Formulas {
        Formulas::new(
            "x + y",
            "return (k + 1)^2/4 + y",
            "k = sqrt(4*n + 3) - 1; \
                y = n - (k + 1)^2/4; \
                return k - y, y",
        )
    }

    fn index(&self, Cell { x, y, .. }: Cell) -> u64 {
        self.ring_start((x + y) as u64) + y as u64
    }

    fn line(&self, index: u64) -> Line {
        let d = self.ring(index);
        Line::new(Cell::new(d as i64, 0), Cell::new(-1, 1), d / 2 + 1)
            .skip(index - self.ring_start(d))
    }

    fn ring(&self, index: u64) -> u64 {
        root(4 * index + 3) - 1
    }

    fn ring_start(&self, ring: u64) -> u64 {
        (ring + 1).pow(2) / 4
    }
}
