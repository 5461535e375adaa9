//! The settings of the general walk, and of the sieves behind its expressions.

use super::Tuning;

/// The moves in a slice, which take some ten milliseconds.
pub(crate) const STRIDE: u64 = 1 << 19;

/// The same when their steps are wanted, at 40 bytes each.
pub(crate) const MOST_STEPS: u64 = 1 << 15;

/// The moves between two rounds of upkeep.
pub(crate) const BURST: u64 = 2048;

/// The same if tests or keys are worked out for each move, since one can take a millisecond.
pub(crate) const TESTED_BURST: u64 = 128;

/// The steps of ten nanoseconds that a call of a function is taken to need.
pub(crate) const CALL_EFFORT: u64 = 30;

/// One in so many hot tiles is archived when they fill their room. Each batch rewrites its pages.
pub(crate) const EVICTED_SHARE: usize = 6;

/// The highest count of visits that has a word in a table, which should stay in the nearest cache.
pub(crate) const MOST_TABLED_VISITS: u32 = 4096;

/// The most moves that `x_back` and its like may look back here. Each is a step to retrace.
pub(crate) const MOST_LOOKBACK: u64 = 256;

/// The moves from one guess at a walker's heading to the next. A side of the frontier lasts for
/// thousands, and over fewer its wandering would hide its drift.
pub(crate) const MOVES_PER_AIM: usize = 64;

/// The entries in a page of a sieved function. Each page makes every prime up to the root find its
/// first multiple, which favours long pages, but a tile reads only 16 entries of each.
pub(crate) const PAGE: usize = 1024;

/// The same for labels, which take three or four bytes each.
pub(crate) const LABEL_PAGE: usize = 512;

/// A cache of pages holds so many entries times the root of all that were put in: as a rule, and at
/// most. On the square spiral the first is 64 rings. A round frontier needs two thirds of the second.
pub(crate) const CACHED_PER_ROOT: [u64; 2] = [256, 1536];

/// About how many nanoseconds it takes to factorise one integer, and to sieve one.
pub(crate) const CALL_COST: i64 = 96;
pub(crate) const SIEVE_COST: i64 = 5;

/// The most nanoseconds that a memo may save up to spend on pages that then go unread.
pub(crate) const MAX_CREDIT: i64 = 1 << 26;

/// The widest gap between known labels that is listed on the way, since a walk will soon need it.
/// A wider one is only counted. It must be well above the longest list, 6720 divisors.
pub(crate) const LISTED_GAP: u64 = 1 << 14;

/// The integers whose prime factors are counted at once, and so lie between two marks.
pub(crate) const COUNTED_AT_ONCE: u64 = 4096;

/// With more marks than this, every second one is dropped. So the oldest thin out the most.
pub(crate) const MOST_MARKS: usize = 1 << 18;

/// The most hot tiles that are worth their 2 or 3 KiB each after so many moves: enough for a frontier
/// several tiles thick. Only a walk that keeps coming back to its tiles gets so many.
pub(crate) fn most_hot_tiles(is_cubic: bool, moves: u64) -> usize {
    let moves = moves as f64;
    (if is_cubic { moves.cbrt().powi(2) / 4.0 } else { 2.0 * moves.sqrt() }).min(4e6) as usize
}

/// How many cells a move may have ranked with their tiles, before it is quicker to rank its own
/// candidates alone. A walk that is not dense must do better to become so, which keeps it from
/// changing back and forth.
pub(crate) fn ranked_cells_allowed(leaps: u64, is_dense: bool) -> u64 {
    (2 * leaps + 12) / if is_dense { 1 } else { 2 }
}

/// The settings that a shuffle varies, so that short walks meet what long ones do.
#[derive(Clone, Copy)]
pub(crate) struct Sizes {
    /// The hot tiles that there is room for at first.
    pub(crate) hot_tiles: usize,
    /// The first horizon: its radius in cells, its moves and its visits.
    pub(crate) radius: i64,
    pub(crate) moves: u64,
    pub(crate) visits: u32,
    /// The fewest moves from which a walk is judged to be dense or not.
    pub(crate) first_window: u64,
    /// The answer to that, if it is not left to the walk.
    pub(crate) is_dense: Option<bool>,
    /// The most bits of a word that keys and lane may use.
    pub(crate) rank_bits: u32,
    /// A walker that backtracks keeps this many leaps, and this many times the root of the moves.
    leaps: [u64; 2],
}

impl Sizes {
    pub(crate) fn new(tuning: Tuning) -> Self {
        // The deepest that any walk tried went back was 0.7 times the root of its moves.
        let leaps = [1 << 14, 32];
        Self {
            hot_tiles: tuning.pick(40, 512, &[300, 1, 4, 12]),
            radius: tuning.pick(41, 500, &[333, 0, 20]),
            moves: tuning.pick(42, 1 << 20, &[1 << 17, 1, 40]),
            visits: tuning.pick(43, 63, &[15, 1, 5000]),
            first_window: tuning.pick(44, 256, &[100, 1, 30]),
            is_dense: tuning.pick(45, None, &[None, Some(true), Some(true), Some(false)]),
            rank_bits: tuning.pick(46, 64, &[50, 64, 64, 6, 10, 20]),
            leaps: tuning.pick(47, leaps, &[leaps, [0, 0], [3, 0]]),
        }
    }

    /// The leaps that a walker that backtracks keeps of its path, after so many moves.
    pub(crate) fn kept_leaps(self, moves: u64) -> usize {
        (self.leaps[0] + self.leaps[1] * moves.isqrt()).min(1 << 30) as usize
    }
}
