//! How terms are handed out: a batch at a time, so that every call is short.

/// The most terms that one call moves, so that it takes well under ten milliseconds.
pub(super) const BATCH: usize = 1 << 12;

/// What a call that hands out terms came to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Flow {
    /// Call again: there may be more without further input.
    Ready,
    /// Nothing more is final until there is more input.
    Waiting,
    /// There are no more terms.
    Done,
}
