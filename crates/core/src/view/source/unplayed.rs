//! The rows of a board on which nothing is played.

use super::path::Path;
use super::stream::{Source, Visits, flow};
use crate::board::Board;
use crate::view::flow::{BATCH, Flow};
use crate::view::row::Row;
use crate::{Run, Slice, Wants};

pub(super) struct Unplayed {
    /// The order of the cells, unless it is that of their numbers.
    path: Option<Path>,
    /// The next place in that order, and the count of places.
    next: u64,
    end: u64,
    /// One more than the highest index so far.
    beyond: u64,
}

impl Unplayed {
    pub(super) fn new(board: Board, path: Option<Path>) -> Self {
        Self { end: path.as_ref().map_or(board.last() + 1, Path::end), path, next: 0, beyond: 0 }
    }
}

impl Source for Unplayed {
    fn wants(&self) -> Wants {
        Wants::NOTHING
    }

    fn feed(&mut self, _: &Slice, _: &Run) {}

    fn rows(&mut self, _: Visits, _: bool, out: &mut Vec<Row>) -> Flow {
        let stop = self.end.min(self.next + BATCH as u64);
        let index = |place| self.path.as_ref().map_or(Some(place), |path| Some(path.at(place)?.1));
        for index in (std::mem::replace(&mut self.next, stop)..stop).filter_map(index) {
            out.push(Row { record: index >= self.beyond, ..Row::new(index, 0) });
            self.beyond = self.beyond.max(index + 1);
        }
        flow(self.next < self.end, true)
    }

    fn floor(&self) -> u64 {
        if self.path.is_none() { self.next } else { 0 }
    }

    fn skip(&mut self, most: u64) -> u64 {
        let count = if self.path.is_none() { most.min(self.end - self.next) } else { 0 };
        self.next += count;
        count
    }
}
