//! Rows about the cells that a walk does or does not come to.
//!
//! A cell is known never to be visited once the walk has ended, or at once if no sum of the piece's
//! moves leads there from the start.

use rustc_hash::FxHashMap;

use super::events::StepCounter;
use super::path::Path;
use super::reach::ReachableCells;
use super::stream::{Source, Visits, flow};
use crate::board::Board;
use crate::view::flow::{BATCH, Flow};
use crate::view::row::Row;
use crate::walk::WalkRules;
use crate::{Run, Slice, Wants};

/// The cells that a walk never stands on, by their numbers. Their move is -1.
pub(super) struct Unvisited {
    board: Board,
    reach: ReachableCells,
    next: u64,
}

impl Unvisited {
    pub(super) fn new(rules: &WalkRules) -> Self {
        Self { board: rules.board, reach: ReachableCells::new(rules), next: 0 }
    }
}

impl Source for Unvisited {
    fn wants(&self) -> Wants {
        Wants::NOTHING
    }

    fn feed(&mut self, _: &Slice, _: &Run) {}

    fn rows(&mut self, visits: Visits, ended: bool, out: &mut Vec<Row>) -> Flow {
        for cell in self.board.cells_from(self.next).take(BATCH) {
            if visits(cell) == 0 {
                if !ended && self.reach.holds(cell) {
                    return Flow::Waiting;
                }
                out.push(Row { time: -1, ..Row::new(self.next, 0) });
            }
            self.next += 1;
        }
        flow(self.next <= self.board.last(), true)
    }

    fn floor(&self) -> u64 {
        self.next
    }
}

/// The first step onto each cell of a ray. A cell that has none gets the move -1.
pub(super) struct Arrivals {
    path: Path,
    reach: ReachableCells,
    counter: StepCounter,
    /// The next place along the ray, and the count of places.
    next: u64,
    end: u64,
    arrived: FxHashMap<u64, Row>,
}

impl Arrivals {
    pub(super) fn new(rules: &WalkRules, path: &Path) -> Self {
        let (counter, arrived) = Default::default();
        Self {
            path: path.clone(),
            reach: ReachableCells::new(rules),
            counter,
            next: 0,
            end: path.end(),
            arrived,
        }
    }
}

impl Source for Arrivals {
    fn wants(&self) -> Wants {
        Wants::EVENTS
    }

    fn feed(&mut self, slice: &Slice, _: &Run) {
        for step in &slice.steps {
            let row = self.counter.row(step);
            if let Some(place) = self.path.place_of(step.cell).filter(|&place| place >= self.next) {
                self.arrived.entry(place).or_insert(row);
            }
        }
    }

    fn rows(&mut self, _: Visits, ended: bool, out: &mut Vec<Row>) -> Flow {
        for place in (self.next..self.end).take(BATCH) {
            if let Some((cell, index)) = self.path.at(place) {
                match self.arrived.remove(&place) {
                    Some(row) => out.push(row),
                    None if !ended && self.reach.holds(cell) => return Flow::Waiting,
                    None => out.push(Row { time: -1, record: false, ..Row::new(index, 0) }),
                }
            }
            self.next += 1;
        }
        flow(self.next < self.end, true)
    }

    fn memory(&self) -> u64 {
        (self.arrived.capacity() * size_of::<(u64, Row)>()) as u64
    }
}
