//! Moves that words settle: load a word for each leap, take the least, and mark the cell.
//!
//! `N` is 1 where one block holds every piece's leaps, and else the most blocks.
//! [`legs`](super::legs) has a faster loop for most walks.

use super::geometry::{Address, CELLS};
use super::inputs::Lanes;
use super::plan::Parts;
use super::state::State;
use super::table::set_flag;
use super::word::{BARRED, DOUBTFUL, NO_MOVE};
use crate::expr::lanes::BLOCK;
use crate::{Step, StepKind};

/// The current walker's moves, one in each lane.
pub(super) struct Moves<const N: usize> {
    pub(super) kind: usize,
    pub(super) addresses: [[Address; BLOCK]; N],
    pub(super) words: [[u64; BLOCK]; N],
}

/// Finds the best move's lane, given the moves' words and the least of them, by the rest of the rules.
pub(super) type Decide<'a> =
    dyn FnMut(&State, &Lanes, &mut [[u64; BLOCK]], Least) -> Result<usize, Halt> + 'a;

/// What making a move needs to know of the rules and the plan.
#[derive(Clone, Copy)]
pub(super) struct Limits {
    /// The visit that uses a cell up, or 0 if none does.
    pub(super) visits: u32,
    /// A cell with this many visits takes care to visit again.
    pub(super) ceiling: u32,
    /// Whether a walker looks for its next move as soon as it lands.
    pub(super) probes: bool,
}

impl<const N: usize> Moves<N> {
    #[inline(always)]
    pub(super) fn new() -> Self {
        Self { kind: 0, addresses: [[0; BLOCK]; N], words: [[0; BLOCK]; N] }
    }

    #[inline(always)]
    pub(super) fn blocks(state: &State) -> usize {
        if N == 1 { 1 } else { state.pieces.blocks.min(N) }
    }

    /// The lanes of the current walker's move, and their words.
    #[inline(always)]
    pub(super) fn split<'a>(&'a mut self, state: &'a State) -> (Lanes<'a>, &'a mut [[u64; BLOCK]]) {
        let (kind, blocks, last_leap) =
            (self.kind, Self::blocks(state), state.current().last_leap());
        let (from, addresses) = (state.cell_of(state.progress.turn), self.addresses.as_flattened());
        let lanes = Lanes::around(from, &state.pieces.kinds[kind].offsets);
        (Lanes { kind, last_leap, addresses, ..lanes }, &mut self.words[..blocks])
    }

    /// Loads the addresses and the words.
    #[inline(always)]
    pub(super) fn gather(&mut self, state: &State, parts: &Parts) {
        let (tiles, blocks) = (&state.tiles, Self::blocks(state));
        let (walker, kind) = (state.current(), state.kind());
        let piece = &state.pieces.kinds[kind];
        let (links, landings) =
            (tiles.links_of(walker.at), piece.landings.blocks_from(walker.at, blocks));
        let row = if parts.row_stride == 0 {
            0
        } else {
            usize::from(walker.last_leap()) * parts.row_stride
        };
        let by_leap = &parts.by_leap[kind][row..][..blocks];
        self.kind = kind;
        for block in 0..blocks {
            let (addresses, words) = (&mut self.addresses[block], &mut self.words[block]);
            for i in 0..BLOCK {
                let landing = landings[block][i];
                addresses[i] = links[usize::from(landing.link)] + Address::from(landing.place);
                words[i] = tiles.words[addresses[i] as usize] | by_leap[block][i];
            }
            for (tally, by_count) in &parts.by_tally[kind] {
                let counts = &state.tallies[*tally].counts;
                for i in 0..BLOCK {
                    words[i] |= by_count[usize::from(counts[addresses[i] as usize])];
                }
            }
        }
        for link in walker.aim.links {
            tiles.prefetch(
                &tiles.words,
                &tiles.counts,
                links[usize::from(link)],
                walker.path.len(),
            );
        }
        if let Some(routes) = &piece.routes {
            let (mut visited, mut lowest) = (0, Address::MAX);
            for landing in routes.landings.from(walker.at).iter().rev() {
                let address = links[usize::from(landing.link)] + Address::from(landing.place);
                (visited, lowest) =
                    (visited * 2 + u64::from(tiles.is_visited(address)), lowest.min(address));
            }
            match lowest < CELLS as Address {
                true => self.words[0][0] = DOUBTFUL,
                false => set_flag(&mut self.words[..blocks], routes.blocked(visited), NO_MOVE),
            }
        }
    }
}

