//! A tile of a placement: bit planes that spell each cell's owner in binary.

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

    /// Its sums at a level of at most 5.
    pub(crate) fn blocks(&self, key: Key, level: u32) -> Blocks {
        let mut blocks = Blocks::new(key.area().coarser(level), Content::Owners(self.players));
        let tally = match level {
            3 => tally::<8>,
            4 => tally::<16>,
            5 => tally::<32>,
            _ => {
                let offset = |x, y| (y >> level) * (SIDE >> level) + (x >> level);
                self.for_each(|x, y, owner| blocks.count(offset(x, y), owner));
                return blocks;
            }
        };
        let channels = 1 + self.players;
        tally(self.covered(), blocks.sums_mut(), channels);
        for player in 1..=self.players {
            let mut owned = FULL;
            for (bit, plane) in self.planes[..depth(self.players)].iter().enumerate() {
                let flip = if player >> bit & 1 == 0 { u64::MAX } else { 0 };
                let words = owned.as_flattened_mut().iter_mut().zip(plane.as_flattened());
                words.for_each(|(owned, word)| *owned &= word ^ flip);
            }
            tally(&owned, &mut blocks.sums_mut()[player..], channels);
        }
        blocks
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

/// Writes the count of set bits in each block of `WIDTH` x `WIDTH` to every `stride`th sum.
///
/// A word's bits are counted in lanes as wide as a block, so one addition serves several blocks.
fn tally<const WIDTH: usize>(plane: &Plane, sums: &mut [u64], stride: usize) {
    let fold = |word: u64, half: u32| {
        let mask = u64::MAX / ((1 << half) + 1);
        (word & mask) + (word >> half & mask)
    };
    let mut sums = sums.iter_mut().step_by(stride);
    for band in plane.as_chunks::<WIDTH>().0 {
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
        for word in lanes {
            for (lane, sum) in (0..64 / WIDTH).zip(&mut sums) {
                *sum = word >> (lane * WIDTH) & ((1 << WIDTH) - 1);
            }
        }
    }
}
