//! What gambado's own crates share. Like every hidden item, it may change in any release.

pub use crate::base::cpu::vectorised;
pub use crate::base::{memory, varint, words};
pub use crate::check::{Agreement, DoubleCheck, Report, compare_digests};
pub use crate::engine::{Move, StepCodec};
pub use crate::spec::shell_split;

/// How many terms there are if nothing else says so.
pub const USUAL_TERMS: u64 = 100;
