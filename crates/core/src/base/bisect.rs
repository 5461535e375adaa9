//! Binary search over numbers.

use std::ops::Range;

/// The first place in `range` from which `holds` is true, or else its end.
pub(crate) fn bisect(Range { mut start, mut end }: Range<u64>, holds: impl Fn(u64) -> bool) -> u64 {
    while start < end {
        let middle = start.midpoint(end);
        if holds(middle) { end = middle } else { start = middle + 1 }
    }
    start
}
