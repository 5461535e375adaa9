//! The file of a sweep's results.
//!
//! It holds the JSON line of each of a shard's cases, in order. The first line begins with one more
//! key, `sweep`, which gives the format's version, the command and the shard. There is no closing
//! line: a file is finished when it has as many lines as its shard has cases.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use gambado_core::sweep::{Case, Sweep};
use gambado_core::{Error, Result};
use serde::{Deserialize, Serialize};

use super::entry::Entry;
use super::shard::Shard;

const VERSION: u64 = 1;

/// How every file begins.
const OPENING: &[u8] = br#"{"sweep":{"version":"#;

const BYTE_ORDER_MARK: &[u8] = b"\xEF\xBB\xBF";

/// No line of ours is longer, so a file of something else is not read whole.
const MAX_LINE: u64 = 256 << 20;

/// What a file holds the results of.
#[derive(Clone)]
pub struct Header {
    pub sweep: Sweep,
    pub shard: Shard,
}

#[derive(Serialize, Deserialize)]
struct StoredHeader {
    version: u64,
    #[serde(default)]
    command: String,
    #[serde(default)]
    shard: String,
}

impl Header {
    /// Writes an entry as the first line of a file.
    pub fn write_with(&self, entry: &mut Entry, out: &mut dyn Write) -> io::Result<()> {
        let (command, shard) = (self.sweep.to_string(), self.shard.to_string());
        let header = serde_json::to_string(&StoredHeader { version: VERSION, command, shard })?;
        write!(out, r#"{{"sweep":{header},"#)?;
        out.write_all(&entry.line()[1..])
    }

    fn parse(line: &[u8]) -> Result<Self, String> {
        #[derive(Deserialize)]
        struct First {
            sweep: StoredHeader,
        }
        let First { sweep: stored } = serde_json::from_slice(line)
            .map_err(|_| "was not written by `gambado sweep --out`, or has lost its first line")?;
        if stored.version != VERSION {
            return Err("is from a newer gambado; upgrade to read it".to_owned());
        }
        let damaged = |error| format!("is damaged in its first line: {error}");
        Ok(Self {
            sweep: stored.command.parse().map_err(damaged)?,
            shard: stored.shard.parse().map_err(damaged)?,
        })
    }
}

/// Reads a file's entries in order. It ends before a last line that a kill tore.
pub struct Reader {
    input: BufReader<Reopened>,
    /// `None` if the file has no whole line.
    pub header: Option<Header>,
    /// The next whole line, which is empty at the end, and its number.
    line: Vec<u8>,
    number: u64,
    /// Where the last whole line that was read ends, and where reading has come to.
    whole: u64,
    passed: u64,
}

impl Reader {
    pub fn open(path: &Path) -> Result<Self> {
        let kind = path.metadata().map_err(|error| cannot_read(path, error))?;
        if !kind.is_file() {
            return Err(cannot_read(path, "it is not a plain file; name a file of results"));
        }
        let input = BufReader::new(Reopened { path: path.to_owned(), offset: 0 });
        let mut reader =
            Self { input, header: None, line: Vec::new(), number: 0, whole: 0, passed: 0 };
        reader.read_line()?;
        // What is not the torn start of a file of ours may be somebody's work.
        let ours = reader.line.iter().zip(OPENING).all(|(found, due)| found == due);
        if ours && reader.is_torn()? {
            reader.line.clear();
        } else {
            let header = Header::parse(&reader.line)
                .map_err(|cause| Error::failure(format!("`{}` {cause}", path.display())))?;
            (reader.header, reader.whole) = (Some(header), reader.passed);
        }
        Ok(reader)
    }

    pub fn path(&self) -> &Path {
        &self.input.get_ref().path
    }

    /// The entry of `case`, which is due next, or `None` at the end of the file.
    pub fn next(&mut self, case: Case) -> Result<Option<Entry>> {
        let Some(header) = self.header.as_ref().filter(|_| !self.line.is_empty()) else {
            return Ok(None);
        };
        let entry = Entry::parse(&self.line, case, header.sweep.process())
            .map_err(|cause| self.damaged(&cause))?;
        self.read_line()?;
        if self.is_torn()? {
            self.line.clear();
        } else {
            self.whole = self.passed;
        }
        Ok(Some(entry))
    }

    pub fn is_at_end(&self) -> bool {
        self.line.is_empty()
    }

    /// Fails if anything follows the last case.
    pub fn expect_end(&self) -> Result<()> {
        if self.is_at_end() { Ok(()) } else { Err(self.damaged("follows the last case")) }
    }

    /// The length of the file without a torn last line, once it is read to the end.
    pub fn whole_length(&self) -> u64 {
        self.whole
    }

    fn damaged(&self, cause: &str) -> Error {
        Error::failure(format!(
            "line {} of `{}` {cause}; keep only the lines before it, and run its sweep again",
            self.number,
            self.path().display()
        ))
    }

    /// Whether the line is the last, and is not whole.
    fn is_torn(&mut self) -> Result<bool> {
        let last = self.input.fill_buf().map(|rest| rest.trim_ascii().is_empty());
        Ok(last.map_err(|error| cannot_read(self.path(), error))?
            && serde_json::from_slice::<serde::de::IgnoredAny>(&self.line).is_err())
    }

    /// Reads the next line that is not blank, without its ends.
    fn read_line(&mut self) -> Result<()> {
        loop {
            self.line.clear();
            let read = (&mut self.input).take(MAX_LINE).read_until(b'\n', &mut self.line);
            let read = read.map_err(|error| cannot_read(self.path(), error))?;
            (self.passed, self.number) = (self.passed + read as u64, self.number + 1);
            if self.line.starts_with(BYTE_ORDER_MARK) {
                self.line.drain(..BYTE_ORDER_MARK.len());
            }
            self.line.truncate(self.line.trim_ascii_end().len());
            if read == 0 || !self.line.is_empty() {
                return Ok(());
            }
        }
    }
}

/// A file that is open only while it is read, since a merge can have more shards than a process
/// may have open files.
struct Reopened {
    path: PathBuf,
    offset: u64,
}

impl Read for Reopened {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let mut file = File::open(&self.path)?;
        file.seek(SeekFrom::Start(self.offset))?;
        file.read(buffer).inspect(|&count| self.offset += count as u64)
    }
}

fn cannot_read(path: &Path, cause: impl std::fmt::Display) -> Error {
    Error::failure(format!("cannot read `{}`: {cause}", path.display()))
}
