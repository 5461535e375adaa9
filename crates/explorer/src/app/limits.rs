//! What the explorer will do for a page at most.

use std::time::Duration;

/// The runs that are kept. The one that has been left alone longest makes room for a new one.
pub(crate) const RUNS: usize = 8;

/// A run that no page has asked about for this long gives up its memory to one that needs it.
pub(crate) const IDLE: Duration = Duration::from_secs(10);

/// The bytes that runs leave free for drawing them, unless that is over a quarter of the memory.
pub(crate) const DRAWING: u64 = 48 << 20;

/// Tiles are drawn side by side only while there is room for this many.
pub(crate) const DRAWINGS_AT_ONCE: u64 = 8;

/// The exports that are made at a time. They leave the other threads to the pages.
pub(crate) const EXPORTS: usize = 2;

/// An export that takes longer is a job for the command line.
pub(crate) const EXPORT_TIME: Duration = Duration::from_secs(120);

/// The terms in an exported b-file.
pub(crate) const TERMS: u64 = 2_000_000;

/// The bytes in a command, most of which may be labels. A link holds it, and Firefox takes none
/// over 1 MiB.
pub(crate) const COMMAND: usize = 500_000;

/// The pixels along an exported picture's longer side.
pub(crate) const PICTURE: u32 = 8192;

/// No cell lies farther from the origin, nor any window that a page shows.
pub(crate) const FARTHEST: f64 = 1e12;
