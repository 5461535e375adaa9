//! Which blocks of a row hold a set bit, so that searches and counts can pass over the others.

use std::ops::Range;

use super::block::{BLOCK_CELLS, PAGE_BLOCKS, PAGE_CELLS};

/// The most pages in a row, with its margins.
pub(super) const PAGES: usize = 127;

/// The blocks that one read of eight bytes is sure to give, wherever it starts.
const CHUNK: i64 = 56;

pub(super) struct Occupancy {
    /// A byte for each page, with a bit for each block.
    blocks: [u8; PAGES + 1 + 16],
    /// A bit for each page whose byte is not 0.
    pages: u128,
}

impl Occupancy {
    pub(super) const FULL: Self = Self { blocks: [u8::MAX; _], pages: u128::MAX >> 1 };

    /// Starts afresh. Only the pages that are then [`set`](Self::set) may be asked about.
    #[inline(always)]
    pub(super) fn clear(&mut self) {
        self.pages = 0;
    }

    #[inline(always)]
    pub(super) fn set(&mut self, page: usize, blocks: u8) {
        self.blocks[page] = blocks;
        self.pages |= u128::from(blocks != 0) << page;
    }

    /// The bits of more than [`CHUNK`] blocks from `first` on.
    #[inline(always)]
    fn chunk(&self, first: i64) -> u64 {
        let bytes = self.blocks[first as usize / PAGE_BLOCKS % (PAGES + 1)..].first_chunk();
        u64::from_le_bytes(*bytes.expect("there are spare bytes")) >> (first & 7)
    }

    /// The first places of the occupied blocks that hold one of `places`, in order.
    #[inline(always)]
    pub(super) fn within(&self, places: Range<i64>) -> impl Iterator<Item = i64> {
        let mut blocks = Blocks::new(places, self);
        std::iter::from_fn(
            #[inline(always)]
            move || blocks.next(self),
        )
    }

    /// The occupied pages that hold one of `places`, as a set.
    #[inline(always)]
    pub(super) fn pages_within(&self, places: Range<i64>) -> u128 {
        let from = |place: i64| u128::MAX << (place >> PAGE_CELLS.ilog2() & 127);
        self.pages & from(places.start) & !from(places.end + PAGE_CELLS - 1)
    }

    /// Takes the lowest run of consecutive pages out of such a set, which must not be empty. Returns
    /// its places from the first occupied block to the last.
    #[inline(always)]
    pub(super) fn take_run(&self, pages: &mut u128) -> Range<i64> {
        let carried = *pages + (*pages & pages.wrapping_neg());
        let [first, end] = [*pages, carried].map(|set| set.trailing_zeros());
        *pages &= carried;
        let start = 8 * first + self.blocks[first as usize].trailing_zeros();
        let end = 8 * end - self.blocks[end as usize - 1].leading_zeros();
        BLOCK_CELLS * i64::from(start)..BLOCK_CELLS * i64::from(end)
    }
}

/// A pass over the blocks that hold some places. It borrows nothing, so the row may change meanwhile.
pub(super) struct Blocks {
    /// The blocks that are left of the chunk from `first`.
    bits: u64,
    first: i64,
    end: i64,
}

impl Blocks {
    #[inline(always)]
    pub(super) fn new(places: Range<i64>, set: impl BlockSet) -> Self {
        let [first, end] =
            [places.start, places.end + BLOCK_CELLS - 1].map(|place| place >> BLOCK_CELLS.ilog2());
        let mut blocks = Self { bits: 0, first, end };
        blocks.read(set);
        blocks
    }

    #[inline(always)]
    fn read(&mut self, set: impl BlockSet) {
        self.bits = set.bits(self.first) & ((1 << (self.end - self.first).clamp(0, CHUNK)) - 1);
    }

    /// The first place of the next block in `set`.
    #[inline(always)]
    pub(super) fn next(&mut self, set: impl BlockSet) -> Option<i64> {
        while self.bits == 0 {
            self.first += CHUNK;
            if self.first >= self.end {
                return None;
            }
            self.read(set);
        }
        let block = self.first + i64::from(self.bits.trailing_zeros());
        self.bits &= self.bits - 1;
        Some(BLOCK_CELLS * block)
    }
}

pub(super) trait BlockSet: Copy {
    /// A bit for each of [`CHUNK`] blocks from `first` on.
    fn bits(self, first: i64) -> u64;
}

impl BlockSet for &Occupancy {
    #[inline(always)]
    fn bits(self, first: i64) -> u64 {
        self.chunk(first)
    }
}

/// The occupied blocks of `own` that hold a place which is some offset before an occupied block of
/// `other`. Without an offset, it is all of them.
#[derive(Clone, Copy)]
pub(super) struct Overlap<'a> {
    pub(super) own: &'a Occupancy,
    pub(super) other: &'a Occupancy,
    pub(super) offset: Option<i64>,
}

impl BlockSet for Overlap<'_> {
    #[inline(always)]
    fn bits(self, first: i64) -> u64 {
        let Some(offset) = self.offset else { return self.own.chunk(first) };
        let others = self.other.chunk(first + (offset >> BLOCK_CELLS.ilog2()));
        self.own.chunk(first) & (others | others >> 1)
    }
}
