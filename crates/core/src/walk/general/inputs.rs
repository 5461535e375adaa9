//! The values of a graph's inputs, for some cells around one cell.

use super::geometry::{Address, Offsets};
use super::pieces::LeapId;
use super::state::State;
use super::terms::Input;
use super::word::{DOUBTFUL, Field, NO_MOVE};
use crate::base::cpu::Width;
use crate::board::Cell;
use crate::expr::lanes::{BLOCK, Inputs, Machine, UNKNOWN, each_lane};
use crate::walk::evaluator::MoveEvaluator;
use crate::walk::limit::is_past_limit;
use crate::walk::names::Name;
use crate::walk::walk_state::WalkState;
use crate::walk::{Labels, WalkRules};

/// All that routines need but their registers and their cells. It outlasts a plan.
pub(super) struct Calculator {
    pub(super) machine: Machine,
    pub(super) labels: Option<Labels>,
    pub(super) width: Width,
}

/// A cell in each lane: the candidates of a move, or a part of a tile.
pub(super) struct Lanes<'a> {
    pub(super) from: Cell,
    pub(super) offsets: &'a Offsets,
    /// The rest is read only for moves.
    pub(super) kind: usize,
    pub(super) last_leap: LeapId,
    /// The word that the walker's cell had, or [`NO_MOVE`] if that is not known.
    pub(super) from_word: u64,
    /// If there are none, `visits`, `neighbours` and `exits` count up from `from.x`, for a table.
    pub(super) addresses: &'a [Address],
}

impl<'a> Lanes<'a> {
    /// The cells at some offsets from a cell.
    #[inline(always)]
    pub(super) fn around(from: Cell, offsets: &'a Offsets) -> Self {
        Self { from, offsets, kind: 0, last_leap: 0, from_word: NO_MOVE, addresses: &[] }
    }
}

/// What inputs are read from, besides the walk's state.
pub(super) struct Sources<'a> {
    pub(super) rules: &'a WalkRules,
    pub(super) labels: &'a mut Option<Labels>,
    pub(super) other_names: &'a [Name],
    /// Where the lanes' words hold their cells' numbers, if they do.
    pub(super) number: Option<Field>,
}

/// The inputs for some lanes.
pub(super) struct Cells<'a, 'b> {
    pub(super) sources: &'a mut Sources<'b>,
    pub(super) state: &'a State,
    pub(super) lanes: &'a Lanes<'a>,
    pub(super) words: &'a [u64],
    /// The place among those of the machine's first lane.
    pub(super) first: usize,
}

