//! The quadrant by antidiagonals, back and forth.
//!
//! ```text
//!  4 | 14
//!  3 |  6 13
//!  2 |  5  7 12
//!  1 |  1  4  8 11
//!  0 |  0  2  3  9 10
//!    +---------------
//!       0  1  2  3  4
//! ```
//!
//! It is the `antidiagonal` board with the odd rings reversed.

use super::antidiagonal::Antidiagonal;
use super::formulas::Formulas;
use super::{Cell, Line, Numbering, Region};

pub(super) struct AntidiagonalZigzag;

impl Numbering for AntidiagonalZigzag {
    fn name(&self) -> &'static str {
        "antidiagonal-zigzag"
    }

    fn about(&self) -> &'static str {
        "the quadrant by antidiagonals, back and forth"
    }

    fn region(&self) -> Region {
        Region::Quadrant
    }

    fn is_unimodal(&self) -> bool {
        true
    }

    fn formulas(&self) -> Formulas {
        Formulas::new(
            "x + y",
            "return k*(k + 1)/2 + if(k % 2, x, y)",
            "k = (sqrt(8*n + 1) - 1) / 2; \
                t = n - k*(k + 1)/2; \
                when k % 2: return t, k - t; \
                return k - t, t",
        )
    }

    fn index(&self, cell: Cell) -> u64 {
        Antidiagonal.index(if (cell.x + cell.y) % 2 == 1 { cell.transposed() } else { cell })
    }

    fn line(&self, index: u64) -> Line {
        let line = Antidiagonal.line(index);
        if self.ring(index) % 2 == 1 { line.transposed() } else { line }
    }

    fn ring(&self, index: u64) -> u64 {
        Antidiagonal.ring(index)
    }

    fn ring_start(&self, ring: u64) -> u64 {
        Antidiagonal.ring_start(ring)
    }
}
