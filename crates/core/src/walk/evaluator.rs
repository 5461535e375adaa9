//! What the rules say about one move: whether it is allowed, and its keys.

use super::WalkRules;
use super::label_source::Labels;
use super::limit::is_past_limit;
use super::names::{CellProperty, Formula, Name};
use super::state::State;
use super::walk_state::{Site, WalkState};
use crate::board::Cell;
use crate::expr::primes::gcd;
use crate::{Error, Piece, Result};

/// Evaluates the moves of the walker whose turn it is.
pub(super) struct MoveEvaluator<'a, S = State> {
    pub(super) rules: &'a WalkRules,
    pub(super) state: &'a S,
    pub(super) piece: &'a Piece,
    /// The cell that the walker stands on.
    pub(super) from: Site,
    labels: &'a mut Option<Labels>,
    /// The work done so far, in steps of some ten nanoseconds.
    pub(super) effort: u64,
}

impl<'a, S: WalkState> MoveEvaluator<'a, S> {
    #[inline]
    pub(super) fn new(rules: &'a WalkRules, state: &'a S, labels: &'a mut Option<Labels>) -> Self {
        let (piece, from) = (rules.cycles[state.walker()].at(state.depth()), state.back(0));
        Self { rules, state, piece, from, labels, effort: 0 }
    }

    /// Whether a cell has had all the visits that it may.
    #[inline]
    pub(super) fn is_used_up(&self, cell: Cell) -> bool {
        self.rules.visits.is_some_and(|limit| self.state.visits(cell) >= limit)
    }

    /// Whether a leap is lame, and visited cells block it.
    #[inline]
    pub(super) fn is_blocked(&self, leap: Cell) -> bool {
        self.piece.is_blocked(leap, |offset| self.state.visits(self.from.cell + offset) > 0)
    }

    /// The first of `tests` that a move fails.
    #[inline]
    pub(super) fn failed<'t>(
        &mut self,
        tests: &'t [Formula],
        to: Site,
    ) -> Result<Option<&'t Formula>> {
        for test in tests {
            if self.eval(test, to, "only")? == 0 {
                return Ok(Some(test));
            }
        }
        Ok(None)
    }

    /// Fills `keys` with a move's keys, the number last. The least list wins.
    #[inline]
    pub(super) fn rank(&mut self, to: Site, keys: &mut Vec<i64>) -> Result<()> {
        keys.clear();
        for key in &self.rules.keys {
            keys.push(self.eval(key, to, "prefer")?);
        }
        keys.push((to.index + self.rules.first) as i64);
        Ok(())
    }

    fn eval(&mut self, formula: &Formula, to: Site, flag: &'static str) -> Result<i64> {
        self.effort += formula.effort();
        let value = formula.eval(&mut |name, arguments| self.value(name, arguments, to));
        value.map_err(|error| {
            let (next, number) = (self.state.moves() + 1, to.index + self.rules.first);
            Error::failure(format!("--{flag} fails on move {next}, for cell {number}: {error}"))
                .at(flag)
        })
    }

    #[inline]
    pub(super) fn value(&mut self, name: Name, arguments: &[i64], to: Site) -> Result<i64> {
        let Self { rules: WalkRules { board, .. }, state, from, .. } = *self;
        let step = to.cell - from.cell;
        let last_step = || from.cell - state.back(1).cell;
        let named = || {
            let part = |axis| arguments.get(axis).copied().unwrap_or(0);
            Cell { x: part(0), y: part(1), z: part(2) }
        };
        let given = || board.index(named()).map(|index| Site { index, cell: named() });
        Ok(match name {
            Name::To(which) => self.property(to, which)?,
            Name::From(which) => self.property(from, which)?,
            Name::At(which) => match given() {
                Some(site) => self.property(site, which)?,
                None if is_past_limit(*board, named()) => {
                    return Err(Error::failure("that cell's number is past the limit of 10^18"));
                }
                None => -1,
            },
            Name::Back(which) => {
                let moves = u64::try_from(arguments[0]).map_err(|_| {
                    Error::failure(format!("it looks {} moves back; give 0 or more", arguments[0]))
                })?;
                self.property(state.back(moves), which)?
            }
            Name::Step(axis) => part(step, axis),
            Name::LastStep(axis) => part(last_step(), axis),
            Name::Distance => board.lattice().euclid(step),
            Name::Turn => board.lattice().turn(last_step(), step),
            Name::Visits => state.visits(to.cell).into(),
            Name::VisitsAt => given().map_or(0, |site| state.visits(site.cell).into()),
            Name::VisitedBetween => self.visited_between(step),
            Name::Neighbours => self.count_around(to, |_, cell| state.visits(cell) > 0),
            Name::Exits => self.count_around(to, |evaluator, cell| {
                !evaluator.is_used_up(cell) && board.index(cell).is_some()
            }),
            Name::Crossings => state.crossings(from.cell, to.cell, &mut self.effort) as i64,
            Name::Moves => state.moves() as i64,
            Name::Move => state.moves() as i64 + 1,
            Name::Visited => state.visited() as i64,
            Name::Walker => state.walker() as i64 + 1,
        })
    }

    #[inline]
    fn property(&mut self, site: Site, which: CellProperty) -> Result<i64> {
        if which != CellProperty::Label {
            return Ok(which.of(self.rules.board, self.rules.first, site));
        }
        let labels = self.labels.as_mut().expect("rules that read labels have them");
        let label = labels.value(site.index)?;
        self.effort += labels.take_effort();
        Ok(label)
    }

    /// How many visited cells lie on a move's straight line, between its two ends.
    fn visited_between(&mut self, step: Cell) -> i64 {
        let parts = [step.x, step.y, step.z].map(i64::unsigned_abs).into_iter().fold(0, gcd).max(1);
        self.effort += parts;
        let parts = parts as i64;
        let unit = Cell { x: step.x / parts, y: step.y / parts, z: step.z / parts };
        (1..parts).filter(|&k| self.state.visits(self.from.cell + unit * k) > 0).count() as i64
    }

    /// How many of the cells one leap, or one step of a ride, from `site` pass `test`.
    fn count_around(&mut self, site: Site, test: impl Fn(&Self, Cell) -> bool) -> i64 {
        let (leaps, rides) = (self.piece.leaps(), self.piece.rides());
        self.effort += (leaps.len() + rides.len()) as u64;
        let steps = rides.iter().filter(|ride| leaps.binary_search(ride).is_err());
        leaps.iter().chain(steps).filter(|&&offset| test(self, site.cell + offset)).count() as i64
    }
}

fn part(cell: Cell, axis: usize) -> i64 {
    [cell.x, cell.y, cell.z][axis]
}
