//! The values of a graph's inputs, for some cells around one cell.

use super::geometry::{Address, Offsets};
use super::pieces::LeapId;
use super::state::State;
use super::terms::Input;
use crate::base::cpu::Width;
use crate::board::Cell;
use crate::expr::lanes::{BLOCK, Block, Inputs, Machine, UNKNOWN, each_lane};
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
    /// The rest is read only for moves.
    pub(super) kind: usize,
    pub(super) last_leap: LeapId,
    /// If there are none, `visits`, `neighbours` and `exits` count up from `from.x`, for a table.
    pub(super) addresses: &'a [[Address; BLOCK]],
}

impl Inputs<Input> for Cells<'_> {
    #[inline(always)]
    fn read(&mut self, input: Input, arguments: [&[Block]; 3], wanted: u64, out: &mut [Block]) {
        let Self { state, from, offsets, .. } = *self;
        let mut fill = |value: i64| out.fill([value; BLOCK]);
        match input {
            Input::To(axis) | Input::Leap(axis) => {
                let base =
                    if input == Input::To(axis) { from.parts()[usize::from(axis)] } else { 0 };
                for (out, offsets) in out.iter_mut().zip(&offsets.0[usize::from(axis)]) {
                    *out = *offsets;
                    out.iter_mut().for_each(|part| *part += base);
                }
            }
            Input::From(axis) => fill(from.parts()[usize::from(axis)]),
            Input::LastLeap(axis) => {
                fill(state.pieces.leaps[usize::from(self.last_leap)].parts()[usize::from(axis)]);
            }
            Input::Index if wanted.count_ones() > 1 => {
                let axes = offsets.0.each_ref().map(|axis| axis.as_flattened());
                state.board.indices(from, axes, out.as_flattened_mut());
            }
            Input::Index => each_lane(wanted, |lane| {
                out.as_flattened_mut()[lane] = state.site(from + offsets.get(lane)).index as i64;
            }),
            Input::FromIndex => fill(state.site(from).index as i64),
            Input::Turn => {
                let turns = &state.pieces.kinds[self.kind].turns;
                let row = &turns[usize::from(self.last_leap) * state.pieces.blocks..];
                out.iter_mut().zip(row).for_each(|(out, turns)| *out = *turns);
            }
            Input::Visits | Input::Neighbours | Input::Exits if self.addresses.is_empty() => {
                out.as_flattened_mut().iter_mut().zip(from.x..).for_each(|(out, n)| *out = n);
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
            _ => self.look_up(input, arguments, wanted, out.as_flattened_mut()),
        }
    }
}

impl Cells<'_> {
    #[inline(always)]
    fn gather(&self, out: &mut [Block], value: impl Fn(Address) -> i64) {
        for (out, addresses) in out.iter_mut().zip(self.addresses) {
            let mut block = [0; BLOCK];
            block.iter_mut().zip(addresses).for_each(|(out, &address)| *out = value(address));
            *out = block;
        }
    }

    /// Reads an input that takes arguments.
    #[inline(never)]
    fn look_up(&mut self, input: Input, arguments: [&[Block]; 3], wanted: u64, out: &mut [i64]) {
        let (state, board) = (self.state, self.state.board);
        let [a, b, c] = arguments.map(<[Block]>::as_flattened);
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
                each_lane(wanted, |lane| {
                    out[lane] = labels.value(a[lane] as u64).unwrap_or(UNKNOWN);
                });
            }
            Input::Other(place, count) => {
                let name = self.other_names[usize::from(place)];
                let mut evaluator = MoveEvaluator::new(self.rules, state, self.labels);
                each_lane(wanted, |lane| {
                    let to = state.site(self.from + self.offsets.get(lane));
                    let arguments = &cell(lane).parts()[..count.into()];
                    out[lane] = evaluator.value(name, arguments, to).unwrap_or(UNKNOWN);
                });
            }
            _ => unreachable!("the others take no arguments"),
        }
    }
}
