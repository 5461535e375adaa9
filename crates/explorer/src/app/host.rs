//! What the explorer's logic needs from the program that it runs in.

use std::sync::Arc;
use std::time::Duration;

use gambado_core::{Process, Result, Rules, Status, Summary};
use gambado_store::Atlas;

/// The time since some fixed moment.
pub(crate) type Clock = fn() -> Duration;

/// Whether there is room for some bytes.
pub(crate) type Admits = fn(u64) -> bool;

/// The clock, the limits and the file of one explorer.
#[derive(Clone)]
pub struct Host {
    /// Tells the time since some fixed moment.
    pub clock: Clock,
    /// The least and the most time that one request advances a run for.
    pub work_time: [Duration; 2],
    /// The bytes that all runs may hold together.
    pub memory: u64,
    /// Tells whether the process has room for so many bytes more, by a count of its allocations.
    pub admits: Admits,
    /// A random number, so that a page from before a restart finds no other run under its id.
    pub first_id: u64,
    /// The A-number or the command that the page opens on.
    pub command: Option<String>,
    /// Reads the saved run that the page opens on, as it is now.
    pub file: Option<Arc<dyn Fn() -> Result<SavedRun> + Send + Sync>>,
}

/// What a saved run's file holds.
#[derive(Clone)]
pub struct SavedRun {
    /// The file's path.
    pub path: String,
    /// Its rules.
    pub rules: Rules,
    /// Its cells or moves.
    pub count: u64,
    /// Whether it has ended.
    pub status: Status,
    /// What it has come to.
    pub summary: Summary,
    /// Its board, unless it is a checkpoint alone.
    pub atlas: Option<Atlas>,
}

impl SavedRun {
    /// Whether the page offers to go past its end, which means computing it again from the start.
    pub(crate) fn is_continuable(&self) -> bool {
        let most = if self.rules.process() == Process::Walk { 1 << 27 } else { 1 << 30 };
        self.status != Status::Ended && self.count <= most
    }
}
