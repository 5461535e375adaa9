//! The lines of a text, whatever its line ends.

use std::io::Read;

use encoding_rs_io::{DecodeReaderBytes, DecodeReaderBytesBuilder};

use super::quirks::{Quirk, Quirks};
use crate::{Error, Reason, Result};

/// The most bytes of a line that are handed out at once.
pub(super) const LONGEST: usize = 1 << 16;

pub(super) struct Lines<R> {
    input: DecodeReaderBytes<R, Vec<u8>>,
    /// Text in UTF-8, or in any other superset of ASCII, of which `used` bytes are dealt with.
    text: Vec<u8>,
    used: usize,
    /// The count of whole lines so far.
    count: u64,
    ended: bool,
}

/// A line without its end, or a part of a long one.
#[derive(Clone, Copy)]
pub(super) struct Line<'a> {
    pub(super) number: u64,
    pub(super) text: &'a [u8],
    /// Whether the line goes on.
    pub(super) cut: bool,
    /// At least [`LONGEST`] bytes of what follows, or all of it.
    pub(super) rest: &'a [u8],
}

impl<R: Read> Lines<R> {
    pub(super) fn new(input: R) -> Self {
        let input = DecodeReaderBytesBuilder::new().utf8_passthru(true).build(input);
        Self { input, text: Vec::new(), used: 0, count: 0, ended: false }
    }

    /// The next line. A long one comes in parts, which are cut after a comma or a space.
    pub(super) fn next(&mut self, quirks: &mut Quirks) -> Result<Option<Line<'_>>> {
        if !self.ended && self.text.len() - self.used < 2 * LONGEST {
            self.text.drain(..std::mem::take(&mut self.used));
            let most = 4 * LONGEST;
            let read = self.input.by_ref().take(most as u64).read_to_end(&mut self.text);
            let failed = |error| Error::because(Reason::Io, format!("reading failed: {error}"));
            self.ended = read.map_err(failed)? < most;
        }
        let (number, rest) = (self.count + 1, &self.text[self.used..]);
        let head = &rest[..rest.len().min(LONGEST)];
        let (len, ending, cut) = match head.iter().position(|&b| b == b'\n' || b == b'\r') {
            Some(len) if rest[len] == b'\n' => (len, 1, false),
            Some(len) => {
                quirks.note(Quirk::CarriageReturn, number);
                // Writing CRLF to a file in Windows's text mode gives CR CR LF.
                let endings = [&b"\r\n"[..], b"\r\r\n"];
                let ending = endings.into_iter().find(|end| rest[len..].starts_with(end));
                (len, ending.map_or(1, <[u8]>::len), false)
            }
            None if rest.is_empty() => return Ok(None),
            None if rest.len() < LONGEST => {
                quirks.note(Quirk::Unterminated, number);
                (rest.len(), 0, false)
            }
            None => {
                let last = head.iter().rposition(|&b| b == b',' || b == b' ');
                (last.ok_or_else(|| too_long(number))? + 1, 0, true)
            }
        };
        (self.used, self.count) = (self.used + len + ending, self.count + u64::from(!cut));
        Ok(Some(Line { number, text: &rest[..len], cut, rest: &rest[len + ending..] }))
    }
}

pub(super) fn too_long(line: u64) -> Error {
    Error::failure(format!(
        "line {line} is over {LONGEST} bytes long, which only a list of terms may be; split it"
    ))
}
