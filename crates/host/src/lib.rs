//! What gambado's command line and Python package need of the operating system: a limit on memory,
//! checkpoints at intervals, certificates as files, and files that are replaced whole.
//!
//! This crate is for gambado's own use, and may change in any release.

mod certificate;
mod labels;
mod memory;
mod picture;
mod quantities;
mod replacement;
mod saver;
#[cfg(unix)]
mod signal;

pub use certificate::{parse_certificate, read_certificate, write_certificate};
pub use labels::inline_labels;
pub use memory::{
    MemoryLimit, end_process_at_limit, memory_left, return_large_blocks, share_arenas,
};
pub use picture::{PICTURE_STEPS, write_picture};
pub use quantities::{parse_seconds, parse_size};
pub use replacement::{Replacement, cannot_write};
pub use saver::Saver;
#[cfg(unix)]
pub use signal::is_ignored;
