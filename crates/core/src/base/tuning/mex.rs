//! The constants of the mex engines. None of them changes a result or a checkpoint.

use super::Tuning;

/// The count of neighbouring lines whose sets of values are stored together, word by word. The cells
/// of a straight run read nearly the same words of neighbouring lines, so they read memory in order.
/// For a queen on 3.2 x 10^7 cells (Zen 4), 8 lines take 1.8 times as long, and 128 gain nothing.
pub(crate) const LINES_A_GROUP: usize = 64;

/// When a group's storage grows, it takes one part in this many as room to spare. Doubling would
/// waste a quarter of the memory on average, and exact growth would copy the group each time.
pub(crate) const SPARE_PART: usize = 8;

/// The time that one slice of a run should take, in nanoseconds.
pub(crate) const SLICE_TIME: u64 = 10_000_000;

/// About the nanoseconds that the tuned engine spends on a cell, on each leap from it, and on
/// each line through it.
pub(crate) const CELL_COST: u64 = 10;
pub(crate) const LEAP_COST: u64 = 4;
pub(crate) const LINE_COST: u64 = 15;

/// About the nanoseconds that the reference engine spends on each cell that it looks at.
pub(crate) const REFERENCE_COST: u64 = 10;

/// The most cells that are coloured as one straight run. Tests cut runs short, so that leaps are
/// looked up afresh from every kind of cell.
pub(crate) fn longest_run(tuning: Tuning) -> u64 {
    const SALT: u64 = 1;
    tuning.pick(SALT, u64::MAX, &[1001, 40, 9, 1])
}
