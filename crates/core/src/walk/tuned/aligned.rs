//! Planes that begin on cache lines, so that no vector load or store of rows straddles two.

use std::ops::{Deref, DerefMut};

use super::geometry::{Plane, SIDE};

/// The words in a cache line.
pub(super) const LINE: usize = 8;

#[derive(Default)]
pub(super) struct Planes {
    words: Vec<u64>,
    /// The words before the first plane.
    skipped: usize,
}

impl Planes {
    pub(super) fn zeroed(count: usize) -> Self {
        let mut words = vec![0; count * SIDE + LINE];
        let skipped = to_line(&words);
        words.truncate(skipped + count * SIDE);
        Self { words, skipped }
    }

    /// Appends `count` planes of zeros.
    pub(super) fn grow(&mut self, count: usize) {
        let (held, more) = (self.words.len() - self.skipped, count * SIDE);
        if self.words.len() + more > self.words.capacity() {
            // Doubling would make the memory in use jump.
            self.words.reserve_exact((held / 8).max(16 * more) + LINE);
            let skipped = to_line(&self.words);
            self.words.resize(held + LINE, 0);
            self.words.copy_within(self.skipped..self.skipped + held, skipped);
            self.words.truncate(skipped + held);
            self.skipped = skipped;
        }
        self.words.resize(self.words.len() + more, 0);
    }

    pub(super) fn memory(&self) -> usize {
        self.words.capacity() * size_of::<u64>()
    }
}

/// The words before the first that begins a cache line.
fn to_line(words: &[u64]) -> usize {
    words.as_ptr().align_offset(LINE * size_of::<u64>()) % LINE
}

impl Deref for Planes {
    type Target = [Plane];

    #[inline(always)]
    fn deref(&self) -> &[Plane] {
        self.words[self.skipped..].as_chunks().0
    }
}

impl DerefMut for Planes {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut [Plane] {
        self.words[self.skipped..].as_chunks_mut().0
    }
}
