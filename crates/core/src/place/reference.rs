//! The reference placement of leapers: one piece at a time, straight from the rules.

use std::collections::VecDeque;
use std::io;

use super::PlaceRules;
use super::game::{PlacementEngine, TurnState, admit_growth, out_of_memory};
use super::snapshot::{self, Layer};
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
    /// For each player, the next cell to look at. It is past their cursor only during their turn.
    next: Vec<u64>,
    /// For each player, what is left of the straight run from that cell.
    lines: Vec<Line>,
    /// The index of the first of `marks`.
    base: u64,
    marks: VecDeque<Mark>,
}

impl Reference {
    pub(super) fn new(rules: &PlaceRules, turn_state: TurnState, base: u64) -> Self {
        let lines = turn_state.cursors.iter().map(|&cursor| rules.board.line(cursor)).collect();
        let next = turn_state.cursors.clone();
        Self { rules: rules.clone(), turn_state, next, lines, base, marks: VecDeque::new() }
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

    /// Gives `player` the lowest cell that is empty, that no enemy attacks and that passes the test,
    /// if one is left. It looks at `work` cells at most, and returns whether the turn is over.
    fn turn(&mut self, player: usize, work: &mut u64) -> Result<bool> {
        let cursor = self.turn_state.cursors[player];
        while self.next[player] < self.rules.end() {
            if *work == 0 {
                return Ok(false);
            }
            *work -= 1;
            let (index, cell) = self.step(player);
            let mark = self.get(index);
            let mut free = mark.owner == 0 && mark.covered_by & self.rules.enemies[player] == 0;
            if let Some(test) = &self.rules.only {
                if index - cursor >= test.longest_search() {
                    return Err(test.nothing_found(player, cursor));
                }
                free = free && test.allows(index, cell)?;
            }
            if free {
                self.put(player, index, cell)?;
                break;
            }
        }
        self.turn_state.cursors[player] = self.next[player];
        Ok(true)
    }

    /// Places the piece that is next in `player`'s cycle.
    fn put(&mut self, player: usize, index: u64, cell: Cell) -> Result<()> {
        let cycle = self.rules.cycles[player].pieces().len() as u64;
        let piece = (self.turn_state.placed[player] % cycle) as usize;
        for i in 0..self.rules.cycles[player].pieces()[piece].leaps().len() {
            let leap = self.rules.cycles[player].pieces()[piece].leaps()[i];
            if let Some(target) = self.rules.board.index(cell + leap) {
                self.mark(target, player, Layer::Covered)?;
            }
        }
        self.mark(index, player, Layer::Owned)?;
        self.turn_state.placed[player] += 1;
        Ok(())
    }

    /// Returns the next cell for `player` to look at, and moves on by one.
    fn step(&mut self, player: usize) -> (u64, Cell) {
        let (line, next) = (&mut self.lines[player], &mut self.next[player]);
        if line.len == 0 {
            *line = self.rules.board.line(*next);
        }
        let left = (*next, line.cell);
        (line.cell, line.len, *next) = (line.cell + line.step, line.len - 1, *next + 1);
        left
    }

    fn get(&self, index: u64) -> Mark {
        let at = usize::try_from(index - self.base).ok();
        at.and_then(|at| self.marks.get(at)).copied().unwrap_or_default()
    }

    fn mark(&mut self, index: u64, player: usize, layer: Layer) -> Result<()> {
        let Some(at) = index.checked_sub(self.base) else { return Ok(()) };
        let at = at.min(isize::MAX as u64) as usize;
        if at >= self.marks.len() {
            admit_growth::<Mark>(self.marks.capacity(), at + 1024)?;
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

    fn play(&mut self, turns: u64, cells: u64, mut work: u64) -> Result<()> {
        for _ in 0..turns.min(work) {
            let player = self.rules.order[self.turn_state.next];
            if !self.turn(player, &mut work)? {
                break;
            }
            self.turn_state.next = self.rules.after(self.turn_state.next);
            if self.turn_state.cursors[player] >= cells && self.turn_state.settled() >= cells {
                break;
            }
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
        self.marks.drain(..(index - self.base).min(self.marks.len() as u64) as usize);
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
        self.rules.cells_a_slice()
    }

    fn name(&self) -> &'static str {
        "reference"
    }

    fn memory(&self) -> u64 {
        (self.marks.capacity() * size_of::<Mark>()) as u64
    }
}
