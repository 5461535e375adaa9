//! Sources: which cells a view lists, and in which order.

mod contents;
mod events;
mod kind;
mod path;
mod proved;
mod reach;
mod scan;
mod stream;
mod unplayed;
mod unvisited;

pub(super) use kind::{NAMES, SourceKind, names};
pub(super) use stream::{Source, Visits};
