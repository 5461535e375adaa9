//! The search for a settled pattern. These decide whether a proof is found, and at what cost. None
//! bears on whether it is right.

/// A period of the counts is tried once this many rings bear it out. Fewer do so by chance.
pub(crate) const LEAST_EVIDENCE: u64 = 32;

/// The counts are searched for a period each time that the ring has grown by one part in this many.
pub(crate) const LOOKS: u64 = 64;

/// Multiples of the counts' period are tried until the ring has grown by one part in this many.
pub(crate) const ATTEMPT_SPAN: u64 = 4;

/// The highest multiple of the counts' period that is tried. No rule is known to need more than 12.
pub(crate) const MOST_MULTIPLES: u64 = 256;

/// After a failed attempt, the ring grows by one part in this many before the next. Two knights
/// have patterns that cannot last from ring 400 to 4111, and each costs a check.
pub(crate) const REST: u64 = 16;

/// The most bytes in a guess, with 20 for each block's numbers. Its file is then within the limit.
pub(crate) const MOST_BYTES: usize = 32 << 20;

// The search counts its work in cells of the fastest plain run, that of two knights.

/// The cost of going round a ring's corners, and of stopping at its end. Early rings are the least
/// regular: at a quarter of this, the search took 7% of a run of three knights to 2 × 10^9 cells.
pub(crate) const RING_COST: u64 = 200_000;

/// The cost of a cell whose owner is written out as a byte, and aligned.
pub(crate) const OWNERS_COST: u64 = 10;

/// The cost of a step of the checker.
pub(crate) const STEP_COST: u64 = 100;

/// The work of one slice, which takes some milliseconds even on slow rules.
pub(crate) const SLICE_WORK: u64 = 1 << 20;

/// A run spends one part in this many on the search. The costs above are rough, and the whole must
/// stay under 5%.
pub(crate) const SEARCH_SHARE: u64 = 50;

/// A run of fewer cells takes a few tenths of a second if it is simple, and does not search at all.
pub(crate) const LEAST_HORIZON: u64 = 2_000_000_000;
