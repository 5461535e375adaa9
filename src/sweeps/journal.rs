//! `--out`: a file of results that grows case by case, and that a later sweep goes on with.

use std::fs::{File, TryLockError};
use std::io::{self, BufWriter, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use gambado_core::internal::memory::SHORTAGE;
use gambado_core::sweep::Case;
use gambado_core::{Error, Reason, Result};
use gambado_host::{Replacement, cannot_write};

use super::entry::Entry;
use super::file::{Header, Reader};
use crate::fault::Outcome;

/// How much work a power cut can cost. A kill costs only the cases that are under way.
const SYNC_EVERY: Duration = Duration::from_secs(10);

/// Plays a case again, twice over if the flag says so. It gives `None` if it was stopped.
pub type Retry<'a> = &'a mut dyn FnMut(Case, bool) -> Option<Entry>;

pub struct Journal {
    path: PathBuf,
    out: BufWriter<File>,
    header: Header,
    /// How many cases the file holds.
    pub cases: u64,
    synced: Instant,
}

impl Journal {
    /// Opens or makes the file, and hands each entry that it holds to `replay`. Before that, a case
    /// that lacked memory goes to `retry`. No other case is overwritten, apart from a torn last line.
    pub fn open(
        path: &Path,
        mut header: Header,
        retry: Retry,
        mut replay: impl FnMut(Entry) -> Outcome,
    ) -> Outcome<Self> {
        let mut file = lock(path)?;
        if let Some(found) = Reader::of_locked(path, &file)?.header {
            let extends = header.sweep.is_longer_than(&found.sweep)?;
            let sweep = if extends { found.sweep.clone() } else { header.sweep.clone() };
            check_same(path, &found, &Header { sweep, ..header.clone() })?;
            header.double_check = found.double_check;
            if extends || Reader::of_locked(path, &file)?.mentions(SHORTAGE)? {
                rewrite(path, file, [&found, &header], retry)?;
                file = lock(path)?;
            }
        }
        let mut reader = Reader::of_locked(path, &file)?;
        let mut cases = 0;
        for case in header.shard.cases(&header.sweep, 0) {
            let Some(entry) = reader.next(case?)? else { break };
            replay(entry)?;
            cases += 1;
        }
        reader.expect_end()?;
        mend(&mut file, reader.whole_length()).map_err(|error| cannot_write(path, error))?;
        let out = BufWriter::with_capacity(1 << 16, file);
        Ok(Self { path: path.to_owned(), out, header, cases, synced: Instant::now() })
    }

    /// Whether the file promises that each of its cases was computed twice.
    pub fn double_checks(&self) -> bool {
        self.header.double_check
    }

    pub fn append(&mut self, entry: &mut Entry) -> Result<()> {
        self.cases += 1;
        let written = match self.cases {
            1 => self.header.write_with(entry, &mut self.out),
            _ => self.out.write_all(entry.line()),
        };
        written.map_err(|error| cannot_write(&self.path, error))
    }

    /// Hands what was appended to the system, and now and then to the disk.
    pub fn flush(&mut self) -> Result<()> {
        if self.synced.elapsed() > SYNC_EVERY {
            return self.sync();
        }
        self.out.flush().map_err(|error| cannot_write(&self.path, error))
    }

    pub fn sync(&mut self) -> Result<()> {
        self.synced = Instant::now();
        let synced = self.out.flush().and_then(|()| self.out.get_ref().sync_data());
        synced.map_err(|error| cannot_write(&self.path, error))
    }
}

/// Opens or makes the file, for this process alone. It is not opened to append, since Windows could
/// then not cut it short.
fn lock(path: &Path) -> Result<File> {
    if path.metadata().is_ok_and(|kind| !kind.is_file()) {
        return Err(cannot_write(path, "it is not a plain file; name one"));
    }
    let file = File::options().read(true).write(true).create(true).truncate(false).open(path);
    let file = file.map_err(|error| cannot_write(path, error))?;
    // Some cluster file systems have no locks, which is no reason to refuse the work.
    if let Err(TryLockError::WouldBlock) = file.try_lock() {
        return Err(cannot_write(
            path,
            "another sweep is writing it; give each shard a file of its own",
        ));
    }
    Ok(file)
}

/// Replaces the file of the `old` sweep by the start of the `new` one, which may be longer, with the
/// cases that lacked memory tried again.
fn rewrite(path: &Path, file: File, [old, new]: [&Header; 2], retry: Retry) -> Result<()> {
    let mut reader = Reader::of_locked(path, &file)?;
    // Windows cannot replace a file that is open. Elsewhere the lock is kept until that is done.
    let _lock = Some(file).filter(|_| !cfg!(windows));
    let mut due = new.shard.cases(&new.sweep, 0);
    Replacement::begin(path)?.commit(move |out| {
        for (place, case) in old.shard.cases(&old.sweep, 0).enumerate() {
            let Some(mut entry) = reader.next(case?)? else { break };
            if due.next().transpose()?.as_ref() != Some(&entry.case) {
                return Err(Error::failure(format!(
                    "`{}` holds another sweep, `{}`, whose cases do not all come first in this one; \
                     add values only at the end of the first variable's list, or name another file",
                    path.display(),
                    old.sweep
                )));
            } else if entry.lacked_memory() {
                entry = retry(entry.case.clone(), new.double_check).unwrap_or(entry);
            }
            let written = match place {
                0 => new.write_with(&mut entry, out),
                _ => out.write_all(entry.line()),
            };
            written.map_err(|error| Error::because(Reason::Io, error.to_string()))?;
        }
        reader.expect_end()
    })
}

fn check_same(path: &Path, found: &Header, due: &Header) -> Result<()> {
    let holds = if found.sweep.words() != due.sweep.words() {
        format!("another sweep, `{}`", found.sweep)
    } else if found.shard != due.shard {
        format!("shard {} of this sweep, not {}", found.shard, due.shard)
    } else if due.double_check && !found.double_check {
        "cases that were not double-checked".to_owned()
    } else {
        return Ok(());
    };
    Err(Error::failure(format!("`{}` holds {holds}; name another file", path.display())))
}

/// Cuts the file to its whole lines, ends the last of them, and leaves the file at its end.
fn mend(file: &mut File, length: u64) -> io::Result<()> {
    if length < file.metadata()?.len() {
        file.set_len(length)?;
    }
    let mut last = *b"\n";
    file.seek(SeekFrom::Start(length.saturating_sub(1)))?;
    if length > 0 {
        file.read_exact(&mut last)?;
    }
    if last == *b"\n" { Ok(()) } else { file.write_all(b"\n") }
}
