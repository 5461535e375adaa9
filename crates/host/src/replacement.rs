//! Files that are replaced whole or not at all.

use std::io::{BufWriter, Write};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

use gambado_core::{Error, Reason, Result};
use tempfile::NamedTempFile;

/// A file that takes its name only once it is complete. Dropping it leaves nothing behind.
pub struct Replacement {
    path: PathBuf,
    /// The file that `path` names, past any symbolic links.
    target: PathBuf,
    draft: NamedTempFile,
}

/// The drafts that may still be there.
static DRAFTS: Mutex<Vec<PathBuf>> = Mutex::new(Vec::new());

/// Removes every draft, for a process that ends without dropping them.
pub(crate) fn remove_drafts() {
    if let Ok(drafts) = DRAFTS.try_lock() {
        drafts.iter().for_each(|draft| _ = std::fs::remove_file(draft));
    }
}

impl Replacement {
    /// Opens a draft beside `path`, so that a bad path fails before any work is done.
    pub fn begin(path: &Path) -> Result<Self> {
        let target = gambado_store::follow_links(path);
        let folder = target.parent().filter(|folder| !folder.as_os_str().is_empty());
        let folder = folder.unwrap_or(Path::new("."));
        if path.is_dir() {
            return Err(cannot_write(path, "it is a folder; name a file"));
        } else if !folder.is_dir() {
            return Err(cannot_write(path, "its folder does not exist; make that first"));
        }
        spare_saved_run(path)?;
        let draft = gambado_store::draft_for(&target).map_err(|error| cannot_write(path, error))?;
        let mut drafts = DRAFTS.lock().unwrap_or_else(PoisonError::into_inner);
        drafts.retain(|draft| draft.exists());
        drafts.push(draft.path().to_owned());
        Ok(Self { path: path.to_owned(), target, draft })
    }

    /// Fills the file with `write`, and puts it in place.
    pub fn commit(self, write: impl FnOnce(&mut dyn Write) -> Result<()>) -> Result<()> {
        let Self { path, target, draft } = self;
        let mut out = BufWriter::new(draft.as_file());
        write(&mut out).map_err(|error| match error.reason() {
            Some(Reason::Io) => cannot_write(&path, error),
            _ => error,
        })?;
        let synced = out.flush().and_then(|()| draft.as_file().sync_all());
        synced.map_err(|error| cannot_write(&path, error))?;
        drop(out);
        spare_saved_run(&path)?;
        draft.persist(&target).map(drop).map_err(|error| cannot_write(&path, error.error))
    }
}

fn spare_saved_run(path: &Path) -> Result<()> {
    match gambado_store::Saved::recognises(path) {
        true => Err(cannot_write(path, "it holds a saved run; choose another name")),
        false => Ok(()),
    }
}

/// The error for a file that cannot be written.
pub fn cannot_write(path: &Path, cause: impl std::fmt::Display) -> Error {
    Error::because(Reason::Io, format!("cannot write `{}`: {cause}", path.display()))
}
