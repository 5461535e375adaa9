//! Counts of rows, ring by ring.

use std::collections::BTreeMap;

use super::transforms::BATCH;
use crate::board::Board;

pub(super) struct Rings {
    board: Board,
    /// The first ring that is not yet listed.
    next: u64,
    counts: BTreeMap<u64, u64>,
}

impl Rings {
    pub(super) fn new(board: Board) -> Self {
        Self { board, next: 0, counts: BTreeMap::new() }
    }

    /// The index at which the ring of `index` ends.
    pub(super) fn end_of(&self, index: u64) -> u64 {
        self.board.ring_start(self.board.ring(index) + 1)
    }

    /// Counts rows in the ring of `index`.
    pub(super) fn add(&mut self, index: u64, count: u64) {
        *self.counts.entry(self.board.ring(index)).or_default() += count;
    }

    /// Lists some of the rings that end by `floor`, and tells whether that was all of them. Once
    /// the rows are `complete`, those run to the last that has a row, or that a bounded board has.
    pub(super) fn list(&mut self, floor: u64, complete: bool, out: &mut Vec<i64>) -> bool {
        let last = self.counts.last_key_value().map_or(0, |(ring, _)| ring + 1);
        let end = match self.board.size() {
            Some(size) if complete => self.board.ring(size),
            None if complete => last,
            _ => self.board.ring(floor),
        };
        let stop = end.clamp(self.next, self.next + BATCH as u64);
        out.extend((self.next..stop).map(|ring| self.counts.remove(&ring).unwrap_or(0) as i64));
        self.next = stop;
        stop >= end
    }
}
