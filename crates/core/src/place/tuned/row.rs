//! A row of bits that can be read and written at any place.

use std::hint::select_unpredictable;
use std::ops::Range;

use super::block::{self, BLOCK_CELLS, BLOCK_WORDS, PAGE_CELLS, PAGE_WORDS, count};
use super::occupancy::{self, Occupancy};
use crate::base::cpu::Cpu;
use crate::base::tuning::place::MOST_PAGES;
use crate::base::vector::Vector;

/// The place of the first cell. The page before it and the page after the last hold anything, and
/// let a block stick out at either end.
pub(super) const MARGIN: i64 = PAGE_CELLS;
const _: () = assert!(MOST_PAGES + 2 <= occupancy::PAGES);

/// The words in a row of this many pages.
pub(super) const fn words_for(pages: usize) -> usize {
    (pages + 2) * PAGE_WORDS
}

/// Some pages, end to end.
#[repr(C, align(64))]
pub(super) struct Row<const WORDS: usize = { words_for(MOST_PAGES) }> {
    words: [u64; WORDS],
    /// The blocks that may hold a set bit.
    pub(super) occupied: Occupancy,
}

impl<const WORDS: usize> Row<WORDS> {
    pub(super) fn new() -> Box<Self> {
        Box::new(Self { words: [0; WORDS], occupied: Occupancy::FULL })
    }

    /// The `N` words from the one that holds `place`.
    #[inline(always)]
    pub(super) fn words<const N: usize>(&self, place: i64) -> &[u64; N] {
        let at = (place >> 6) as usize;
        assert!(at <= WORDS - N, "the margins are wide enough");
        self.words[at..].first_chunk().expect("it was checked")
    }

    #[inline(always)]
    pub(super) fn words_mut<const N: usize>(&mut self, place: i64) -> &mut [u64; N] {
        let at = (place >> 6) as usize;
        assert!(at <= WORDS - N, "the margins are wide enough");
        self.words[at..].first_chunk_mut().expect("it was checked")
    }

    /// All the words from the one that holds `place`.
    #[inline(always)]
    pub(super) fn rest(&self, place: i64) -> &[u64] {
        &self.words[(place >> 6) as usize..]
    }

    #[inline(always)]
    pub(super) fn get(&self, place: i64) -> bool {
        self.words::<1>(place)[0] >> (place & 63) & 1 != 0
    }

    #[inline(always)]
    pub(super) fn clear(&mut self, place: i64) {
        self.words_mut::<1>(place)[0] &= !(1 << (place & 63));
    }

    /// The 64 bits from `place` on.
    #[inline(always)]
    pub(super) fn word_at(&self, place: i64) -> u64 {
        let ([low, high], shift) = (self.words(place), place & 63);
        low >> shift | high << 1 << (63 - shift)
    }

    /// Clears `bits` in the 64 bits from `place` on. The result is 0 if none of them was set.
    #[inline(always)]
    pub(super) fn remove(&mut self, place: i64, bits: u64) -> u64 {
        let ([low, high], shift) = (self.words_mut(place), place & 63);
        let removed = [*low & bits << shift, *high & bits >> 1 >> (63 - shift)];
        (*low, *high) = (*low ^ removed[0], *high ^ removed[1]);
        removed[0] | removed[1]
    }

    /// The 512 bits from `place` on, which is a multiple of 64.
    #[inline(always)]
    pub(super) fn block<C: Cpu>(&self, place: i64, cpu: C) -> C::Vector {
        cpu.vector(*self.words(place))
    }

    /// The 512 bits from any `place` on.
    #[inline(always)]
    pub(super) fn block_at<C: Cpu>(&self, place: i64, cpu: C) -> C::Vector {
        let words = self.words::<{ BLOCK_WORDS + 1 }>(place);
        let ([low @ .., _], [_, high @ ..]) = (words, words);
        cpu.vector(*low).shifted(cpu.vector(*high), place as u32 % 64)
    }

    /// The lowest set bit from `from` on that `mask`, repeated for every word, also has. If there is
    /// none below `end`, the result is `end` or more.
    #[inline(always)]
    pub(super) fn next_one(&self, from: i64, end: i64, mask: u64, cpu: impl Cpu) -> i64 {
        let word = (self.words::<1>(from)[0] & mask) >> (from & 63);
        if word != 0 {
            return from + i64::from(word.trailing_zeros());
        }
        for at in self.occupied.within(from..end) {
            let block = (self.block(at, cpu) & cpu.vector([mask; _])).starting_at(from - at);
            if !block.is_zero() {
                return at + block::lowest(block.words());
            }
        }
        end
    }

    /// The count of the set bits from `from` up to `end`.
    #[inline(always)]
    pub(super) fn count(&self, from: i64, end: i64, cpu: impl Cpu) -> u64 {
        let blocks = self.occupied.within(from..end & -BLOCK_CELLS);
        let whole: u64 = blocks.map(|at| count(self.words::<BLOCK_WORDS>(at))).sum();
        whole + self.ones_before_in_block(end, cpu) - self.ones_before_in_block(from, cpu)
    }

    /// The place after the first `ones` set bits from `from` on. There must be that many, and one or more.
    #[inline(always)]
    pub(super) fn after_ones(&self, from: i64, ones: u64, cpu: impl Cpu) -> i64 {
        let mut left = ones + self.ones_before_in_block(from, cpu);
        for at in self.occupied.within(from..64 * WORDS as i64) {
            let here = count(self.words::<BLOCK_WORDS>(at));
            if here >= left {
                return self.after_ones_in_block(at, left, cpu);
            }
            left -= here;
        }
        unreachable!("the bits were counted")
    }

    /// The same within the block that starts at `at`.
    #[inline(always)]
    pub(super) fn after_ones_in_block(&self, at: i64, ones: u64, cpu: impl Cpu) -> i64 {
        let words = self.words::<BLOCK_WORDS>(at);
        // Counting the words that fall short avoids a branch that could not be predicted.
        let (mut total, mut word, mut passed) = (0, 0, 0);
        for &short in &words[..BLOCK_WORDS - 1] {
            total += u64::from(cpu.scalar(short).count_ones());
            word += usize::from(total < ones);
            passed = select_unpredictable(total < ones, total, passed);
        }
        let last = cpu.deposit(1 << (ones - passed - 1), words[word]);
        at + 64 * word as i64 + i64::from(last.trailing_zeros()) + 1
    }

    #[inline(always)]
    fn ones_before_in_block(&self, place: i64, cpu: impl Cpu) -> u64 {
        let block = self.block(place & -BLOCK_CELLS, cpu);
        count(&block.without(block.starting_at(place % BLOCK_CELLS)).words())
    }

    /// Clears those `bits` of the block that starts at `at` that are among `places`.
    #[inline(always)]
    pub(super) fn remove_in_block<C: Cpu>(
        &mut self,
        at: i64,
        bits: C::Vector,
        places: &Range<i64>,
        cpu: C,
    ) {
        let bits = bits.starting_at(places.start - at).without(bits.starting_at(places.end - at));
        *self.words_mut(at) = self.block(at, cpu).without(bits).words();
    }
}
