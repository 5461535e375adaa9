//! The tuned placement of leapers: thousands of rounds at a time, on bit planes.
//!
//! Each player has a plane of the cells that they own and one of those that they own or attack, in
//! a sliding [`window`]. A [`batch`] goes through these stages:
//!
//! 1. Each player's next free cells are read into a [`lookahead`].
//! 2. Their [`targets`] are listed, as a few [`span`]s. Those that could take away a cell within
//!    some lookahead become [`link`]s.
//! 3. A [`plan`] says how far each player can go before a link matters. Up to there, a player simply
//!    takes every free cell. Players who are side by side play a [`race`]. This stage repeats.
//! 4. The pieces and all their attacks are written to the planes by [`commit`].
//!
//! Where batches cost more than they gain, it makes single turns on the [`state`].

mod batch;
mod block;
mod commit;
mod link;
mod lookahead;
mod occupancy;
mod plan;
mod race;
mod row;
mod span;
mod state;
mod targets;
mod turns;
mod window;

use std::io;

use super::PlaceRules;
use super::game::{PlacementEngine, TurnState, out_of_memory};
use super::snapshot::{self, Layer};
use crate::base::bits;
use crate::base::checkpoint::{Reader, Writer};
use crate::base::cpu::{self, Cpu, Kernel, Width};
use crate::base::tuning::place::{self as tuning, cost};
use crate::{Result, Tuning};
use batch::Batch;
use state::State;
use window::{Window, plane};

pub(super) struct Tuned {
    state: State,
    /// It is made when first needed, which a short game never does.
    batch: Option<Batch>,
    tuning: Tuning,
    /// The cost of one single turn.
    turn_cost: u64,
    /// The single turns to make before the next batch.
    single_turns: u64,
    /// How much more the recent batches have cost than single turns would have.
    loss: u64,
    /// Single turns cost this many times the loss before a batch is tried again.
    backoff: u64,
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
        let state = State::new(rules, tuning, turn_state, base);
        let leaps: usize = rules.pieces.iter().map(|piece| piece.leaps().len()).sum();
        let players = rules.pieces.len() as u64;
        // A word must hold the same count of cells from each arm.
        let never_batch = 64 % rules.board.arms() != 0;
        Self {
            batch: None,
            tuning,
            state,
            turn_cost: cost::turn(players, leaps as u64 / players),
            single_turns: if never_batch { u64::MAX } else { tuning::first_single_turns(tuning) },
            loss: 0,
            backoff: tuning::backoff(tuning),
            widest: Width::allowed_by(tuning),
        }
    }

    pub(super) fn load(mut self, keep: u64, input: &mut Reader) -> Result<Self> {
        let State { turn_state, window, .. } = &mut self.state;
        window.reserve(turn_state.frontier() as i64).map_err(out_of_memory)?;
        snapshot::restore(input, turn_state, keep, |player, layer, start, words| {
            for offset in bits::ones(words) {
                window.set(plane(player, layer), (start + offset) as i64);
            }
            Ok(())
        })?;
        Ok(self)
    }

    /// Makes from 1 to `turns` turns, and returns their count and their cost.
    #[inline(always)]
    fn play_some(&mut self, turns: u64, cpu: impl Cpu) -> (u64, u64) {
        if self.single_turns > 0 {
            let made = self.single_turns.min(turns).min(cost::SINGLES.div_ceil(self.turn_cost));
            self.single_turns -= made;
            let floor = self.state.turn_state.settled() as i64;
            cpu.enter(
                #[inline(always)]
                || {
                    for _ in 0..made {
                        self.state.single_turn(floor);
                    }
                },
            );
            return (made, made * self.turn_cost);
        }
        let batch = self.batch.get_or_insert_with(|| Batch::new(&self.state, self.tuning));
        let outcome = batch.play(&mut self.state, turns, cpu);
        self.loss = (self.loss + outcome.cost).saturating_sub(outcome.turns * self.turn_cost);
        if self.loss > cost::SINGLES || outcome.turns == 0 {
            let backoff = self.backoff.max(u64::from(outcome.turns == 0));
            self.single_turns = 1 + std::mem::take(&mut self.loss) * backoff / self.turn_cost;
        }
        (outcome.turns, outcome.cost)
    }
}

/// A call of [`PlacementEngine::play`].
struct Play<'a> {
    engine: &'a mut Tuned,
    turns: u64,
    cells: u64,
    work: u64,
}

impl Kernel for Play<'_> {
    type Output = ();

    #[inline(always)]
    fn run(self, cpu: impl Cpu) {
        let Self { engine, mut turns, cells, mut work } = self;
        while turns > 0 && work > 0 && engine.state.turn_state.settled() < cells {
            let frontier = engine.state.turn_state.frontier();
            let (made, cost) = engine.play_some(turns, cpu);
            // Sparse pieces cover many cells in few turns.
            let covered = engine.state.turn_state.frontier() - frontier;
            turns -= made;
            work = work.saturating_sub(covered.max(made).max(cost / cost::CELL_OF_WORK));
        }
    }
}

/// A call of [`Window::read`].
struct Read<'a>(&'a Window, usize, i64, &'a mut [u64]);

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
        cpu::dispatch(self.widest, Play { engine: self, turns, cells, work });
        Ok(())
    }

    fn read(&self, player: usize, start: u64, len: u64, out: &mut [u64]) {
        let owned = plane(player, Layer::Owned);
        cpu::dispatch(self.widest, Read(&self.state.window, owned, start as i64, out));
        if let Some(last) = out.get_mut((len / 64) as usize) {
            *last &= block::below(len as i64);
        }
    }

    fn count_from(&self, player: usize, start: u64) -> u64 {
        self.state.window.count_from(plane(player, Layer::Owned), start as i64)
    }

    fn forget(&mut self, index: u64) {
        self.state.window.forget(index as i64);
    }

    fn save(&self, keep: u64, out: &mut Writer) -> io::Result<()> {
        let State { window, players, .. } = &self.state;
        // Stretches lie end to end from `keep`, and a page overlaps two at most.
        let stretch = |index: i64| {
            let past_keep = (index.max(0) as u64).saturating_sub(keep);
            keep + past_keep - past_keep % snapshot::STRETCH as u64
        };
        let ends = |number| [window.page_start(number), window.page_start(number + 1) - 1];
        let mut starts: Vec<u64> =
            window.pages_in_use().into_iter().flat_map(ends).map(stretch).collect();
        starts.dedup();
        let end = starts.last().map_or(keep, |last| last + snapshot::STRETCH as u64);
        snapshot::save(
            out,
            players.len(),
            end,
            starts.into_iter(),
            |player, layer, start, words| {
                window.read(plane(player, layer), start as i64, words);
            },
        )
    }

    fn stride(&self) -> u64 {
        tuning::LEAPER_STRIDE
    }

    fn name(&self) -> &'static str {
        "bit-planes"
    }

    fn memory(&self) -> u64 {
        let targets: usize = self.state.players.iter().map(|player| player.targets.memory()).sum();
        self.state.window.memory() + (targets + self.batch.as_ref().map_or(0, Batch::memory)) as u64
    }
}
