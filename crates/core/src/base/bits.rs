//! Slices of words read as strings of bits, lowest bit first.

/// Bit `at`. Bits past the end are clear.
#[inline]
pub(crate) fn get(words: &[u64], at: u64) -> bool {
    let word = usize::try_from(at / 64).ok().and_then(|word| words.get(word));
    word.is_some_and(|word| word >> (at % 64) & 1 != 0)
}

/// Sets bit `at`.
#[inline]
pub(crate) fn set(words: &mut [u64], at: u64) {
    words[(at / 64) as usize] |= 1 << (at % 64);
}

/// The places of the set bits, in order.
pub(crate) fn ones(words: &[u64]) -> impl Iterator<Item = u64> {
    let words = words.iter().zip((0..).step_by(64));
    words.flat_map(|(&word, base): (_, u64)| ones_of(word).map(move |place| base + place as u64))
}

/// The places of one word's set bits, in order.
#[inline(always)]
pub(crate) fn ones_of(mut word: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let place = (word != 0).then_some(word.trailing_zeros() as usize);
        word &= word.wrapping_sub(1);
        place
    })
}

/// A word with bit 0 and every `step`-th bit after it. `step` is from 1 to 64.
#[inline(always)]
pub(crate) fn every(step: u32) -> u64 {
    const WORDS: [u64; 65] = {
        let (mut words, mut at) = ([0; 65], 64);
        while at < 65 * 64 {
            let (step, bit) = (at / 64, at % 64);
            words[step] |= ((bit % step == 0) as u64) << bit;
            at += 1;
        }
        words
    };
    WORDS[step as usize]
}

/// Spreads the low bits of `bits`, in order, over the set bits of `mask`, as x86's PDEP does.
///
/// Each bit must move up by the count of the mask's zeros below its goal. Six steps move it by 32,
/// 16, 8, 4, 2 and 1 as needed. This is `expand` from Warren's *Hacker's Delight*, chapter 7.
#[inline(always)]
pub(crate) fn deposit(bits: u64, mask: u64) -> u64 {
    // Bit i of the result is the parity of the bits up to i.
    let parities = |word: u64| (0..6).fold(word, |word, level| word ^ word << (1 << level));
    let (mut places, mut zeros, mut moved) = (mask, !mask << 1, [0; 6]);
    for (level, moved) in moved.iter_mut().enumerate() {
        let odd = parities(zeros);
        *moved = odd & places;
        places = places ^ *moved | *moved >> (1 << level);
        zeros &= !odd;
    }
    let step = |bits: u64, level: usize| bits & !moved[level] | bits << (1 << level) & moved[level];
    (0..6).rev().fold(bits, step) & mask
}

/// The place of the highest set bit.
#[inline]
pub(crate) fn last(words: &[u64]) -> Option<u64> {
    let at = words.iter().rposition(|&word| word != 0)?;
    Some(at as u64 * 64 + u64::from(words[at].ilog2()))
}
