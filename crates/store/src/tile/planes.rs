//! A tile of a placement: bit planes that spell each cell's owner in binary.

use gambado_core::internal::vectorised;

use super::{CELLS, Key, SIDE, depth};
use crate::blocks::{Blocks, Content};

/// One bit for each cell of a row, lowest x first.
pub(super) type Row = [u64; SIDE / 64];

/// One bit for each cell of a tile, lowest row first.
pub(super) type Plane = [Row; SIDE];

pub(super) const CLEAR: Plane = [[0; SIDE / 64]; SIDE];
const FULL: Plane = [[u64::MAX; SIDE / 64]; SIDE];
const PLANE_BYTES: usize = CELLS as usize / 8;

/// The owners of a tile's cells.
pub(crate) struct Planes {
    players: usize,
    /// A plane for each bit of the owner, lowest first. Unless the run has covered the whole tile,
    /// one more marks the cells that it has.
    pub(super) planes: Vec<Plane>,
}

impl Planes {
    /// A tile of empty cells, which are all covered if it is `whole`, and otherwise none.
    pub(super) fn new(players: usize, whole: bool) -> Self {
        Self { players, planes: vec![CLEAR; depth(players) + usize::from(!whole)] }
    }

    /// A tile that one owner fills.
    pub(crate) fn solid(players: usize, owner: u8) -> Self {
        let plane = |bit| if owner >> bit & 1 != 0 { FULL } else { CLEAR };
        Self { players, planes: (0..depth(players)).map(plane).collect() }
    }

    fn covered(&self) -> &Plane {
        self.planes.get(depth(self.players)).unwrap_or(&FULL)
    }

    /// Adds the cells of another part of the same tile.
    pub(crate) fn join(&mut self, other: &Self) {
        let theirs = other.planes.iter().take(depth(self.players)).chain([other.covered()]);
        for (mine, theirs) in self.planes.iter_mut().zip(theirs) {
            let words = mine.as_flattened_mut().iter_mut().zip(theirs.as_flattened());
            words.for_each(|(mine, theirs)| *mine |= theirs);
        }
        if *self.covered() == FULL {
            self.planes.truncate(depth(self.players));
        }
    }

    /// Calls `each` with the column, row and owner of every covered cell.
    pub(crate) fn for_each(&self, mut each: impl FnMut(usize, usize, u64)) {
        let bits = &self.planes[..depth(self.players)];
        for (y, covered) in self.covered().iter().enumerate() {
            for x in (0..SIDE).filter(|x| covered[x / 64] >> (x % 64) & 1 != 0) {
                let bit = |plane: &Plane| plane[y][x / 64] >> (x % 64) & 1;
                each(x, y, bits.iter().rev().fold(0, |owner, plane| owner << 1 | bit(plane)));
            }
        }
    }

    /// For each cell of a row, 0 if it is not covered, and otherwise one more than its owner.
    pub(crate) fn codes(&self, y: usize) -> [u8; SIDE] {
        const EACH_BYTE: u64 = 0x0101_0101_0101_0101;
        let mut codes = [0u64; SIDE / 8];
        let bits = self.planes[..depth(self.players)].iter().zip(0..);
        for (plane, bit) in bits.chain([(self.covered(), 0)]) {
            let bytes = plane[y].map(u64::to_le_bytes);
            for (eight, &byte) in codes.iter_mut().zip(bytes.as_flattened()) {
                // Copy the byte eight times, keep bit i of copy i, and carry it to that copy's top.
                let spread = (u64::from(byte) * EACH_BYTE) & 0x8040_2010_0804_0201;
                *eight += ((spread + 0x7f * EACH_BYTE) >> 7 & EACH_BYTE) << bit;
            }
        }
        *codes.map(u64::to_le_bytes).as_flattened().first_chunk().expect("there are as many")
    }

    /// Its sums at a level of at most 5.
    pub(crate) fn blocks(&self, key: Key, level: u32) -> Blocks {
        let mut blocks = Blocks::new(key.area().coarser(level), Content::Owners(self.players));
        match level {
            3 => self.count::<8>(blocks.sums_mut()),
            4 => self.count::<16>(blocks.sums_mut()),
            5 => self.count::<32>(blocks.sums_mut()),
            _ => {
                let offset = |x, y| (y >> level) * (SIDE >> level) + (x >> level);
                self.for_each(|x, y, owner| blocks.count(offset(x, y), owner));
            }
        }
        blocks
    }

    /// Writes the sums of each block of `WIDTH` x `WIDTH` cells.
    fn count<const WIDTH: usize>(&self, sums: &mut [u64]) {
        let (channels, bits) = (1 + self.players, &self.planes[..depth(self.players)]);
        vectorised(
            #[inline(always)]
            || {
                for (band, sums) in sums.chunks_exact_mut(SIDE / WIDTH * channels).enumerate() {
                    let rows = |plane: &Plane| plane.as_chunks::<WIDTH>().0[band];
                    count_blocks(&rows(self.covered()), sums, channels);
                    for player in 1..=self.players {
                        let mut owned = rows(&FULL);
                        for (bit, plane) in bits.iter().enumerate() {
                            let flip = if player >> bit & 1 == 0 { u64::MAX } else { 0 };
                            let words = plane[band * WIDTH..][..WIDTH].as_flattened();
                            let pairs = owned.as_flattened_mut().iter_mut().zip(words);
                            pairs.for_each(|(owned, word)| *owned &= word ^ flip);
                        }
                        // Most parts of a board belong to a few of the players.
                        if owned.as_flattened().iter().fold(0, |any, word| any | word) != 0 {
                            count_blocks(&owned, &mut sums[player..], channels);
                        }
                    }
                }
            },
        );
    }

    pub(crate) fn to_bytes(&self) -> Vec<u8> {
        let words = self.planes.as_flattened().as_flattened();
        words.iter().map(|word| word.to_le_bytes()).collect::<Vec<_>>().into_flattened()
    }

    pub(crate) fn from_bytes(players: usize, bytes: &[u8]) -> Option<Self> {
        let mut tile = Self::new(players, bytes.len() == depth(players) * PLANE_BYTES);
        let words = tile.planes.as_flattened_mut().as_flattened_mut().iter_mut();
        words.zip(bytes.as_chunks().0).for_each(|(word, bytes)| *word = u64::from_le_bytes(*bytes));
        (bytes.len() == tile.planes.len() * PLANE_BYTES).then_some(tile)
    }
}

/// Writes the count of set bits in each square block of a band of rows to every `stride`th sum.
///
/// A word's bits are counted in lanes as wide as a block, so one addition serves several blocks.
#[inline(always)]
fn count_blocks<const WIDTH: usize>(band: &[Row; WIDTH], sums: &mut [u64], stride: usize) {
    let fold = |word: u64, half: u32| {
        let mask = u64::MAX / ((1 << half) + 1);
        (word & mask) + (word >> half & mask)
    };
    let mut lanes = Row::default();
    for rows in band.as_chunks::<8>().0 {
        let mut bytes = Row::default();
        for row in rows {
            for (bytes, &word) in bytes.iter_mut().zip(row) {
                *bytes += fold(fold(fold(word, 1), 2), 4);
            }
        }
        for (lanes, bytes) in lanes.iter_mut().zip(bytes) {
            *lanes += match WIDTH {
                8 => bytes,
                16 => fold(bytes, 8),
                _ => fold(fold(bytes, 8), 16),
            };
        }
    }
    for block in 0..SIDE / WIDTH {
        let bit = block * WIDTH;
        sums[block * stride] = lanes[bit / 64] >> (bit % 64) & ((1 << WIDTH) - 1);
    }
}
