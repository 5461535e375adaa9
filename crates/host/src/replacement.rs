//! Files that are replaced whole or not at all.

use std::fs::File;
use std::io::{BufWriter, Write};
use std::path::{Path, PathBuf};

use gambado_core::{Error, Reason, Result};
use tempfile::NamedTempFile;

/// A file that takes its name only once it is complete. Dropping it leaves nothing behind.
pub struct Replacement {
    path: PathBuf,
    draft: NamedTempFile,
}

impl Replacement {
    /// Opens a draft beside `path`, so that a bad path fails before any work is done.
    pub fn begin(path: &Path) -> Result<Self> {
        let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty());
        let folder = folder.unwrap_or(Path::new("."));
        if path.is_dir() {
            return Err(cannot_write(path, "it is a folder; name a file"));
        } else if !folder.is_dir() {
            return Err(cannot_write(path, "its folder does not exist; make that first"));
        }
        spare_saved_run(path)?;
        let create =
            |draft: &Path| File::options().read(true).write(true).create_new(true).open(draft);
        let draft = tempfile::Builder::new().prefix(".gambado-").make_in(folder, create);
        Ok(Self { path: path.to_owned(), draft: draft.map_err(|error| cannot_write(path, error))? })
    }

    /// Fills the file with `write`, and puts it in place.
    pub fn commit(self, write: impl FnOnce(&mut dyn Write) -> Result<()>) -> Result<()> {
        let Self { path, draft } = self;
        let mut out = BufWriter::new(draft.as_file());
        write(&mut out).map_err(|error| match error.reason() {
            Some(Reason::Io) => cannot_write(&path, error),
            _ => error,
        })?;
        let synced = out.flush().and_then(|()| draft.as_file().sync_all());
        synced.map_err(|error| cannot_write(&path, error))?;
        drop(out);
        spare_saved_run(&path)?;
        draft.persist(&path).map(drop).map_err(|error| cannot_write(&path, error.error))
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
