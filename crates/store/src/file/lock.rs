//! The claim that one process has on a saved file while it writes.
//!
//! SQLite's own lock lapses at every commit. This one is the system's lock on a file beside the saved
//! one, so it lasts for the whole run and no longer, however the run ends.

use std::fs::{self, File, TryLockError};
use std::path::{Path, PathBuf};

use gambado_core::{Error, Reason, Result};

use super::neighbours::{LOCK, beside};

pub(super) struct Lock {
    path: PathBuf,
    _file: File,
}

impl Lock {
    pub(super) fn take(saved: &Path) -> Result<Self> {
        let path = beside(saved, LOCK);
        let file = File::options().append(true).create(true).open(&path);
        let file = file.map_err(|error| Error::because(Reason::Io, error.to_string()))?;
        // On a file system without locks, the writer's check at each commit is the only guard.
        if let Err(TryLockError::WouldBlock) = file.try_lock() {
            return Err(Error::because(
                Reason::Io,
                "another process is writing it; wait for that one, or stop it first",
            ));
        }
        Ok(Self { path, _file: file })
    }
}

impl Drop for Lock {
    fn drop(&mut self) {
        // One that stays behind locks nobody out. One with contents is not ours to remove.
        if self.path.metadata().is_ok_and(|file| file.len() == 0) {
            let _ = fs::remove_file(&self.path);
        }
    }
}
