//! Compressed blocks of bytes, in memory and then, past a limit, in a temporary file.

use std::io::{self, Read, Seek, SeekFrom, Write};

use gambado_core::Error;
use tempfile::SpooledTempFile;
use zstd::bulk::{Compressor, Decompressor};

/// The compressed bytes that one spool keeps in memory.
const IN_MEMORY: usize = 64 << 20;

/// Where a block lies in its spool.
#[derive(Clone, Copy)]
pub(crate) struct Block {
    offset: u64,
    packed: u32,
    len: u32,
}

pub(crate) struct Spool {
    file: SpooledTempFile,
    end: u64,
    compressor: Compressor<'static>,
    decompressor: Decompressor<'static>,
    packed: Vec<u8>,
}

impl Spool {
    pub(crate) fn new() -> Self {
        Self {
            file: SpooledTempFile::new(IN_MEMORY),
            end: 0,
            compressor: Compressor::new(1).expect("1 is a level"),
            decompressor: Decompressor::default(),
            packed: Vec::new(),
        }
    }

    pub(crate) fn put(&mut self, bytes: &[u8]) -> Result<Block, Error> {
        self.packed.clear();
        self.packed.reserve(zstd::zstd_safe::compress_bound(bytes.len()));
        let packed = self.compressor.compress_to_buffer(bytes, &mut self.packed).map_err(fault)?;
        self.file.seek(SeekFrom::Start(self.end)).map_err(fault)?;
        self.file.write_all(&self.packed).map_err(fault)?;
        let block = Block { offset: self.end, packed: packed as u32, len: bytes.len() as u32 };
        self.end += packed as u64;
        Ok(block)
    }

    /// Replaces `bytes` with the block.
    pub(crate) fn get(&mut self, block: Block, bytes: &mut Vec<u8>) -> Result<(), Error> {
        self.packed.resize(block.packed as usize, 0);
        self.file.seek(SeekFrom::Start(block.offset)).map_err(fault)?;
        self.file.read_exact(&mut self.packed).map_err(fault)?;
        bytes.clear();
        bytes.reserve(block.len as usize);
        self.decompressor.decompress_to_buffer(&self.packed, bytes).map(drop).map_err(fault)
    }
}

fn fault(error: io::Error) -> Error {
    Error::failure(format!(
        "cannot keep the unfinished picture in `{}`: {error}; set TMPDIR to a folder with room",
        std::env::temp_dir().display()
    ))
}
