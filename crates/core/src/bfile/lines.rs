//! The lines of a text, whatever its encoding and its line ends.

use std::io::Read;

use super::{Quirk, Quirks};
use crate::{Error, Result};

/// The bytes in one read, and the most in one line. It is even, for UTF-16.
const CHUNK: usize = 1 << 16;

type Unit = fn([u8; 2]) -> u16;

pub(super) struct Lines<R> {
    input: R,
    /// How to read a pair of bytes, if the text is in UTF-16.
    unit: Option<Unit>,
    /// Text in UTF-8, or in any other superset of ASCII, of which `used` bytes are dealt with.
    text: Vec<u8>,
    used: usize,
    /// The count of lines so far.
    count: u64,
    begun: bool,
    ended: bool,
}

impl<R: Read> Lines<R> {
    pub(super) fn new(input: R) -> Self {
        Self { input, unit: None, text: Vec::new(), used: 0, count: 0, begun: false, ended: false }
    }

    /// The next line's number, and its text without the line end.
    pub(super) fn next(&mut self, quirks: &mut Quirks) -> Result<Option<(u64, &[u8])>> {
        let line = self.count + 1;
        let (len, ending) = loop {
            let rest = &self.text[self.used..];
            let len = rest.iter().position(|&b| b == b'\n' || b == b'\r').unwrap_or(rest.len());
            match rest[len..] {
                _ if len > CHUNK => {
                    return Err(Error::failure(format!(
                        "line {line} is over {CHUNK} bytes long; put each term on a line of its own"
                    )));
                }
                [b'\n', ..] => break (len, 1),
                [] | [b'\r'] if !self.ended => self.fill(quirks)?,
                [] if len == 0 => return Ok(None),
                [] => {
                    quirks.note(Quirk::Unterminated, line);
                    break (len, 0);
                }
                _ => {
                    quirks.note(Quirk::CarriageReturn, line);
                    // Writing CRLF to a file in Windows's text mode gives CR CR LF.
                    let endings = [&b"\r\n"[..], b"\r\r\n"];
                    let ending = endings.into_iter().find(|end| rest[len..].starts_with(end));
                    break (len, ending.map_or(1, <[u8]>::len));
                }
            }
        };
        let start = self.used;
        (self.used, self.count) = (start + len + ending, line);
        Ok(Some((line, &self.text[start..start + len])))
    }

    fn fill(&mut self, quirks: &mut Quirks) -> Result<()> {
        let mut chunk = Vec::with_capacity(CHUNK);
        let read = self.input.by_ref().take(CHUNK as u64).read_to_end(&mut chunk);
        read.map_err(|error| {
            Error::because(crate::Reason::Io, format!("reading failed: {error}"))
        })?;
        self.ended = chunk.len() < CHUNK;
        let first = !std::mem::replace(&mut self.begun, true);
        if first {
            self.unit = match chunk[..] {
                [0xFF, 0xFE, ..] | [1..=0x7F, 0, ..] => Some(u16::from_le_bytes),
                [0xFE, 0xFF, ..] | [0, 1..=0x7F, ..] => Some(u16::from_be_bytes),
                _ => None,
            };
        }
        self.text.drain(..std::mem::take(&mut self.used));
        if let Some(unit) = self.unit {
            quirks.note(Quirk::Utf16, 1);
            let (pairs, odd) = chunk.as_chunks();
            // Only a comment has use for a character of two units, so one may be split.
            let letters = char::decode_utf16(pairs.iter().copied().map(unit));
            let letters = letters.map(Result::ok).chain(odd.iter().map(|_| None));
            let text: String = letters.map(|c| c.unwrap_or(char::REPLACEMENT_CHARACTER)).collect();
            chunk = text.into_bytes();
        }
        self.text.extend(chunk);
        if first && self.text.starts_with("\u{FEFF}".as_bytes()) {
            self.used = 3;
            if self.unit.is_none() {
                quirks.note(Quirk::ByteOrderMark, 1);
            }
        }
        Ok(())
    }
}
