//! The cells of a kept board, in the order of their numbers or along a path.

use super::tiles::Tiles;
use crate::board::{Board, Cell};
use crate::view::flow::{BATCH, Flow};
use crate::view::rings::RingTotals;
use crate::view::row::Row;
use crate::view::source::contents::CellFilter;
use crate::view::source::path::Path;
use crate::view::source::reach::ReachableCells;
use crate::view::source::stream::{Source, Visits, flow};
use crate::{Result, Rules, Run, Slice, Wants};

/// The cells that one call counts.
const COUNTED: u64 = 1 << 20;

pub(super) struct KeptCells {
    tiles: Tiles,
    board: Board,
    /// The order of the cells, unless it is that of their numbers. A walk then lists the unvisited.
    path: Option<Path>,
    filter: CellFilter,
    /// What is added to a value, and a walk's reach.
    least: u32,
    reach: Option<ReachableCells>,
    /// The run's count of cells or moves. A file that is being written may hold more.
    count: u64,
    /// The next place in the order, and the count of places.
    next: u64,
    end: u64,
    /// One more than the highest index so far.
    beyond: u64,
}

impl KeptCells {
    pub(super) fn new(
        tiles: Tiles,
        rules: &Rules,
        path: Option<Path>,
        filter: CellFilter,
        count: u64,
    ) -> Self {
        let (least, reach) = match rules {
            Rules::Mex(mex) => (mex.least(), None),
            Rules::Walk(walk) => (0, Some(ReachableCells::new(walk))),
            Rules::Place(_) => (0, None),
        };
        let board = rules.board();
        let end = match (&path, &reach) {
            (Some(path), _) => path.end(),
            (None, Some(_)) => board.last() + 1,
            (None, None) => count,
        };
        Self { tiles, board, path, filter, least, reach, count, next: 0, end, beyond: 0 }
    }

    /// Whether it lists the cells of a placement or a colouring in order.
    fn is_scan(&self) -> bool {
        self.path.is_none() && self.reach.is_none()
    }

    #[inline]
    fn mark(&mut self, cell: Cell) -> Option<u32> {
        Some(self.tiles.value(cell)? as u32 + self.least)
    }

    /// Appends a cell's row if it is to be listed, unless the run has not settled that cell.
    #[inline]
    fn list(&mut self, cell: Cell, index: u64, ended: bool, out: &mut Vec<Row>) -> Option<()> {
        let row = if let Some(reach) = &self.reach {
            match self.tiles.value(cell).filter(|&time| time <= self.count) {
                Some(_) if self.path.is_none() => return Some(()),
                Some(time) => Row { time: time as i64, ..Row::new(index, 0) },
                None if !ended && reach.holds(cell) => return None,
                None => Row { time: -1, ..Row::new(index, 0) },
            }
        } else {
            Row::new(index, self.mark(cell).filter(|_| index < self.count)?)
        };
        if self.filter.keeps(row.mark) {
            out.push(Row { record: index >= self.beyond, ..row });
            self.beyond = self.beyond.max(index + 1);
        }
        Some(())
    }
}

impl Source for KeptCells {
    fn wants(&self) -> Wants {
        Wants::NOTHING
    }

    fn feed(&mut self, _: &Slice, _: &Run) {}

    fn rows(&mut self, _: Visits, ended: bool, out: &mut Vec<Row>) -> Flow {
        let mut cells = self.path.is_none().then(|| self.board.cells_from(self.next));
        for place in (self.next..self.end).take(BATCH) {
            let next = match &mut cells {
                Some(cells) => cells.next().map(|cell| (cell, place)),
                None => self.path.as_ref().and_then(|path| path.at(place)),
            };
            if next.is_some_and(|(cell, index)| self.list(cell, index, ended, out).is_none()) {
                return Flow::Waiting;
            }
            self.next += 1;
        }
        flow(self.next < self.end, ended || !self.is_scan())
    }

    fn floor(&self) -> u64 {
        if self.path.is_none() { self.next } else { 0 }
    }

    fn skip(&mut self, most: u64) -> u64 {
        let all = self.is_scan() && self.filter == CellFilter::All;
        let count = if all { most.min(self.end - self.next) } else { 0 };
        self.next += count;
        count
    }

    fn count(&mut self, rings: &mut RingTotals) {
        let stop = if self.is_scan() { self.end.min(self.next + COUNTED) } else { 0 };
        while self.next < stop {
            let (end, filter) = (rings.end_of(self.next).min(stop), self.filter);
            let cells = self.board.cells_from(self.next).take((end - self.next) as usize);
            let kept = cells.filter(|&cell| self.mark(cell).is_some_and(|mark| filter.keeps(mark)));
            let count = kept.count() as u64;
            rings.count(self.next, count);
            self.next = end;
        }
    }

    fn read(&self) -> u64 {
        self.next
    }

    fn check(&self) -> Result<()> {
        self.tiles.check()
    }

    fn memory(&self) -> u64 {
        self.tiles.memory()
    }
}
