//! A move's word: its flags and its keys, such that the least word is the best move.
//!
//! ```text
//!    63       62       61      ...                                   0
//! | BARRED | ABSENT | DOUBTFUL | first key | second key | ... | lane |
//! ```
//!
//! It is the union of the word for the cell and its visits, which its tile keeps, and of one word each
//! for the leap, the cell's neighbours, its exits, and the keys that are worked out for each move.

/// The move cannot be made.
pub(super) const BARRED: u64 = 1 << 63;

/// Set as well if the rules are not even asked about it: the cell is used up or off the board, or
/// the leap is blocked.
pub(super) const ABSENT: u64 = 1 << 62;

/// The word cannot be trusted: it is yet to be worked out, or an expression may fail here.
pub(super) const DOUBTFUL: u64 = 1 << 61;

/// The word of a move that does not exist.
pub(super) const NO_MOVE: u64 = BARRED | ABSENT;

/// The bits below the flags.
pub(super) const RANK_BITS: u32 = 61;

/// Where a word holds a key.
#[derive(Clone, Copy)]
pub(super) struct Field {
    /// The key's least value.
    pub(super) low: i64,
    /// The count of its low bits that there is no room for.
    pub(super) dropped: u32,
    pub(super) shift: u32,
    /// A 1 for each bit that there is room for.
    pub(super) mask: u64,
}

impl Field {
    /// The key that a word without flags holds. No bits may have been dropped.
    #[inline(always)]
    pub(super) fn unpack(self, word: u64) -> i64 {
        (word >> self.shift & self.mask) as i64 + self.low
    }

    #[inline(always)]
    pub(super) fn pack(self, key: i64) -> u64 {
        (key.wrapping_sub(self.low) as u64) >> self.dropped << self.shift & (DOUBTFUL - 1)
    }
}
