//! Sums over square blocks of cells: what an overview holds.
//!
//! Sums are exact and they add, so an overview can be built from cells in any order and in any
//! instalments, and a reader can average any colours with it.

use crate::Area;
use gambado_core::internal::varint;

/// A sum of values is kept as the sum of their low bits and the sum of the rest, since the visit
/// times of 10^10 moves add up to more than 2^64.
const LOW_BITS: u32 = 20;

/// What a block sums up.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Content {
    /// The owners of cells, among this many players.
    Owners(usize),
    /// A number on each cell.
    Values,
}

impl Content {
    /// The sums in a block. The first is always the count of cells.
    pub(crate) fn channels(self) -> usize {
        match self {
            Self::Owners(players) => 1 + players,
            Self::Values => 3,
        }
    }
}

/// A rectangle of [`Block`]s, from [`Atlas::blocks`](crate::Atlas::blocks).
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Blocks {
    area: Area,
    content: Content,
    sums: Vec<u64>,
}

/// What a square of cells holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Block<'a> {
    content: Content,
    sums: &'a [u64],
}

impl<'a> Block<'a> {
    /// How many of its cells the run has covered, empty ones included; or a walk has visited.
    pub fn cells(self) -> u64 {
        self.sums[0]
    }

    /// Each player's count of pieces on it. It is empty unless the run is a placement.
    pub fn pieces(self) -> &'a [u64] {
        if self.content == Content::Values { &[] } else { &self.sums[1..] }
    }

    /// The mean of its cells' first visits or mex values, if it has any.
    pub fn mean(self) -> Option<f64> {
        let (Content::Values, &[cells @ (1..), low, high]) = (self.content, self.sums) else {
            return None;
        };
        Some((high as f64 * f64::from(1 << LOW_BITS) + low as f64) / cells as f64)
    }
}

impl Blocks {
    pub(crate) fn new(area: Area, content: Content) -> Self {
        Self { area, content, sums: vec![0; area.len() * content.channels()] }
    }

    /// The rectangle, counted in blocks.
    pub fn area(&self) -> Area {
        self.area
    }

    /// The block at (`x`, `y`). One outside the [`area`](Self::area) has no cells.
    pub fn get(&self, x: i64, y: i64) -> Block<'_> {
        let channels = self.content.channels();
        let sums = self.area.offset(x, y).map_or(&[0; 256][..], |at| &self.sums[at * channels..]);
        Block { content: self.content, sums: &sums[..channels] }
    }

    /// The blocks, row by row from the lowest.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = Block<'_>> {
        let each = self.sums.chunks_exact(self.content.channels());
        each.map(|sums| Block { content: self.content, sums })
    }

    /// The sums of each block in turn.
    pub(crate) fn sums_mut(&mut self) -> &mut [u64] {
        &mut self.sums
    }

    /// Counts one cell into the block with this offset.
    #[inline(always)]
    pub(crate) fn count(&mut self, offset: usize, value: u64) {
        let sums = &mut self.sums[offset * self.content.channels()..];
        sums[0] += 1;
        match self.content {
            Content::Owners(players) if (1..=players as u64).contains(&value) => {
                sums[value as usize] += 1;
            }
            Content::Owners(_) => {}
            Content::Values => {
                sums[1] += value & ((1 << LOW_BITS) - 1);
                sums[2] += value >> LOW_BITS;
            }
        }
    }

    /// Adds what lies under it of `other`, whose blocks are 2^`shift` times as narrow.
    pub(crate) fn add(&mut self, other: &Self, shift: u32) {
        let channels = self.content.channels();
        let part = other.area.under(self.area, shift);
        let add = |to: &mut [u64], from: &[u64]| {
            to.iter_mut().zip(from).for_each(|(to, from)| *to = to.wrapping_add(*from));
        };
        for y in part.y..part.y + i64::from(part.height) {
            let from = other.area.offset(part.x, y).expect("the part lies in both");
            let to = self.area.offset(part.x >> shift, y >> shift).expect("the part lies in both");
            let from = &other.sums[from * channels..][..part.width as usize * channels];
            let to = &mut self.sums[to * channels..];
            if shift == 0 {
                add(to, from);
                continue;
            }
            for (x, block) in (part.x..).zip(from.chunks_exact(channels)) {
                add(&mut to[((x >> shift) - (part.x >> shift)) as usize * channels..], block);
            }
        }
    }

    /// The same sums in blocks twice as wide.
    pub(crate) fn halved(&self) -> Self {
        let mut halved = Self::new(self.area.coarser(1), self.content);
        halved.add(self, 1);
        halved
    }

    /// Appends the area and the sums.
    pub(crate) fn write(&self, out: &mut Vec<u8>) {
        let Area { x, y, width, height } = self.area;
        [x, y, width.into(), height.into()].into_iter().for_each(|n| varint::put_signed(out, n));
        self.sums.iter().for_each(|&sum| varint::put(out, sum));
    }

    /// Takes what [`write`](Self::write) wrote off the front, if it lies within `frame`.
    pub(crate) fn read(bytes: &mut &[u8], frame: Area, content: Content) -> Option<Self> {
        let mut next = || i32::try_from(varint::take_signed(bytes)?).ok();
        let (x, y) = (next()?.into(), next()?.into());
        let area = Area::new(x, y, next()?.try_into().ok()?, next()?.try_into().ok()?);
        if area.under(frame, 0) != area {
            return None;
        }
        let mut blocks = Self::new(area, content);
        for sum in &mut blocks.sums {
            *sum = varint::take(bytes)?;
        }
        Some(blocks)
    }
}
