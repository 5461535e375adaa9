//! The quadrant by square shells, back and forth.
//!
//! ```text
//!  3 | 15 14 13 12
//!  2 |  4  5  6 11
//!  1 |  3  2  7 10
//!  0 |  0  1  8  9
//!    +------------
//!       0  1  2  3
//! ```
//!
//! It is the `corner` board with the even rings reversed, so consecutive cells always touch.

use super::corner::Corner;
use super::formulas::Formulas;
use super::{Cell, Line, Numbering, Region};

pub(super) struct CornerZigzag;

impl Numbering for CornerZigzag {
    fn name(&self) -> &'static str {
        "corner-zigzag"
    }

    fn about(&self) -> &'static str {
        "the quadrant by square shells, back and forth"
    }

    fn region(&self) -> Region {
        Region::Quadrant
    }

    fn is_unimodal(&self) -> bool {
        true
    }

    fn formulas(&self) -> Formulas {
        Formulas::new(
            "max(x, y)",
            "return k^2 + k + if(k % 2, y - x, x - y)",
            "k = sqrt(n); \
                t = if(k % 2, 1, -1) * (n - k^2 - k); \
                return k - max(t, 0), k + min(t, 0)",
        )
    }

    fn index(&self, cell: Cell) -> u64 {
        Corner.index(if cell.x.max(cell.y) % 2 == 0 { cell.transposed() } else { cell })
    }

    fn line(&self, index: u64) -> Line {
        let line = Corner.line(index);
        if self.ring(index).is_multiple_of(2) { line.transposed() } else { line }
    }

    fn ring(&self, index: u64) -> u64 {
        Corner.ring(index)
    }

    fn ring_start(&self, ring: u64) -> u64 {
        Corner.ring_start(ring)
    }
}
