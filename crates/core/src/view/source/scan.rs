//! Rows in the order of the cells' numbers.

use std::sync::Arc;

use super::contents::{CellFilter, Contents};
use super::proved::ProvedScan;
use super::stream::{Source, Visits, flow};
use crate::settle::Pattern;
use crate::view::flow::{BATCH, Flow};
use crate::view::rings::RingTotals;
use crate::view::row::Row;
use crate::{Run, Slice, Wants};

pub(super) struct BoardScan {
    contents: Box<dyn Contents>,
    filter: CellFilter,
    /// The cells from `next` up to `known` are final, and not yet listed.
    next: u64,
    known: u64,
}

impl BoardScan {
    pub(super) fn new(contents: Box<dyn Contents>, filter: CellFilter) -> Self {
        Self { contents, filter, next: 0, known: 0 }
    }
}

impl Source for BoardScan {
    fn wants(&self) -> Wants {
        self.contents.wants()
    }

    fn feed(&mut self, slice: &Slice, run: &Run) {
        self.known = self.contents.feed(slice, run);
    }

    fn rows(&mut self, _: Visits, ended: bool, out: &mut Vec<Row>) -> Flow {
        while self.next < self.known && out.len() < BATCH {
            let found = self.contents.find(self.next..self.known);
            out.extend(found.map(|index| self.contents.row(index)));
            self.next = found.map_or(self.known, |index| index + 1);
        }
        flow(self.next < self.known, ended)
    }

    fn floor(&self) -> u64 {
        self.next
    }

    fn horizon(&self, skip: u64) -> Option<u64> {
        Some(self.next.saturating_add(skip))
    }

    fn proved(&self, pattern: &Arc<Pattern>) -> Option<Box<dyn Source>> {
        Some(Box::new(ProvedScan::new(pattern.clone(), self.filter, self.next)))
    }

    fn skip(&mut self, most: u64) -> u64 {
        // No cell is more than one row, so `most` cells are never too many.
        let end = self.known.min(self.next.saturating_add(most));
        self.contents.count(self.next..end).inspect(|_| self.next = end).unwrap_or(0)
    }

    fn count(&mut self, rings: &mut RingTotals) {
        while self.next < self.known {
            let end = rings.end_of(self.next).min(self.known);
            let Some(count) = self.contents.count(self.next..end) else { return };
            rings.count(self.next, count);
            self.next = end;
        }
    }

    fn memory(&self) -> u64 {
        self.contents.memory()
    }
}
