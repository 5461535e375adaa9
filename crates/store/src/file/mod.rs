//! The saved file: one SQLite database with a header, a checkpoint and tiles.
//!
//! A writer keeps one transaction open from each commit to the next, so the three always agree, and
//! SQLite's write-ahead log lets readers see the last commit meanwhile. SQLite does not notice a
//! flipped bit, so every row carries a checksum of its key and its contents.

mod database;
mod draft;
mod fault;
mod header;
mod heartbeat;
mod lock;
mod neighbours;
mod reader;
mod recorder;
mod saved;
mod terms;
mod writer;

pub use draft::{draft_for, follow_links};
pub use recorder::{Options, Recorder};
pub use saved::Saved;
