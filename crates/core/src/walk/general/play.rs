//! The loop that makes moves.

use super::choice::{Judge, Verdict};
use super::geometry::{Address, CELLS};
use super::inputs::{Calculator, Sources};
use super::kernel::{Decide, Halt, Limits, Moves, advance, report, sprint};
use super::legs;
use super::plan::Plan;
use super::state::State;
use super::walk::Walk;
use crate::base::cpu::{Cpu, Kernel, dispatch};
use crate::expr::lanes::{BLOCK, MAX_LANES};
use crate::walk::evaluator::MoveEvaluator;
use crate::walk::limit::visits_error;
use crate::walk::reference::best_move;
use crate::walk::rules::WhenTrapped;
use crate::{Result, Step, StepKind};

/// Why a walk has come to rest.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Rest {
    /// It has made the moves that were asked for, and has another.
    Reached,
    /// It has spent its effort.
    Tired,
    Ended,
    /// A walker must retreat along a part of its path that is forgotten.
    Lost,
}

struct Play<'a> {
    walk: &'a mut Walk,
    until: u64,
    most_effort: u64,
    steps: Option<&'a mut Vec<Step>>,
}

impl Kernel for Play<'_> {
    type Output = Result<Rest>;

    #[inline(always)]
    fn run(self, cpu: impl Cpu) -> Self::Output {
        match self.walk.state.pieces.blocks {
            1 => self.play::<1, 1>(cpu),
            _ => self.play::<{ MAX_LANES / BLOCK }, 0>(cpu),
        }
    }
}

impl Play<'_> {
    /// `N` is as the kernel has it, and `BLOCKS` as the machine does.
    #[inline(always)]
    fn play<const N: usize, const BLOCKS: usize>(self, cpu: impl Cpu) -> Result<Rest> {
        let Self { walk, until, most_effort, mut steps } = self;
        let (mut moves, mut careful_moves) = (Moves::<N>::new(), 0u32);
        while !walk.state.progress.ended {
            let limits = walk.limits();
            let halt = walk.sprint::<N, BLOCKS>(cpu, until, steps.as_deref_mut());
            let verdict = if halt == Halt::Trapped {
                Verdict::Trapped
            } else {
                walk.state.aim();
                moves.gather(&walk.state, &walk.plan.parts);
                let (state, mut judge) = walk.judge::<N, BLOCKS>();
                let (lanes, words) = moves.split(state);
                judge.choose(cpu, state, &lanes, words)
            };
            let lane = match verdict {
                Verdict::Lane(lane) => Some(lane),
                Verdict::Trapped => None,
                Verdict::Doubt if walk.prepare_moves() => continue,
                Verdict::Doubt => walk.ask_evaluator()?,
            };
            let state = &mut walk.state;
            match lane {
                Some(_) if state.progress.probing => state.pass(),
                None if !walk.may_retreat() => walk.stop(),
                _ if walk.state.progress.moves >= until => return Ok(Rest::Reached),
                Some(lane) => {
                    let to = moves.addresses.as_flattened()[lane];
                    if walk.state.tiles.counts.get(to as usize) >= Some(&limits.ceiling) {
                        walk.raise_ceiling(to)?;
                    }
                    advance(&mut walk.state, &walk.plan.parts, limits, moves.kind, lane, to);
                    report(&walk.state, StepKind::Forward, &mut steps);
                }
                None if !walk.state.current().remembers(walk.state.lookback + 1) => {
                    return Ok(Rest::Lost);
                }
                None => {
                    walk.retreat();
                    report(&walk.state, StepKind::Retreat, &mut steps);
                }
            }
            careful_moves += 1;
            if careful_moves.is_multiple_of(32) && walk.spend(32) > most_effort {
                return Ok(Rest::Tired);
            }
        }
        Ok(Rest::Ended)
    }
}

impl Walk {
    /// Makes moves until there are `until`, and looks for the next. It may rest sooner once its effort
    /// passes `most_effort`.
    pub(super) fn play(
        &mut self,
        until: u64,
        most_effort: u64,
        steps: Option<&mut Vec<Step>>,
    ) -> Result<Rest> {
        dispatch(self.calculator.width, Play { walk: self, until, most_effort, steps })
    }

