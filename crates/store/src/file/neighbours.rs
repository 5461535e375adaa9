//! The files that stand beside a saved one while it is written.
//!
//! SQLite takes whatever has such a name for its own, and overwrites or removes it. So nothing is
//! opened while somebody else's file is in the way.

use std::fs::{self, File};
use std::io::Read;
use std::path::{Path, PathBuf};

use gambado_core::{Error, Reason, Result};

pub(super) const LOCK: &str = "-lock";
pub(super) const LOG: &str = "-wal";

/// The ending of each of SQLite's files, and the first bytes that it can have once it has any.
const SQLITES: [(&str, [[u8; 4]; 2]); 3] = [
    (LOG, [*b"\x37\x7f\x06\x82", *b"\x37\x7f\x06\x83"]),
    ("-shm", [3_007_000u32.to_le_bytes(), 3_007_000u32.to_be_bytes()]),
    ("-journal", [*b"\xd9\xd5\x05\xf9"; 2]),
];

/// The path of the neighbour with this ending.
pub(super) fn beside(path: &Path, ending: &str) -> PathBuf {
    let mut name = super::follow_links(path).into_os_string();
    name.push(ending);
    name.into()
}

/// Refuses a file that has a neighbour which is not SQLite's.
pub(super) fn check(path: &Path) -> Result<()> {
    let logged = beside(path, LOG).exists();
    for (ending, starts) in SQLITES {
        let neighbour = beside(path, ending);
        let Some(found) = neighbour.metadata().ok().filter(|found| found.is_file()) else {
            continue;
        };
        let is_ours = if ending == "-shm" && logged {
            // It may be in use, and closing a file drops all of the process's locks on it. SQLite
            // starts it at 3 bytes, and extends it by whole pages.
            matches!(found.len() % 4096, 0 | 3)
        } else {
            // A crash can leave zeros where the first write should be.
            let mut start = Vec::new();
            let _ = File::open(&neighbour).and_then(|file| file.take(4096).read_to_end(&mut start));
            start.iter().all(|&byte| byte == 0)
                || starts.iter().any(|own| own.starts_with(&start[..start.len().min(4)]))
        };
        if !is_ours {
            return Err(in_the_way(&neighbour));
        }
    }
    Ok(())
}

/// The error for somebody else's file that has a neighbour's name.
pub(super) fn in_the_way(neighbour: &Path) -> Error {
    let name = neighbour.display();
    let message =
        format!("saving would take `{name}` for its own and overwrite it; rename one of the two");
    Error::because(Reason::Io, message)
}

/// Whether the file has a log with something in it.
pub(super) fn has_log(path: &Path) -> bool {
    beside(path, LOG).metadata().is_ok_and(|log| log.len() > 0)
}

/// Refuses a file whose log may stand beside another of its names. Were it changed under this one, that
/// log would later be played over the changes.
#[cfg(unix)]
pub(super) fn check_links(path: &Path) -> Result<()> {
    use std::os::unix::fs::{FileExt, MetadataExt};
    let unfinished = |file: File| {
        // This byte of SQLite's header is 2 from the start of a log to its end.
        let mut mode = [0];
        file.read_exact_at(&mut mode, 18).ok()?;
        Some(file.metadata().ok()?.nlink() > 1 && mode == [2])
    };
    if !beside(path, LOG).exists() && File::open(path).ok().and_then(unfinished) == Some(true) {
        let message =
            "it was last written under another name, a hard link; use that name, or a copy";
        return Err(Error::because(Reason::Io, message));
    }
    Ok(())
}

#[cfg(not(unix))]
pub(super) fn check_links(_path: &Path) -> Result<()> {
    Ok(())
}

/// Removes what an earlier file with this name left behind, which SQLite would take for the new one's.
pub(super) fn clear(path: &Path) -> Result<()> {
    check(path)?;
    SQLITES.iter().for_each(|(ending, _)| _ = fs::remove_file(beside(path, ending)));
    Ok(())
}

/// The ending of a name that could be another saved file's neighbour.
pub(super) fn reserved_ending(path: &Path) -> Option<&'static str> {
    let mut endings = SQLITES.into_iter().map(|(ending, _)| ending).chain([LOCK]);
    endings.find(|ending| path.as_os_str().as_encoded_bytes().ends_with(ending.as_bytes()))
}
