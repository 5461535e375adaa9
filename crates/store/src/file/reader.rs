//! Reading a file that another process may be writing, perhaps from another machine.
//!
//! SQLite's readers and its writer share memory and locks. A reader that only seems to share them, as on
//! a cluster's file system, wrecks the writer's index of its log. So a reader joins in only when it sees
//! the lock of a writer on its own machine. Otherwise it reads [apart](Access::Apart), and reads again if
//! the file has changed meanwhile.

use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};
use std::time::{Duration, SystemTime};

use gambado_core::{Error, Reason, Result};

use super::database::{Access, Database};
use super::fault::explain;
use super::header::Header;
use super::lock::is_written_here;
use super::neighbours::{LOG, beside};

/// How often a read that a checkpoint has overtaken is tried, and the pause between tries.
const TRIES: u32 = 20;
const PAUSE: Duration = Duration::from_millis(50);

pub(super) struct Reader {
    /// As the user gave it.
    name: PathBuf,
    path: PathBuf,
    /// The last connection that read apart, and the state of the file that it is good for.
    apart: Mutex<Option<(Database, State)>>,
}

/// A file's size and time.
type Stamp = (u64, Option<SystemTime>);

#[derive(Clone, PartialEq)]
struct State {
    /// What changes whenever a page does that a commit has made: the file's stamp, its first bytes,
    /// which count its sessions, and its log's, which count the times that the log was emptied.
    pages: (Stamp, [Vec<u8>; 2]),
    /// A commit that is added to the log spoils no read, but only a new connection sees it.
    log: Option<Stamp>,
}

impl State {
    fn of(path: &Path) -> Option<Self> {
        // A network file system renews what it knows of a file when that is opened.
        let (file, log) = (File::open(path).ok()?, File::open(beside(path, LOG)).ok());
        let starts = [Some(&file), log.as_ref()].map(|file| {
            let mut start = Vec::new();
            file.map(|file| file.take(32).read_to_end(&mut start));
            start
        });
        let stamp = |file: File| file.metadata().ok().map(|it| (it.len(), it.modified().ok()));
        Some(Self { pages: (stamp(file)?, starts), log: log.and_then(stamp) })
    }
}

impl Reader {
    pub(super) fn new(name: &Path) -> Self {
        let path = std::path::absolute(name).unwrap_or_else(|_| name.to_owned());
        Self { name: name.to_owned(), path, apart: Mutex::new(None) }
    }

    pub(super) fn path(&self) -> &Path {
        &self.path
    }

    /// Reads one commit, and puts the file's name on any error. It may call `read` several times.
    pub(super) fn look<T>(
        &self,
        mut read: impl FnMut(&Database, Header) -> Result<T>,
    ) -> Result<T> {
        let mut once = |database: &Database| {
            let _open = database.0.unchecked_transaction().map_err(explain)?;
            read(database, database.header()?)
        };
        let mut apart = self.apart.lock().unwrap_or_else(PoisonError::into_inner);
        for _ in 0..TRIES {
            if is_written_here(&self.path) {
                // It is closed at once, so that the writer can put its log away.
                let read =
                    Database::open(&self.path, Access::Read).and_then(|shared| once(&shared));
                return read.map_err(|error| self.blame(&error));
            }
            // A file that has been removed can still be read through its connection.
            let state = State::of(&self.path);
            apart.take_if(|(_, good_for)| state.as_ref().is_some_and(|state| state != good_for));
            let read = match (&*apart, &state) {
                (Some((database, _)), _) => once(database),
                (None, Some(state)) => Database::open(&self.path, Access::Apart)
                    .and_then(|database| once(&apart.insert((database, state.clone())).0)),
                (None, None) => Err(Error::because(Reason::Io, "it is no longer there")),
            };
            if State::of(&self.path).map(|now| now.pages) == state.map(|before| before.pages) {
                return read.map_err(|error| self.blame(&error));
            }
            std::thread::sleep(PAUSE);
        }
        let cause =
            "a run keeps writing checkpoints to it; try again, on that run's machine if you can";
        Err(self.blame(&Error::because(Reason::Io, cause)))
    }

    fn blame(&self, cause: &Error) -> Error {
        let reason =
            cause.reason().filter(|&reason| reason == Reason::Memory).unwrap_or(Reason::Io);
        Error::because(reason, format!("cannot read `{}`: {cause}", self.name.display()))
    }
}
