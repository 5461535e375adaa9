//! Where a leap lands from the cells of a straight run.
//!
//! While a piece moves along a straight run, the cell that it leaps to moves along a parallel one,
//! with the numbering or against it. So from one corner to the next, the leap is plain arithmetic
//! on indices. Next to a corner, each cell has a landing of its own.

use super::{Board, Cell, Line};

/// The indices that one leap lands on from the first cells of a straight run.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Landing {
    /// The index from the first cell, or [`Self::OFF_BOARD`].
    pub(crate) index: u64,
    /// The change from each cell to the next: plus or minus the board's count of arms, or 0 if
    /// `len` is 1.
    pub(crate) step: i64,
    /// The count of cells for which that holds, from 1 to the length of the run.
    pub(crate) len: u64,
}

impl Landing {
    pub(crate) const OFF_BOARD: u64 = u64::MAX;

    /// On a shorter run than this, converting each cell costs less than finding the parallel run.
    const SHORTEST_RUN: u64 = 7;

    /// The landings of `leap` from `line`, which is from [`Board::line`] or [`Board::arm`].
    #[inline]
    pub(crate) fn new(board: Board, line: Line, leap: Cell) -> Self {
        let index = board.index(line.cell + leap);
        let single = Self { index: index.unwrap_or(Self::OFF_BOARD), step: 0, len: 1 };
        let Some(index) = index.filter(|_| line.len >= Self::SHORTEST_RUN) else { return single };
        if let Some((step, len)) = board.numbering.run_along(line.cell + leap, line.step) {
            let len = len.min(line.len).min(if step > 0 { board.end - index } else { u64::MAX });
            return if len > 1 { Self { index, step, len } } else { single };
        }
        let Some(next) = board.index(line.cell + leap + line.step) else { return single };
        let step = next as i64 - index as i64;
        if step.unsigned_abs() != board.arms() {
            return single;
        }
        let len = if step > 0 {
            let ahead = board.arm(index);
            if ahead.step == line.step { ahead.len.min(line.len) } else { 1 }
        } else {
            run_up_to(board, index, -line.step, line.len)
        };
        if len > 1 { Self { index, step, len } } else { single }
    }

    /// The index from the cell `steps` further along.
    #[inline]
    pub(crate) fn after(self, steps: u64) -> u64 {
        self.index.wrapping_add_signed(self.step * steps as i64)
    }
}

/// The count of cells, from 1 to `most`, in the straight run with `step` that ends on `index`.
fn run_up_to(board: Board, index: u64, step: Cell, most: u64) -> u64 {
    let arms = board.arms();
    // Start far enough back, and go forward a run at a time until one holds `index`.
    let mut back = (most - 1).min(index / arms);
    loop {
        let run = board.arm(index - back * arms);
        if run.len > back {
            return if run.step == step { back + 1 } else { 1 };
        }
        back -= run.len;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_landing_gives_each_cells_index_and_is_long_between_corners() {
        let mut rng = fastrand::Rng::with_seed(1);
        let (mut cells, mut covered) = (0, 0);
        for board in Board::all() {
            for _ in 0..300 {
                let line = board.arm(rng.u64(..[300, 100_000, 10_000_000][rng.clone().usize(..3)]));
                let leap = Cell::new(rng.i64(-3..=3), rng.i64(-3..=3));
                let landing = Landing::new(board, line, leap);
                assert!((1..=line.len).contains(&landing.len));
                for i in 0..landing.len {
                    let index = board.index(line.cell + line.step * i as i64 + leap);
                    assert_eq!(landing.after(i), index.unwrap_or(Landing::OFF_BOARD), "{board}");
                }
                if line.len > 200 && landing.index != Landing::OFF_BOARD {
                    (cells, covered) = (cells + line.len, covered + landing.len);
                }
            }
        }
        assert!(10 * covered > 7 * cells, "{covered} of {cells}");
    }
}
