//! The hexagonal spiral: east from the origin, then counter-clockwise. In axial coordinates, where
//! each row lies half a cell to the right of the one below:
//!
//! ```text
//!  2 | 12 11 10
//!  1 | 13  3  2  9
//!  0 | 14  4  0  1  8
//! -1 |    15  5  6  7
//! -2 |       16 17 18
//!    +---------------
//!      -2 -1  0  1  2
//! ```
//!
//! Ring k holds the 6k cells with max(|x|, |y|, |x + y|) = k. It starts at 3k² - 3k + 1, and each of
//! its six sides has k cells and ends on a corner.

use super::formulas::Formulas;
use super::numbering::{HEXAGON, Sectors};
use super::root::root;
use super::{Cell, Lattice, Line, Numbering};

pub(super) struct Hex;

const CORNERS: [Cell; 6] = [
    Cell::new(1, 0),
    Cell::new(0, 1),
    Cell::new(-1, 1),
    Cell::new(-1, 0),
    Cell::new(0, -1),
    Cell::new(1, -1),
];

impl Numbering for Hex {
    fn name(&self) -> &'static str {
        "hex"
    }

    fn about(&self) -> &'static str {
        "the hexagonal spiral"
    }

    fn lattice(&self) -> Lattice {
        Lattice::Hex
    }

    fn is_unimodal(&self) -> bool {
        true
    }

    fn sectors(&self) -> Option<Sectors> {
        Some((&Self, HEXAGON))
    }

    fn formulas(&self) -> Formulas {
        Formulas::new(
            "max(abs(x), abs(y), abs(x + y))",
            "when y == -k: return 3*k^2 + 2*k + x; \
                when x == -k or x + y == -k: return 3*k^2 + k - y; \
                return 3*k^2 + if(y == k, -k - x, y - 2*k)",
            "k = (sqrt(12*n) + 3) / 6; \
                t = n - 3*k^2; \
                when t < 0: return min(k, -k - t), min(k, t + 2*k); \
                return max(-k, t - 2*k), max(-k, k - t)",
        )
    }

    fn index(&self, cell @ Cell { x, y, .. }: Cell) -> u64 {
        let k = Lattice::Hex.taxicab(cell);
        let from_corner = if y == -k {
            2 * k + x
        } else if x + y == -k || x == -k {
            k - y
        } else if y == k {
            -k - x
        } else {
            y - 2 * k
        };
        (k as u64).pow(2).saturating_mul(3).saturating_add_signed(from_corner)
    }

    fn line(&self, index: u64) -> Line {
        let ring = self.ring(index);
        Line::on_polygon(&CORNERS, ring, index - self.ring_start(ring))
    }

    fn ring(&self, index: u64) -> u64 {
        if index == 0 { 0 } else { (root(12 * index - 3) + 3) / 6 }
    }

    fn ring_start(&self, ring: u64) -> u64 {
        if ring == 0 { 0 } else { 3 * ring * (ring - 1) + 1 }
    }
}
