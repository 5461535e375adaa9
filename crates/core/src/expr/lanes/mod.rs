//! Expressions worked out for up to 64 cases at once, one in each *lane*.
//!
//! A [`Graph`] holds expressions as terms, each once, with constants folded. Every term has an
//! [`Interval`], which follows from those of the caller's inputs. Where the intervals show that an
//! operation cannot overflow, the [`Machine`] does it in vectors and checks nothing. Otherwise it
//! calls the language's own operator or function, a lane at a time, so a new function needs no code
//! here.
//!
//! Nothing here raises an error. A lane that fails holds [`UNKNOWN`], and a caller who needs that
//! lane asks [`Expr::eval`](super::Expr::eval) what went wrong.

mod arithmetic;
mod graph;
mod interval;
mod lower;
mod machine;
mod masks;
#[cfg(test)]
pub(crate) mod tests;

pub(super) use arithmetic::ROUNDER;
pub(crate) use graph::{Graph, TermId};
pub(crate) use interval::Interval;
pub(crate) use machine::{Block, Inputs, Machine, Registers, Routine};
pub(crate) use masks::{each_lane, lanes_where};

pub(crate) use super::operators::Operator;

/// The value of a lane that has failed. A true value that happens to equal it counts as a failure.
pub(crate) const UNKNOWN: i64 = i64::MIN;

/// The most lanes, so that a word has a bit for each.
pub(crate) const MAX_LANES: usize = 64;

/// The lanes in a block, which fill the widest vector.
pub(crate) const BLOCK: usize = 8;
