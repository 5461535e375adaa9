//! The [kernel](super::kernel) for the commonest case: pieces that are not lame, under rules that read
//! nothing of the walk's past but counts in tables. Its loop makes a *leg* of some moves, and does nothing
//! that the next move does not need. The paths and the counts are brought up to date afterwards.

use std::hint::select_unpredictable;
use std::mem::take;

use super::geometry::{Address, CELLS};
use super::inputs::Lanes;
use super::kernel::{Decide, Halt, Least, Limits};
use super::pieces::LeapId;
use super::plan::{Parts, Plan};
use super::state::State;
use super::tiles::{NEAR_LINKS, Tiles};
use super::word::NO_MOVE;
use crate::base::cpu::prefetch;
use crate::base::tuning::general_walk::MOVES_PER_AIM;
use crate::board::Cell;
use crate::expr::lanes::{BLOCK, MAX_LANES};
use crate::{Step, StepKind};

/// One walker with one piece, and no tally.
const PLAIN: u8 = 0;
/// The same with one tally, where each leap has its reverse. The cells that a visit adds to are then
/// the next move's candidates, so one pass does both.
const TALLIED: u8 = 1;
/// Any walkers and pieces, and no tally.
const SEVERAL: u8 = 2;
/// The same, with a [local](super::plan::Remainder::is_local) remainder of the rules.
const JUDGED: u8 = 3;

/// Room for each of up to 64 walkers, and for the moves of a leg.
const ROOM: usize = 64 + MOVES_PER_AIM;

/// The walkers in order of their turns, and then the moves. So move k starts from entry k.
pub(super) struct Leg {
    cells: [Address; ROOM],
    leaps: [LeapId; ROOM],
    /// The links to the tiles that each is heading for.
    aims: [[u8; 2]; ROOM],
    /// The piece that each moves on as.
    kinds: [u16; ROOM],
    made: usize,
    /// These are taken out of the state meanwhile, so that the rules can read the rest of it.
    tile_words: Vec<u64>,
    counts: Vec<u32>,
    tally: Vec<u8>,
}

/// Makes up to so many moves, which are at most [`MOVES_PER_AIM`]. It tells why if it makes fewer.
pub(super) type Loop = fn(&State, &Parts, Limits, usize, &mut Leg, &mut Decide) -> Option<Halt>;

/// The loop for a walk, if there is one.
pub(super) fn find(state: &State, plan: &Plan) -> Option<Loop> {
    fn with_mode<const MODE: u8>(state: &State) -> Option<Loop> {
        Some(match (state.pieces.blocks, state.tiles.counts.is_empty()) {
            (1, true) => walk_leg::<1, false, MODE>,
            (1, false) => walk_leg::<1, true, MODE>,
            (_, true) => walk_leg::<{ MAX_LANES / BLOCK }, false, MODE>,
            (_, false) => walk_leg::<{ MAX_LANES / BLOCK }, true, MODE>,
        })
    }
    let kinds = &state.pieces.kinds;
    if kinds.iter().any(|piece| piece.routes.is_some())
        || state.tiles.link_count() > NEAR_LINKS
        || kinds.len() > u16::MAX.into()
    {
        return None;
    }
    let is_single = state.pieces.cycles.len() == 1 && kinds.len() == 1;
    match (&state.tallies[..], &plan.parts.by_tally[0][..]) {
        ([], _) if !plan.is_settled() => {
            with_mode::<JUDGED>(state).filter(|_| plan.remainder.is_local)
        }
        ([], _) if is_single => with_mode::<PLAIN>(state),
        ([], _) => with_mode::<SEVERAL>(state),
        ([_], [_]) if is_single && kinds[0].is_reversible && plan.is_settled() => {
            with_mode::<TALLIED>(state)
        }
        _ => None,
    }
}

