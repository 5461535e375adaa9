//! The count of memory.

/// How many counters the count is spread over. Threads that share one contend for it, and a sum reads
/// them all.
pub(crate) const COUNTERS: usize = 32;

/// How many bytes a thread takes between looks at the limit. A small case of a sweep stays below it.
pub(crate) const STEP: i64 = 256 << 10;

/// The limit may be passed by one part in so many before the last resort ends the process. The rest of the
/// promised tenth is for code that has been paged in since the process was last measured.
pub(crate) const TOLERANCE: u64 = 32;

/// The last resort spares a process that counts less than this, so that under the smallest limits a run
/// still comes to its first check, and stops in good order.
pub(crate) const LEAST_HARD_CEILING: u64 = 8 << 20;
