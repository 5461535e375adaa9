//! Compressed blocks of bytes, kept in memory and, past a limit, in a temporary file.

use std::io::{self, Read, Seek, SeekFrom, Write};

use gambado_core::{Error, Result};

use crate::pack::Packer;

#[cfg(feature = "spill")]
type Storage = tempfile::SpooledTempFile;
#[cfg(not(feature = "spill"))]
type Storage = io::Cursor<Vec<u8>>;

/// Where a block lies in its [`SpillBuffer`].
#[derive(Clone, Copy, Debug)]
pub struct Spilled {
    offset: u64,
    len: u32,
}

/// The working data of a picture. It is only ever added to.
pub struct SpillBuffer {
    storage: Storage,
    end: u64,
    packer: Packer,
}

impl Default for SpillBuffer {
    fn default() -> Self {
        #[cfg(feature = "spill")]
        let storage = {
            /// The compressed bytes that stay in memory.
            const IN_MEMORY: usize = 64 << 20;
            Storage::new(IN_MEMORY)
        };
        #[cfg(not(feature = "spill"))]
        let storage = Storage::default();
        Self { storage, end: 0, packer: Packer::new() }
    }
}

impl SpillBuffer {
    /// Compresses a block and adds it.
    pub fn put(&mut self, bytes: &[u8]) -> Result<Spilled> {
        let frame = self.packer.pack(bytes)?;
        self.put_frame(&frame)
    }

    /// The bytes that [`put`](Self::put) was given.
    pub fn get(&mut self, block: Spilled) -> Result<Vec<u8>> {
        let frame = self.get_frame(block)?;
        self.packer.unpack_at_most(&frame, usize::MAX)
    }

    /// Adds a block that is already compressed.
    pub(crate) fn put_frame(&mut self, frame: &[u8]) -> Result<Spilled> {
        let block = Spilled { offset: self.end, len: frame.len() as u32 };
        self.storage.seek(SeekFrom::Start(self.end)).map_err(cannot_spill)?;
        self.storage.write_all(frame).map_err(cannot_spill)?;
        self.end += frame.len() as u64;
        Ok(block)
    }

    pub(crate) fn get_frame(&mut self, block: Spilled) -> Result<Vec<u8>> {
        let mut frame = vec![0; block.len as usize];
        self.storage.seek(SeekFrom::Start(block.offset)).map_err(cannot_spill)?;
        self.storage.read_exact(&mut frame).map_err(cannot_spill)?;
        Ok(frame)
    }
}

fn cannot_spill(error: io::Error) -> Error {
    Error::because(
        gambado_core::Reason::Io,
        if cfg!(feature = "spill") {
            format!(
                "cannot keep the unfinished picture in `{}`: {error}; set TMPDIR to a folder with room",
                std::env::temp_dir().display()
            )
        } else {
            format!("cannot keep the unfinished picture in memory: {error}; lower --size")
        },
    )
}
