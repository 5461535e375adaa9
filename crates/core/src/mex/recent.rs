//! The values of the recent cells, which a piece's leaps read.

/// The values of the cells from `start` on.
#[derive(Default)]
pub(super) struct RecentValues {
    pub(super) start: u64,
    pub(super) values: Vec<u32>,
}

impl RecentValues {
    /// One more than the last index.
    pub(super) fn end(&self) -> u64 {
        self.start + self.values.len() as u64
    }

    /// The value of a cell that is in the window.
    #[inline]
    pub(super) fn get(&self, index: u64) -> Option<u32> {
        self.values.get(usize::try_from(index.wrapping_sub(self.start)).ok()?).copied()
    }

    /// Allows it to drop the cells below `index`.
    pub(super) fn forget(&mut self, index: u64) {
        let count = (index - self.start) as usize;
        if 2 * count >= self.values.len() {
            self.values.drain(..count);
            self.start = index;
        }
    }
}
