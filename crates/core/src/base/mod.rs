//! What every other layer builds on: errors, counts, memory, bits, vector instructions and tuning.

pub(crate) mod bisect;
pub(crate) mod bits;
pub(crate) mod checkpoint;
pub(crate) mod count;
pub(crate) mod cpu;
pub(crate) mod error;
pub mod memory;
mod spelling;
pub(crate) mod tuning;
pub mod varint;
pub(crate) mod vector;
pub mod words;

/// The count of random cases in a test. `GAMBADO_SOAK=100` asks for a hundred times the usual count.
#[cfg(test)]
pub(crate) fn cases(usual: u64) -> u64 {
    usual * std::env::var("GAMBADO_SOAK").map_or(1, |times| times.parse().unwrap())
}
