//! The square spiral: east from the origin, then counter-clockwise.
//!
//! ```text
//!  2 | 16 15 14 13 12
//!  1 | 17  4  3  2 11
//!  0 | 18  5  0  1 10
//! -1 | 19  6  7  8  9
//! -2 | 20 21 22 23 24
//!    +---------------
//!      -2 -1  0  1  2
//! ```
//!
//! Ring k holds the 8k cells with max(|x|, |y|) = k. It starts at (2k - 1)², and each of its four
//! sides has 2k cells and ends on a corner.

use super::formulas::Formulas;
use super::numbering::{DIAGONALS, Sectors};
use super::root::root;
use super::{Cell, Line, Numbering};

pub(super) struct Square;

impl Numbering for Square {
    fn name(&self) -> &'static str {
        "square"
    }

    fn about(&self) -> &'static str {
        "the square spiral"
    }

    fn is_unimodal(&self) -> bool {
        true
    }

    fn sectors(&self) -> Option<Sectors> {
        Some((&Self, DIAGONALS))
    }

    fn formulas(&self) -> Formulas {
        Formulas::new(
            "max(abs(x), abs(y))",
            "return 4*k^2 + if(x + y > 0, -1, 1) * (2*k + x - y)",
            "k = (sqrt(n) + 1) / 2; \
                t = n - 4*k^2; \
                when t < 0: return min(k, -k - t), min(k, t + 3*k); \
                return max(-k, t - 3*k), max(-k, k - t)",
        )
    }

    fn index(&self, Cell { x, y, .. }: Cell) -> u64 {
        let k = x.abs().max(y.abs());
        let from_corner = if y == -k {
            3 * k + x
        } else if x == -k {
            k - y
        } else if y == k {
            -k - x
        } else {
            y - 3 * k
        };
        (2 * k as u64).pow(2).wrapping_add_signed(from_corner)
    }

    fn line(&self, index: u64) -> Line {
        let k = self.ring(index) as i64;
        if k == 0 {
            return Line::single(Cell::default());
        }
        let along = (index - self.ring_start(k as u64)) as i64;
        let (corner, step) = match along / (2 * k) {
            0 => (Cell::new(k, k), Cell::new(0, 1)),
            1 => (Cell::new(-k, k), Cell::new(-1, 0)),
            2 => (Cell::new(-k, -k), Cell::new(0, -1)),
            _ => (Cell::new(k, -k), Cell::new(1, 0)),
        };
        let len = 2 * k - along % (2 * k);
        Line { cell: corner - step * (len - 1), step, len: len as u64 }
    }

    fn run_along(&self, cell: Cell, step: Cell) -> Option<(i64, u64)> {
        let (k, along, across) = (cell.reach(), cell.dot(step), cell.x * step.y - cell.y * step.x);
        // A ring ends on the corner below its first cell.
        let is_side = (across.abs() == k) & !((cell.x == k) & (cell.y == -k) & (across > 0));
        let len = (k - along + i64::from(across > 0)) * i64::from(is_side);
        Some((across.signum(), len as u64))
    }

    fn ring(&self, index: u64) -> u64 {
        root(index).div_ceil(2)
    }

    fn ring_start(&self, ring: u64) -> u64 {
        (2 * ring).saturating_sub(1).pow(2)
    }
}
