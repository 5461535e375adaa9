//! A string of bits, endless both ways, that is quick to pass over where they are all set.

use crate::base::tuning::place::MOST_LINE_WORDS;

/// The words that are read at once.
pub(super) const BLOCK: usize = 8;

/// Bits that start clear and are only ever set.
#[derive(Default)]
pub(super) struct LineBits {
    /// The place of `words[0]`, in words.
    origin: i64,
    words: Vec<u64>,
    /// For a full word, how many words from there on are known to be full.
    solid: Vec<u32>,
}

impl LineBits {
    pub(super) fn set(&mut self, bit: i64) {
        if self.words.is_empty() {
            self.origin = bit >> 6;
        }
        let (at, len) = ((bit >> 6) - self.origin, self.words.len());
        if at.unsigned_abs() + len as u64 > MOST_LINE_WORDS {
            return;
        } else if at < 0 {
            let more = (-at as usize).max(len / 2);
            self.words.splice(..0, std::iter::repeat_n(0, more));
            self.solid.splice(..0, std::iter::repeat_n(1, more));
            self.origin -= more as i64;
        } else if at as usize >= len {
            self.words.resize(at as usize + 1, 0);
            self.solid.resize(at as usize + 1, 1);
        }
        self.words[((bit >> 6) - self.origin) as usize] |= 1 << (bit & 63);
    }

    /// The words from place `at` in `words` on; none if it is outside them.
    #[inline]
    fn words_from(&self, at: i64) -> &[u64] {
        usize::try_from(at).ok().and_then(|at| self.words.get(at..)).unwrap_or(&[])
    }

    fn word(&self, at: i64) -> u64 {
        self.words_from(at).first().copied().unwrap_or(0)
    }

    /// The count of set bits in a row from `bit` on.
    pub(super) fn run_from(&mut self, bit: i64) -> u64 {
        let start = (bit >> 6) - self.origin;
        let first = i64::from((self.word(start) >> (bit & 63)).trailing_ones());
        if first < 64 - (bit & 63) {
            return first as u64;
        }
        let mut at = start + 1;
        while self.word(at) == u64::MAX {
            let next = at + i64::from(self.solid[at as usize]);
            if self.word(next) == u64::MAX {
                self.solid[at as usize] += self.solid[next as usize];
            }
            at += i64::from(self.solid[at as usize]);
        }
        (first + 64 * (at - start - 1)) as u64 + u64::from(self.word(at).trailing_ones())
    }

    /// Ors the bits from `bit` on into `block`.
    #[inline]
    pub(super) fn or_into(&self, bit: i64, block: &mut [u64; BLOCK]) {
        let (at, shift) = ((bit >> 6) - self.origin, bit & 63);
        let inside = self.words_from(at).first_chunk();
        let words: [u64; BLOCK + 1] = match inside {
            Some(&words) => words,
            None => std::array::from_fn(|i| self.word(at + i as i64)),
        };
        for (i, word) in block.iter_mut().enumerate() {
            *word |= words[i] >> shift | words[i + 1] << 1 << (63 - shift);
        }
    }

    /// The bytes that it holds.
    pub(super) fn memory(&self) -> usize {
        8 * self.words.capacity() + 4 * self.solid.capacity()
    }
}
