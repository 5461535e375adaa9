//! A tile of a walk or a mex colouring: cells with their values, in the order in which they came.
//!
//! Both the place and the value are kept as differences from the entry before. A walker repeats a
//! few leaps while its clock ticks by one, so this packs far better than a square of values.

use super::{CELL_SHIFT, CELLS, Key, SIDE};
use crate::blocks::{Blocks, Content};
use gambado_core::internal::varint;

/// Cells of one tile, each with a value. A cell's place is 256 times its row plus its column.
#[derive(Default)]
pub(crate) struct Entries {
    /// The differences of the places, modulo 2^16.
    places: Vec<[u8; 2]>,
    /// The differences of the values, as signed integers of variable length.
    values: Vec<u8>,
    last: (u16, u64),
}

impl Entries {
    #[inline]
    pub(crate) fn push(&mut self, place: u16, value: u64) {
        self.places.push(place.wrapping_sub(self.last.0).to_le_bytes());
        varint::put_signed(&mut self.values, value.wrapping_sub(self.last.1) as i64);
        self.last = (place, value);
    }

    /// About how many bytes it has in use.
    pub(crate) fn bytes(&self) -> usize {
        2 * self.places.len() + self.values.len()
    }

    /// The places and values.
    fn iter(&self) -> impl Iterator<Item = (u16, u64)> {
        let (mut values, mut place, mut value) = (&self.values[..], 0u16, 0u64);
        self.places.iter().map_while(move |&step| {
            place = place.wrapping_add(u16::from_le_bytes(step));
            value = value.wrapping_add_signed(varint::take_signed(&mut values)?);
            Some((place, value))
        })
    }

    /// Calls `each` with the column, row and value of every entry.
    pub(crate) fn for_each(&self, mut each: impl FnMut(usize, usize, u64)) {
        for (place, value) in self.iter() {
            each(usize::from(place) % SIDE, usize::from(place) / SIDE, value);
        }
    }

    /// Adds the first entry of `later` for each cell that has none, and returns their sums at a level.
    pub(crate) fn join(&mut self, later: &Self, key: Key, level: u32) -> Blocks {
        let mut seen = [0u64; CELLS as usize / 64];
        let mut is_new = |place: u16| {
            let (word, bit) = (&mut seen[usize::from(place) / 64], 1 << (place % 64));
            std::mem::replace(word, *word | bit) & bit == 0
        };
        self.last = self.iter().inspect(|entry| _ = is_new(entry.0)).last().unwrap_or_default();
        let new = later.iter().filter(|entry| is_new(entry.0));
        sums(new.inspect(|&(place, value)| self.push(place, value)), key, level)
    }

    /// Its sums at a level of at most 8.
    pub(crate) fn blocks(&self, key: Key, level: u32) -> Blocks {
        sums(self.iter(), key, level)
    }

    pub(crate) fn to_bytes(&self) -> Vec<u8> {
        let mut bytes = Vec::with_capacity(3 + self.bytes());
        varint::put(&mut bytes, self.places.len() as u64);
        bytes.extend(self.places.as_flattened());
        bytes.extend(&self.values);
        bytes
    }

    pub(crate) fn from_bytes(mut bytes: &[u8]) -> Option<Self> {
        let len = varint::take(&mut bytes).filter(|&len| len <= CELLS)? as usize;
        let (places, values) = bytes.split_at_checked(2 * len)?;
        Some(Self { places: places.as_chunks().0.to_vec(), values: values.to_vec(), last: (0, 0) })
    }
}

fn sums(entries: impl Iterator<Item = (u16, u64)>, key: Key, level: u32) -> Blocks {
    let area = key.area().coarser(level);
    let mut blocks = Blocks::new(area, Content::Values);
    for (place, value) in entries {
        let (x, y) = (usize::from(place) % SIDE, usize::from(place) / SIDE);
        blocks.count((y >> level << (CELL_SHIFT - level)) + (x >> level), value);
    }
    blocks
}