/// Why words make no move.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Halt {
    /// The current walker surely has none.
    Trapped,
    Undecided,
}

/// The least of some words, and all their flags.
#[derive(Clone, Copy)]
pub(super) struct Least {
    best: u64,
    flags: u64,
}

impl Least {
    #[inline(always)]
    pub(super) fn new() -> Self {
        Self { best: u64::MAX, flags: 0 }
    }

    #[inline(always)]
    pub(super) fn of(words: &[[u64; BLOCK]]) -> Self {
        let mut least = Self::new();
        words.iter().for_each(|&eight| least.add(eight));
        least
    }

    #[inline(always)]
    pub(super) fn add(&mut self, [a, b, c, d, e, f, g, h]: [u64; BLOCK]) {
        self.best = self.best.min(a.min(b).min(c.min(d)).min(e.min(f).min(g.min(h))));
        self.flags |= a | b | c | d | e | f | g | h;
    }

    /// The lane of the best move, given the `words` that were added.
    #[inline(always)]
    pub(super) fn lane(self, words: &[[u64; BLOCK]], parts: &Parts) -> Result<usize, Halt> {
        let Self { best, flags } = self;
        let ties = || words.as_flattened().iter().filter(|&&w| w <= best | parts.lane_mask).count();
        if best & BARRED != 0 || flags & DOUBTFUL != 0 || parts.may_tie && ties() > 1 {
            std::hint::cold_path();
            let is_trapped = best & BARRED != 0 && flags & DOUBTFUL == 0;
            return Err(if is_trapped { Halt::Trapped } else { Halt::Undecided });
        }
        Ok((best & parts.lane_mask) as usize)
    }
}

/// Makes moves forward until there are `until`, or until neither words nor `decide` settle one.
#[inline(never)]
pub(super) fn sprint<const N: usize>(
    state: &mut State,
    parts: &Parts,
    limits: Limits,
    until: u64,
    mut steps: Option<&mut Vec<Step>>,
    mut decide: Option<&mut Decide>,
) -> Halt {
    let mut moves = Moves::<N>::new();
    while state.progress.moves < until {
        state.aim();
        moves.gather(state, parts);
        let words = &moves.words[..Moves::<N>::blocks(state)];
        let least = Least::of(words);
        let found = match &mut decide {
            None => least.lane(words, parts),
            Some(decide) => {
                let (lanes, words) = moves.split(state);
                decide(state, &lanes, words, least)
            }
        };
        let lane = match found {
            Ok(lane) => lane,
            Err(halt) => return halt,
        };
        let to = moves.addresses.as_flattened()[lane];
        if state.progress.probing {
            state.pass();
        } else if state.tiles.counts.get(to as usize) >= Some(&limits.ceiling) {
            break;
        } else {
            advance(state, parts, limits, moves.kind, lane, to);
            report(state, StepKind::Forward, &mut steps);
        }
    }
    Halt::Undecided
}

/// Moves the current walker forward.
#[inline(always)]
pub(super) fn advance(
    state: &mut State,
    parts: &Parts,
    limits: Limits,
    kind: usize,
    lane: usize,
    to: Address,
) {
    let State { pieces, tiles, tallies, walkers, progress, .. } = state;
    let (slot, place) = (to as usize / CELLS, to as usize % CELLS);
    let word = &mut tiles.words[to as usize];
    let mut visits = 1;
    if let Some(count) = tiles.counts.get_mut(to as usize) {
        (*count, visits) = (*count + 1, *count + 1);
        *word = std::hint::select_unpredictable(
            visits == limits.visits,
            NO_MOVE,
            parts.after_visit(*word, visits),
        );
    } else {
        *word = NO_MOVE;
    }
    progress.moves += 1;
    progress.visited += u64::from(visits == 1);
    tiles.visited[slot][place / 64] |= 1 << (place % 64);
    tiles.headers[slot].used = progress.moves;
    for tally in tallies {
        tally.add(tiles, pieces, to, visits);
    }
    let walker = &mut walkers[progress.turn];
    walker.path.push(pieces.kinds[kind].ids[lane]);
    (walker.at, walker.retreating) = (to, 0);
    progress.mover = progress.turn;
    if limits.probes { progress.probing = true } else { state.pass() }
}

/// Adds the move just made to `steps`, if they are wanted.
#[inline(always)]
pub(super) fn report(state: &State, kind: StepKind, steps: &mut Option<&mut Vec<Step>>) {
    if let Some(steps) = steps {
        steps.push(state.step(state.progress.mover, kind));
    }
}
