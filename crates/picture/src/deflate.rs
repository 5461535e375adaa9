//! Compressing a large PNG's rows on several threads.
//!
//! The rows are cut into blocks, and each is deflated by itself and ended on a whole byte. Joined
//! in order, the blocks are one zlib stream. The bytes do not depend on the count of threads.

use std::collections::VecDeque;
use std::sync::Arc;
use std::thread::{self, JoinHandle};

use gambado_core::{Error, Result};
use zlib_rs::adler32::adler32;
use zlib_rs::{Deflate, DeflateFlush};

/// The bytes in a block. Deflate looks back 32 KiB, so cutting this rarely costs little.
const BLOCK: usize = 2 << 20;

/// One thread makes the rows, and it cannot keep more than these busy.
const MOST_THREADS: usize = 8;

/// The level of compression, from 1 to 9.
pub(crate) const LEVEL: u8 = 2;

/// A zlib stream's first two bytes, and an empty last block.
const HEADER: [u8; 2] = [0x78, 0x5e];
const LAST_BLOCK: [u8; 2] = [0x03, 0x00];

/// Takes the next part of the compressed stream.
type Output<'a> = &'a mut dyn FnMut(&[u8]) -> Result<()>;

pub(crate) struct ZlibStream<'a> {
    out: Output<'a>,
    block: Vec<u8>,
    checksum: u32,
    /// The threads that are at work, oldest first, and how many of them there may be.
    busy: VecDeque<JoinHandle<Vec<u8>>>,
    threads: usize,
}

impl<'a> ZlibStream<'a> {
    pub(crate) fn new(out: Output<'a>) -> Result<Self> {
        let cores = cfg!(feature = "threads").then(thread::available_parallelism);
        let threads = cores.and_then(Result::ok).map_or(0, |cores| cores.get().min(MOST_THREADS));
        out(&HEADER)?;
        Ok(Self { out, block: Vec::new(), checksum: 1, busy: VecDeque::new(), threads })
    }

    pub(crate) fn write(&mut self, bytes: &[u8]) -> Result<()> {
        self.block.extend_from_slice(bytes);
        if self.block.len() >= BLOCK { self.end_block() } else { Ok(()) }
    }

    pub(crate) fn finish(mut self) -> Result<()> {
        self.end_block()?;
        self.wait_until(0)?;
        (self.out)(&[&LAST_BLOCK[..], &self.checksum.to_be_bytes()].concat())
    }

    fn end_block(&mut self) -> Result<()> {
        let next = Vec::with_capacity(self.block.len());
        let block = Arc::new(std::mem::replace(&mut self.block, next));
        self.checksum = adler32(self.checksum, &block);
        let shared = block.clone();
        let spawn = || thread::Builder::new().spawn(move || deflate(&shared)).ok();
        if let Some(thread) = (self.threads > 0).then(spawn).flatten() {
            self.busy.push_back(thread);
            return self.wait_until(self.threads);
        }
        self.wait_until(0)?;
        (self.out)(&deflate(&block))
    }

    /// Hands out the oldest blocks, until only so many are `left`.
    fn wait_until(&mut self, left: usize) -> Result<()> {
        let finished = self.busy.len().saturating_sub(left);
        self.busy.drain(..finished).try_for_each(|thread| {
            (self.out)(
                &thread.join().map_err(|_| Error::failure("compressing the picture failed"))?,
            )
        })
    }
}

fn deflate(block: &[u8]) -> Vec<u8> {
    const WINDOW_BITS: u8 = 15;
    /// Room for the empty block that ends on a whole byte.
    const FLUSH: usize = 16;
    let mut deflate = Deflate::new(LEVEL.into(), false, WINDOW_BITS);
    let mut out = vec![0; zlib_rs::compress_bound(block.len()) + FLUSH];
    let outcome = deflate.compress(block, &mut out, DeflateFlush::SyncFlush);
    let len = deflate.total_out() as usize;
    assert!(outcome.is_ok() && len < out.len(), "the bound leaves room");
    out.truncate(len);
    out
}
