//! Going through a board in order, past the cells that the sieve rules out.

use std::collections::VecDeque;

use super::attacks::Attacks;
use super::line_bits::BLOCK;
use super::sieve::{Opening, Sieve};
use crate::Tuning;
use crate::base::bits;
use crate::base::tuning::place::{SIEVED_SQUARES, longest_sieved_run};
use crate::board::{Board, Cell, Ride};

/// How far the search has come on one of the board's arms.
struct Arm {
    /// The cells that passed the sieve. Attacks only grow, so no other can be free later.
    passed: VecDeque<(u64, Cell)>,
    /// The first cell that has not been sieved.
    unsieved: u64,
}

impl Arm {
    fn lowest(&self) -> u64 {
        self.passed.front().map_or(self.unsieved, |&(index, _)| index)
    }
}

/// One player's search for a free cell.
pub(super) struct Search {
    board: Board,
    arms: Vec<Arm>,
    sieve: Sieve,
    /// The most cells to sieve as one run.
    longest: u64,
}

impl Search {
    pub(super) fn new(board: Board, tuning: Tuning, from: u64, enemies: u64) -> Self {
        let arm = |arm| Arm { passed: VecDeque::new(), unsieved: from + arm };
        Self {
            board,
            arms: (0..board.arms()).map(arm).collect(),
            sieve: Sieve::new(enemies),
            longest: longest_sieved_run(tuning),
        }
    }

    /// See [`Sieve::close`].
    pub(super) fn close(&mut self, player: usize, ride: Ride, cell: Cell) {
        self.sieve.close(player, ride, cell);
    }

    /// The lowest index that is neither ruled out nor already offered. If its cell comes with it, it
    /// is on offer; if not, the call went on sieving from there.
    pub(super) fn next(&mut self, attacks: &[Attacks], work: &mut u64) -> (u64, Option<Cell>) {
        let arm = (0..self.arms.len()).min_by_key(|&arm| self.arms[arm].lowest()).unwrap_or(0);
        if let Some((index, cell)) = self.arms[arm].passed.pop_front() {
            return (index, Some(cell));
        }
        let index = self.arms[arm].unsieved;
        if index < self.board.playable() {
            let sieved = match self.board.fills_squares() {
                true => self.sieve_square(index, attacks, work),
                false => self.sieve_run(arm, index, attacks, work),
            };
            self.arms[arm].unsieved += sieved * self.arms.len() as u64;
        }
        (index, None)
    }

    /// Sieves an arm up to its next opening or corner, and returns the count of cells sieved.
    fn sieve_run(&mut self, arm: usize, index: u64, attacks: &[Attacks], work: &mut u64) -> u64 {
        let (line, arms) = (self.board.arm(index), self.arms.len() as u64);
        let len = line.len.min(self.longest);
        let opening = self.sieve.open((line.cell, line.step, len), attacks, work);
        let Some(Opening { skipped, bits }) = opening else { return len };
        let passed = bits::ones(&bits).map(|offset| skipped + offset);
        let passed = passed.map(|i| (index + i * arms, line.cell + line.step * i as i64));
        self.arms[arm].passed.extend(passed);
        len.min(skipped + 64 * BLOCK as u64)
    }

    /// Passes over the largest square that begins at `index` and has no opening, or else offers that
    /// one cell. Returns the count of cells dealt with.
    fn sieve_square(&mut self, index: u64, attacks: &[Attacks], work: &mut u64) -> u64 {
        let cell = self.board.cell(index);
        for level in SIEVED_SQUARES.rev().filter(|level| index.trailing_zeros() >= 2 * level) {
            let corner = Cell::new(cell.x >> level << level, cell.y >> level << level);
            let row = |y| (corner + Cell::new(0, y), Cell::new(1, 0), 1 << level);
            if (0..1 << level).all(|y| self.sieve.open(row(y), attacks, work).is_none()) {
                return 1 << (2 * level);
            }
        }
        self.arms[0].passed.push_back((index, cell));
        1
    }

    pub(super) fn memory(&self) -> usize {
        self.sieve.memory
    }
}
