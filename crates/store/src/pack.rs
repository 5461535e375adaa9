//! Bytes in and out: zstd frames.

use gambado_core::{Error, Result};
use zstd::bulk::{Compressor, Decompressor};

/// No frame of a sound file unpacks to more.
const LARGEST_FRAME: usize = 4 << 20;

/// The error for a damaged file. Whoever knows the file's name puts that before it.
pub(crate) fn damaged(how: &str) -> Error {
    Error::failure(format!("it is damaged ({how}); use a backup, or start the run again"))
}

/// The error for bytes that make no sense.
pub(crate) fn nonsense() -> Error {
    damaged("a part of it makes no sense")
}

/// A zstd context for each direction. Making one costs more than packing a tile.
pub(crate) struct Packer {
    compressor: Compressor<'static>,
    decompressor: Decompressor<'static>,
}

impl Packer {
    pub(crate) fn new() -> Result<Self> {
        let compressor = Compressor::new(1).map_err(cannot_compress)?;
        Ok(Self { compressor, decompressor: Decompressor::new().map_err(cannot_compress)? })
    }

    pub(crate) fn pack(&mut self, bytes: &[u8]) -> Result<Vec<u8>> {
        self.compressor.compress(bytes).map_err(cannot_compress)
    }

    pub(crate) fn unpack(&mut self, frame: &[u8]) -> Result<Vec<u8>> {
        let len = zstd::zstd_safe::get_frame_content_size(frame).ok().flatten();
        let len = len.filter(|&len| len <= LARGEST_FRAME as u64).ok_or_else(nonsense)?;
        self.decompressor.decompress(frame, len as usize).map_err(|_| nonsense())
    }
}

fn cannot_compress(error: std::io::Error) -> Error {
    Error::failure(format!("zstd failed: {error}"))
}
