//! `--out`: a file of results that grows case by case, and that a later sweep goes on with.

use std::fs::{File, TryLockError};
use std::io::{self, BufWriter, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use gambado_core::{Error, Result};

use super::entry::Entry;
use super::file::{Header, Reader};
use crate::fault::Outcome;
use gambado_host::{Replacement, cannot_write};

/// How much work a power cut can cost. A kill costs only the cases that are under way.
const SYNC_EVERY: Duration = Duration::from_secs(10);

pub struct Journal {
    path: PathBuf,
    out: BufWriter<File>,
    header: Header,
    /// How many cases the file holds.
    pub cases: u64,
    synced: Instant,
}

impl Journal {
    /// Opens or makes the file, and hands each entry that it holds to `replay`. Its cases are
    /// never overwritten, apart from a torn last line.
    pub fn open(
        path: &Path,
        mut header: Header,
        mut replay: impl FnMut(Entry) -> Outcome,
    ) -> Outcome<Self> {
        let fail = |error| cannot_write(path, error);
        if path.metadata().is_ok_and(|kind| !kind.is_file()) {
            return Err(cannot_write(path, "it is not a plain file; name one").into());
        }
        let mut file =
            File::options().read(true).append(true).create(true).open(path).map_err(fail)?;
        // Some cluster file systems have no locks, which is no reason to refuse the work.
        if let Err(TryLockError::WouldBlock) = file.try_lock() {
            let cause = "another sweep is writing it; give each shard a file of its own";
            return Err(cannot_write(path, cause).into());
        }
        let mut reader = Reader::open(path)?;
        if let Some(found) = &reader.header {
            let extends = header.sweep.is_longer_than(&found.sweep)?;
            let sweep = if extends { found.sweep.clone() } else { header.sweep.clone() };
            check_same(path, found, &Header { sweep, ..header.clone() })?;
            header.double_check = found.double_check;
            if extends {
                extend(path, reader, &header)?;
                return Self::open(path, header, replay);
            }
        }
        let mut cases = 0;
        for case in header.shard.cases(&header.sweep, 0) {
            let Some(entry) = reader.next(case?)? else { break };
            replay(entry)?;
            cases += 1;
        }
        reader.expect_end()?;
        mend(&mut file, reader.whole_length()).map_err(fail)?;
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

/// Rewrites a file as the start of a longer sweep, if its cases are that sweep's first.
fn extend(path: &Path, mut reader: Reader, longer: &Header) -> Result<()> {
    let old = reader.header.clone().expect("only a file with a header is extended");
    let mut cases = longer.shard.cases(&longer.sweep, 0);
    let mut first = None;
    for case in old.shard.cases(&old.sweep, 0) {
        let Some(entry) = reader.next(case?)? else { break };
        if cases.next().transpose()?.as_ref() != Some(&entry.case) {
            return Err(Error::failure(format!(
                "`{}` holds another sweep, `{}`, whose cases do not all come first in this one; add \
                 values only at the end of the first variable's list, or name another file",
                path.display(),
                old.sweep
            )));
        }
        first.get_or_insert((entry, reader.whole_length()));
    }
    reader.expect_end()?;
    let Some((mut first, rest_from)) = first else {
        return Err(cannot_write(path, "it has a first line but no case; name another file"));
    };
    let mut copy = |mut out: &mut dyn Write| {
        longer.write_with(&mut first, &mut out)?;
        let mut file = File::open(path)?;
        file.seek(SeekFrom::Start(rest_from))?;
        io::copy(&mut file, out).map(drop)
    };
    Replacement::begin(path)?.commit(|out| copy(out).map_err(|error| cannot_write(path, error)))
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

/// Cuts the file to its whole lines, and ends the last of them.
fn mend(file: &mut File, length: u64) -> io::Result<()> {
    if length < file.metadata()?.len() {
        file.set_len(length)?;
    }
    let mut last = *b"\n";
    if length > 0 {
        file.seek(SeekFrom::Start(length - 1))?;
        file.read_exact(&mut last)?;
    }
    if last == *b"\n" { Ok(()) } else { file.write_all(b"\n") }
}
