//! The upper half-plane by half squares, each counter-clockwise.
//!
//! ```text
//!  3 | 24 23 22 21 20 19 18
//!  2 | 25 12 11 10  9  8 17
//!  1 | 26 13  4  3  2  7 16
//!  0 | 27 14  5  0  1  6 15
//!    +---------------------
//!      -3 -2 -1  0  1  2  3
//! ```
//!
//! Ring k holds the 4k + 1 cells with max(|x|, y) = k, and starts at 2k² - k.

use super::formulas::Formulas;
use super::numbering::{STAR, Sectors};
use super::root::root;
use super::{Cell, Line, Numbering, Region};

pub(super) struct HalfSquare;

impl Numbering for HalfSquare {
    fn name(&self) -> &'static str {
        "half-square"
    }

    fn about(&self) -> &'static str {
        "the half-plane by half squares"
    }

    fn region(&self) -> Region {
        Region::HalfPlane
    }

    fn is_unimodal(&self) -> bool {
        true
    }

    fn sectors(&self) -> Option<Sectors> {
        Some((&Self, STAR))
    }

    fn formulas(&self) -> Formulas {
        Formulas::new(
            "max(abs(x), y)",
            "return 2*k^2 - k + if(x == k, y, if(y == k, 2*k - x, 4*k - y))",
            "k = (sqrt(8*n + 1) + 1) / 4; \
                t = n - 2*k^2 - k; \
                return max(-k, min(k, -t)), min(k, 2*k - abs(t))",
        )
    }

    fn index(&self, Cell { x, y, .. }: Cell) -> u64 {
        let k = x.abs().max(y);
        let along = if x == k {
            y
        } else if y == k {
            2 * k - x
        } else {
            4 * k - y
        };
        self.ring_start(k as u64) + along as u64
    }

    fn line(&self, index: u64) -> Line {
        let k = self.ring(index);
        let (along, edge) = (index - self.ring_start(k), k as i64);
        if along <= k {
            Line::new(Cell::new(edge, 0), Cell::new(0, 1), k + 1).skip(along)
        } else if along <= 3 * k {
            Line::new(Cell::new(edge, edge), Cell::new(-1, 0), 2 * k + 1).skip(along - k)
        } else {
            Line::new(Cell::new(-edge, edge), Cell::new(0, -1), k + 1).skip(along - 3 * k)
        }
    }

    fn ring(&self, index: u64) -> u64 {
        (root(8 * index + 1) + 1) / 4
    }

    fn ring_start(&self, ring: u64) -> u64 {
        2 * ring * ring - ring
    }
}
