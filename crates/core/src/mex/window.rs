//! The values of the recent cells, and where a piece's leaps land among them.

use crate::board::{Board, Cell, Line};

/// The values of the cells from `start` on.
#[derive(Default)]
pub(super) struct Window {
    pub(super) start: u64,
    pub(super) values: Vec<u32>,
}

impl Window {
    /// One more than the last index.
    pub(super) fn end(&self) -> u64 {
        self.start + self.values.len() as u64
    }

    /// The value of a cell that is in the window.
    #[inline]
    pub(super) fn get(&self, index: u64) -> Option<u32> {
        self.values.get(index.wrapping_sub(self.start) as usize).copied()
    }

    /// Allows it to drop the cells below `index`.
    pub(super) fn forget(&mut self, index: u64) {
        let count = (index - self.start) as usize;
        if 2 * count >= self.values.len() {
            self.values.drain(..count);
            self.start = index;
        }
    }
}

/// Where one leap lands from the cells of a straight run. For long stretches that is on another
/// straight run, which spares a conversion from coordinates.
#[derive(Clone, Copy)]
pub(super) struct Landing {
    /// The index from the first cell, or [`Self::OFF_BOARD`].
    pub(super) index: u64,
    /// The change from each cell to the next.
    pub(super) step: i64,
    /// The count of cells for which that holds.
    pub(super) len: u64,
}

impl Landing {
    const OFF_BOARD: u64 = u64::MAX;

    /// The landings of `leap` from the first cells of `line`, at least one.
    pub(super) fn new(board: Board, line: Line, leap: Cell) -> Self {
        let index = board.index(line.cell + leap);
        let single = Self { index: index.unwrap_or(Self::OFF_BOARD), step: 0, len: 1 };
        let Some(index) = index.filter(|_| line.len > 8) else { return single };
        match board.index(line.cell + leap + line.step) {
            Some(next) if next == index + 1 => {
                let ahead = board.line(index);
                Self { step: 1, len: if ahead.step == line.step { ahead.len } else { 1 }, index }
            }
            Some(next) if next + 1 == index => {
                let runs_here = |&back: &u64| {
                    let behind = board.line(index - back);
                    behind.step == -line.step && behind.len > back
                };
                let halve = |&back: &u64| (back > 0).then_some(back / 2);
                let back = std::iter::successors(Some(index.min(line.len)), halve).find(runs_here);
                Self { index, step: -1, len: back.unwrap_or(0) + 1 }
            }
            _ => single,
        }
    }

    /// The index from the cell `steps` further along.
    #[inline]
    pub(super) fn after(self, steps: u64) -> u64 {
        self.index.wrapping_add_signed(self.step * steps as i64)
    }
}
