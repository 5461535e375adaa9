//! The diamond spiral: east from the origin, then counter-clockwise along the diagonals.
//!
//! ```text
//!  3 |          18
//!  2 |       19  8 17
//!  1 |    20  9  2  7 16
//!  0 | 21 10  3  0  1  6 15
//! -1 |    22 11  4  5 14
//! -2 |       23 12 13
//! -3 |          24
//!    +---------------------
//!      -3 -2 -1  0  1  2  3
//! ```
//!
//! Ring k holds the 4k cells with |x| + |y| = k. It starts at 2k² - 2k + 1, and each of its four
//! sides has k cells and ends on an axis.

use super::formulas::Formulas;
use super::numbering::{AXES, Sectors};
use super::root::root;
use super::{Cell, Line, Numbering};

pub(super) struct Diamond;

impl Numbering for Diamond {
    fn name(&self) -> &'static str {
        "diamond"
    }

    fn about(&self) -> &'static str {
        "the diamond spiral"
    }

    fn is_unimodal(&self) -> bool {
        true
    }

    fn sectors(&self) -> Option<Sectors> {
        Some((&Self, AXES))
    }

    fn formulas(&self) -> Formulas {
        Formulas::new(
            "abs(x) + abs(y)",
            "return 2*k^2 + if(x > 0, y - k, k - y)",
            "k = (sqrt(2*n) + 1) / 2; \
                t = n - 2*k^2; \
                y = k - abs(t); \
                return if(t < 0, k - abs(y), abs(y) - k), y",
        )
    }

    fn index(&self, Cell { x, y, .. }: Cell) -> u64 {
        let k = x.abs() + y.abs();
        let from_top = if x > 0 { y - k } else { k - y };
        (k as u64).pow(2).saturating_mul(2).saturating_add_signed(from_top)
    }

    fn line(&self, index: u64) -> Line {
        const CORNERS: [Cell; 4] =
            [Cell::new(1, 0), Cell::new(0, 1), Cell::new(-1, 0), Cell::new(0, -1)];
        let ring = self.ring(index);
        Line::on_polygon(&CORNERS, ring, index - self.ring_start(ring))
    }

    fn ring(&self, index: u64) -> u64 {
        root((2 * index).saturating_sub(1)).div_ceil(2)
    }

    fn ring_start(&self, ring: u64) -> u64 {
        if ring == 0 { 0 } else { 2 * ring * (ring - 1) + 1 }
    }
}
