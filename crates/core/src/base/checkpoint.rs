//! The byte stream of a checkpoint: little-endian 64-bit words.

use std::io::{self, Read, Write};

use crate::{Error, Reason, Result};

/// The version of the stream, its first word.
pub(crate) const VERSION: u64 = 1;

/// The error for a checkpoint whose contents make no sense.
pub(crate) fn damaged() -> Error {
    Error::because(Reason::Io, "the checkpoint is damaged; start the run again")
}

pub(crate) struct Writer<'a>(pub(crate) &'a mut dyn Write);

impl Writer<'_> {
    pub(crate) fn word(&mut self, word: u64) -> io::Result<()> {
        self.0.write_all(&word.to_le_bytes())
    }

    /// A count, then that many words.
    pub(crate) fn words(&mut self, words: &[u64]) -> io::Result<()> {
        self.word(words.len() as u64)?;
        words.chunks(4096).try_for_each(|chunk| {
            let bytes: Vec<u8> = chunk.iter().flat_map(|word| word.to_le_bytes()).collect();
            self.0.write_all(&bytes)
        })
    }

    /// A count, then that many bytes.
    pub(crate) fn bytes(&mut self, bytes: &[u8]) -> io::Result<()> {
        self.word(bytes.len() as u64)?;
        self.0.write_all(bytes)
    }
}

/// Reads what [`Writer`] wrote. No count in the stream is trusted with an allocation.
pub(crate) struct Reader<'a>(pub(crate) &'a mut dyn Read);

impl Reader<'_> {
    pub(crate) fn word(&mut self) -> Result<u64> {
        let mut bytes = [0; 8];
        self.0.read_exact(&mut bytes).map_err(unreadable)?;
        Ok(u64::from_le_bytes(bytes))
    }

    /// A word that a sound checkpoint never has above `most`.
    pub(crate) fn at_most(&mut self, most: u64) -> Result<u64> {
        Some(self.word()?).filter(|&word| word <= most).ok_or_else(damaged)
    }

    pub(crate) fn words(&mut self) -> Result<Vec<u64>> {
        (0..self.word()?).map(|_| self.word()).collect()
    }

    pub(crate) fn bytes(&mut self) -> Result<Vec<u8>> {
        let len = self.word()?;
        let mut bytes = Vec::new();
        self.0.take(len).read_to_end(&mut bytes).map_err(unreadable)?;
        (bytes.len() as u64 == len).then_some(bytes).ok_or_else(damaged)
    }
}

fn unreadable(error: io::Error) -> Error {
    match error.kind() {
        io::ErrorKind::UnexpectedEof => damaged(),
        _ => Error::because(Reason::Io, format!("the checkpoint cannot be read: {error}")),
    }
}
