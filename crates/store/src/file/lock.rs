//! The claim that one process has on a saved file while it writes.
//!
//! SQLite's own lock lapses at every commit. This claim lasts for the whole run, and has three parts:
//!
//! - the system's lock on a file beside the saved one, which ends however the run ends;
//! - a [heartbeat](super::heartbeat) in that file, for machines that do not share their locks;
//! - on Linux, a lock on the saved file itself, which holds under every name that it has.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

use gambado_core::{Error, Reason, Result};

use super::fault::failure;
use super::heartbeat::{Heartbeat, Holder};
use super::neighbours::{LOCK, beside, in_the_way};

pub(super) struct Lock {
    path: PathBuf,
    /// Whether the file system has locks.
    works: bool,
    _heartbeat: Heartbeat,
    saved: Option<File>,
}

impl Lock {
    pub(super) fn take(saved: &Path) -> Result<Self> {
        let path = beside(saved, LOCK);
        let file = File::options().read(true).write(true).create(true).truncate(false).open(&path);
        let file = file.map_err(failure)?;
        let works = match system::try_lock(&file) {
            Ok(true) => true,
            Ok(false) => return Err(taken("another process")),
            Err(_) => false,
        };
        // On Windows only this handle can read a locked file. Elsewhere only a new one is sure to see
        // another machine's writes.
        let read =
            || if cfg!(windows) { Holder::read(&file) } else { Holder::read(&File::open(&path)?) };
        match read().map_err(failure)? {
            Holder::Stranger => return Err(in_the_way(&path)),
            holder if holder.is_alive(read) => return Err(taken(&holder.to_string())),
            _ => {}
        }
        let heartbeat = Heartbeat::start(file).map_err(|error| {
            let _ = fs::remove_file(&path);
            failure(error)
        })?;
        Ok(Self { path, works, _heartbeat: heartbeat, saved: None })
    }

    /// Extends the claim to the file's other names, which hard links give it.
    pub(super) fn cover(&mut self, saved: &Path) -> Result<()> {
        if cfg!(target_os = "linux") && self.works {
            let file = File::options().read(true).write(true).open(saved).map_err(failure)?;
            if let Ok(false) = system::try_lock(&file) {
                return Err(taken("another process"));
            }
            self.saved = Some(file);
        }
        Ok(())
    }

    pub(super) fn works(&self) -> bool {
        self.works
    }
}

impl Drop for Lock {
    fn drop(&mut self) {
        let _ = fs::remove_file(&self.path);
    }
}

/// Whether a process is writing `saved` that shares its memory and its locks with this one.
pub(super) fn is_written_here(saved: &Path) -> bool {
    let path = beside(saved, LOCK);
    path.is_file()
        && File::open(path).is_ok_and(|file| {
            Holder::read(&file).is_ok_and(|holder| holder.is_on_this_host())
                && system::is_locked(&file)
        })
}

fn taken(by: &str) -> Error {
    Error::because(Reason::Io, format!("{by} is writing it; wait for that one, or stop it first"))
}

/// Locks of the kind that SQLite uses, since a mount can share one kind among machines and not another.
/// Unlike SQLite's, they belong to a handle and not to the process.
#[cfg(target_os = "linux")]
mod system {
    use std::os::fd::AsRawFd;

    use super::{File, io};

    /// A byte that SQLite never locks.
    const BYTE: libc::off_t = 1 << 29;

    fn control(file: &File, command: libc::c_int) -> io::Result<libc::flock> {
        // SAFETY: zeros are a valid `flock`.
        let mut lock: libc::flock = unsafe { std::mem::zeroed() };
        (lock.l_type, lock.l_start, lock.l_len) = (libc::F_WRLCK as _, BYTE, 1);
        // SAFETY: the file is open, and both commands take a pointer to a `flock`.
        let failed = unsafe { libc::fcntl(file.as_raw_fd(), command, &raw mut lock) } == -1;
        if failed { Err(io::Error::last_os_error()) } else { Ok(lock) }
    }

    /// False if another has the lock, and an error if the file system has none.
    pub(super) fn try_lock(file: &File) -> io::Result<bool> {
        match control(file, libc::F_OFD_SETLK) {
            Err(error) if matches!(error.raw_os_error(), Some(libc::EAGAIN | libc::EACCES)) => {
                Ok(false)
            }
            outcome => outcome.map(|_| true),
        }
    }

    pub(super) fn is_locked(file: &File) -> bool {
        control(file, libc::F_OFD_GETLK)
            .is_ok_and(|lock| lock.l_type != libc::F_UNLCK as libc::c_short)
    }
}

#[cfg(not(target_os = "linux"))]
mod system {
    use std::fs::TryLockError;

    use super::{File, io};

    /// False if another has the lock, and an error if the file system has none.
    pub(super) fn try_lock(file: &File) -> io::Result<bool> {
        match file.try_lock() {
            Ok(()) => Ok(true),
            Err(TryLockError::WouldBlock) => Ok(false),
            Err(TryLockError::Error(error)) => Err(error),
        }
    }

    pub(super) fn is_locked(file: &File) -> bool {
        matches!(file.try_lock_shared(), Err(TryLockError::WouldBlock))
    }
}
