//! The [kernel](super::kernel) for the commonest case: one piece that is not lame, and no test but those
//! in the words. Its loop makes a *leg* of some moves, and does nothing that the next move does not need.
//! The paths and the counts are brought up to date afterwards.

use std::hint::select_unpredictable;

use super::geometry::{Address, CELLS};
use super::kernel::{Halt, Least, Limits};
use super::pieces::LeapId;
use super::plan::Parts;
use super::state::State;
use super::tiles::{NEAR_LINKS, Tiles, prefetch_ahead};
use super::word::NO_MOVE;
use crate::base::cpu::prefetch;
use crate::base::tuning::general_walk::MOVES_PER_AIM;
use crate::expr::lanes::{BLOCK, MAX_LANES};
use crate::{Step, StepKind};

/// One walker, and no tally.
const PLAIN: u8 = 0;
/// One walker and one tally, where each leap has its reverse. The cells that a visit adds to are then
/// the next move's candidates, so one pass does both.
const TALLIED: u8 = 1;
/// Several walkers, and no tally.
const SEVERAL: u8 = 2;

/// Room for each of up to 64 walkers, and for the moves of a leg.
const ROOM: usize = 64 + MOVES_PER_AIM;

/// The walkers in order of their turns, and then the moves. So move k starts from entry k.
pub(super) struct Leg {
    cells: [Address; ROOM],
    leaps: [LeapId; ROOM],
    /// The link to the tile that each is heading for.
    aims: [u8; ROOM],
    made: usize,
}

/// Makes up to so many moves, which are at most [`MOVES_PER_AIM`]. It tells why if it makes fewer.
pub(super) type Loop = fn(&mut State, &Parts, Limits, usize, &mut Leg) -> Option<Halt>;

/// The loop for a walk, if there is one.
pub(super) fn find(state: &State, parts: &Parts) -> Option<Loop> {
    fn with_mode<const MODE: u8>(state: &State) -> Loop {
        match (state.pieces.blocks, state.tiles.counts.is_empty()) {
            (1, true) => walk_leg::<1, false, MODE>,
            (1, false) => walk_leg::<1, true, MODE>,
            (_, true) => walk_leg::<{ MAX_LANES / BLOCK }, false, MODE>,
            (_, false) => walk_leg::<{ MAX_LANES / BLOCK }, true, MODE>,
        }
    }
    let [piece] = &state.pieces.kinds[..] else { return None };
    match (state.pieces.cycles.len(), &state.tallies[..], &parts.by_tally[0][..]) {
        _ if piece.routes.is_some() || state.tiles.link_count() > NEAR_LINKS => None,
        (1, [], _) => Some(with_mode::<PLAIN>(state)),
        (1, [_], [_]) if piece.is_reversible => Some(with_mode::<TALLIED>(state)),
        (_, [], _) => Some(with_mode::<SEVERAL>(state)),
        _ => None,
    }
}

/// Makes moves forward until there are `until`, or until words do not settle one. No walker may have
/// stopped.
pub(super) fn sprint(
    walk_leg: Loop,
    state: &mut State,
    parts: &Parts,
    limits: Limits,
    until: u64,
    mut steps: Option<&mut Vec<Step>>,
) -> Halt {
    let leg = &mut Leg { cells: [0; ROOM], leaps: [0; ROOM], aims: [0; ROOM], made: 0 };
    while state.progress.moves < until {
        for place in 0..state.walkers.len() {
            state.aim();
            let walker = state.current();
            (leg.cells[place], leg.leaps[place]) = (walker.at, walker.last_leap());
            leg.aims[place] = walker.aim.link as u8;
            state.pass();
        }
        let wanted = (until - state.progress.moves).min(MOVES_PER_AIM as u64);
        let halt = walk_leg(state, parts, limits, wanted as usize, leg);
        record(state, leg, steps.as_deref_mut());
        if let Some(halt) = halt {
            return halt;
        }
    }
    Halt::Undecided
}

/// Brings all but the words and their counts up to date with a leg.
fn record(state: &mut State, leg: &Leg, steps: Option<&mut Vec<Step>>) {
    let (count, first) = (state.walkers.len(), state.progress.turn);
    let (cells, leaps) = (&leg.cells[count..][..leg.made], &leg.leaps[count..][..leg.made]);
    let Some(&last) = cells.last() else { return };
    if let Some(steps) = steps {
        steps.extend(cells.iter().zip((1..=count as u8).cycle().skip(first)).map(
            |(&to, walker)| {
                let cell = state.tiles.cell(to);
                Step { index: state.site(cell).index, cell, walker, kind: StepKind::Forward }
            },
        ));
    }
    let State { tiles: Tiles { visited, headers, .. }, walkers, progress, .. } = state;
    let (now, headers, mut fresh) = (progress.moves, &mut headers[..visited.len()], 0);
    for &to in cells {
        let (slot, place) = (to as usize / CELLS, to as usize % CELLS);
        let bits = &mut visited[slot][place / 64];
        fresh += !*bits >> (place % 64) & 1;
        *bits |= 1 << (place % 64);
        headers[slot].used = now;
    }
    (progress.moves, progress.visited) = (now + leg.made as u64, progress.visited + fresh);
    if let [walker] = &mut walkers[..] {
        walker.path.extend_from_slice(leaps);
        return (walker.at, walker.retreating) = (last, 0);
    }
    for (&to, &leap) in cells.iter().zip(leaps) {
        let walker = &mut walkers[progress.turn];
        walker.path.push(leap);
        (walker.at, walker.retreating, progress.mover) = (to, 0, progress.turn);
        progress.turn = if progress.turn + 1 == count { 0 } else { progress.turn + 1 };
    }
}

