//! The best move so far, and which cells can no longer beat it.
//!
//! Each cell has a lower bound on its rank, which falls and then rises along any line. As a rule it
//! is the first key. A cell whose bound is above the best move's cannot win.

use crate::Result;
use crate::board::{Board, Bounds, Cell, Lattice};
use crate::walk::WalkRules;
use crate::walk::evaluator::MoveEvaluator;
use crate::walk::limit::{is_past_limit, limit_error};
use crate::walk::names::{CellProperty, Formula, NUMBER, Name};
use crate::walk::norm_rules::Norm;
use crate::walk::state::Site;

#[derive(Clone, Copy, PartialEq, Eq)]
enum LowerBound {
    /// The first key rules out nothing.
    Flat,
    Index,
    /// The Chebyshev norm stands in for an index that is not unimodal.
    Reach,
    Norm(Norm),
    Distance,
}

pub(super) struct BestMove {
    board: Board,
    lattice: Lattice,
    lower_bound: LowerBound,
    /// The cell that the lower bound grows away from.
    pub(super) centre: Cell,
    best: Option<Site>,
    best_keys: Vec<i64>,
    keys: Vec<i64>,
    /// The least lower bound of a move past the highest cell number.
    overrun: Option<i64>,
    /// The index that [`reach`](Self::reach) was last asked about, and its answer.
    known_reach: (u64, i64),
    pub(super) looked_at: u64,
}

/// What became of a cell.
pub(super) enum Verdict<'a> {
    OffBoard,
    Failed(&'a Formula),
    Ranked,
}

impl BestMove {
    pub(super) fn new(rules: &WalkRules) -> Self {
        let lower_bound = match rules.lead() {
            Some(NUMBER) if rules.board.is_unimodal() => LowerBound::Index,
            Some(NUMBER) => LowerBound::Reach,
            Some(Name::To(CellProperty::Norm(norm))) => LowerBound::Norm(norm),
            Some(_) => LowerBound::Distance,
            None => LowerBound::Flat,
        };
        Self {
            board: rules.board,
            lattice: rules.board.lattice(),
            lower_bound,
            centre: Cell::default(),
            best: None,
            best_keys: Vec::new(),
            keys: Vec::new(),
            overrun: None,
            known_reach: (0, 0),
            looked_at: 0,
        }
    }

    #[inline]
    pub(super) fn begin(&mut self, from: Cell) {
        (self.best, self.overrun, self.looked_at) = (None, None, 0);
        if self.lower_bound == LowerBound::Distance {
            self.centre = from;
        }
    }

    /// Ranks a cell that can be reached and is not used up, if it passes `tests`.
    #[inline]
    pub(super) fn enter<'a>(
        &mut self,
        evaluator: &mut MoveEvaluator,
        cell: Cell,
        tests: &'a [Formula],
    ) -> Result<Verdict<'a>> {
        let Some(index) = self.board.index(cell) else {
            if is_past_limit(self.board, cell) {
                self.overrun = Some(self.lower_bound(cell).min(self.overrun.unwrap_or(i64::MAX)));
            }
            return Ok(Verdict::OffBoard);
        };
        let site = Site { index, cell };
        if let Some(test) = evaluator.failed(tests, site)? {
            return Ok(Verdict::Failed(test));
        }
        evaluator.rank(site, &mut self.keys)?;
        if self.best.is_none() || self.keys < self.best_keys {
            self.best = Some(site);
            std::mem::swap(&mut self.keys, &mut self.best_keys);
        }
        Ok(Verdict::Ranked)
    }

    /// The best move, unless one past the highest cell number might have been better.
    #[inline]
    pub(super) fn winner(&mut self, evaluator: &MoveEvaluator) -> Result<Option<Site>> {
        let beaten_by_number = self.lower_bound == LowerBound::Reach && self.best.is_some();
        let overrun = self.overrun;
        match overrun {
            Some(lower_bound) if lower_bound <= self.best_bound() && !beaten_by_number => {
                Err(limit_error(evaluator.state.moves + 1))
            }
            _ => Ok(self.best),
        }
    }

    #[inline]
    pub(super) fn lower_bound(&self, cell: Cell) -> i64 {
        match self.lower_bound {
            LowerBound::Flat => 0,
            LowerBound::Index => self.board.index(cell).map_or(i64::MAX, |index| index as i64),
            LowerBound::Reach => cell.reach(),
            LowerBound::Norm(norm) => norm.of(self.lattice, cell, 0),
            LowerBound::Distance => self.lattice.euclid(cell - self.centre),
        }
    }

    #[inline]
    pub(super) fn best_bound(&mut self) -> i64 {
        match (self.best, self.lower_bound) {
            (None, _) | (_, LowerBound::Flat) => i64::MAX,
            (Some(best), LowerBound::Index) => best.index as i64,
            (Some(_), LowerBound::Reach) => self.reach(),
            (Some(_), LowerBound::Norm(_) | LowerBound::Distance) => self.best_keys[0],
        }
    }

    /// How far from the centre, along any axis, a cell can be and still win.
    pub(super) fn reach(&mut self) -> i64 {
        match (self.best, self.lower_bound) {
            (None, _) | (_, LowerBound::Flat) => i64::MAX,
            (Some(best), LowerBound::Index | LowerBound::Reach) => {
                if self.known_reach.0 != best.index {
                    let Bounds { min, max } = self.board.bounds(best.index + 1);
                    let far = min.reach().max(max.reach());
                    self.known_reach = (best.index, far);
                }
                self.known_reach.1
            }
            (Some(_), LowerBound::Norm(Norm::Euclid) | LowerBound::Distance) => {
                // Rows of hexagons are √3/2 apart.
                let square = self.best_keys[0];
                square
                    .saturating_add(if self.lattice == Lattice::Hex { square / 3 } else { 0 })
                    .isqrt()
            }
            (Some(_), LowerBound::Norm(_)) => self.best_keys[0],
        }
    }
}
