//! A source while it runs.

use crate::board::Cell;
use crate::view::flow::Flow;
use crate::view::rings::RingTotals;
use crate::view::row::Row;
use crate::{Run, Slice, Wants};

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

    /// Counts rows by ring in place of listing them, if it can do so faster.
    fn count(&mut self, _rings: &mut RingTotals) {}

    /// Learns that some of a walk's moves will not be fed.
    fn miss(&mut self, _moves: u64) {}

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