/// `N` is as the kernel has it. `COUNTED` says that cells may be stood on twice.
fn walk_leg<const N: usize, const COUNTED: bool, const MODE: u8>(
    State { pieces, tiles, tallies, walkers, .. }: &mut State,
    parts: &Parts,
    limits: Limits,
    wanted: usize,
    leg: &mut Leg,
) -> Option<Halt> {
    let (piece, link_count) = (&pieces.kinds[0], tiles.link_count());
    let blocks = if N == 1 { 1 } else { pieces.blocks.min(N) };
    let count = if MODE == SEVERAL { walkers.len().min(ROOM - MOVES_PER_AIM) } else { 1 };
    let (words, links, by_leap) = (&mut tiles.words[..], &tiles.links[..], &parts.by_leap[0][..]);
    let counts = &mut tiles.counts[..if COUNTED { words.len() } else { 0 }];
    let (tally, by_count, taken_at) = match &mut tallies[..] {
        [tally] if MODE == TALLIED => {
            (&mut tally.counts[..words.len()], &*parts.by_tally[0][0].1, tally.taken_at)
        }
        _ if MODE == TALLIED => unreachable!("`find` has seen the tally"),
        _ => (&mut [][..], &[0; 256], 0),
    };
    let (landings, row_stride) = (piece.landings.rows(blocks), parts.row_stride);
    let (mut at, mut leap, mut aim, mut made) = (leg.cells[0], leg.leaps[0], leg.aims[0], 0);
    // What the last move adds to the tally in each lane.
    let mut added = &[0; MAX_LANES];
    let (mut addresses, mut found) = ([[0; BLOCK]; N], [[0; BLOCK]; N]);
    let halt = loop {
        let near: &[Address; NEAR_LINKS] =
            links[at as usize / CELLS * link_count..].first_chunk().expect("there is padding");
        let landings = &landings[at as usize % CELLS * blocks..][..blocks];
        let by_leap = &by_leap[usize::from(leap) * row_stride..][..blocks];
        let mut least = Least::new();
        for block in 0..blocks {
            let mut eight = [0; BLOCK];
            for i in 0..BLOCK {
                let landing = landings[block][i];
                let address = near[usize::from(landing.link as u8)] + Address::from(landing.place);
                eight[i] = words[address as usize] | by_leap[block][i];
                if MODE == TALLIED {
                    let count = &mut tally[address as usize];
                    *count = count.wrapping_add(added[block * BLOCK + i]);
                    eight[i] |= by_count[usize::from(*count)];
                }
                addresses[block][i] = address;
            }
            least.add(eight);
            found[block] = eight;
        }
        if made >= wanted.min(MOVES_PER_AIM) {
            break None;
        }
        let lane = match least.lane(&found[..blocks], parts) {
            Ok(lane) => lane % (N * BLOCK),
            Err(halt) => break Some(halt),
        };
        let (to, mut visits) = (addresses.as_flattened()[lane] as usize, 1);
        if COUNTED {
            if counts[to] >= limits.ceiling {
                break Some(Halt::Undecided);
            }
            visits = counts[to] + 1;
            counts[to] = visits;
            let word = parts.after_visit(words[to], visits);
            words[to] = select_unpredictable(visits == limits.visits, NO_MOVE, word);
        } else {
            words[to] = NO_MOVE;
        }
        let ahead = near[usize::from(aim)] as usize;
        prefetch_ahead(words, ahead, landings);
        if COUNTED {
            prefetch(counts, ahead + to % CELLS);
        }
        if MODE == TALLIED {
            prefetch(tally, ahead + to % CELLS);
            added = select_unpredictable(visits == taken_at, &piece.is_leap, &[0; MAX_LANES]);
        }
        (at, leap) = (to as Address, piece.ids[lane]);
        (leg.cells[made + count], leg.leaps[made + count]) = (at, leap);
        if MODE == SEVERAL {
            leg.aims[made + count] = aim;
            (at, leap, aim) = (leg.cells[made + 1], leg.leaps[made + 1], leg.aims[made + 1]);
        }
        made += 1;
    };
    leg.made = made;
    halt
}
