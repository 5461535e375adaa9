//! Blocks of 512 cells, and pages of 4096, with one bit a cell.

use std::ops::Range;

pub(super) const BLOCK_WORDS: usize = 8;
pub(super) const BLOCK_CELLS: i64 = 64 * BLOCK_WORDS as i64;
pub(super) const PAGE_BLOCKS: usize = 8;
pub(super) const PAGE_WORDS: usize = PAGE_BLOCKS * BLOCK_WORDS;
pub(super) const PAGE_CELLS: i64 = 64 * PAGE_WORDS as i64;

pub(super) type Block = [u64; BLOCK_WORDS];

#[derive(Clone)]
#[repr(align(64))]
pub(super) struct Page(pub(super) [u64; PAGE_WORDS]);

impl Page {
    pub(super) const EMPTY: Self = Self([0; PAGE_WORDS]);

    #[inline(always)]
    pub(super) fn block(&self, at: usize) -> &Block {
        &self.0.as_chunks().0[at % PAGE_BLOCKS]
    }

    #[inline(always)]
    pub(super) fn block_mut(&mut self, at: usize) -> &mut Block {
        &mut self.0.as_chunks_mut().0[at % PAGE_BLOCKS]
    }
}

/// A set among the first 128 blocks of a row. As an iterator, it gives their first places in order.
#[derive(Clone, Copy, Default)]
pub(super) struct Blocks(pub(super) u128);

impl Blocks {
    /// Those that hold one of `places`, which must lie within the first 127 blocks.
    #[inline(always)]
    pub(super) fn within(self, places: Range<i64>) -> Self {
        let from = |place: i64| u128::MAX << (place >> BLOCK_CELLS.ilog2() & 127);
        Self(self.0 & from(places.start) & !from(places.end + BLOCK_CELLS - 1))
    }

    /// Those that hold a place which is `offset` before a place in one of `others`.
    #[inline(always)]
    pub(super) fn before(self, others: Self, offset: i64) -> Self {
        let (blocks, either) = (offset >> BLOCK_CELLS.ilog2(), others.0 | others.0 >> 1);
        // A rotation may add blocks to the result, but loses none.
        Self(self.0 & either.rotate_right(blocks as u32))
    }

    /// Takes out the lowest run of consecutive blocks, and returns its places.
    #[inline(always)]
    pub(super) fn take_run(&mut self) -> Option<Range<i64>> {
        let carried = self.0 + (self.0 & self.0.wrapping_neg());
        let [start, end] =
            [self.0, carried].map(|set| BLOCK_CELLS * i64::from(set.trailing_zeros()));
        self.0 &= carried;
        (start < end).then_some(start..end)
    }
}

impl Iterator for Blocks {
    type Item = i64;

    #[inline(always)]
    fn next(&mut self) -> Option<i64> {
        let place = (self.0 != 0).then_some(BLOCK_CELLS * i64::from(self.0.trailing_zeros()));
        self.0 &= self.0.wrapping_sub(1);
        place
    }
}

/// The bits below bit `at % 64`.
#[inline(always)]
pub(super) fn below(at: i64) -> u64 {
    (1 << (at & 63)) - 1
}

#[inline(always)]
pub(super) fn count(words: &[u64]) -> u64 {
    words.iter().map(|word| u64::from(word.count_ones())).sum()
}

/// The place of the lowest set bit, of which there must be one.
#[inline(always)]
pub(super) fn lowest(block: Block) -> i64 {
    let occupied = (0..BLOCK_WORDS).fold(0u32, |all, i| all | u32::from(block[i] != 0) << i);
    let word = occupied.trailing_zeros() as usize % BLOCK_WORDS;
    64 * word as i64 + i64::from(block[word].trailing_zeros())
}