impl Inputs<Input> for Cells<'_, '_> {
    #[inline(always)]
    fn read(&mut self, input: Input, arguments: [&[i64]; 3], wanted: u64, out: &mut [i64]) {
        let Self { state, lanes: own @ Lanes { from, offsets, .. }, first, .. } = *self;
        let lanes = out.len();
        let along = |axis: u8| &offsets.0[usize::from(axis)][first..][..lanes];
        let number_of = |cell| (state.site(cell).index + self.sources.rules.first) as i64;
        let mut fill = |value: i64| out.fill(value);
        match input {
            Input::To(axis) => {
                let base = from.parts()[usize::from(axis)];
                out.iter_mut().zip(along(axis)).for_each(|(out, offset)| *out = base + offset);
            }
            Input::Leap(axis) => out.copy_from_slice(along(axis)),
            Input::From(axis) => fill(from.parts()[usize::from(axis)]),
            Input::LastLeap(axis) => {
                fill(state.pieces.leaps[usize::from(own.last_leap)].parts()[usize::from(axis)]);
            }
            Input::Number => match self.sources.number {
                Some(field) if lanes == 1 => out[0] = field.unpack(self.words[first]),
                Some(field) => {
                    let (outs, blocks) = (out.as_chunks_mut::<BLOCK>().0, self.words.as_chunks().0);
                    for (out, &words) in outs.iter_mut().zip(blocks) {
                        *out = <[u64; BLOCK]>::map(words, |word| field.unpack(word));
                    }
                }
                None if lanes > 1 && wanted.count_ones() > 1 => {
                    state.board.indices(*from, [along(0), along(1), along(2)], out);
                    let first = self.sources.rules.first as i64;
                    out.iter_mut().for_each(|index| *index = index.wrapping_add(first));
                }
                None => each_lane(wanted, |i| out[i] = number_of(*from + offsets.get(first + i))),
            },
            Input::FromNumber => fill(match self.sources.number {
                Some(field) if own.from_word < DOUBTFUL => field.unpack(own.from_word),
                _ => number_of(*from),
            }),
            Input::Turn => {
                let turns = &state.pieces.kinds[own.kind].turns[usize::from(own.last_leap)];
                out.copy_from_slice(&turns[first..][..lanes]);
            }
            Input::Visits | Input::Neighbours | Input::Exits if self.lanes.addresses.is_empty() => {
                out.iter_mut().zip(from.x..).for_each(|(out, n)| *out = n);
            }
            Input::Visits => self.gather(out, |at| state.tiles.counts[at as usize].into()),
            Input::Neighbours | Input::Exits => {
                // The tallies of `exits` come last.
                let kinds = state.pieces.kinds.len();
                let first = if input == Input::Exits { state.tallies.len() - kinds } else { 0 };
                let tally = &state.tallies[first + own.kind];
                let leaps = state.pieces.kinds[own.kind].landings.count;
                self.gather(out, |at| tally.value(tally.counts[at as usize], leaps));
            }
            Input::Moves => fill(state.moves() as i64),
            Input::Visited => fill(state.visited() as i64),
            Input::Walker => fill(state.walker() as i64 + 1),
            _ => self.look_up(input, arguments, wanted, out),
        }
    }
}

impl Cells<'_, '_> {
    #[inline(always)]
    fn gather(&self, out: &mut [i64], value: impl Fn(Address) -> i64) {
        let addresses = &self.lanes.addresses[self.first..][..out.len()];
        out.iter_mut().zip(addresses).for_each(|(out, &address)| *out = value(address));
    }

    /// Reads an input that takes a call for each lane.
    #[inline(never)]
    fn look_up(&mut self, input: Input, [a, b, c]: [&[i64]; 3], wanted: u64, out: &mut [i64]) {
        let (state, board) = (self.state, self.state.board);
        let cell = |lane: usize| Cell { x: a[lane], y: b[lane], z: c[lane] };
        match input {
            Input::IndexAt => each_lane(wanted, |lane| {
                out[lane] = match board.index(cell(lane)) {
                    Some(index) => index as i64,
                    None if is_past_limit(board, cell(lane)) => UNKNOWN,
                    None => -1,
                };
            }),
            Input::VisitsAt => {
                each_lane(wanted, |lane| out[lane] = state.visits(cell(lane)).into())
            }
            Input::Back(axis) => each_lane(wanted, |lane| {
                let part = |moves| state.cell_back(moves).parts()[usize::from(axis)];
                out[lane] = a[lane].try_into().map_or(UNKNOWN, part);
            }),
            Input::Ring => board.rings(a, out),
            Input::Label => {
                let labels =
                    self.sources.labels.as_mut().expect("rules that read labels have them");
                labels.values(a, wanted, out);
            }
            Input::Other(place, count) => {
                let name = self.sources.other_names[usize::from(place)];
                let mut evaluator =
                    MoveEvaluator::new(self.sources.rules, state, self.sources.labels);
                each_lane(wanted, |lane| {
                    let to =
                        state.site(self.lanes.from + self.lanes.offsets.get(self.first + lane));
                    let arguments = &cell(lane).parts()[..count.into()];
                    out[lane] = evaluator.value(name, arguments, to).unwrap_or(UNKNOWN);
                });
            }
            _ => unreachable!("`read` has the others"),
        }
    }
}
