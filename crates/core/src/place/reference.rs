//! The reference placement of leapers: one piece at a time, straight from the rules.

use std::collections::VecDeque;
use std::io;

use super::game::{PlacementEngine, TurnState};
use super::snapshot::{self, Layer};
use super::{PlaceRules, out_of_memory};
use crate::Result;
use crate::base::bits;
use crate::base::checkpoint::{Reader, Writer};
use crate::board::{Cell, Line};

/// What is known of one cell.
#[derive(Clone, Copy, Default)]
#[repr(Rust, packed)]
struct Mark {
    /// The player on it, from 1; or 0.
    owner: u8,
    /// The set of the players that own or attack it.
    covered_by: u64,
}

pub(super) struct Reference {
    rules: PlaceRules,
    turn_state: TurnState,
    /// For each player, what is left of the straight run of cells at their cursor.
    lines: Vec<Line>,
    /// The index of the first of `marks`.
    base: u64,
    marks: VecDeque<Mark>,
}

impl Reference {
    pub(super) fn new(rules: &PlaceRules, turn_state: TurnState, base: u64) -> Self {
        let lines = turn_state.cursors.iter().map(|&cursor| rules.board.line(cursor)).collect();
        Self { rules: rules.clone(), turn_state, lines, base, marks: VecDeque::new() }
    }

    pub(super) fn load(mut self, input: &mut Reader) -> Result<Self> {
        snapshot::restore(
            input,
            &self.turn_state.clone(),
            self.base,
            |player, layer, start, words| {
                bits::ones(words).try_for_each(|offset| self.mark(start + offset, player, layer))
            },
        )?;
        Ok(self)
    }

    /// Gives `player` the lowest cell that is empty and that no enemy attacks, if one is left.
    fn turn(&mut self, player: usize) -> Result<()> {
        while self.turn_state.cursors[player] < self.rules.end() {
            let (index, cell) = self.step(player);
            let mark = self.get(index);
            if mark.owner == 0 && mark.covered_by & self.rules.enemies[player] == 0 {
                self.turn_state.placed[player] += 1;
                self.mark(index, player, Layer::Owned)?;
                for i in 0..self.rules.pieces[player].leaps().len() {
                    let leap = self.rules.pieces[player].leaps()[i];
                    if let Some(target) = self.rules.board.index(cell + leap) {
                        self.mark(target, player, Layer::Covered)?;
                    }
                }
                break;
            }
        }
        Ok(())
    }

    /// Moves `player`'s cursor on by one, and returns the cell that it leaves.
    fn step(&mut self, player: usize) -> (u64, Cell) {
        let (line, cursor) = (&mut self.lines[player], &mut self.turn_state.cursors[player]);
        if line.len == 0 {
            *line = self.rules.board.line(*cursor);
        }
        let left = (*cursor, line.cell);
        (line.cell, line.len, *cursor) = (line.cell + line.step, line.len - 1, *cursor + 1);
        left
    }

    fn get(&self, index: u64) -> Mark {
        self.marks.get((index - self.base) as usize).copied().unwrap_or_default()
    }

    fn mark(&mut self, index: u64, player: usize, layer: Layer) -> Result<()> {
        let Some(at) = index.checked_sub(self.base).map(|at| at as usize) else { return Ok(()) };
        if at >= self.marks.len() {
            self.marks.try_reserve(at + 1024 - self.marks.len()).map_err(out_of_memory)?;
            self.marks.resize(at + 1024, Mark::default());
        }
        let mark = &mut self.marks[at];
        mark.covered_by |= 1 << player;
        if layer == Layer::Owned {
            mark.owner = player as u8 + 1;
        }
        Ok(())
    }

    /// The offsets from `start` of the cells among `len` that are in one of `player`'s sets.
    fn members(
        &self,
        player: usize,
        layer: Layer,
        start: u64,
        len: u64,
    ) -> impl Iterator<Item = u64> {
        let marks = self.marks.iter().skip((start - self.base) as usize);
        let has = move |mark: &Mark| match layer {
            Layer::Owned => usize::from(mark.owner) == player + 1,
            Layer::Covered => mark.covered_by >> player & 1 != 0,
        };
        (0..len).zip(marks).filter(move |(_, mark)| has(mark)).map(|(offset, _)| offset)
    }
}

impl PlacementEngine for Reference {
    fn turn_state(&self) -> &TurnState {
        &self.turn_state
    }

    fn play(&mut self, turns: u64, _cells: u64, work: u64) -> Result<()> {
        let players = self.lines.len();
        for _ in 0..turns.min(work.div_ceil(players as u64)) {
            self.turn(self.turn_state.next)?;
            self.turn_state.next =
                if self.turn_state.next + 1 < players { self.turn_state.next + 1 } else { 0 };
        }
        Ok(())
    }

    fn read(&self, player: usize, start: u64, len: u64, out: &mut [u64]) {
        self.members(player, Layer::Owned, start, len).for_each(|offset| bits::set(out, offset));
    }

    fn count_from(&self, player: usize, start: u64) -> u64 {
        self.members(player, Layer::Owned, start, u64::MAX).count() as u64
    }

    fn forget(&mut self, index: u64) {
        self.marks.drain(..((index - self.base) as usize).min(self.marks.len()));
        self.base = index;
    }

    fn save(&self, keep: u64, out: &mut Writer) -> io::Result<()> {
        let end = self.base + self.marks.len() as u64;
        let starts = (keep..end).step_by(snapshot::STRETCH);
        snapshot::save(out, self.lines.len(), end, starts, |player, layer, start, words| {
            let len = 64 * words.len() as u64;
            self.members(player, layer, start, len).for_each(|offset| bits::set(words, offset));
        })
    }

    fn stride(&self) -> u64 {
        1 << 19
    }

    fn name(&self) -> &'static str {
        "reference"
    }

    fn memory(&self) -> u64 {
        (self.marks.capacity() * size_of::<Mark>()) as u64
    }
}
