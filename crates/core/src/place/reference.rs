//! The reference placement: one piece at a time, straight from the rules.

use std::collections::VecDeque;
use std::io;

use super::PlaceRules;
use super::game::{Seats, Table};
use crate::board::{Cell, Line, MAX_INDEX};
use crate::checkpoint::Writer;
use crate::{Result, bits};

/// A table for leapers, which marks each cell with the players that may not take it.
pub(super) struct Reference {
    rules: PlaceRules,
    seats: Seats,
    /// For each player, the set of the players that their attacks keep off a cell.
    victims: Vec<u64>,
    /// For each player, the straight run of cells at their cursor, or what is left of it.
    lines: Vec<Line>,
    /// The index of the first cell that `owners` and `barred` hold.
    base: u64,
    owners: VecDeque<u8>,
    barred: VecDeque<u64>,
}

impl Reference {
    pub(super) fn new(rules: &PlaceRules) -> Self {
        let players = 0..rules.pieces.len();
        let victims = |q| players.clone().map(|p| (rules.enemies[p] >> q & 1) << p).sum();
        Self {
            rules: rules.clone(),
            seats: Seats::new(players.len()),
            victims: players.clone().map(victims).collect(),
            lines: vec![rules.board.line(0); players.len()],
            base: 0,
            owners: VecDeque::new(),
            barred: VecDeque::new(),
        }
    }

    /// Moves `player`'s cursor on by one, and returns the cell that it leaves.
    fn step(&mut self, player: usize) -> Cell {
        let (line, cursor) = (&mut self.lines[player], &mut self.seats.cursors[player]);
        if line.len == 0 {
            *line = self.rules.board.line(*cursor);
        }
        let cell = line.cell;
        (line.cell, line.len, *cursor) = (cell + line.step, line.len - 1, *cursor + 1);
        cell
    }

    fn put(&mut self, player: usize, index: u64, cell: Cell) {
        let Self { rules, base, owners, barred, .. } = self;
        let mut bar = |index: u64, players: u64| {
            let Some(at) = index.checked_sub(*base).map(|at| at as usize) else { return };
            if at >= barred.len() {
                barred.resize(at + 1, 0);
                owners.resize(at + 1, 0);
            }
            barred[at] |= players;
        };
        bar(index, u64::MAX);
        for &leap in rules.pieces[player].leaps() {
            if let Some(target) = rules.board.index(cell + leap) {
                bar(target, self.victims[player]);
            }
        }
        owners[(index - *base) as usize] = player as u8 + 1;
    }
}

impl Table for Reference {
    fn seats(&self) -> &Seats {
        &self.seats
    }

    fn play(&mut self, turns: u64, _cells: u64, work: u64) -> Result<()> {
        let end = self.rules.board.size().unwrap_or(MAX_INDEX);
        for _ in 0..turns.min(work) {
            let player = self.seats.next;
            self.seats.next = (player + 1) % self.victims.len();
            while self.seats.cursors[player] < end {
                let index = self.seats.cursors[player];
                let cell = self.step(player);
                if self.barred.get((index - self.base) as usize).unwrap_or(&0) >> player & 1 == 0 {
                    self.put(player, index, cell);
                    self.seats.placed[player] += 1;
                    break;
                }
            }
        }
        Ok(())
    }

    fn read(&self, player: usize, start: u64, len: u64, out: &mut [u64]) {
        let owners = self.owners.iter().skip((start - self.base) as usize);
        for (offset, &owner) in (0..len).zip(owners) {
            if usize::from(owner) == player + 1 {
                bits::set(out, offset);
            }
        }
    }

    fn count_from(&self, player: usize, start: u64) -> u64 {
        let owners = self.owners.iter().skip((start - self.base) as usize);
        owners.filter(|&&owner| usize::from(owner) == player + 1).count() as u64
    }

    fn forget(&mut self, index: u64) {
        let dropped = ((index - self.base) as usize).min(self.owners.len());
        self.owners.drain(..dropped);
        self.barred.drain(..dropped);
        self.base = index;
    }

    fn save(&self, _keep: u64, _out: &mut Writer) -> io::Result<()> {
        Err(io::ErrorKind::Unsupported.into())
    }

    fn stride(&self) -> u64 {
        1 << 18
    }

    fn name(&self) -> &'static str {
        "reference"
    }

    fn memory(&self) -> u64 {
        self.barred.capacity() as u64 * 9
    }
}
