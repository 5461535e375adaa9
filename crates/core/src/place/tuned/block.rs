//! Blocks of 512 cells, and pages of 4096, with one bit a cell.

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
