//! Compressing tiles and checkpoints.
//!
//! A saved file always holds zstd frames. A build without zstd has no saved files, and compresses
//! what it keeps in memory with LZ4.

use gambado_core::{Error, Reason, Result};

#[cfg(not(feature = "zstd"))]
pub(crate) use with_lz4::Packer;
#[cfg(feature = "zstd")]
pub(crate) use with_zstd::Packer;

/// No frame of a sound file unpacks to more.
const LARGEST_FRAME: usize = 4 << 20;

/// The error for a damaged file. The caller puts the file's name before it.
pub(crate) fn damaged(how: &str) -> Error {
    Error::because(
        Reason::Io,
        format!("it is damaged ({how}); use a backup, or start the run again"),
    )
}

/// The error for bytes that make no sense.
pub(crate) fn nonsense() -> Error {
    damaged("a part of it makes no sense")
}

impl Packer {
    /// Unpacks a tile, or a part of a checkpoint.
    pub(crate) fn unpack(&mut self, frame: &[u8]) -> Result<Vec<u8>> {
        self.unpack_at_most(frame, LARGEST_FRAME)
    }
}

#[cfg(feature = "zstd")]
mod with_zstd {
    use gambado_core::{Error, Result};
    use zstd::bulk::{Compressor, Decompressor};

    use super::nonsense;

    /// A zstd context for each direction. Making one costs more than packing a tile.
    pub(crate) struct Packer {
        compressor: Compressor<'static>,
        decompressor: Decompressor<'static>,
    }

    impl Packer {
        pub(crate) fn new() -> Self {
            let compressor = Compressor::new(1).expect("1 is a level");
            Self { compressor, decompressor: Decompressor::default() }
        }

        pub(crate) fn pack(&mut self, bytes: &[u8]) -> Result<Vec<u8>> {
            let frame = self.compressor.compress(bytes);
            frame.map_err(|error| Error::failure(format!("zstd failed: {error}")))
        }

        /// Unpacks a frame, unless it claims to hold more than `most` bytes.
        pub(crate) fn unpack_at_most(&mut self, frame: &[u8], most: usize) -> Result<Vec<u8>> {
            let len = zstd::zstd_safe::get_frame_content_size(frame).ok().flatten();
            let len = len.filter(|&len| len <= most as u64).ok_or_else(nonsense)?;
            self.decompressor.decompress(frame, len as usize).map_err(|_| nonsense())
        }
    }
}

#[cfg(not(feature = "zstd"))]
mod with_lz4 {
    use gambado_core::Result;
    use lz4_flex::block;

    use super::nonsense;

    pub(crate) struct Packer;

    impl Packer {
        pub(crate) fn new() -> Self {
            Self
        }

        pub(crate) fn pack(&mut self, bytes: &[u8]) -> Result<Vec<u8>> {
            Ok(block::compress_prepend_size(bytes))
        }

        /// Unpacks a frame, unless it claims to hold more than `most` bytes.
        pub(crate) fn unpack_at_most(&mut self, frame: &[u8], most: usize) -> Result<Vec<u8>> {
            let parts = block::uncompressed_size(frame).ok().filter(|&(len, _)| len <= most);
            parts.and_then(|(len, rest)| block::decompress(rest, len).ok()).ok_or_else(nonsense)
        }
    }
}