/// Makes moves forward until there are `until`, or until one is not settled. No walker may have stopped.
pub(super) fn sprint(
    walk_leg: Loop,
    state: &mut State,
    parts: &Parts,
    limits: Limits,
    until: u64,
    mut steps: Option<&mut Vec<Step>>,
    decide: &mut Decide,
) -> Halt {
    let mut leg = Leg {
        cells: [0; ROOM],
        leaps: [0; ROOM],
        aims: [[0; 2]; ROOM],
        kinds: [0; ROOM],
        made: 0,
        tile_words: take(&mut state.tiles.words),
        counts: take(&mut state.tiles.counts),
        tally: state.tallies.first_mut().map_or_else(Vec::new, |tally| take(&mut tally.counts)),
    };
    let mut halt = None;
    while state.progress.moves < until && halt.is_none() {
        let wanted = (until - state.progress.moves).min(MOVES_PER_AIM as u64) as usize;
        let count = state.walkers.len();
        for place in 0..count {
            state.aim();
            let walker = state.current();
            (leg.cells[place], leg.leaps[place]) = (walker.at, walker.last_leap());
            leg.aims[place] = walker.aim.links.map(|link| link as u8);
            if state.pieces.kinds.len() > 1 {
                let cycle = &state.pieces.cycles[state.progress.turn];
                let mut next = (walker.depth() % cycle.len() as u64) as usize;
                for kind in leg.kinds[place..].iter_mut().step_by(count).take(wanted + 1) {
                    *kind = cycle[next] as u16;
                    next = if next + 1 == cycle.len() { 0 } else { next + 1 };
                }
            }
            state.pass();
        }
        halt = walk_leg(state, parts, limits, wanted, &mut leg, decide);
        record(state, &leg, steps.as_deref_mut());
    }
    (state.tiles.words, state.tiles.counts) = (leg.tile_words, leg.counts);
    if let Some(tally) = state.tallies.first_mut() {
        tally.counts = leg.tally;
    }
    halt.unwrap_or(Halt::Undecided)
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
    state: &State,
    parts: &Parts,
    limits: Limits,
    wanted: usize,
    leg: &mut Leg,
    decide: &mut Decide,
) -> Option<Halt> {
    let State { pieces, tiles, tallies, walkers, .. } = state;
    let (links, link_count) = (&tiles.links[..], tiles.link_count());
    let blocks = if N == 1 { 1 } else { pieces.blocks.min(N) };
    let count = if MODE >= SEVERAL { walkers.len().min(ROOM - MOVES_PER_AIM) } else { 1 };
    let words = &mut leg.tile_words[..];
    let counts = &mut leg.counts[..if COUNTED { words.len() } else { 0 }];
    let tally = &mut leg.tally[..if MODE == TALLIED { words.len() } else { 0 }];
    let (by_count, taken_at) = match MODE {
        TALLIED => (&*parts.by_tally[0][0].1, tallies[0].taken_at),
        _ => (&[0; 256], 0),
    };
    let tables = |kind: usize| {
        let piece = &pieces.kinds[kind];
        (kind, piece, piece.landings.rows(blocks), &parts.by_leap[kind][..])
    };
    let (first, row_stride) = (tables(leg.kinds[0].into()), parts.row_stride);
    let (mut at, mut leap, mut aim, mut made) = (leg.cells[0], leg.leaps[0], leg.aims[0], 0);
    // What the last move adds to the tally in each lane.
    let mut added = &[0; MAX_LANES];
    let (mut addresses, mut found) = ([[0; BLOCK]; N], [[0; BLOCK]; N]);
    // Each walker's cell and that cell's word, and the place of the one whose turn it is.
    let (mut froms, mut turn, mut round) = (Vec::<(Cell, u64)>::new(), 0, 0);
    if MODE == JUDGED {
        froms.extend(leg.cells[..count].iter().map(|&at| (tiles.cell(at), NO_MOVE)));
    }
    let halt = loop {
        let is_done = made >= wanted.min(MOVES_PER_AIM);
        if is_done && MODE != TALLIED {
            break None;
        }
        let (kind, piece, landings, by_leap) =
            if MODE >= SEVERAL { tables(leg.kinds[made].into()) } else { first };
        let near: &[Address; NEAR_LINKS] =
            links[at as usize / CELLS * link_count..].first_chunk().expect("there is padding");
        let landings = &landings[at as usize % CELLS * blocks..][..blocks];
        let by_leap = &by_leap[usize::from(leap) * row_stride..][..blocks];
        let mut least = Least::new();
        for block in 0..blocks {
            for i in 0..BLOCK {
                let landing = landings[block][i];
                let address = near[usize::from(landing.link as u8)] + Address::from(landing.place);
                let mut word = words[address as usize] | by_leap[block][i];
                if MODE == TALLIED {
                    let count = &mut tally[address as usize];
                    *count = count.wrapping_add(added[block * BLOCK + i]);
                    word |= by_count[usize::from(*count)];
                }
                (addresses[block][i], found[block][i]) = (address, word);
            }
            least.add(found[block]);
        }
        if is_done {
            break None;
        }
        let (addresses, found) = (addresses[..blocks].as_flattened(), &mut found[..blocks]);
        let lane = if MODE == JUDGED {
            let ((from, from_word), offsets) = (froms[turn], &piece.offsets);
            let lanes = Lanes { from, offsets, kind, last_leap: leap, from_word, addresses };
            decide(state, &lanes, found, least)
        } else {
            least.lane(found, parts)
        };
        let lane = match lane {
            Ok(lane) => lane % (N * BLOCK),
            Err(halt) => break Some(halt),
        };
        let (to, mut visits) = (addresses[lane] as usize, 1);
        if MODE == JUDGED {
            froms[turn] = (froms[turn].0 + piece.offsets.get(lane), found.as_flattened()[lane]);
        }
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
        for link in aim {
            let part = if MODE >= SEVERAL { round } else { made };
            let from = tiles.prefetch(words, counts, near[usize::from(link)], part);
            if MODE == TALLIED {
                prefetch(tally, from);
            }
        }
        if MODE == TALLIED {
            added = select_unpredictable(visits == taken_at, &piece.is_leap, &[0; MAX_LANES]);
        }
        (at, leap) = (to as Address, piece.ids[lane]);
        (leg.cells[made + count], leg.leaps[made + count]) = (at, leap);
        if MODE >= SEVERAL {
            leg.aims[made + count] = aim;
            (turn, round) = if turn + 1 == count { (0, round + 1) } else { (turn + 1, round) };
            (at, leap, aim) = (leg.cells[made + 1], leg.leaps[made + 1], leg.aims[made + 1]);
        }
        made += 1;
    };
    leg.made = made;
    halt
}
