//! The wedge |x| ≤ y by rows, back and forth.
//!
//! ```text
//!  3 |  9 10 11 12 13 14 15
//!  2 |     8  7  6  5  4
//!  1 |        1  2  3
//!  0 |           0
//!    +---------------------
//!      -3 -2 -1  0  1  2  3
//! ```
//!
//! It is the `wedge` board with the odd rows reversed, so consecutive cells always touch.

use super::formulas::Formulas;
use super::wedge::Wedge;
use super::{Cell, Line, Numbering, Region};

pub(super) struct WedgeZigzag;

fn mirrored(cell: Cell) -> Cell {
    Cell::new(-cell.x, cell.y)
}

impl Numbering for WedgeZigzag {
    fn name(&self) -> &'static str {
        "wedge-zigzag"
    }

    fn about(&self) -> &'static str {
        "the wedge by rows, back and forth"
    }

    fn region(&self) -> Region {
        Region::Wedge
    }

    fn is_unimodal(&self) -> bool {
        true
    }

    fn formulas(&self) -> Formulas {
        Formulas::new(
            "y",
            "return y^2 + y + if(y % 2, x, -x)",
            "y = sqrt(n); \
                return if(y % 2, 1, -1) * (n - y^2 - y), y",
        )
    }

    fn index(&self, cell: Cell) -> u64 {
        Wedge.index(if cell.y % 2 == 0 { cell } else { mirrored(cell) })
    }

    fn line(&self, index: u64) -> Line {
        let line @ Line { cell, step, len } = Wedge.line(index);
        if cell.y % 2 == 0 { line } else { Line::new(mirrored(cell), mirrored(step), len) }
    }

    fn ring(&self, index: u64) -> u64 {
        Wedge.ring(index)
    }

    fn ring_start(&self, ring: u64) -> u64 {
        Wedge.ring_start(ring)
    }
}
