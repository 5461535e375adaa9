//! A page: one bit for each of 4096 consecutive cells.

use std::ops::Range;

use crate::base::cpu::Cpu;

pub(super) const WORDS: usize = 64;
pub(super) const CELLS: u64 = 64 * WORDS as u64;

#[derive(Clone)]
#[repr(align(64))]
pub(super) struct Page(pub(super) [u64; WORDS]);

impl Page {
    pub(super) const EMPTY: Self = Self([0; WORDS]);

    #[inline(always)]
    pub(super) fn add(&mut self, other: &Self) {
        for i in 0..WORDS {
            self.0[i] |= other.0[i];
        }
    }

    #[inline(always)]
    pub(super) fn remove(&mut self, other: &Self) {
        for i in 0..WORDS {
            self.0[i] &= !other.0[i];
        }
    }

    #[inline(always)]
    pub(super) fn is_empty(&self) -> bool {
        self.0.iter().fold(0, |all, word| all | word) == 0
    }

    #[inline(always)]
    pub(super) fn meets(&self, other: &Self) -> bool {
        (0..WORDS).fold(0, |all, i| all | self.0[i] & other.0[i]) != 0
    }

    #[inline(always)]
    pub(super) fn count(&self) -> u64 {
        count(&self.0)
    }

    /// The count of the set bits below bit `at`.
    #[inline(always)]
    pub(super) fn rank(&self, at: u64) -> u64 {
        let word = (at / 64) as usize;
        count(&self.0[..word]) + u64::from((self.0[word] & below(at % 64)).count_ones())
    }

    /// The lowest set bit from bit `from` on.
    #[inline(always)]
    pub(super) fn next(&self, from: u64) -> Option<u64> {
        let mut word = (from / 64) as usize;
        let mut bits = self.0.get(word)? & !below(from % 64);
        if bits == 0 {
            word = (self.occupied() & !1 << word).trailing_zeros() as usize;
            bits = *self.0.get(word)?;
        }
        Some(word as u64 * 64 + u64::from(bits.trailing_zeros()))
    }

    /// One more than the highest set bit, or 0.
    #[inline(always)]
    pub(super) fn end(&self) -> u64 {
        let Some(word) = self.occupied().checked_ilog2() else { return 0 };
        u64::from(64 * word + 64 - self.0[word as usize].leading_zeros())
    }

    /// One bit for each word that is not zero. Vectors make this quicker than any search.
    #[inline(always)]
    fn occupied(&self) -> u64 {
        (0..WORDS).fold(0, |all, at| all | u64::from(self.0[at] != 0) << at)
    }

    /// The 64 bits from bit `at` on. Those past the page are clear.
    #[inline(always)]
    pub(super) fn word_from(&self, at: u64) -> u64 {
        let word = |at: u64| self.0.get(at as usize).copied().unwrap_or(0);
        word(at / 64) >> (at % 64) | word(at / 64 + 1) << 1 << (63 - at % 64)
    }

    /// Adds 64 bits from bit `at` on, as far as the page goes.
    #[inline(always)]
    pub(super) fn add_word(&mut self, at: u64, bits: u64) {
        self.0[(at / 64) as usize] |= bits << (at % 64);
        if let Some(next) = self.0.get_mut((at / 64) as usize + 1) {
            *next |= bits >> 1 >> (63 - at % 64);
        }
    }

    /// Sets the bits at `places`, of which there is at least one.
    #[inline(always)]
    pub(super) fn fill(&mut self, places: Range<u64>) {
        let (first, last) = ((places.start / 64) as usize, ((places.end - 1) / 64) as usize);
        let (head, tail) = (!below(places.start % 64), u64::MAX >> (63 - (places.end - 1) % 64));
        if first == last {
            self.0[first] |= head & tail;
        } else {
            self.0[first] |= head;
            self.0[first + 1..last].fill(u64::MAX);
            self.0[last] |= tail;
        }
    }

    /// Keeps only the lowest `keep` set bits.
    #[inline(always)]
    pub(super) fn truncate(&mut self, mut keep: u64, cpu: impl Cpu) {
        for at in 0..WORDS {
            let here = u64::from(self.0[at].count_ones());
            if here > keep {
                self.0[at] = cpu.deposit(below(keep), self.0[at]);
                return self.0[at + 1..].fill(0);
            }
            keep -= here;
        }
    }
}

/// Clears the bits outside `places`.
#[inline(always)]
pub(super) fn keep_only(words: &mut [u64; WORDS], places: Range<u64>) {
    let from = |place: u64, base: u64| u64::MAX.unbounded_shl(place.saturating_sub(base) as u32);
    for (word, base) in words.iter_mut().zip((0..).step_by(64)) {
        *word &= from(places.start, base) & !from(places.end, base);
    }
}

/// The bits below bit `at`, which is less than 64.
#[inline(always)]
pub(super) fn below(at: u64) -> u64 {
    (1 << at) - 1
}

#[inline(always)]
pub(super) fn count(words: &[u64]) -> u64 {
    words.iter().map(|word| u64::from(word.count_ones())).sum()
}
