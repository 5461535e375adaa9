//! What gambado's own crates share. Like every hidden item, it may change in any release.

pub mod varint;
pub mod words;

pub use crate::cpu::vectorised;
pub use crate::shell::shell_split;

/// How many terms there are if nothing else says so.
pub const USUAL_TERMS: u64 = 100;
