//! A lower bound on a cell's rank that falls and then rises along any line.

use super::best_move::BestMove;
use crate::base::bisect::bisect;
use crate::board::{Board, Bounds, Cell, Lattice};
use crate::walk::WalkRules;
use crate::walk::far_moves::FirstKey;
use crate::walk::norm_rules::Norm;

/// As a rule the bound is the first key.
pub(super) struct LowerBound {
    board: Board,
    pub(super) lattice: Lattice,
    first_key: FirstKey,
    /// Whether the largest coordinate stands in for a number that is not unimodal along lines.
    pub(super) by_reach: bool,
    /// The rectangle around a bounded board that a line may leave and come back to.
    outline: Option<Bounds>,
    /// An index, and the largest coordinate up to it.
    known_reach: (i64, i64),
}

impl LowerBound {
    pub(super) fn new(rules: &WalkRules) -> Self {
        let WalkRules { board, first_key, .. } = *rules;
        Self {
            board,
            lattice: board.lattice(),
            first_key,
            by_reach: first_key == FirstKey::Norm(Norm::Number) && !board.is_unimodal(),
            outline: board.size().filter(|_| !board.is_unimodal()).map(|size| board.bounds(size)),
            known_reach: (0, 0),
        }
    }

    /// The greatest lower bound of a cell that may still win.
    #[inline]
    pub(super) fn most(&mut self, best: &BestMove) -> i64 {
        if !self.by_reach || best.bound == i64::MAX {
            return best.bound;
        }
        if self.known_reach.0 != best.bound {
            let Bounds { min, max } = self.board.bounds(best.bound as u64 + 1);
            self.known_reach = (best.bound, min.reach().max(max.reach()));
        }
        self.known_reach.1
    }

    /// The bound of a cell, unless a ride that has come to it has left the board for good.
    #[inline]
    pub(super) fn of(&self, from: Cell, cell: Cell, index: Option<u64>) -> Option<i64> {
        let inside = index.is_some() || self.outline.is_some_and(|outline| outline.contains(cell));
        inside.then(|| match self.by_reach {
            true => cell.reach(),
            false => self.first_key.of(self.lattice, from, cell, index.unwrap_or(0)),
        })
    }

    /// The count of steps from `from`, forwards or back, to a cell where the bound is least.
    pub(super) fn valley(&self, from: Cell, step: Cell) -> i64 {
        let bound = |steps| {
            let cell = from + step * steps;
            self.of(from, cell, self.board.index(cell)).unwrap_or(i64::MAX)
        };
        let heading = if bound(1) < bound(0) { 1 } else { -1 };
        let stops =
            |steps: u64| bound(heading * (steps as i64 + 1)) >= bound(heading * steps as i64);
        let (mut low, mut high) = (0, 0);
        while !stops(high) {
            (low, high) = (high + 1, 2 * high + 1);
        }
        heading * bisect(low..high, stops) as i64
    }
}
