//! `per-ring`: one term for each ring of the board.

use std::collections::BTreeMap;

use super::flow::BATCH;
use super::text::StageText;
use super::transform::exact;
use crate::board::Board;
use crate::{Error, Result};

/// What is made of the terms of a ring's rows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Total {
    Count,
    Sum,
    Max,
    Min,
}

impl Total {
    pub(super) fn parse(stage: &StageText) -> Result<Self> {
        match stage.argument.to_ascii_lowercase().as_str() {
            "" | "count" => Ok(Self::Count),
            "sum" | "sums" => Ok(Self::Sum),
            "max" => Ok(Self::Max),
            "min" => Ok(Self::Min),
            _ => Err(Error::usage(format!(
                "`{}`: `per-ring` takes `:sum`, `:max`, `:min` or nothing; put `|` between stages",
                stage.text
            ))),
        }
    }
}

pub(super) struct RingTotals {
    board: Board,
    total: Total,
    /// The first ring that is not yet listed.
    next: u64,
    /// The total so far of each ring that has a row.
    totals: BTreeMap<u64, i64>,
}

impl RingTotals {
    pub(super) fn new(board: Board, total: Total) -> Self {
        Self { board, total, next: 0, totals: BTreeMap::new() }
    }

    /// The index at which the ring of `index` ends.
    pub(super) fn end_of(&self, index: u64) -> u64 {
        self.board.ring_start(self.board.ring(index) + 1)
    }

    /// How many of the rings that are not yet listed end by `index`.
    pub(super) fn ending_by(&self, index: u64) -> u64 {
        self.board.ring(index).saturating_sub(self.next)
    }

    /// The index at which the rings start that come after the next `count`.
    pub(super) fn start_after(&self, count: u64) -> u64 {
        self.board.ring_start(self.next.saturating_add(count))
    }

    /// Leaves out the next `count` rings, whose rows the source has passed.
    pub(super) fn pass(&mut self, count: u64) {
        self.next += count;
        self.totals = self.totals.split_off(&self.next);
    }

    /// Counts some rows in the ring of `index`.
    pub(super) fn count(&mut self, index: u64, rows: u64) {
        *self.totals.entry(self.board.ring(index)).or_default() += rows as i64;
    }

    /// Takes the term of one row.
    pub(super) fn add(&mut self, index: u64, term: i64) -> Result<()> {
        let start = if matches!(self.total, Total::Max | Total::Min) { term } else { 0 };
        let total = self.totals.entry(self.board.ring(index)).or_insert(start);
        *total = match self.total {
            Total::Count => *total + 1,
            Total::Sum => exact(total.checked_add(term), "`per-ring:sum`")?,
            Total::Max => term.max(*total),
            Total::Min => term.min(*total),
        };
        Ok(())
    }

    /// Lists some of the rings that end by `floor`, and tells whether that was all of them. Once
    /// the rows are `complete`, the list runs to the last ring that has a row, or on a bounded board
    /// to its last ring.
    pub(super) fn list(&mut self, floor: u64, complete: bool, out: &mut Vec<i64>) -> bool {
        let last = self.totals.last_key_value().map_or(0, |(ring, _)| ring + 1);
        let end = match self.board.size() {
            Some(size) if complete => self.board.ring(size),
            None if complete => last,
            _ => self.board.ring(floor),
        };
        let stop = end.clamp(self.next, self.next + BATCH as u64);
        let without_rows = if matches!(self.total, Total::Max | Total::Min) { -1 } else { 0 };
        out.extend((self.next..stop).map(|ring| self.totals.remove(&ring).unwrap_or(without_rows)));
        self.next = stop;
        stop >= end
    }

    pub(super) fn memory(&self) -> u64 {
        32 * self.totals.len() as u64
    }
}