    /// Makes moves by the fastest loop that applies, if any does.
    #[inline(always)]
    fn sprint<const N: usize, const BLOCKS: usize>(
        &mut self,
        cpu: impl Cpu,
        until: u64,
        steps: Option<&mut Vec<Step>>,
    ) -> Halt {
        if !self.plan.is_tabled {
            return Halt::Undecided;
        }
        let (limits, is_settled) = (self.limits(), self.plan.is_settled());
        let all_take_turns = !limits.probes && self.state.walkers.iter().all(|w| !w.stopped);
        let walk_leg = self.plan.walk_leg.filter(|_| all_take_turns);
        let (state, mut judge) = self.judge::<N, BLOCKS>();
        let parts = judge.parts;
        let decide: &mut Decide =
            &mut |state, lanes, words, least| judge.first_passing(cpu, state, lanes, words, least);
        let halt = match walk_leg {
            Some(walk_leg) => legs::sprint(walk_leg, state, parts, limits, until, steps, decide),
            None => {
                sprint::<N>(state, parts, limits, until, steps, (!is_settled).then_some(decide))
            }
        };
        self.effort += judge.steps as u64 / 2;
        halt
    }

    #[inline(always)]
    fn judge<const N: usize, const BLOCKS: usize>(&mut self) -> (&mut State, Judge<'_, N, BLOCKS>) {
        let Self { rules, state, calculator: Calculator { machine, labels, .. }, plan, .. } = self;
        let Plan { parts, remainder, other_names, .. } = plan;
        let sources = Sources { rules, labels, other_names, number: parts.number };
        (state, Judge { sources, parts, remainder, machine, steps: 0 })
    }

    #[inline(always)]
    fn limits(&self) -> Limits {
        Limits {
            visits: self.rules.visits.unwrap_or(0),
            ceiling: self.outlook.horizon.visits,
            probes: self.rules.when_trapped == WhenTrapped::StopAll,
        }
    }

    /// The lane of the best move, or the error that the rules raise.
    #[cold]
    fn ask_evaluator(&mut self) -> Result<Option<usize>> {
        let evaluator =
            &mut MoveEvaluator::new(&self.rules, &self.state, &mut self.calculator.labels);
        let best = best_move(evaluator)?.map(|to| to.cell - evaluator.from.cell);
        self.effort += evaluator.effort;
        Ok(best.and_then(|leap| evaluator.piece.leaps().binary_search(&leap).ok()))
    }

    /// Makes way for one more visit to a cell that has as many as the horizon allows.
    #[cold]
    fn raise_ceiling(&mut self, to: Address) -> Result<()> {
        let cell = self.state.tiles.cell(to);
        let visits = self.state.tiles.count(to).checked_add(1);
        let visits =
            visits.ok_or_else(|| visits_error(self.state.site(cell).index + self.rules.first))?;
        self.cover(self.outlook.horizon.cells, visits);
        Ok(())
    }

    #[inline(always)]
    fn may_retreat(&self) -> bool {
        self.rules.backtracks() && self.state.current().depth() > 0
    }

    /// Moves the current walker back along its path.
    #[inline(never)]
    fn retreat(&mut self) {
        let (state, turn) = (&self.state, self.state.progress.turn);
        let (at, leap) = (state.current().at, state.current().last_leap());
        let mut to = state.tiles.land(at, state.pieces.origins.from(at)[usize::from(leap)]);
        if to < CELLS as Address {
            to = self.admit(state.cell_back(1));
        }
        let (walker, progress) = (&mut self.state.walkers[turn], &mut self.state.progress);
        walker.path.pop();
        (walker.at, walker.retreating) = (to, walker.retreating + 1);
        progress.deepest_retreat = progress.deepest_retreat.max(walker.retreating);
        (progress.moves, progress.mover) = (progress.moves + 1, turn);
        progress.retreats += 1;
        self.state.tiles.headers[to as usize / CELLS].used = progress.moves;
        self.state.pass();
    }

    /// Takes the current walker out, since it can go neither on nor back.
    #[cold]
    fn stop(&mut self) {
        let state = &mut self.state;
        state.walkers[state.progress.turn].stopped = true;
        state.progress.ended = self.rules.when_trapped == WhenTrapped::StopAll
            || state.walkers.iter().all(|walker| walker.stopped);
        if !state.progress.ended {
            state.pass();
        }
    }
}
