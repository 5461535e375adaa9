//! The sizes and thresholds of the placement engines. None of them changes a result.
//!
//! Those that are functions vary under a shuffle, so that the tests and the double check meet other
//! boundaries. The first alternative is the double check's.

use std::ops::RangeInclusive;

use super::Tuning;

/// Keeps the choices under one shuffle independent of each other.
enum Salt {
    SievedRun = 1,
}

// Riders.

/// The work in a slice, in units of about 2 ns: some ten milliseconds.
pub(crate) const RIDER_STRIDE: u64 = 1 << 22;

/// The work of checking one cell against every enemy's lines, in the same units.
pub(crate) const EXACT_CHECK_WORK: u64 = 32;

/// The most words of bits for one family of lines, which is 128 MiB. Bits past that are dropped.
/// That costs only time, since every cell that passes the sieve is checked exactly.
pub(crate) const MOST_LINE_WORDS: u64 = 1 << 24;

/// The sides of the squares that are sieved whole on the Hilbert curve, as powers of 2. A smaller
/// square is quicker to check cell by cell, and a larger one would take longer than a slice.
pub(crate) const SIEVED_SQUARES: RangeInclusive<u32> = 2..=14;

/// The most cells of a straight run that are sieved in one go, which keeps a slice short.
pub(crate) fn longest_sieved_run(tuning: Tuning) -> u64 {
    tuning.pick(Salt::SievedRun as u64, 1 << 24, &[100_003, 1 << 24, 700, 65, 3])
}
