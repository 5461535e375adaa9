//! Straight runs of consecutive cells.

use super::Cell;

/// Cells with consecutive indices, evenly spaced along a straight line within one ring.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Line {
    /// The first cell.
    pub cell: Cell,
    /// The offset from each cell to the next.
    pub step: Cell,
    /// The count of cells, at least 1.
    pub len: u64,
}

impl Line {
    pub(super) const fn new(cell: Cell, step: Cell, len: u64) -> Self {
        Self { cell, step, len }
    }

    pub(super) const fn single(cell: Cell) -> Self {
        Self::new(cell, Cell::new(1, 0), 1)
    }

    /// The rest of a side, `along` cells into the ring that is `ring` times a polygon. Each side has
    /// `ring` cells and ends on its corner.
    pub(super) fn on_polygon(corners: &[Cell], ring: u64, along: u64) -> Self {
        let Some(side) = along.checked_div(ring) else { return Self::single(Cell::default()) };
        let side = side as usize;
        let from = corners[side.checked_sub(1).unwrap_or(corners.len() - 1)];
        let step = corners[side] - from;
        Self::new(from * ring as i64 + step, step, ring).skip(along % ring)
    }

    /// The run without its first `count` cells.
    pub(super) fn skip(self, count: u64) -> Self {
        Self::new(self.cell + self.step * count as i64, self.step, self.len - count)
    }

    pub(super) fn transposed(self) -> Self {
        Self::new(self.cell.transposed(), self.step.transposed(), self.len)
    }
}
