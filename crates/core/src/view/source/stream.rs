//! A source while it runs.

use std::sync::Arc;

use crate::board::Cell;
use crate::settle::Pattern;
use crate::view::flow::Flow;
use crate::view::rings::RingTotals;
use crate::view::row::Row;
use crate::{Result, Run, Slice, Wants};

/// How often a walk has stood on a cell so far.
pub(in crate::view) type Visits<'a> = &'a dyn Fn(Cell) -> u32;

pub(in crate::view) trait Source: Send {
    fn wants(&self) -> Wants;

    /// Takes a slice. The rows of the last one have all been listed.
    fn feed(&mut self, slice: &Slice, run: &Run);

    /// Appends about a batch of final rows.
    fn rows(&mut self, visits: Visits, ended: bool, out: &mut Vec<Row>) -> Flow;

    /// An index below which no further row lies.
    fn floor(&self) -> u64 {
        0
    }

    /// Skips up to `most` rows, if it can do so faster than listing them. Returns how many.
    fn skip(&mut self, _most: u64) -> u64 {
        0
    }

    /// The highest index to which it can [`seek`](Self::seek).
    fn seekable(&self) -> u64 {
        0
    }

    /// Skips the rows below a cell at once.
    fn seek(&mut self, _index: u64) {}

    /// If a proved pattern could take over now, the cells that it needs to pass `skip` rows.
    fn horizon(&self, _skip: u64) -> Option<u64> {
        None
    }

    /// The source that takes over when the run jumps, if it had a horizon and is not that source.
    fn proved(&self, _pattern: &Arc<Pattern>) -> Option<Box<dyn Source>> {
        None
    }

    /// Counts rows by ring in place of listing them, if it can do so faster.
    fn count(&mut self, _rings: &mut RingTotals) {}

    /// Learns that some of a walk's moves will not be fed.
    fn miss(&mut self, _moves: u64) {}

    /// The cells or moves that it has read, if it reads a kept board and is fed nothing.
    fn read(&self) -> u64 {
        0
    }

    /// Fails if that reading has, so that its latest rows may be wrong.
    fn check(&self) -> Result<()> {
        Ok(())
    }

    /// About how many bytes it holds, beyond a slice.
    fn memory(&self) -> u64 {
        0
    }
}

/// The flow after a batch of rows, given whether the source has `more` and whether the run has `ended`.
pub(super) fn flow(more: bool, ended: bool) -> Flow {
    match (more, ended) {
        (true, _) => Flow::Ready,
        (false, false) => Flow::Waiting,
        (false, true) => Flow::Done,
    }
}
