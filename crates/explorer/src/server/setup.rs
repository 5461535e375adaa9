//! The server's options, and the clock, threads and file that it gives the explorer's logic.

use std::hash::{BuildHasher, RandomState};
use std::io;
use std::path::{Path, PathBuf};
use std::sync::{Arc, LazyLock};
use std::time::{Duration, Instant};

use gambado_core::{Error, Goal, Result, catalogue};
use gambado_store::Saved;

use crate::app::{App, Host, SavedRun};

/// The bytes that all runs may hold together, unless the caller sets another limit.
pub const MEMORY: u64 = 2 << 30;

/// The threads that compute. A browser opens six connections.
const THREADS: usize = 12;

/// The least and the most time that one request works for. Other threads draw tiles meanwhile.
const WORK_TIME: [Duration; 2] = [Duration::from_millis(40), Duration::from_millis(250)];

/// What an [`Explorer`](crate::Explorer) shows first, and what it may use. By default it opens on the gallery.
///
/// ```
/// let mut options = gambado_explorer::Options::default();
/// options.sequence = Some("A396167".to_owned());
/// ```
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Options {
    /// The A-number to open on. It cannot go with a `file`.
    pub sequence: Option<String>,
    /// The saved run to open on. No other file is ever read.
    pub file: Option<PathBuf>,
    /// The command to open on, such as `place knight zebra --cells 1e6`. It goes with neither.
    pub command: Option<String>,
    /// The bytes that all runs may hold together, if not 2 GiB.
    pub memory: Option<u64>,
    /// Tells whether the process has room for so many bytes more, if its allocations are counted.
    #[doc(hidden)]
    pub admits: Option<fn(u64) -> bool>,
}

impl Options {
    /// Checks the options, and makes the logic that they describe.
    pub(super) fn app(self) -> Result<App> {
        static START: LazyLock<Instant> = LazyLock::new(Instant::now);
        let subjects = [self.sequence.is_some(), self.file.is_some(), self.command.is_some()];
        if subjects.into_iter().filter(|&given| given).count() > 1 {
            let message = "the explorer opens on a sequence, a file or a command; give one";
            return Err(Error::usage(message));
        }
        self.sequence.as_deref().map(catalogue::find).transpose()?;
        App::new(Host {
            clock: || START.elapsed(),
            work_time: WORK_TIME,
            memory: self.memory.unwrap_or(MEMORY),
            admits: self.admits.unwrap_or(|_| true),
            first_id: RandomState::new().hash_one(0),
            command: self.sequence.or(self.command),
            file: self.file.map(|path| Arc::new(move || read(&path)) as _),
        })
    }
}

fn read(path: &Path) -> Result<SavedRun> {
    let saved = Saved::open(path)?;
    Ok(SavedRun {
        path: path.display().to_string(),
        rules: saved.rules().clone(),
        count: saved.position().towards(Goal::End),
        status: saved.status(),
        summary: saved.summary().clone(),
        atlas: saved.atlas(),
    })
}

pub(super) fn runtime() -> io::Result<tokio::runtime::Runtime> {
    let mut builder = tokio::runtime::Builder::new_current_thread();
    builder.enable_all().max_blocking_threads(THREADS).build()
}
