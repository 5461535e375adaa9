//! Mex colourings: each cell in turn gets the least value not on an earlier cell that it attacks.

mod lines;
mod recent;
mod reference;
mod rules;
mod sets;
mod summary;
#[cfg(test)]
pub(crate) mod tests;
mod tuned;

use std::io;

pub use rules::MexRules;
pub use summary::MexSummary;

use crate::base::checkpoint::{Reader, Writer, damaged};
use crate::base::tuning::mex::SLICE_TIME;
use crate::engine::Engine;
use crate::{Goal, Position, Result, Slice, Status, Tuning, Wants};
use reference::Reference;
use tuned::Tuned;

pub(crate) fn start(rules: &MexRules, tuning: Tuning) -> Result<Colouring> {
    Ok(Colouring::new(rules, tuning, Tuned::new(rules, tuning)))
}

pub(crate) fn restore(rules: &MexRules, tuning: Tuning, input: &mut Reader) -> Result<Colouring> {
    let counts = input.words()?;
    let cells = counts.iter().try_fold(0u64, |sum, &count| sum.checked_add(count));
    let cells = cells.filter(|&cells| cells <= rules.end()).ok_or_else(damaged)?;
    let tuned = Tuned::new(rules, tuning).load(input, cells, counts.len() as u64)?;
    Ok(Colouring { cells, counts, ..Colouring::new(rules, tuning, tuned) })
}

impl MexRules {
    /// The count of cells that can be coloured.
    fn end(&self) -> u64 {
        self.board.playable()
    }
}

/// One way to find the cells' values.
trait MexEngine: Send {
    /// The count of cells that have a value.
    fn coloured(&self) -> u64;

    /// Appends the values of the next `count` cells to `out`.
    fn colour(&mut self, count: u64, out: &mut Vec<u32>);

    /// Writes what [`Tuned::load`] reads: a count of cells coloured, and unless that is 0 their state.
    fn save(&self, out: &mut Writer) -> io::Result<()>;

    /// About the nanoseconds that a cell takes.
    fn cost(&self) -> u64;

    fn name(&self) -> &'static str;

    fn memory(&self) -> usize;
}

/// An engine, with the counts of the values that it has handed out.
pub(crate) struct Colouring {
    rules: MexRules,
    engine: Box<dyn MexEngine>,
    cells: u64,
    /// How many cells have each value.
    counts: Vec<u64>,
}

impl Colouring {
    fn new(rules: &MexRules, tuning: Tuning, tuned: Tuned) -> Self {
        let engine: Box<dyn MexEngine> =
            if tuning.reference { Box::new(Reference::new(rules)) } else { Box::new(tuned) };
        Self { rules: rules.clone(), engine, cells: 0, counts: Vec::new() }
    }

    pub(crate) fn summary(&self) -> MexSummary {
        let least = self.rules.least;
        let largest = self.counts.len().checked_sub(1).map(|value| value as u32 + least);
        MexSummary { cells: self.cells, least, largest, counts: self.counts.clone() }
    }
}

impl Engine for Colouring {
    fn advance(&mut self, goal: Goal, work: u64, slice: &mut Slice) -> Result<Status> {
        let end = self.rules.end();
        let goal = goal.count().map_or(end, |(_, cells)| cells.clamp(self.cells, end));
        slice.values_start = self.cells;
        // The reference engine saves no state, so after a checkpoint it colours the same cells again.
        let behind = self.cells - self.engine.coloured();
        if behind > 0 && goal > self.cells {
            self.engine.colour(behind.min(work), &mut Vec::new());
            return Ok(Status::Running);
        }
        self.engine.colour((goal - self.cells).min(work), &mut slice.values);
        self.cells += slice.values.len() as u64;
        let values = slice.values.iter().max().map_or(0, |&largest| largest as usize + 1);
        self.counts.resize(values.max(self.counts.len()), 0);
        slice.values.iter().for_each(|&value| self.counts[value as usize] += 1);
        if !slice.wants.has(Wants::CELLS) {
            slice.values.clear();
        }
        Ok(match self.cells {
            cells if cells == end => Status::Ended,
            cells if cells == goal => Status::Reached,
            _ => Status::Running,
        })
    }

    fn stride(&self) -> u64 {
        SLICE_TIME / self.engine.cost()
    }

    fn name(&self) -> &'static str {
        self.engine.name()
    }

    fn position(&self) -> Position {
        Position { cells: self.cells, ..Position::default() }
    }

    fn memory(&self) -> u64 {
        (self.engine.memory() + 8 * self.counts.capacity()) as u64
    }

    fn save(&self, out: &mut Writer) -> io::Result<()> {
        out.words(&self.counts)?;
        self.engine.save(out)
    }
}
