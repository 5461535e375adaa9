//! Where a draft goes wrong: the first piece on a cell that an enemy has attacked before.

use super::State;
use super::page::{CELLS, Page, below};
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
        if crate::base::bits::get(&victim.cells.0, place) {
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
        attacker.attacks.lay(stroke, &stroke.span, victim.number, &mut attacked);
        if !attacked.meets(&victim.cells) {
            continue;
        }
        let from = attacked.next(0).expect("a cell is attacked");
        let struck = clock(attacker, attacker.cells.rank(stroke.attacker(page.start + from)));
        first = first.min(first_in_time(victim, &attacked, struck, stroke.mirrored));
    }
    first
}

/// The round of the victim's first piece that comes after the attack on its cell. An attack on a
/// piece that is already there does no harm, and unlike pieces make thousands of those in a row.
///
/// The lowest cell is attacked at the clock `struck`, and each next one a round later or earlier.
#[inline(always)]
fn first_in_time(victim: &Take, attacked: &Page, struck: u64, backwards: bool) -> u64 {
    let rounds = |cells: u64| ROUND as i64 * i64::from(cells.count_ones());
    let sense = if backwards { -1 } else { 1 };
    let (mut struck, mut due) = (struck as i64, clock(victim, 0) as i64);
    for (&attacked, &pieces) in attacked.0.iter().zip(&victim.cells.0) {
        let mut hits = attacked & pieces;
        // The most that the victim can fall back against the attacker within this word.
        let slip =
            if backwards { rounds(attacked) + rounds(pieces) } else { rounds(pieces & !attacked) };
        while hits != 0 && struck < due + slip {
            let earlier = below(hits.trailing_zeros().into());
            let placed = due + rounds(pieces & earlier);
            if struck + sense * rounds(attacked & earlier) < placed {
                return placed as u64 / ROUND;
            }
            hits &= hits - 1;
        }
        (struck, due) = (struck + sense * rounds(attacked), due + rounds(pieces));
    }
    u64::MAX
}

/// When a take's piece with `rank` others below it is placed.
#[inline(always)]
fn clock(take: &Take, rank: u64) -> u64 {
    ROUND * (take.rounds.start + rank) + take.player as u64
}
