//! Where a draft goes wrong: the first piece on a cell that an enemy has attacked before.

use super::State;
use super::page::{CELLS, Page, WORDS, below};
use super::race::ROUND;
use super::take::Take;

/// The round of the first clash among `takes`, or `u64::MAX`. Those before `fresh` have been
/// checked against each other.
#[inline(always)]
pub(super) fn first(takes: &[Take], fresh: usize, state: &State) -> u64 {
    let top = takes.iter().map(|take| (take.number + 1) * CELLS).max().unwrap_or(0);
    let mut first = u64::MAX;
    for (at, attacker) in takes.iter().enumerate() {
        // Most attacks land a ring ahead of every take.
        if attacker.attacks.lowest >= top {
            continue;
        }
        for victim in &takes[if at < fresh { fresh } else { 0 }..] {
            if state.players[victim.player].enemies >> attacker.player & 1 != 0
                && attacker.rounds.start < victim.rounds.end
                && victim.rounds.start < first
            {
                first = first.min(between(attacker, victim));
            }
        }
    }
    first
}

#[inline(always)]
fn between(attacker: &Take, victim: &Take) -> u64 {
    let page = victim.number * CELLS..(victim.number + 1) * CELLS;
    let mut first = u64::MAX;
    for point in attacker.attacks.points.iter().filter(|point| page.contains(&point.address)) {
        let place = point.address - page.start;
        if crate::bits::get(&victim.cells.0, place) {
            let due = clock(victim, victim.cells.rank(place));
            if clock(attacker, attacker.cells.rank(point.attacker)) < due {
                first = first.min(due / ROUND);
            }
        }
    }
    for stroke in &attacker.attacks.strokes {
        if stroke.span.end <= page.start || stroke.span.start >= page.end {
            continue;
        }
        let mut attacked = Page::EMPTY;
        attacker.attacks.lay(stroke, victim.number, &mut attacked);
        if !attacked.meets(&victim.cells) {
            continue;
        }
        // An attack on a piece that is already there does no harm. With unlike pieces there are
        // thousands in a row, so a word is passed over whole if even its extremes are in that order.
        let (attacks, pieces) = (Timetable::new(attacker), Timetable::new(victim));
        let struck = |place| attacks.clock(stroke.attacker(page.start + place));
        'words: for at in 0..WORDS {
            let (base, mut hits) = (64 * at as u64, attacked.0[at] & victim.cells.0[at]);
            while hits != 0 {
                let (low, high) =
                    (base + u64::from(hits.trailing_zeros()), base + u64::from(hits.ilog2()));
                if struck(low) < pieces.clock(low) {
                    first = first.min(pieces.clock(low) / ROUND);
                    break 'words;
                } else if struck(low).min(struck(high)) > pieces.clock(high) {
                    break;
                }
                hits &= hits - 1;
            }
        }
    }
    first
}

/// When a take's piece with `rank` others below it is placed.
#[inline(always)]
fn clock(take: &Take, rank: u64) -> u64 {
    ROUND * (take.rounds.start + rank) + take.player as u64
}

/// When each piece of a take is placed.
struct Timetable<'a> {
    take: &'a Take,
    /// The count of the pieces before each word.
    before: [u16; WORDS],
}

impl<'a> Timetable<'a> {
    #[inline(always)]
    fn new(take: &'a Take) -> Self {
        let mut before = [0; WORDS];
        for at in 1..WORDS {
            before[at] = before[at - 1] + take.cells.0[at - 1].count_ones() as u16;
        }
        Self { take, before }
    }

    #[inline(always)]
    fn clock(&self, place: u64) -> u64 {
        let at = (place / 64) as usize;
        let within = (self.take.cells.0[at] & below(place % 64)).count_ones();
        clock(self.take, u64::from(self.before[at]) + u64::from(within))
    }
}
