//! A cache of a table of integers, in pages of consecutive entries.

use crate::base::tuning::general_walk::{CACHED_PER_ROOT, PAGE};

/// A page's number settles its slot, so a band of consecutive pages never collides. The slots grow
/// with the root of the entries put in, as the frontier of a walk does with its cells.
#[derive(Clone, Debug, Default)]
pub(crate) struct PageCache {
    /// The number of the page in each slot. Their count is 0 or a power of two.
    numbers: Vec<i64>,
    /// The slots' entries, then 8 bytes so that any entry can be read as a word.
    bytes: Vec<u8>,
    /// The bytes in an entry: as few as the largest so far needs.
    width: usize,
    /// The bits of those bytes.
    mask: u64,
    pages_put: u64,
    highest_page: u64,
}

/// No page has this number.
const VACANT: i64 = i64::MIN;

impl PageCache {
    /// The number of the page that holds entry `n`.
    #[inline(always)]
    pub(crate) fn page_of(n: i64) -> i64 {
        n >> PAGE.ilog2()
    }

    /// Where entry `n` starts, if its page is here.
    #[inline(always)]
    fn place(&self, n: i64) -> Option<usize> {
        let slot = Self::page_of(n) as usize & self.numbers.len().wrapping_sub(1);
        (*self.numbers.get(slot)? == Self::page_of(n))
            .then(|| (slot * PAGE + n as usize % PAGE) * self.width)
    }

    /// Entry `n`, if its page is here.
    #[inline(always)]
    pub(crate) fn get(&self, n: i64) -> Option<u64> {
        Some(u64::from_le_bytes(*self.bytes.get(self.place(n)?..)?.first_chunk()?) & self.mask)
    }

    /// Changes entry `n`, if its page is here.
    pub(crate) fn set(&mut self, n: i64, entry: u64) {
        self.make_room(self.numbers.len(), entry);
        if let Some(at) = self.place(n) {
            self.bytes[at..at + self.width].copy_from_slice(&entry.to_le_bytes()[..self.width]);
        }
    }

    /// Puts a page in the place of whichever has its slot.
    pub(crate) fn put(&mut self, number: i64, entries: &[u64; PAGE]) {
        self.pages_put += 1;
        self.highest_page = self.highest_page.max(number.unsigned_abs());
        let pages = self.pages_put.min(self.highest_page + 1);
        let wanted = CACHED_PER_ROOT * (pages * PAGE as u64).isqrt() / PAGE as u64;
        let slots = (1 << wanted.ilog2()).max(self.numbers.len());
        self.make_room(slots, entries.iter().fold(1, |all, entry| all | entry));
        let (slot, width) = (number as usize & (slots - 1), self.width);
        self.numbers[slot] = number;
        // Each word's spare bytes are overwritten by the next, and the last's are put back.
        let bytes = &mut self.bytes[slot * PAGE * width..][..PAGE * width + 8];
        let after = *bytes.last_chunk::<8>().expect("the page has 8 bytes after it");
        for (i, entry) in entries.iter().enumerate() {
            bytes[i * width..][..8].copy_from_slice(&entry.to_le_bytes());
        }
        bytes[PAGE * width..].copy_from_slice(&after);
    }

    /// Empties the cache if it must change shape to have so many slots and to hold `entry`.
    fn make_room(&mut self, slots: usize, entry: u64) {
        if slots > self.numbers.len() || entry > self.mask {
            self.width = (entry | self.mask).ilog2() as usize / 8 + 1;
            self.mask = u64::MAX >> (64 - 8 * self.width);
            self.numbers = vec![VACANT; slots];
            self.bytes = Vec::new();
            self.bytes = vec![0; slots * PAGE * self.width + 8];
        }
    }

    pub(crate) fn memory(&self) -> usize {
        self.bytes.len() + 8 * self.numbers.len()
    }
}
