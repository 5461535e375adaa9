//! Stretches of cells over which every leap is plain arithmetic on addresses.
//!
//! While a piece moves along a straight run of the numbering, the cell that a leap attacks moves
//! along a parallel one, with the numbering or against it. So from one corner to the next, one
//! look at the board serves every cell. Next to a corner a stretch is a single cell.

use crate::board::{Board, Cell, Landing, Line};

/// Where one leap lands from the first cell of a stretch.
#[derive(Clone, Copy)]
pub(super) struct Target {
    pub(super) address: u64,
    /// Whether its address falls as the attacker's rises.
    pub(super) reversed: bool,
}

impl Target {
    /// Where the leap lands from `along` cells into the stretch.
    #[inline(always)]
    pub(super) fn at(self, along: u64) -> u64 {
        if self.reversed { self.address - along } else { self.address + along }
    }
}

/// One player's current stretch.
pub(super) struct Stretch {
    board: Board,
    index_offset: u64,
    leaps: Vec<Cell>,
    /// The straight run last looked up, and the address of its first cell.
    line: (u64, Line),
    pub(super) start: u64,
    pub(super) end: u64,
    /// Where the leaps that stay on the board land; in order, unless the stretch is a single cell.
    pub(super) targets: Vec<Target>,
}

/// Looking for a long stretch is not worth its cost on a shorter run than this.
const SHORTEST: u64 = 12;

impl Stretch {
    pub(super) fn new(board: Board, index_offset: u64, leaps: &[Cell]) -> Self {
        let line = (index_offset, board.line(0));
        Self {
            board,
            index_offset,
            leaps: leaps.to_vec(),
            line,
            start: 0,
            end: 0,
            targets: Vec::new(),
        }
    }

    /// Makes this a stretch that holds `address`.
    #[inline(always)]
    pub(super) fn seek(&mut self, address: u64) {
        if !(self.start..self.end).contains(&address) {
            self.survey(address);
        }
    }

    #[inline(never)]
    fn survey(&mut self, address: u64) {
        if address.wrapping_sub(self.line.0) >= self.line.1.len {
            self.line = (address, self.board.line(address - self.index_offset));
        }
        let (along, Line { cell, step, len }) = (address - self.line.0, self.line.1);
        let (cell, len) = (cell + step * along as i64, len - along);
        self.targets.clear();
        let indices = self.leaps.iter().filter_map(|&leap| self.board.index(cell + leap));
        self.targets.extend(
            indices.map(|index| Target { address: index + self.index_offset, reversed: false }),
        );
        let long = len >= SHORTEST && self.targets.len() == self.leaps.len();
        let len = long.then(|| self.parallel_for(cell, step, len)).flatten().unwrap_or(1);
        if len > 1 {
            self.targets.sort_unstable_by_key(|target| target.address);
        }
        (self.start, self.end) = (address, address + len);
    }

    /// For how many of the `len` cells from `cell` every target keeps to one straight run.
    fn parallel_for(&mut self, cell: Cell, step: Cell, mut len: u64) -> Option<u64> {
        for (&leap, target) in self.leaps.iter().zip(&mut self.targets) {
            let landing = Landing::new(self.board, Line { cell, step, len }, leap);
            target.reversed = landing.after(1) < landing.index;
            len = landing.len;
        }
        Some(len)
    }
}
