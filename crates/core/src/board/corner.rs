//! The quadrant by square shells, each from the x axis to the y axis.
//!
//! ```text
//!  3 | 15 14 13 12
//!  2 |  8  7  6 11
//!  1 |  3  2  5 10
//!  0 |  0  1  4  9
//!    +------------
//!       0  1  2  3
//! ```
//!
//! Ring k holds the 2k + 1 cells with max(x, y) = k, and starts at k².

use super::formulas::Formulas;
use super::numbering::{STAR, Sectors};
use super::root::root;
use super::{Cell, Line, Numbering, Region};

pub(super) struct Corner;

impl Numbering for Corner {
    fn name(&self) -> &'static str {
        "corner"
    }

    fn about(&self) -> &'static str {
        "the quadrant by square shells"
    }

    fn region(&self) -> Region {
        Region::Quadrant
    }

    fn is_unimodal(&self) -> bool {
        true
    }

    fn sectors(&self) -> Option<Sectors> {
        Some((&Self, STAR))
    }

    fn formulas(&self) -> Formulas {
        Formulas::new(
            "max(x, y)",
            "return k^2 + k + y - x",
            "k = sqrt(n); \
                t = n - k^2 - k; \
                return k - max(t, 0), k + min(t, 0)",
        )
    }

    fn index(&self, Cell { x, y, .. }: Cell) -> u64 {
        let k = x.max(y);
        (k * k + k + y - x) as u64
    }

    fn line(&self, index: u64) -> Line {
        let k = self.ring(index);
        let (along, edge) = (index - k * k, k as i64);
        if along <= k {
            Line::new(Cell::new(edge, 0), Cell::new(0, 1), k + 1).skip(along)
        } else {
            Line::new(Cell::new(edge, edge), Cell::new(-1, 0), k + 1).skip(along - k)
        }
    }

    fn ring(&self, index: u64) -> u64 {
        root(index)
    }

    fn ring_start(&self, ring: u64) -> u64 {
        ring * ring
    }
}
