//! A cache of a table of integers, in pages of `LEN` consecutive entries.
//!
//! Which pages a walk needs depends on the shape of its frontier. One that follows the rings needs a
//! narrow band of them. One that cuts across the rings needs a page at each crossing, and those lie
//! anywhere. So any page may take any frame, a clock's hand picks the frame to clear, and the cache
//! grows whenever a page that it has dropped is asked for again.

use std::hint::select_unpredictable;

use rustc_hash::FxHashMap;

use super::lanes::{BLOCK, lanes_where};
use crate::base::tuning::general_walk::CACHED_PER_ROOT;

/// The pages that are found without the hash table.
const RECENT: usize = 1024;

/// No page has this number.
const VACANT: i64 = i64::MIN;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Use {
    Never,
    /// Before the hand last came by.
    Earlier,
    Lately,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct PageCache<const LEN: usize> {
    /// The number of the page in each frame, and when it was read.
    frames: Vec<(i64, Use)>,
    frame_of: FxHashMap<i64, u32>,
    /// Some pages' numbers, each with the place of its first byte. It is empty until a page is put in.
    recent: Vec<(i64, usize)>,
    hand: usize,
    /// The numbers of some pages that were read and then dropped, by their hashes.
    dropped: Vec<i64>,
    /// The frames' entries, then 8 bytes so that any entry can be read as a word.
    bytes: Vec<u8>,
    /// The bytes in an entry: as few as the largest so far needs.
    width: usize,
    /// The bits of those bytes.
    mask: u64,
    pages_put: u64,
    highest_page: u64,
}

/// A hash of a page's number, below `count`.
#[inline(always)]
fn hash(page: i64, count: usize) -> usize {
    ((((page as u64).wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 32) * count as u64) >> 32) as usize
}

impl<const LEN: usize> PageCache<LEN> {
    /// The number of the page that holds entry `n`.
    #[inline(always)]
    pub(crate) fn page_of(n: i64) -> i64 {
        n >> LEN.ilog2()
    }

    pub(crate) fn has(&self, page: i64) -> bool {
        self.frame_of.contains_key(&page)
    }

    /// Where entry `n` starts, if its page is here.
    #[inline(always)]
    fn place(&mut self, n: i64) -> Option<usize> {
        let page = Self::page_of(n);
        let &(known, start) = self.recent.get(hash(page, RECENT))?;
        let start = if known == page { start } else { self.recall(page)? };
        Some(start + n as usize % LEN * self.width)
    }

    /// Makes a page a recent one, if it is here.
    #[inline(never)]
    fn recall(&mut self, page: i64) -> Option<usize> {
        let frame = *self.frame_of.get(&page)? as usize;
        self.frames[frame].1 = Use::Lately;
        self.recent[hash(page, RECENT)] = (page, frame * LEN * self.width);
        Some(frame * LEN * self.width)
    }

    /// Entry `n`, if its page is here.
    #[inline(always)]
    pub(crate) fn get(&mut self, n: i64) -> Option<u64> {
        let place = self.place(n)?;
        Some(u64::from_le_bytes(*self.bytes.get(place..)?.first_chunk()?) & self.mask)
    }

    /// Writes the entry that each `wanted` lane names, or 0 if its page is not here. Returns the lanes
    /// that got 0. There is one lane, or whole blocks. The recent pages are read first, without a branch.
    #[inline(never)]
    pub(crate) fn get_lanes(&mut self, names: &[i64], wanted: u64, out: &mut [i64]) -> u64 {
        let (mut missing, mut unsought) = (0, wanted);
        if let Some(recent) = self.recent.first_chunk::<RECENT>().filter(|_| names.len() > 1) {
            let (bytes, width, mask) = (&self.bytes[..], self.width, self.mask);
            for (out, &n) in out.iter_mut().zip(names) {
                let (known, start) = recent[hash(Self::page_of(n), RECENT)];
                let word =
                    bytes.get(start + n as usize % LEN * width..).and_then(<[u8]>::first_chunk);
                let entry = word.map_or(0, |word| u64::from_le_bytes(*word) & mask);
                *out = select_unpredictable(known == Self::page_of(n), entry as i64, 0);
            }
            unsought &= lanes_where(out.as_chunks::<BLOCK>().0, |entry| entry == 0);
        }
        while unsought != 0 {
            let lane = unsought.trailing_zeros() as usize;
            out[lane] = self.get(names[lane]).unwrap_or(0) as i64;
            missing |= u64::from(out[lane] == 0) << lane;
            unsought &= unsought - 1;
        }
        missing
    }

    /// Changes entry `n`, if its page is here.
    pub(crate) fn set(&mut self, n: i64, entry: u64) {
        self.widen(entry);
        if let Some(at) = self.place(n) {
            self.bytes[at..at + self.width].copy_from_slice(&entry.to_le_bytes()[..self.width]);
        }
    }

    /// Puts in a page that is not here.
    #[inline(always)]
    pub(crate) fn put(&mut self, number: i64, entries: &[u64; LEN]) {
        self.widen(entries.iter().fold(1, |all, entry| all | entry));
        let (frame, width) = (self.claim_frame(number), self.width);
        let bytes = &mut self.bytes[frame * LEN * width..][..LEN * width + 8];
        if width == 1 {
            return bytes.iter_mut().zip(entries).for_each(|(byte, &entry)| *byte = entry as u8);
        }
        // Each word's spare bytes are overwritten by the next, and the last's are put back.
        let after = *bytes.last_chunk::<8>().expect("the page has 8 bytes after it");
        for (i, entry) in entries.iter().enumerate() {
            bytes[i * width..][..8].copy_from_slice(&entry.to_le_bytes());
        }
        bytes[LEN * width..].copy_from_slice(&after);
    }

    /// Gives a page a new frame, or one that has gone unread for a turn of the hand.
    fn claim_frame(&mut self, page: i64) -> usize {
        self.pages_put += 1;
        self.highest_page = self.highest_page.max(page.unsigned_abs());
        let root = (self.pages_put.min(self.highest_page + 1) * LEN as u64).isqrt();
        let has_returned = self.dropped.get(hash(page, self.dropped.len())) == Some(&page);
        let allowed = CACHED_PER_ROOT[usize::from(has_returned)] * root / LEN as u64;
        let mut frame = self.frames.len();
        if (frame as u64) < allowed.max(1) {
            self.frames.push((page, Use::Never));
            self.bytes.resize(self.frames.len() * LEN * self.width + 8, 0);
        } else {
            frame = self.turn_hand();
            let (old, used) = std::mem::replace(&mut self.frames[frame], (page, Use::Never));
            self.frame_of.remove(&old);
            if self.dropped.len() < 4 * self.frames.len() {
                self.dropped = vec![VACANT; 8 * self.frames.len()];
            }
            if used != Use::Never {
                let place = hash(old, self.dropped.len());
                self.dropped[place] = old;
            }
        }
        self.frame_of.insert(page, frame as u32);
        frame
    }

    /// The next frame that has not been read lately. Its page is not a recent one.
    fn turn_hand(&mut self) -> usize {
        loop {
            self.hand = (self.hand + 1) % self.frames.len();
            let (page, used) = &mut self.frames[self.hand];
            if *used != Use::Lately {
                return self.hand;
            }
            *used = Use::Earlier;
            let (known, _) = &mut self.recent[hash(*page, RECENT)];
            if known == page {
                *known = VACANT;
            }
        }
    }

    /// Empties the cache if its entries must be wider to hold `entry`.
    fn widen(&mut self, entry: u64) {
        if entry > self.mask {
            let width = entry.ilog2() as usize / 8 + 1;
            *self = Self {
                recent: vec![(VACANT, 0); RECENT],
                width,
                mask: u64::MAX >> (64 - 8 * width),
                pages_put: self.pages_put,
                highest_page: self.highest_page,
                ..Self::default()
            };
        }
    }

    pub(crate) fn memory(&self) -> usize {
        self.bytes.len() + 48 * self.frames.len() + 8 * self.dropped.len() + 16 * self.recent.len()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Reads an entry, and says whether its page had to be put in.
    fn read(cache: &mut PageCache<1024>, n: i64) -> bool {
        let page = PageCache::<1024>::page_of(n);
        let entry = |n: i64| n.unsigned_abs() % 70_001;
        let is_missing = !cache.has(page);
        if is_missing {
            cache.put(page, &std::array::from_fn(|i| entry(page * 1024 + i as i64)));
        }
        assert_eq!(cache.get(n), Some(entry(n)));
        is_missing
    }

    #[test]
    fn entries_are_right_while_pages_come_and_go() {
        let (mut cache, mut rng) = (PageCache::default(), fastrand::Rng::with_seed(1));
        let missed = (1..6000).filter(|i| read(&mut cache, rng.i64(-i * i..i * i))).count();
        assert!(missed > 2 * cache.frames.len());
    }

    #[test]
    fn scattered_pages_that_are_read_in_a_cycle_come_to_stay() {
        let mut cache = PageCache::default();
        let mut lap = || (0..800).filter(|i| read(&mut cache, i * i * 4096)).count();
        assert!([(); 5].map(|()| lap())[4] < 40);
    }
}
