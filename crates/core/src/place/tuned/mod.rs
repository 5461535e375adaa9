//! The tuned placement of leapers: thousands of rounds at a time, on bit planes.
//!
//! Each player has a plane of the cells that they own and one of those that they own or attack, in
//! a sliding [`window`]. There are three ways to play, from the fastest to the most general:
//!
//! 1. A [`draft`] gives each player all their free cells, a [`page`] at a time. Players who want
//!    the same cells [`race`] for them, exactly as they would turn by turn. The new pieces'
//!    [`attacks`] only ever take a cell away from a player, which changes nothing unless the draft
//!    gave the player that cell. So every round before the first such [`clash`] is exact.
//! 2. A [`melee`] plays turn by turn where clashes keep coming, until it finds an [`echo`].
//! 3. [`single`] turns get round the corners.

mod attacks;
mod clash;
mod draft;
mod echo;
mod melee;
mod pace;
mod page;
mod race;
mod single;
mod state;
mod stretch;
mod take;
mod window;

use std::io;

use super::PlaceRules;
use super::game::{PlacementEngine, TurnState};
use super::snapshot::{self, Layer};
use crate::base::bits;
use crate::base::checkpoint::{Reader, Writer};
use crate::base::cpu::{self, Cpu, Kernel, Width};
use crate::{Result, Tuning};
use draft::Draft;
use melee::Melee;
use pace::Pace;
use state::State;
use window::{Window, plane};

pub(super) struct Tuned {
    state: State,
    draft: Draft,
    melee: Melee,
    pace: Pace,
    /// The turns to make one by one before the next draft.
    due: u64,
    widest: Width,
}

impl Tuned {
    /// An empty board from the index `base` on.
    pub(super) fn new(
        rules: &PlaceRules,
        tuning: Tuning,
        turn_state: TurnState,
        base: u64,
    ) -> Self {
        // A draft gains nothing on a board without straight runs.
        let crooked = rules.board.arms() > 1 || rules.board.fills_squares();
        let due = if crooked { u64::MAX / 2 } else { 0 };
        Self {
            state: State::new(rules, tuning.pick(3, 0, &[1777, 0, 64, 4095]), turn_state, base),
            draft: Draft::new(tuning),
            melee: Melee::default(),
            pace: Pace::new(tuning),
            due: tuning.pick(5, due, &[due, 0]),
            widest: Width::allowed_by(tuning),
        }
    }

    pub(super) fn load(mut self, keep: u64, input: &mut Reader) -> Result<Self> {
        let State { turn_state, window, index_offset, .. } = &mut self.state;
        snapshot::restore(input, turn_state, keep, |player, layer, start, words| {
            bits::ones(words).try_for_each(|offset| {
                window.set(plane(player, layer), start + *index_offset + offset)
            })
        })?;
        Ok(self)
    }
}

/// A call of [`PlacementEngine::play`].
struct Play<'a> {
    engine: &'a mut Tuned,
    turns: u64,
    cells: u64,
    work: u64,
}

/// About how many turns of a draft cost as much as one that is made by itself.
const TURN_COST: u64 = 8;
/// A melee is not worth setting up for this many rounds.
const FEW_ROUNDS: u64 = 6;

impl Kernel for Play<'_> {
    type Output = Result<()>;

    #[inline(always)]
    fn run(self, cpu: impl Cpu) -> Result<()> {
        let Self {
            engine: Tuned { state, draft, melee, pace, due, .. },
            mut turns,
            cells,
            mut work,
        } = self;
        let players = state.players.len() as u64;
        while turns > 0 && work > 0 && state.turn_state.settled() < cells {
            let (into_round, frontier) =
                (state.turn_state.next as u64, state.turn_state.frontier());
            let spent = if into_round > 0 || *due > 0 || turns < players {
                let wanted =
                    turns.min((into_round + *due).max(1).next_multiple_of(players) - into_round);
                let few = FEW_ROUNDS * players;
                let mut made =
                    if wanted > few { melee.play(state, wanted, turns, cpu)? } else { 0 };
                if made == 0 {
                    made = wanted.min(few);
                    single::play(state, made)?;
                }
                (turns, *due) = (turns - made, due.saturating_sub(made));
                made * TURN_COST
            } else {
                // Sparse pieces cover many cells in few rounds.
                let enough = |state: &State| {
                    state.turn_state.settled() >= cells
                        || state.turn_state.frontier() - frontier > 2 * work
                };
                let most = (turns / players).min(work.div_ceil(players));
                let (rounds, clashed) = draft.play(state, most, enough, cpu)?;
                if clashed {
                    *due = pace.pause(rounds) * players;
                }
                turns -= rounds * players;
                rounds * players
            };
            work = work.saturating_sub(spent.max(state.turn_state.frontier() - frontier));
        }
        Ok(())
    }
}

/// A call of [`Window::read`].
struct Read<'a>(&'a Window, usize, u64, &'a mut [u64]);

impl Kernel for Read<'_> {
    type Output = ();

    #[inline(always)]
    fn run(self, _cpu: impl Cpu) {
        self.0.read(self.1, self.2, self.3);
    }
}

impl PlacementEngine for Tuned {
    fn turn_state(&self) -> &TurnState {
        &self.state.turn_state
    }

    fn play(&mut self, turns: u64, cells: u64, work: u64) -> Result<()> {
        cpu::dispatch(self.widest, Play { engine: self, turns, cells, work })
    }

    fn read(&self, player: usize, start: u64, len: u64, out: &mut [u64]) {
        let State { window, index_offset, .. } = &self.state;
        cpu::dispatch(
            self.widest,
            Read(window, plane(player, Layer::Owned), start + index_offset, out),
        );
        if let Some(last) = out.get_mut((len / 64) as usize) {
            *last &= page::below(len % 64);
        }
    }

    fn count_from(&self, player: usize, start: u64) -> u64 {
        self.state.window.count_from(plane(player, Layer::Owned), start + self.state.index_offset)
    }

    fn forget(&mut self, index: u64) {
        self.state.window.forget(index + self.state.index_offset);
    }

    fn save(&self, keep: u64, out: &mut Writer) -> io::Result<()> {
        let State { window, index_offset, players, .. } = &self.state;
        let end = window.ceiling().saturating_sub(*index_offset);
        let starts = (keep..end).step_by(snapshot::STRETCH);
        snapshot::save(out, players.len(), end, starts, |player, layer, start, words| {
            window.read(plane(player, layer), start + index_offset, words);
        })
    }

    /// Far less than ten milliseconds' worth, so that a slice's pages are recycled while in cache.
    fn stride(&self) -> u64 {
        1 << 19
    }

    fn name(&self) -> &'static str {
        "bit-planes"
    }

    fn memory(&self) -> u64 {
        self.state.window.memory()
    }
}
