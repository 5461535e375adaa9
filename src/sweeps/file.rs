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
use serde::de::IgnoredAny;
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
    /// Whether every case was computed twice.
    pub double_check: bool,
}

#[derive(Serialize, Deserialize)]
struct StoredHeader {
    version: u64,
    #[serde(default)]
    command: String,
    #[serde(default)]
    shard: String,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    double_check: bool,
}

impl Header {
    /// Writes an entry as the first line of a file.
    pub fn write_with(&self, entry: &mut Entry, out: &mut dyn Write) -> io::Result<()> {
        let (command, shard) = (self.sweep.to_string(), self.shard.to_string());
        let stored =
            StoredHeader { version: VERSION, command, shard, double_check: self.double_check };
        let header = serde_json::to_string(&stored)?;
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
            double_check: stored.double_check,
        })
    }
}

/// Reads a file's entries in order. It ends before a last line that a kill tore.
pub struct Reader {
    input: BufReader<Reopened>,
    /// `None` if the file has no whole line.
    pub header: Option<Header>,
    /// The line of the next entry, and the one after it. Their text is empty past the end.
    line: Line,
    ahead: Line,
    /// Where the line of the last entry that was read ends.
    whole: u64,
    passed: u64,
}

#[derive(Default)]
struct Line {
    text: Vec<u8>,
    number: u64,
    /// Where it ends in the file: after its newline, or if it has none, after its text.
    end: u64,
}

impl Reader {
    pub fn open(path: &Path) -> Result<Self> {
        let kind = path.metadata().map_err(|error| cannot_read(path, error))?;
        if !kind.is_file() {
            return Err(cannot_read(path, "it is not a plain file; name a file of results"));
        }
        Self::new(Reopened { path: path.to_owned(), locked: None, offset: 0 })
    }

    /// Reads a file through the handle that has locked it. Windows lets no other handle read it.
    pub fn of_locked(path: &Path, file: &File) -> Result<Self> {
        let locked = Some(file.try_clone().map_err(|error| cannot_read(path, error))?);
        Self::new(Reopened { path: path.to_owned(), locked, offset: 0 })
    }

    fn new(file: Reopened) -> Result<Self> {
        let (path, input) = (&file.path.clone(), BufReader::new(file));
        let (line, ahead) = Default::default();
        let mut reader = Self { input, header: None, line, ahead, whole: 0, passed: 0 };
        reader.step()?;
        // What is not the torn start of a file of ours may be somebody's work.
        let ours = reader.ahead.text.iter().zip(OPENING).all(|(found, due)| found == due);
        let is_utf16 = matches!(reader.ahead.text[..], [0xFF, 0xFE, ..] | [0xFE, 0xFF, ..]);
        let lone_return = ours && reader.ahead.text.contains(&b'\r');
        reader.step()?;
        if lone_return {
            return Err(cannot_read(path, "its lines end in CR alone; save it with LF or CRLF"));
        } else if is_utf16 {
            return Err(cannot_read(path, "it is in UTF-16; save it as UTF-8"));
        }
        if !(ours && reader.is_at_end()) {
            let blame = |cause| Error::failure(format!("`{}` {cause}", path.display()));
            reader.header = Some(Header::parse(&reader.line.text).map_err(blame)?);
        }
        Ok(reader)
    }

    pub fn path(&self) -> &Path {
        &self.input.get_ref().path
    }

    /// The entry of `case`, which is due next, or `None` at the end of the file.
    pub fn next(&mut self, case: Case) -> Result<Option<Entry>> {
        let Some(header) = self.header.as_ref().filter(|_| !self.is_at_end()) else {
            return Ok(None);
        };
        let entry = Entry::parse(&self.line.text, case, &header.sweep)
            .map_err(|cause| self.damaged(&cause))?;
        self.whole = self.line.end;
        self.step()?;
        Ok(Some(entry))
    }

    pub fn is_at_end(&self) -> bool {
        self.line.text.is_empty()
    }

    /// Whether some line has `words` in it.
    pub fn mentions(mut self, words: &str) -> Result<bool> {
        while !self.is_at_end() && !String::from_utf8_lossy(&self.line.text).contains(words) {
            self.step()?;
        }
        Ok(!self.is_at_end())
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
            self.line.number,
            self.path().display()
        ))
    }

    /// Moves on by a line that is not blank, and drops it if it is the last and is torn.
    fn step(&mut self) -> Result<()> {
        std::mem::swap(&mut self.line, &mut self.ahead);
        self.ahead.number = self.line.number;
        self.ahead.text.clear();
        while self.ahead.text.is_empty() && self.read_ahead()? {}
        if self.ahead.text.is_empty()
            && serde_json::from_slice::<IgnoredAny>(&self.line.text).is_err()
        {
            self.line.text.clear();
        }
        Ok(())
    }

    /// Tells whether there was a line to read.
    fn read_ahead(&mut self) -> Result<bool> {
        let read = (&mut self.input).take(MAX_LINE).read_until(b'\n', &mut self.ahead.text);
        let read = read.map_err(|error| cannot_read(self.path(), error))?;
        let Line { text, number, end } = &mut self.ahead;
        // A crash can leave zeros where the last write should be.
        let is_text = |byte: &u8| *byte != 0 && !byte.is_ascii_whitespace();
        let length = text.iter().rposition(is_text).map_or(0, |last| last + 1);
        *end = self.passed + if text.ends_with(b"\n") { read } else { length } as u64;
        *number += 1;
        self.passed += read as u64;
        text.truncate(length);
        if text.starts_with(BYTE_ORDER_MARK) {
            text.drain(..BYTE_ORDER_MARK.len());
        }
        Ok(read > 0)
    }
}

/// A file that is open only while it is read, since a merge can have more shards than a process
/// may have open files.
struct Reopened {
    path: PathBuf,
    /// The handle that stays open, if it is ours to write.
    locked: Option<File>,
    offset: u64,
}

impl Read for Reopened {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let mut file =
            self.locked.as_ref().map_or_else(|| File::open(&self.path), File::try_clone)?;
        file.seek(SeekFrom::Start(self.offset))?;
        file.read(buffer).inspect(|&count| self.offset += count as u64)
    }
}

fn cannot_read(path: &Path, cause: impl std::fmt::Display) -> Error {
    Error::failure(format!("cannot read `{}`: {cause}", path.display()))
}
