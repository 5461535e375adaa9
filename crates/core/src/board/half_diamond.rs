//! The upper half-plane by half diamonds, back and forth.
//!
//! ```text
//!  3 |          12
//!  2 |       13  6 11
//!  1 |    14  5  2  7 10
//!  0 | 15  4  3  0  1  8  9
//!    +---------------------
//!      -3 -2 -1  0  1  2  3
//! ```
//!
//! Ring k holds the 2k + 1 cells with |x| + y = k, and starts at k². Odd rings run from right to left.

use super::corner::Corner;
use super::formulas::Formulas;
use super::{Cell, Line, Numbering, Region};

pub(super) struct HalfDiamond;

/// The change in x from each cell of a ring to the next.
fn heading(ring: u64) -> i64 {
    if ring % 2 == 1 { -1 } else { 1 }
}

impl Numbering for HalfDiamond {
    fn name(&self) -> &'static str {
        "half-diamond"
    }

    fn about(&self) -> &'static str {
        "the half-plane by half diamonds, back and forth"
    }

    fn region(&self) -> Region {
        Region::HalfPlane
    }

    fn is_unimodal(&self) -> bool {
        true
    }

    fn formulas(&self) -> Formulas {
        Formulas::new(
            "abs(x) + y",
            "return k^2 + k + if(k % 2, -x, x)",
            "k = sqrt(n); \
                x = if(k % 2, -1, 1) * (n - k^2 - k); \
                return x, k - abs(x)",
        )
    }

    fn index(&self, Cell { x, y, .. }: Cell) -> u64 {
        let k = (x.abs() + y) as u64;
        (k * k + k).wrapping_add_signed(x * heading(k))
    }

    fn line(&self, index: u64) -> Line {
        let k = self.ring(index);
        let (along, edge, dx) = (index - k * k, k as i64, heading(k));
        if along <= k {
            Line::new(Cell::new(-dx * edge, 0), Cell::new(dx, 1), k + 1).skip(along)
        } else {
            Line::new(Cell::new(0, edge), Cell::new(dx, -1), k + 1).skip(along - k)
        }
    }

    fn ring(&self, index: u64) -> u64 {
        Corner.ring(index)
    }

    fn ring_start(&self, ring: u64) -> u64 {
        Corner.ring_start(ring)
    }
}
