//! The sets of values on a few neighbouring lines, and the least value that some sets lack.
//!
//! A set has one bit for each value, and a *summary* with one bit for each word that is full. Nearly
//! every word below a cell's value is full on one of the cell's lines, so the summaries leave only
//! two or three words to look at, however many values there are.

use crate::base::tuning::mex::{LINES_A_GROUP, SPARE_PART};

/// A range of words for each line of a group. Every word outside that range is 0.
#[derive(Default)]
struct Words {
    first: usize,
    words: Vec<[u64; LINES_A_GROUP]>,
}

impl Words {
    #[inline(always)]
    fn get(&self, at: usize, line: usize) -> u64 {
        self.words.get(at.wrapping_sub(self.first)).map_or(0, |words| words[line % LINES_A_GROUP])
    }

    /// A word to change. `bytes` is kept in step with the memory in use.
    #[inline(always)]
    fn get_mut(&mut self, at: usize, line: usize, bytes: &mut usize) -> &mut u64 {
        if at.wrapping_sub(self.first) >= self.words.len() {
            let spare = self.words.len() / SPARE_PART;
            let range = match self.words.len() {
                0 => at..at + 1,
                _ if at < self.first => at.saturating_sub(spare)..self.end(),
                _ => self.first..at + 1 + spare,
            };
            self.set_range(range, bytes);
        }
        &mut self.words[at - self.first][line % LINES_A_GROUP]
    }

    fn end(&self) -> usize {
        self.first + self.words.len()
    }

    #[cold]
    fn set_range(&mut self, range: std::ops::Range<usize>, bytes: &mut usize) {
        let kept = |at: usize| self.words.get(at.wrapping_sub(self.first)).copied();
        let words: Vec<_> =
            range.clone().map(|at| kept(at).unwrap_or([0; LINES_A_GROUP])).collect();
        *bytes = *bytes + size_of_val(&words[..]) - size_of_val(&self.words[..]);
        *self = Self { first: range.start, words };
    }
}

/// The sets of values on [`LINES_A_GROUP`] lines.
pub(super) struct Sets {
    /// For each line, the count of its first words that are all full. They need not be stored.
    full: [u32; LINES_A_GROUP],
    values: Words,
    summaries: Words,
}

impl Sets {
    pub(super) fn new() -> Self {
        Self { full: [0; LINES_A_GROUP], values: Words::default(), summaries: Words::default() }
    }

    /// The count of full words that a line's set begins with.
    #[inline(always)]
    pub(super) fn full(&self, line: usize) -> usize {
        self.full[line % LINES_A_GROUP] as usize
    }

    /// The words of a line's set from word `from` up to the last that is not 0.
    pub(super) fn words_from(&self, line: usize, from: usize) -> Vec<u64> {
        let word = |at| if at < self.full(line) { u64::MAX } else { self.values.get(at, line) };
        let range = from..self.values.end().max(self.full(line));
        let end = range.rev().find(|&at| word(at) != 0).map_or(from, |last| last + 1);
        (from..end).map(word).collect()
    }

    /// Makes an empty set hold all the values of its first `words` words.
    pub(super) fn fill(&mut self, line: usize, words: u32) {
        self.full[line] = words;
    }

    /// Adds the values that are `bits` of word `at`. `bytes` is kept in step with the memory in use.
    #[inline(always)]
    pub(super) fn insert(&mut self, line: usize, at: usize, bits: u64, bytes: &mut usize) {
        if at >= self.full(line) {
            let word = self.values.get_mut(at, line, bytes);
            *word |= bits;
            if *word == u64::MAX {
                self.note_full_word(line, at, bytes);
            }
        }
    }

    #[inline(never)]
    fn note_full_word(&mut self, line: usize, at: usize, bytes: &mut usize) {
        *self.summaries.get_mut(at / 64, line, bytes) |= 1 << (at % 64);
        while self.values.get(self.full(line), line) == u64::MAX {
            self.full[line] += 1;
        }
        let needed = self.full.into_iter().min().unwrap_or(0) as usize;
        if needed > self.values.first + 2 * self.values.words.len() / SPARE_PART {
            self.values.set_range(needed..self.values.end(), bytes);
        }
    }
}

/// The least value that is on none of `lines`, and is not a bit of `others`.
#[inline(always)]
pub(super) fn mex<'a>(
    lines: impl Iterator<Item = (&'a Sets, usize)> + Clone,
    others: &[u64],
) -> u32 {
    let first = lines.clone().fold(0, |first, (sets, line)| first.max(sets.full(line)));
    let (mut block, mut unknown) = (first / 64, u64::MAX << (first % 64));
    loop {
        lines.clone().for_each(|(sets, line)| unknown &= !sets.summaries.get(block, line));
        while unknown != 0 {
            let at = 64 * block + unknown.trailing_zeros() as usize;
            let mut seen = others.get(at).copied().unwrap_or(0);
            lines.clone().for_each(|(sets, line)| seen |= sets.values.get(at, line));
            if seen != u64::MAX {
                return 64 * at as u32 + seen.trailing_ones();
            }
            unknown &= unknown - 1;
        }
        (block, unknown) = (block + 1, u64::MAX);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The engine's own tests cannot reach the thousands of values that need a second summary.
    #[test]
    fn the_sets_behave_as_plain_arrays_of_bits() {
        const WORDS: usize = 200;
        let mut rng = fastrand::Rng::with_seed(1);
        let (mut sets, mut plain, mut bytes) = (Sets::new(), [[0; WORDS]; LINES_A_GROUP], 0);
        for _ in 0..1500 * LINES_A_GROUP {
            let line = rng.usize(..LINES_A_GROUP);
            let near = sets.full(line) + rng.usize(..20);
            let at = if rng.bool() { near.min(WORDS - 2) } else { rng.usize(..WORDS - 1) };
            let bits = if rng.u8(..3) == 0 { u64::MAX } else { rng.u64(..) };
            sets.insert(line, at, bits, &mut bytes);
            plain[line][at] |= bits;

            let lines = [line, rng.usize(..LINES_A_GROUP)];
            let union = |at: usize| plain[lines[0]][at] | plain[lines[1]][at];
            let at = (0..WORDS).find(|&at| union(at) != u64::MAX).unwrap();
            let found = mex(lines.iter().map(|&line| (&sets, line)), &[]);
            assert_eq!(found, 64 * at as u32 + union(at).trailing_ones());
            let mut words = sets.words_from(line, 0);
            words.resize(WORDS, 0);
            assert_eq!(words, plain[line]);
        }
        assert!(sets.values.first > 64, "the full words are dropped");
        let stored = sets.values.words.len() + sets.summaries.words.len();
        assert_eq!(bytes, stored * 8 * LINES_A_GROUP);
    }
}
