//! The loop of a walk under any rules: find the best move, make it, and pass the turn.
//!
//! The reference engine and the search engine are this loop with different ways to find the move.

use std::io;

use super::choices::{self, Choice};
use super::evaluator::MoveEvaluator;
use super::first_unvisited::first_unvisited;
use super::state::State;
use super::walk_state::Site;
use super::{Labels, WalkEngine, WalkRules, WalkSummary};
use crate::base::checkpoint::Writer;
use crate::base::tuning::walk::{MOVE_EFFORT, MOVES_PER_SLICE};
use crate::board::Cell;
use crate::engine::Engine;
use crate::{Goal, Position, Result, Slice, Spot, Status, Step, StepKind, Tuning, Wants};

/// A way to find the best move of the walker whose turn it is.
pub(super) trait MoveSearch: Send {
    /// The name of the engine, and the first word of its checkpoint.
    const NAME: &str;
    const TAG: u64;

    fn new(rules: &WalkRules, tuning: Tuning) -> Self;

    /// Starts or goes on with a search, until it is over or the evaluator's effort passes `budget`.
    fn run(&mut self, evaluator: &mut MoveEvaluator, budget: u64) -> Result<Outcome>;

    /// Forgets a search that has failed, so that the next one starts afresh.
    fn abandon(&mut self);

    /// Learns that a cell has had all the visits that it may.
    fn close(&mut self, _site: Site) {}

    fn memory(&self) -> u64 {
        0
    }
}

/// How far a search has come.
pub(super) enum Outcome {
    Paused,
    Best(Site),
    NoMove,
}

#[derive(Clone, Copy)]
enum Move {
    Forward(Site),
    Retreat,
}

pub(super) struct TurnLoop<S> {
    rules: WalkRules,
    tuning: Tuning,
    state: State,
    labels: Option<Labels>,
    search: S,
    /// The next move, once found. Looking ahead tells a walk at its goal whether it is trapped.
    next: Option<Move>,
    /// The evaluator's effort so far.
    effort: u64,
}

impl<S: MoveSearch> TurnLoop<S> {
    pub(super) fn new(rules: &WalkRules, tuning: Tuning, state: State) -> Self {
        let (labels, search) = (rules.labels(), S::new(rules, tuning));
        Self { rules: rules.clone(), tuning, state, labels, search, next: None, effort: 0 }
    }

    /// Spends some of `budget` on finding the next move, or on finding that a walker has none.
    fn look(&mut self, budget: &mut u64) -> Result<()> {
        let evaluator = &mut MoveEvaluator::new(&self.rules, &self.state, &mut self.labels);
        let outcome = self.search.run(evaluator, *budget).inspect_err(|_| self.search.abandon())?;
        *budget = budget.saturating_sub(evaluator.effort);
        self.effort += evaluator.effort;
        let can_retreat = self.rules.backtracks() && !self.state.current().path.is_empty();
        match outcome {
            Outcome::Paused => {}
            Outcome::Best(_) if self.state.probing => self.state.pass(),
            Outcome::Best(site) => self.next = Some(Move::Forward(site)),
            Outcome::NoMove if can_retreat => self.next = Some(Move::Retreat),
            Outcome::NoMove => self.state.stop(&self.rules),
        }
        Ok(())
    }

    fn report(&self, walker: usize, kind: StepKind, slice: &mut Slice) {
        if slice.wants.has(Wants::EVENTS) {
            let Site { index, cell } = self.state.walkers[walker].at;
            slice.steps.push(Step { index, cell, walker: walker as u8 + 1, kind });
        }
    }
}

impl<S: MoveSearch> Engine for TurnLoop<S> {
    fn advance(&mut self, goal: Goal, work: u64, slice: &mut Slice) -> Result<Status> {
        if !std::mem::replace(&mut self.state.started, true) {
            (0..self.state.walkers.len()).for_each(|w| self.report(w, StepKind::Start, slice));
        }
        let goal = goal.count().map_or(u64::MAX, |(_, moves)| moves);
        let (mut budget, pause) = (work * MOVE_EFFORT, self.state.moves + work);
        while !self.state.ended {
            let (walker, reached) = (self.state.turn, self.state.moves >= goal);
            match self.next {
                Some(_) if reached => return Ok(Status::Reached),
                _ if budget == 0 || self.state.moves == pause => return Ok(Status::Running),
                None => match self.look(&mut budget) {
                    // The fault belongs to a move that nobody has asked for.
                    Err(_) if reached => return Ok(Status::Reached),
                    looked => looked?,
                },
                Some(Move::Forward(site)) => {
                    self.next = None;
                    if Some(self.state.advance(&self.rules, site)?) == self.rules.visits {
                        self.search.close(site);
                    }
                    self.report(walker, StepKind::Forward, slice);
                }
                Some(Move::Retreat) => {
                    self.next = None;
                    self.state.retreat();
                    self.report(walker, StepKind::Retreat, slice);
                }
            }
        }
        Ok(Status::Ended)
    }

    fn stride(&self) -> u64 {
        MOVES_PER_SLICE
    }

    fn name(&self) -> &'static str {
        S::NAME
    }

    fn position(&self) -> Position {
        Position { moves: self.state.moves, ..Position::default() }
    }

    fn effort(&self) -> u64 {
        self.effort
    }

    fn memory(&self) -> u64 {
        self.state.memory() + self.search.memory() + self.labels.as_ref().map_or(0, Labels::memory)
    }

    fn save(&self, out: &mut Writer) -> io::Result<()> {
        out.word(S::TAG)?;
        self.state.save(&self.rules, out)
    }
}

impl<S: MoveSearch> WalkEngine for TurnLoop<S> {
    fn summary(&self) -> WalkSummary {
        let Self { rules: WalkRules { board, first, .. }, state, .. } = self;
        let spot = |index| Spot::new(*board, *first, index);
        let unvisited = first_unvisited(*board, *first, |cell, _| state.visits.get(cell) > 0);
        let several = state.walkers.iter().filter(|_| state.walkers.len() > 1);
        WalkSummary {
            moves: state.moves,
            trapped: state.ended,
            last: spot(state.last),
            lowest_unvisited: unvisited.lowest,
            nearest_unvisited_taxicab: unvisited.taxicab,
            nearest_unvisited_euclid: unvisited.euclid,
            highest_visited: spot(state.highest),
            retreats: state.retreats,
            deepest_retreat: state.deepest_retreat,
            walkers: several.map(|walker| spot(walker.at.index)).collect(),
            undone: 0,
        }
    }

    /// Keeps the labels that have been sieved, if the rules differ only in their starts.
    fn restart(&mut self, rules: &WalkRules) -> bool {
        let kept = self.labels.is_some() && rules.differs_only_in_starts(&self.rules);
        if kept {
            let fresh = Self::new(rules, self.tuning, State::new(rules));
            *self = Self { labels: self.labels.take(), ..fresh };
        }
        kept
    }

    fn visits(&self, cell: Cell) -> u32 {
        self.rules.board.index(cell).map_or(0, |_| self.state.visits.get(cell))
    }

    fn at(&self) -> Cell {
        self.rules.board.cell(self.state.last)
    }

    fn choices(&self) -> Option<Result<Vec<Choice>>> {
        let next = if let Some(Move::Forward(site)) = self.next { Some(site) } else { None };
        Some(choices::list(&self.rules, &self.state, next))
    }
}
