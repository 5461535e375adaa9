//! Counting the set bits of a plane between any two places, whole or fractional.

use std::ops::Range;

/// The words that are judged empty, solid or mixed together.
const BLOCK: usize = 8;

/// Consecutive cells of one plane, of which some or all are set.
pub(super) struct Stretch<'a> {
    /// Its place among the plane's bits.
    pub(super) start: f64,
    pub(super) end: f64,
    first_word: usize,
    /// Its words, each with the count of set bits before it. A solid stretch has none.
    counted: &'a [(u64, u32)],
}

impl Stretch<'_> {
    #[inline(always)]
    pub(super) fn is_solid(&self) -> bool {
        self.counted.is_empty()
    }

    /// A number that grows by the set bits that `place` passes, from `start` to `end`.
    #[inline(always)]
    pub(super) fn count_to(&self, place: f64) -> f64 {
        let bit = place as i64;
        let Some(&(word, before)) =
            self.counted.get((bit as usize / 64).wrapping_sub(self.first_word))
        else {
            return place;
        };
        let rest = word >> (bit % 64);
        let whole = before + word.count_ones() - rest.count_ones();
        f64::from(whole) + (place - bit as f64) * f64::from(rest as u32 & 1)
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Empty,
    Solid,
    Mixed,
}

#[inline(always)]
fn kind(words: &[u64]) -> Kind {
    let Some(block) = words.first_chunk::<BLOCK>() else { return Kind::Mixed };
    if block.iter().fold(0, |any, word| any | word) == 0 {
        Kind::Empty
    } else if block.iter().fold(0, |any, word| any | !word) == 0 {
        Kind::Solid
    } else {
        Kind::Mixed
    }
}

/// Room for the counts of one stretch.
#[derive(Default)]
pub(super) struct BitCounter(Vec<(u64, u32)>);

impl BitCounter {
    /// Takes the first stretch off `bits`, passing over empty words.
    #[inline(always)]
    pub(super) fn next(&mut self, plane: &[u64], bits: &mut Range<u64>) -> Option<Stretch<'_>> {
        let end_word = bits.end.div_ceil(64) as usize;
        while !bits.is_empty() {
            let first_word = (bits.start / 64) as usize;
            let (found, mut word) = (kind(&plane[first_word..]), first_word + BLOCK);
            while word < end_word && kind(&plane[word..]) == found {
                word += BLOCK;
            }
            let start = bits.start;
            bits.start = bits.end.min(word as u64 * 64);
            if found == Kind::Empty {
                continue;
            }
            self.0.clear();
            if found == Kind::Mixed {
                let mut count = 0;
                self.0.extend(plane[first_word..word.min(end_word)].iter().map(|&word| {
                    count += word.count_ones();
                    (word, count - word.count_ones())
                }));
                // The stretch's end, or a rounding past it, may fall on the next word.
                self.0.push((0, count));
            }
            let (start, end) = (start as f64, bits.start as f64);
            return Some(Stretch { start, end, first_word, counted: &self.0 });
        }
        None
    }
}

/// The owners of the `count` cells from the bit `start`, up to 64. The rest mean nothing.
#[inline(always)]
pub(super) fn owners(planes: &[Vec<u64>], start: u64, count: usize) -> [u8; 64] {
    const EACH_BYTE: u64 = 0x0101_0101_0101_0101;
    let mut owners = [[0; 8]; 8];
    let at = (start / 64) as usize;
    for (owner, plane) in (1..).zip(planes) {
        let pair = u128::from(*plane.get(at + 1).unwrap_or(&0)) << 64 | u128::from(plane[at]);
        let word = (pair >> (start % 64)) as u64;
        for (eight, byte) in owners[..count.div_ceil(8)].iter_mut().zip(word.to_le_bytes()) {
            // Copy the byte eight times, keep bit i of copy i, and carry it to that copy's top.
            let spread = (u64::from(byte) * EACH_BYTE) & 0x8040_2010_0804_0201;
            let set = (spread + 0x7f * EACH_BYTE) >> 7 & EACH_BYTE;
            *eight = (u64::from_le_bytes(*eight) | (set * owner)).to_le_bytes();
        }
    }
    *owners.as_flattened().first_chunk().expect("there are 64")
}
