//! Who gets the cells that several players could take.
//!
//! A player takes every free cell that they come to, so a cell goes to whoever comes first. And a
//! player comes to a cell in the round that equals their count of pieces below it. So the cells can
//! be shared out in their own order, with no cursors: each goes to the claimant with the fewest
//! pieces so far, and among those to the earliest in the round. A player's *clock* holds both.
//!
//! Mostly whole stretches go at once. Players whose clocks are within one round, and who claim the
//! same cells, take them by turns: every k-th set bit of a word, which is one deposit instruction.

use std::ops::Range;

use super::page::{Page, WORDS, below, count};
use crate::base::cpu::Cpu;
use crate::place::rules::MAX_PLAYERS;

/// What one round adds to a clock.
pub(super) const ROUND: u64 = MAX_PLAYERS as u64;

/// One player's free cells in a page.
pub(super) struct Claim {
    pub(super) player: usize,
    /// `ROUND` times the pieces that the player has taken so far, plus the player.
    pub(super) clock: u64,
    pub(super) cells: Box<Page>,
}

/// Leaves each cell with one claim, and moves the clocks on. Claims may be reordered.
#[inline(always)]
pub(super) fn settle(claims: &mut [Claim], cpu: impl Cpu) {
    let rivals = set_aside_the_unopposed(claims);
    for claim in &mut claims[rivals..] {
        claim.clock += ROUND * claim.cells.count();
    }
    // `claims[first..rivals]` are settled up to word `at`, and are to be up to word `end`. When the
    // leaders among them run ahead, the task is put by until the rest have caught up.
    let mut waiting = [(0u8, 0u8); MAX_PLAYERS];
    let mut depth = 0;
    let (mut first, mut at, mut end) = (0, 0, WORDS);
    loop {
        let group = &mut claims[first..rivals];
        if at == end || group.len() < 2 {
            for claim in group {
                claim.clock += ROUND * count(&claim.cells.0[at..end]);
            }
            if depth == 0 {
                return;
            }
            depth -= 1;
            (at, first, end) = (end, waiting[depth].0.into(), waiting[depth].1.into());
            continue;
        }
        let racers = bring_leaders_forward(group, at);
        let (leaders, rest) = group.split_at_mut(racers);
        let reached = deal(leaders, rest, at..end, cpu);
        if reached == at {
            cell_by_cell(group, at);
            at += 1;
        } else {
            waiting[depth] = (first as u8, end as u8);
            (depth, first, end) = (depth + 1, first + racers, reached);
        }
    }
}

/// Moves the claims that share a cell with another to the front, and counts them.
#[inline(always)]
fn set_aside_the_unopposed(claims: &mut [Claim]) -> usize {
    match claims {
        [] | [_] => return 0,
        [a, b] => return if a.cells.meets(&b.cells) { 2 } else { 0 },
        _ => {}
    }
    let (mut once, mut twice) = (Page::EMPTY, Page::EMPTY);
    for claim in claims.iter() {
        for i in 0..WORDS {
            twice.0[i] |= once.0[i] & claim.cells.0[i];
            once.0[i] |= claim.cells.0[i];
        }
    }
    let mut rivals = 0;
    for i in 0..claims.len() {
        if claims[i].cells.meets(&twice) {
            claims.swap(i, rivals);
            rivals += 1;
        }
    }
    rivals
}

/// Puts first, in the order of their clocks, the earliest claim and those within a round of it that
/// claim the same cells of word `at`. Returns their count.
#[inline(always)]
fn bring_leaders_forward(claims: &mut [Claim], at: usize) -> usize {
    for i in 1..claims.len() {
        let mut j = i;
        while j > 0 && claims[j].clock < claims[j - 1].clock {
            claims.swap(j, j - 1);
            j -= 1;
        }
    }
    let mut racers = 1;
    for i in 1..claims.len() {
        if claims[i].clock < claims[0].clock + ROUND
            && claims[i].cells.0[at] == claims[0].cells.0[at]
        {
            claims.swap(i, racers);
            racers += 1;
        }
    }
    racers
}

