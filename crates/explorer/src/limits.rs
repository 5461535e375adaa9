//! What the server will do for a page at most.

use std::time::Duration;

/// The bytes in a request's address, and in its body.
pub(crate) const REQUEST: usize = 32 << 10;

/// The runs that are kept. The one that has been left alone longest makes room for a new one.
pub(crate) const RUNS: usize = 8;

/// The bytes that all runs may hold together, unless the caller sets another limit.
pub(crate) const MEMORY: u64 = 2 << 30;

/// A run that no page has asked about for this long gives up its memory to one that needs it.
pub(crate) const IDLE: Duration = Duration::from_secs(10);

/// The threads that compute. A browser opens six connections.
pub(crate) const THREADS: usize = 12;

/// The exports that are made at a time. They leave the other threads to the pages.
pub(crate) const EXPORTS: usize = 2;

/// An export that takes longer is a job for the command line.
pub(crate) const EXPORT_TIME: Duration = Duration::from_secs(120);

/// The terms in an exported b-file.
pub(crate) const TERMS: u64 = 2_000_000;

/// The pixels along an exported picture's longer side.
pub(crate) const PICTURE: u32 = 8192;

/// No cell lies farther from the origin, nor any window that a page shows.
pub(crate) const FARTHEST: f64 = 1e12;
