//! Rows in the order of another board that has a fair share of the cells.
//!
//! Most cells are final long before that order comes to them. So all are kept, at a few bits each,
//! where a [`PathScan`](super::path::PathScan) would keep a whole row for each.

use super::contents::Contents;
use super::marks::Marks;
use super::stream::{Source, Visits, flow};
use crate::board::Board;
use crate::view::flow::{BATCH, Flow};
use crate::view::row::Row;
use crate::{Run, Slice, Wants};

pub(super) struct Reordered {
    board: Board,
    order: Board,
    contents: Box<dyn Contents>,
    marks: Marks,
    /// The next place in the order, and the count of places.
    next: u64,
    end: u64,
    /// One more than the highest index so far.
    beyond: u64,
}

impl Reordered {
    /// Lists the cells of `board` that are among the first `end` of `order`.
    pub(super) fn new(board: Board, order: Board, end: u64, contents: Box<dyn Contents>) -> Self {
        Self { board, order, contents, marks: Marks::default(), next: 0, end, beyond: 0 }
    }
}

impl Source for Reordered {
    fn wants(&self) -> Wants {
        self.contents.wants()
    }

    fn feed(&mut self, slice: &Slice, run: &Run) {
        let fresh = self.marks.len..self.contents.feed(slice, run);
        self.marks.grow(fresh.end);
        self.contents.copy(fresh, &mut self.marks);
    }

    fn rows(&mut self, _: Visits, ended: bool, out: &mut Vec<Row>) -> Flow {
        let count = (self.end - self.next).min(BATCH as u64);
        for cell in self.order.cells_from(self.next).take(count as usize) {
            if let Some(index) = self.board.index(cell) {
                if index >= self.marks.len {
                    return flow(false, ended);
                }
                let row = Row::new(index, self.marks.get(index));
                out.push(Row { record: index >= self.beyond, ..row });
                self.beyond = self.beyond.max(index + 1);
            }
            self.next += 1;
        }
        flow(self.next < self.end, true)
    }

    fn memory(&self) -> u64 {
        self.contents.memory() + self.marks.memory()
    }
}
