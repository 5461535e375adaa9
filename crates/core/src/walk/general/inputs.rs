//! The values of a graph's inputs, for some cells around one cell.

use super::geometry::{Address, Offsets};
use super::pieces::LeapId;
use super::state::State;
use super::terms::Input;
use crate::base::cpu::Width;
use crate::board::Cell;
use crate::expr::lanes::{Inputs, Machine, UNKNOWN, each_lane};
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
pub(super) struct Cells<'a> {
    pub(super) rules: &'a WalkRules,
    pub(super) state: &'a State,
    pub(super) labels: &'a mut Option<Labels>,
    pub(super) other_names: &'a [Name],
    pub(super) from: Cell,
    pub(super) offsets: &'a Offsets,
    /// The place among `offsets` of the first lane.
    pub(super) first: usize,
    /// The rest is read only for moves.
    pub(super) kind: usize,
    pub(super) last_leap: LeapId,
    /// If there are none, `visits`, `neighbours` and `exits` count up from `from.x`, for a table.
    pub(super) addresses: &'a [Address],
}

impl Inputs<Input> for Cells<'_> {
    #[inline(always)]
    fn read(&mut self, input: Input, arguments: [&[i64]; 3], wanted: u64, out: &mut [i64]) {
        let Self { state, from, offsets, first, .. } = *self;
        let lanes = out.len();
        let along = |axis: u8| &offsets.0[usize::from(axis)][first..][..lanes];
        let mut fill = |value: i64| out.fill(value);
        match input {
            Input::To(axis) => {
                let base = from.parts()[usize::from(axis)];
                out.iter_mut().zip(along(axis)).for_each(|(out, offset)| *out = base + offset);
            }
            Input::Leap(axis) => out.copy_from_slice(along(axis)),
            Input::From(axis) => fill(from.parts()[usize::from(axis)]),
            Input::LastLeap(axis) => {
                fill(state.pieces.leaps[usize::from(self.last_leap)].parts()[usize::from(axis)]);
            }
            Input::Index if lanes > 1 && !wanted.is_power_of_two() => {
                state.board.indices(from, [along(0), along(1), along(2)], out);
            }
            Input::Index if wanted == 0 => {}
            Input::Index => {
                let lane = wanted.trailing_zeros() as usize;
                out[lane] = state.site(from + offsets.get(first + lane)).index as i64;
            }
            Input::FromIndex => fill(state.site(from).index as i64),
            Input::Turn => {
                let turns = &state.pieces.kinds[self.kind].turns[usize::from(self.last_leap)];
                out.copy_from_slice(&turns[first..][..lanes]);
            }
            Input::Visits | Input::Neighbours | Input::Exits if self.addresses.is_empty() => {
                out.iter_mut().zip(from.x..).for_each(|(out, n)| *out = n);
            }
            Input::Visits => self.gather(out, |at| state.tiles.counts[at as usize].into()),
            Input::Neighbours | Input::Exits => {
                // The tallies of `exits` come last.
                let kinds = state.pieces.kinds.len();
                let first = if input == Input::Exits { state.tallies.len() - kinds } else { 0 };
                let tally = &state.tallies[first + self.kind];
                let leaps = state.pieces.kinds[self.kind].landings.count;
                self.gather(out, |at| tally.value(tally.counts[at as usize], leaps));
            }
            Input::Moves => fill(state.moves() as i64),
            Input::Visited => fill(state.visited() as i64),
            Input::Walker => fill(state.walker() as i64 + 1),
            _ => self.look_up(input, arguments, wanted, out),
        }
    }
}

impl<'a> Cells<'a> {
    /// The current walker's candidates, which have these addresses.
    #[inline(always)]
    pub(super) fn of_move(
        rules: &'a WalkRules,
        state: &'a State,
        labels: &'a mut Option<Labels>,
        other_names: &'a [Name],
        kind: usize,
        addresses: &'a [Address],
    ) -> Self {
        let (from, last_leap) = (state.cell_of(state.progress.turn), state.current().last_leap());
        let offsets = &state.pieces.kinds[kind].offsets;
        Self {
            rules,
            state,
            labels,
            other_names,
            from,
            offsets,
            first: 0,
            kind,
            last_leap,
            addresses,
        }
    }

    #[inline(always)]
    fn gather(&self, out: &mut [i64], value: impl Fn(Address) -> i64) {
        let addresses = &self.addresses[self.first..][..out.len()];
        out.iter_mut().zip(addresses).for_each(|(out, &address)| *out = value(address));
    }

    /// Reads an input that takes arguments.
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
                let labels = self.labels.as_mut().expect("rules that read labels have them");
                labels.values(a, wanted, out);
            }
            Input::Other(place, count) => {
                let name = self.other_names[usize::from(place)];
                let mut evaluator = MoveEvaluator::new(self.rules, state, self.labels);
                each_lane(wanted, |lane| {
                    let to = state.site(self.from + self.offsets.get(self.first + lane));
                    let arguments = &cell(lane).parts()[..count.into()];
                    out[lane] = evaluator.value(name, arguments, to).unwrap_or(UNKNOWN);
                });
            }
            _ => unreachable!("the others take no arguments"),
        }
    }
}
