//! A tile, compressed.
//!
//! Most tiles are visited throughout or on one colour, apart from a few holes, so most rows equal
//! the row two below. The first byte is the frame. Then each plane has a word with a bit for each
//! row that differs, and each such row has a byte with a bit for each of its bytes that differs,
//! and the differences.

use std::sync::Arc;

use super::geometry::{Frame, Plane, SIDE};

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct Packed(Arc<[u8]>);

impl Packed {
    pub(super) fn new(frame: Frame, tile: &[Plane]) -> Self {
        let mut bytes = Vec::with_capacity(256);
        bytes.push(frame.number());
        for plane in tile {
            let change = |y: usize| plane[y] ^ if y < 2 { 0 } else { plane[y - 2] };
            let changed = (0..SIDE).fold(0, |rows, y| rows | u64::from(change(y) != 0) << y);
            bytes.extend(changed.to_le_bytes());
            for y in crate::base::bits::ones(&[changed]) {
                let row = change(y as usize).to_le_bytes();
                bytes.push(row.iter().rev().fold(0, |some, &byte| some * 2 + u8::from(byte != 0)));
                bytes.extend(row.into_iter().filter(|&byte| byte != 0));
            }
        }
        Self(bytes.into())
    }

    /// Takes bytes from a checkpoint, if they make a tile of so many planes.
    pub(super) fn checked(bytes: Vec<u8>, planes: usize) -> Option<Self> {
        decode(&bytes, &mut vec![[0; SIDE]; planes]).map(|_| Self(bytes.into()))
    }

    /// Fills `tile`, and tells the frame that it is in.
    pub(super) fn unpack(&self, tile: &mut [Plane]) -> Frame {
        decode(&self.0, tile).expect("the bytes were made or checked here")
    }

    pub(super) fn bytes(&self) -> &[u8] {
        &self.0
    }

    /// Whether there is no other copy.
    pub(super) fn is_alone(&self) -> bool {
        Arc::strong_count(&self.0) == 1
    }
}

fn decode(bytes: &[u8], tile: &mut [Plane]) -> Option<Frame> {
    let (&frame, mut rest) = bytes.split_first()?;
    for plane in tile {
        let changed = u64::from_le_bytes(*rest.first_chunk()?);
        rest = &rest[8..];
        for y in 0..SIDE {
            plane[y] = if y < 2 { 0 } else { plane[y - 2] };
            if changed >> y & 1 == 1 {
                for byte in crate::base::bits::ones(&[u64::from(*rest.split_off_first()?)]) {
                    plane[y] ^= u64::from(*rest.split_off_first()?) << (8 * byte);
                }
            }
        }
    }
    Frame::ALL.get(usize::from(frame)).copied().filter(|_| rest.is_empty())
}
