//! What the rules say about one move: whether it is allowed, and its keys.

use super::WalkRules;
use super::labels::Labels;
use super::limit::is_past_limit;
use super::names::{CellProperty, Formula, Name};
use super::norm_rules::Norm;
use super::state::{Site, State};
use crate::board::Cell;
use crate::{Error, Piece, Result};

/// All that the rules can see of a walk in progress. "The walker" is the one whose turn it is.
pub(super) trait WalkState {
    /// How often a cell on or near the board has been stood on.
    fn visits(&self, cell: Cell) -> u32;

    /// The value of the name `moves`.
    fn moves(&self) -> u64;

    /// The count of different cells stood on.
    fn visited(&self) -> u64;

    /// The walker's place in the turn order, from 0.
    fn walker(&self) -> usize;

    /// The cell that is so many moves back along the walker's path, or else its start. Retreats
    /// shorten the path.
    fn back(&self, moves: u64) -> Site;

    /// How many earlier moves cross a move. `effort` grows by the count that were looked at.
    fn crossings(&self, from: Cell, to: Cell, effort: &mut u64) -> u64;
}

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
        let (piece, from) = (&rules.pieces[state.walker()], state.back(0));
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
            Name::Step(axis) => part(step, axis),
            Name::LastStep(axis) => part(last_step(), axis),
            Name::Distance => board.lattice().euclid(step),
            Name::Turn => board.lattice().turn(last_step(), step),
            Name::Visits => state.visits(to.cell).into(),
            Name::VisitsAt => given().map_or(0, |site| state.visits(site.cell).into()),
            Name::Neighbours => self.count_around(to, |_, cell| state.visits(cell) > 0),
            Name::Exits => self.count_around(to, |evaluator, cell| {
                !evaluator.is_used_up(cell) && board.index(cell).is_some()
            }),
            Name::Crossings => state.crossings(from.cell, to.cell, &mut self.effort) as i64,
            Name::Moves => state.moves() as i64,
            Name::Visited => state.visited() as i64,
            Name::Walker => state.walker() as i64 + 1,
        })
    }

    #[inline]
    fn property(&mut self, Site { index, cell }: Site, which: CellProperty) -> Result<i64> {
        let WalkRules { board, first, .. } = self.rules;
        Ok(match which {
            CellProperty::Norm(Norm::Number) => (index + first) as i64,
            CellProperty::Norm(norm) => norm.of(board.lattice(), cell, index),
            CellProperty::Axis(axis) => part(cell, axis),
            CellProperty::Ring => board.ring(index) as i64,
            CellProperty::Label => {
                let labels = self.labels.as_mut().expect("rules that read labels have them");
                let label = labels.get(index)?;
                self.effort += labels.take_effort();
                label as i64
            }
        })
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
