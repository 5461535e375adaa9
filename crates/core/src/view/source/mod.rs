//! Sources: which cells a view lists, and in which order.

mod contents;
mod events;
mod kept;
mod kind;
mod marks;
mod path;
mod proved;
mod reach;
mod reordered;
mod scan;
mod stream;
mod unplayed;
mod unvisited;

pub(crate) use contents::CellFilter;
pub use kept::{KeptBoard, KeptRun, KeptTile};
pub(crate) use kind::SourceKind;
pub(super) use kind::{NAMES, names};
pub(crate) use path::PathKind;
pub(crate) use reach::ReachableCells;
pub(super) use stream::{Source, Visits};
