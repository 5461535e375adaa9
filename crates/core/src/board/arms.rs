//! Square spirals with several arms.
//!
//! They have the rings of the square spiral. Cut ring k into as many equal arcs as there are arms:
//! arm a follows arc k - 1 + a, modulo their count, and the arms' cells are interleaved.

use super::formulas::Formulas;
use super::square::Square;
use super::{Bounds, Cell, Line, Numbering};

pub(super) fn index<const ARMS: u64>(cell: Cell) -> u64 {
    let k = cell.x.abs().max(cell.y.abs()) as u64;
    if k == 0 {
        return 0;
    }
    let (start, arc_len) = (Square.ring_start(k), 8 * k / ARMS);
    let along = Square.index(cell) - start;
    let arc = (1..ARMS).filter(|arc| along >= arc * arc_len).count() as u64;
    let arm = (arc + ARMS - (k - 1) % ARMS) % ARMS;
    start + (along - arc * arc_len) * ARMS + arm
}

pub(super) fn cell<const ARMS: u64>(index: u64) -> Cell {
    arm::<ARMS>(index).cell
}

/// An arc is made of whole sides, so an arm runs straight for as long as the square spiral does.
pub(super) fn arm<const ARMS: u64>(index: u64) -> Line {
    let k = Square.ring(index);
    if k == 0 {
        return Line::single(Cell::default());
    }
    let start = Square.ring_start(k);
    let along = index - start;
    let arc = (k - 1 + along) % ARMS;
    Square.line(start + arc * (8 * k / ARMS) + along / ARMS)
}

/// The whole rings make a square, and each arm's part of the last ring turns at most once.
pub(super) fn bounds<const ARMS: u64>(cells: u64) -> Bounds {
    let start = Square.ring_start(Square.ring(cells - 1));
    let ends = (start..cells).take(ARMS as usize).chain((start..cells).rev().take(ARMS as usize));
    ends.map(cell::<ARMS>).fold(Square.bounds(start.max(1)), Bounds::with)
}

pub(super) fn formulas<const ARMS: u64>() -> Formulas {
    let arc = format!("{}*k", 8 / ARMS);
    Formulas::new(
        "max(abs(x), abs(y))",
        format!(
            "when k == 0: return 0; s = (2*k - 1)^2; t = spiral_index(x, y) - s; \
             return s + {ARMS} * (t % ({arc})) + (t / ({arc}) - k + 1) % {ARMS}"
        ),
        format!(
            "when n == 0: return 0, 0; k = (sqrt(n) + 1) / 2; s = (2*k - 1)^2; t = n - s; \
             return spiral_cell(s + {arc} * ((k - 1 + t) % {ARMS}) + t / {ARMS})"
        ),
    )
}
