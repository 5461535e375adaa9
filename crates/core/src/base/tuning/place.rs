//! The sizes and thresholds of the placement engines. None of them changes a result.
//!
//! Those that are functions vary under a shuffle, so that the tests and the double check meet other
//! boundaries. The first alternative is the double check's.

use std::ops::RangeInclusive;

use super::Tuning;

/// Keeps the choices under one shuffle independent of each other.
enum Salt {
    SievedRun = 1,
    IndexOffset,
    NearSlots,
    Lookahead,
    Backoff,
    FirstSingleTurns,
}

// Leapers.

/// The cells in a slice. That is far less than ten milliseconds' worth, so that a slice's pages are
/// used again while they are in the cache.
pub(crate) const LEAPER_STRIDE: u64 = 1 << 19;

/// The most pages in a lookahead. A player may have no cell on most of a ring, and a batch ends with
/// the shortest lookahead.
pub(crate) const MOST_PAGES: usize = 125;

/// The most free cells, pages and cells in a lookahead.
pub(crate) fn lookahead(tuning: Tuning) -> (u64, i64, i64) {
    let (pages, all) = (MOST_PAGES as i64, 1 << 20);
    let others =
        [(100_000, pages - 3, all), (1, 1, all), (300, 2, 700), (5000, 3, all), (9, 9, 40)];
    tuning.pick(Salt::Lookahead as u64, (1 << 17, pages, all), &others)
}

/// The share of a ring that a batch aims to play. From a whole ring on, a player's attacks on the next
/// ring would land in the others' lookaheads, and all be links.
pub(crate) const RING_PERCENT: u64 = 50;

/// A lookahead covers at most a ring, and at most this many cells for each turn that the batch aims for.
/// So shorter batches have fewer links even where a page holds thousands of corners.
pub(crate) const CELLS_A_TURN: u64 = 8;

/// The most spans and points that are listed for one player and arm, besides two for each leap. It
/// bounds a batch's memory where pieces have many leaps, or the board has many corners.
pub(crate) const LISTED_ATTACKS: usize = 2048;

/// With more links than this for each player, the next batch is half as long. Each step of a batch
/// looks through its links, so their cost grows with the square of its length.
pub(crate) const LINKS_A_PLAYER: u64 = 32;

/// With more links than this, a batch is given up for single turns.
pub(crate) const MOST_LINKS: usize = 1 << 13;

/// A link is planned for at each step once both its players are this near to its first conflict.
pub(crate) const NEAR_LINK: i64 = 384;

/// After a step of fewer rounds than this, the batch makes single turns, which then cost less.
pub(crate) const SHORTEST_STEP: u64 = 4;

/// The rounds of those single turns. They double from the least to the most while steps stay short.
pub(crate) const SINGLE_ROUNDS: RangeInclusive<u64> = 2..=32;

/// A race that another follows plays twice the rounds of a recent step, and this many more. What it
/// plays past the other's end is lost.
pub(crate) const SPARE_ROUNDS: u64 = 64;

/// Two players race if both are this near to a conflict,
pub(crate) const RACE_DISTANCE: i64 = 256;
/// their distances from it differ by less than this,
pub(crate) const RACE_GAP: i64 = 192;
/// and their link holds for more cells than this.
pub(crate) const SHORTEST_RACE: i64 = 16;

/// The most columns between a piece and a cell that it attacks in a race. It must be under 32.
pub(crate) const RACE_REACH: i64 = 12;

/// The most cells that are copied for one racer. It must leave a row's margins free.
pub(crate) const LONGEST_RACE: i64 = 1 << 14;

/// Racers share one word while they and their attacks spread over fewer columns than this.
pub(crate) const ONE_WORD_SPREAD: i64 = 40;

/// A race ends once its racers are this many columns apart,
pub(crate) const WIDEST_SPREAD: i64 = 384;
/// or after this many words in which nobody lost a cell.
pub(crate) const QUIET_WORDS: u32 = 4;

/// Attacks get pages up to this many times the players' index, and single words past that. A page for
/// each attack of a very long leap would take a hundred times the memory.
pub(crate) const NEAR_FACTOR: i64 = 16;

/// The cells by which every boundary of a page is moved.
pub(crate) fn index_offset(tuning: Tuning) -> i64 {
    tuning.pick(Salt::IndexOffset as u64, 0, &[1777, 0, 64, 4095])
}

/// The slots for pages that may lie ahead of the players in any case, at 8 bytes each.
pub(crate) fn near_slots(tuning: Tuning) -> i64 {
    tuning.pick(Salt::NearSlots as u64, 1 << 21, &[1 << 20, 0, 100])
}

/// After batches have cost more than single turns would have, single turns are made for this many
/// times the loss. Tests mostly take 0, so that batches meet the hardest cases too.
pub(crate) fn backoff(tuning: Tuning) -> u64 {
    tuning.pick(Salt::Backoff as u64, 16, &[12, 0, 0, 0, 1])
}

/// The single turns before the first batch. Until then the rings are all corners, and setting up
/// batches would take a short game longer than playing it.
pub(crate) fn first_single_turns(tuning: Tuning) -> u64 {
    tuning.pick(Salt::FirstSingleTurns as u64, 5000, &[3000, 0, 0, 0])
}

/// Rough times, in nanoseconds, by which batches are weighed against single turns.
pub(crate) mod cost {
    /// A single turn. Every player reads every word of every other's plane.
    pub(crate) fn turn(players: u64, leaps: u64) -> u64 {
        20 + 3 * players + players * players / 8 + LEAP * leaps
    }

    /// Setting up a race, for each pair of racers. Each round then costs 1 for each pair.
    pub(crate) const RACE: u64 = 4;
    /// Finding where one leap lands.
    pub(crate) const LEAP: u64 = 5;
    /// Reading one player's lookahead, and writing it back.
    pub(crate) const LOOKAHEAD: u64 = 200;
    /// One player's part in a step.
    pub(crate) const STEP: u64 = 20;
    /// Finding a link, and bringing it into play.
    pub(crate) const NEW_LINK: u64 = 100;
    /// One link's part in a step.
    pub(crate) const LINK: u64 = 5;
    /// The most single turns in one go, and the loss at which batches give way to them.
    pub(crate) const SINGLES: u64 = 1 << 14;
    /// What counts as one cell of a slice's work.
    pub(crate) const CELL_OF_WORK: u64 = 16;
}

// Riders.

/// The work in a slice, in units of about 2 ns: some ten milliseconds.
pub(crate) const RIDER_STRIDE: u64 = 1 << 22;

/// The work of checking one cell against every enemy's lines, in the same units.
pub(crate) const EXACT_CHECK_WORK: u64 = 32;

/// The most words of bits for one family of lines, which is 128 MiB. Bits past that are dropped.
/// That costs only time, since every cell that passes the sieve is checked exactly.
pub(crate) const MOST_LINE_WORDS: u64 = 1 << 24;

/// The sides of the squares that are sieved whole on the Hilbert curve, as powers of 2. A smaller
/// square is quicker to check cell by cell, and a larger one would take longer than a slice.
pub(crate) const SIEVED_SQUARES: RangeInclusive<u32> = 2..=14;

/// The most cells of a straight run that are sieved in one go, which keeps a slice short.
pub(crate) fn longest_sieved_run(tuning: Tuning) -> u64 {
    tuning.pick(Salt::SievedRun as u64, 1 << 24, &[100_003, 1 << 24, 700, 65, 3])
}
