//! SQLite's errors, in words that can follow a file's name.

use gambado_core::{Error, Reason};
use rusqlite::ErrorCode::*;
use rusqlite::ffi::{
    SQLITE_IOERR_LOCK, SQLITE_IOERR_RDLOCK, SQLITE_IOERR_SHMLOCK, SQLITE_IOERR_SHMMAP,
};

use crate::pack::damaged;

/// Says what went wrong. It calls a file damaged only if what was read from it is wrong.
pub(super) fn explain(error: rusqlite::Error) -> Error {
    let codes = error.sqlite_error().map(|error| (error.code, error.extended_code.get()));
    let cause = match codes {
        // Without a code, a row is missing or has the wrong types. `Unknown` is a missing table.
        None | Some((DatabaseCorrupt | NotADatabase | Unknown, _)) => {
            return damaged("its tables are broken or cut short");
        }
        Some((FileLockingProtocolFailed, _))
        | Some((_, SQLITE_IOERR_LOCK | SQLITE_IOERR_RDLOCK | SQLITE_IOERR_SHMLOCK)) => {
            "the locks of its file system do not work; use a local disk"
        }
        Some((_, SQLITE_IOERR_SHMMAP)) => {
            "its file system cannot map it into memory; use a local disk"
        }
        Some((DiskFull, _)) => "the disk is full",
        Some((SystemIoFailure, _)) => {
            "the disk failed, or a quota or a limit on file size is used up"
        }
        Some((DatabaseBusy, _)) => "another process has locked it",
        Some((ReadOnly, _)) => "it is read-only",
        Some((CannotOpen | PermissionDenied, _)) => "it or its folder is closed to this user",
        Some((OutOfMemory, _)) => "there is no memory left",
        Some(_) => &format!("SQLite says: {error}"),
    };
    Error::because(Reason::Io, cause)
}

pub(super) fn failure(error: std::io::Error) -> Error {
    Error::because(Reason::Io, error.to_string())
}

#[cfg(test)]
mod tests {
    use rusqlite::ffi;

    #[test]
    fn only_wrong_contents_are_called_damaged() {
        for (code, words) in [
            (ffi::SQLITE_CORRUPT, "damaged"),
            (ffi::SQLITE_NOTADB, "damaged"),
            (ffi::SQLITE_PROTOCOL, "locks"),
            (ffi::SQLITE_IOERR_LOCK, "locks"),
            (ffi::SQLITE_PERM, "closed to this user"),
            (ffi::SQLITE_LOCKED, "SQLite says"),
        ] {
            let error = rusqlite::Error::SqliteFailure(ffi::Error::new(code), None);
            assert!(super::explain(error).to_string().contains(words), "{code}");
        }
    }
}
