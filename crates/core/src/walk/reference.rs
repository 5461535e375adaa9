//! The reference walk, which takes any rules: find the best move, make it, and pass the turn.

use std::io;

use super::choices::{self, Choice};
use super::evaluator::MoveEvaluator;
use super::first_unvisited::first_unvisited;
use super::search::{Outcome, Search};
use super::state::{Site, State};
use super::{Labels, REFERENCE_TAG, WalkEngine, WalkRules, WalkSummary};
use crate::base::checkpoint::Writer;
use crate::board::Cell;
use crate::engine::Engine;
use crate::{Goal, Position, Result, Slice, Spot, Status, Step, StepKind, Wants};

/// What an ordinary move takes, in the evaluator's steps of effort.
const MOVE_EFFORT: u64 = 16;

#[derive(Clone, Copy)]
enum Move {
    Forward(Site),
    Retreat,
}

pub(super) struct Reference {
    rules: WalkRules,
    state: State,
    labels: Option<Labels>,
    search: Search,
    /// The next move, once found. Looking ahead tells a walk at its goal whether it is trapped.
    next: Option<Move>,
    /// The evaluator's effort so far.
    effort: u64,
}

impl Reference {
    pub(super) fn new(rules: &WalkRules, state: State) -> Self {
        let (labels, search) = (rules.labels(), Search::new(rules));
        Self { rules: rules.clone(), state, labels, search, next: None, effort: 0 }
    }

    /// Spends some of `budget` on finding the next move, or on finding that a walker has none.
    fn look(&mut self, budget: &mut u64) -> Result<()> {
        let evaluator = &mut MoveEvaluator::new(&self.rules, &self.state, &mut self.labels);
        let outcome = self.search.run(evaluator, *budget)?;
        *budget = budget.saturating_sub(evaluator.effort);
        self.effort += evaluator.effort;
        match outcome {
            Outcome::Paused => {}
            Outcome::Best(_) if self.state.probing => self.state.pass(),
            Outcome::Best(site) => self.next = Some(Move::Forward(site)),
            Outcome::NoMove if self.state.current().path.is_empty() => self.state.stop(&self.rules),
            Outcome::NoMove => self.next = Some(Move::Retreat),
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

impl Engine for Reference {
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
                    self.state.advance(&self.rules, site)?;
                    self.report(walker, StepKind::Forward, slice);
                }
                Some(Move::Retreat) => {
                    self.next = None;
                    self.state.retreat(self.rules.board);
                    self.report(walker, StepKind::Retreat, slice);
                }
            }
        }
        Ok(Status::Ended)
    }

    fn stride(&self) -> u64 {
        1 << 16
    }

    fn name(&self) -> &'static str {
        "reference"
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
        out.word(REFERENCE_TAG)?;
        self.state.save(&self.rules, out)
    }
}

impl WalkEngine for Reference {
    fn summary(&self) -> WalkSummary {
        let Self { rules: WalkRules { board, first, .. }, state, .. } = self;
        let unvisited = first_unvisited(*board, *first, |cell, _| state.visits.get(cell) > 0);
        WalkSummary {
            moves: state.moves,
            trapped: state.ended,
            last: Spot::new(*board, *first, state.last),
            lowest_unvisited: unvisited.lowest,
            nearest_unvisited_taxicab: unvisited.taxicab,
            nearest_unvisited_euclid: unvisited.euclid,
            highest_visited: Spot::new(*board, *first, state.highest),
            retreats: state.retreats,
            deepest_retreat: state.deepest_retreat,
        }
    }

    /// Keeps the labels that have been sieved.
    fn restart(&mut self, rules: &WalkRules) -> bool {
        let kept = self.labels.is_some()
            && rules.labelling == self.rules.labelling
            && rules.norm_rules().is_none();
        if kept {
            *self = Self { labels: self.labels.take(), ..Self::new(rules, State::new(rules)) };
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