/// Deals the leaders' cells out to them by turns, for as long as they claim the same ones and none
/// of the rest could come first. Returns the word where that stops.
#[inline(always)]
fn deal(leaders: &mut [Claim], rest: &mut [Claim], words: Range<usize>, cpu: impl Cpu) -> usize {
    let racers = leaders.len() as u64;
    let (start, mut end) = (words.start, words.end);
    let pool = leaders[0].cells.0;
    for claim in &leaders[1..] {
        end = start + common_prefix(&pool[start..end], &claim.cells.0[start..end]);
    }
    // `dealt[w]` counts the cells before word `w`.
    let mut dealt = [0u16; WORDS + 1];
    let mut total = 0;
    for at in start..end {
        total += pool[at].count_ones() as u16;
        dealt[at + 1] = total;
    }
    let latest = leaders[leaders.len() - 1].clock;
    for claim in rest.iter() {
        // The leaders can take this many cells before this player's next turn.
        let head_start = claim.clock.saturating_sub(latest).div_ceil(ROUND) * racers;
        if u64::from(dealt[end]) > head_start {
            let in_doubt =
                start + dealt[start + 1..=end].partition_point(|&n| u64::from(n) <= head_start);
            end = (in_doubt..end).find(|&at| pool[at] & claim.cells.0[at] != 0).unwrap_or(end);
        }
    }
    for claim in rest {
        for (word, taken) in claim.cells.0[start..end].iter_mut().zip(&pool[start..end]) {
            *word &= !taken;
        }
    }
    let total = u32::from(dealt[end]);
    if let [alone] = leaders {
        alone.clock += ROUND * u64::from(total);
        return end;
    }
    // Multiplying by this and dropping 32 bits divides exactly, for counts within a page.
    let (racers, reciprocal) = (racers as u32, u64::from(u32::MAX / racers as u32 + 1));
    let divide = |n: u32| ((u64::from(n) * reciprocal) >> 32) as u32;
    // For each word, how many of its cells come before the next one of the racer in hand.
    let mut wait = [0u8; WORDS];
    for at in 0..WORDS {
        let n = u32::from(dealt[at]);
        wait[at] = (racers - 1 - (n - divide(n) * racers)) as u8;
    }
    let stripes = STRIPES[leaders.len()];
    for (place, claim) in (0..).zip(leaders) {
        for wait in &mut wait {
            *wait = if u32::from(*wait) + 1 == racers { 0 } else { *wait + 1 };
        }
        for at in start..end {
            claim.cells.0[at] = cpu.deposit(stripes << wait[at], pool[at]);
        }
        claim.clock += ROUND * u64::from(divide(total + racers - 1 - place));
    }
    end
}

/// Entry k has every k-th bit set.
const STRIPES: [u64; MAX_PLAYERS + 1] = {
    let mut stripes = [0; MAX_PLAYERS + 1];
    let mut k = 1;
    while k <= MAX_PLAYERS {
        let mut bit = 0;
        while bit < 64 {
            stripes[k] |= 1 << bit;
            bit += k;
        }
        k += 1;
    }
    stripes
};

#[inline(always)]
fn common_prefix(a: &[u64], b: &[u64]) -> usize {
    if a.iter().zip(b).fold(0, |differ, (a, b)| differ | a ^ b) == 0 {
        return a.len();
    }
    a.iter().zip(b).take_while(|(a, b)| a == b).count()
}

/// Settles one word by the rule itself.
#[inline(always)]
fn cell_by_cell(claims: &mut [Claim], at: usize) {
    let (mut once, mut contested) = (0, 0);
    for claim in claims.iter() {
        contested |= once & claim.cells.0[at];
        once |= claim.cells.0[at];
    }
    while contested != 0 {
        let place = u64::from(contested.trailing_zeros());
        let arrival = |claim: &Claim| {
            let word = claim.cells.0[at];
            let clock = claim.clock + ROUND * u64::from((word & below(place)).count_ones());
            if word >> place & 1 != 0 { clock } else { u64::MAX }
        };
        let winner = (claims.iter().fold(u64::MAX, |first, claim| first.min(arrival(claim)))
            % ROUND) as usize;
        for claim in claims.iter_mut() {
            claim.cells.0[at] &= !(u64::from(claim.player != winner) << place);
        }
        contested &= contested - 1;
    }
    for claim in claims {
        claim.clock += ROUND * u64::from(claim.cells.0[at].count_ones());
    }
}
