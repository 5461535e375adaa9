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
    words.iter().zip((0..).step_by(64)).flat_map(|(&word, base): (_, u64)| {
        let rests = std::iter::successors(Some(word), |rest| Some(rest & rest.wrapping_sub(1)));
        rests.take_while(|&rest| rest != 0).map(move |rest| base + u64::from(rest.trailing_zeros()))
    })
}

/// The place of the highest set bit.
#[inline]
pub(crate) fn last(words: &[u64]) -> Option<u64> {
    let at = words.iter().rposition(|&word| word != 0)?;
    Some(at as u64 * 64 + u64::from(words[at].ilog2()))
}
