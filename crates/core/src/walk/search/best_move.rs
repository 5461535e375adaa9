//! The best move so far. A move with a fault competes too, and wins a tie in the first key.

use super::open_cells::OpenCells;
use crate::board::{Cell, Lattice};
use crate::walk::WalkRules;
use crate::walk::evaluator::MoveEvaluator;
use crate::walk::far_moves::FirstKey;
use crate::walk::limit::{is_past_limit, limit_error};
use crate::walk::walk_state::{Site, WalkState};
use crate::{Error, Result};

pub(super) struct BestMove {
    first_key: FirstKey,
    lattice: Lattice,
    /// Whether the first key and the number are all that ranks a move.
    single_key: bool,
    /// The best move's first key. A move with a greater one need not be looked at.
    pub(super) bound: i64,
    site: Option<Site>,
    /// A fault that beats `site`, and the index of its cell.
    fault: Option<(u64, Error)>,
    best_keys: Vec<i64>,
    keys: Vec<i64>,
    /// The count of cells looked at for this move.
    pub(super) looked_at: u64,
}

impl BestMove {
    pub(super) fn new(rules: &WalkRules) -> Self {
        Self {
            first_key: rules.first_key,
            lattice: rules.board.lattice(),
            single_key: rules.first_key != FirstKey::Other && rules.keys.len() <= 1,
            bound: i64::MAX,
            site: None,
            fault: None,
            best_keys: Vec::new(),
            keys: Vec::new(),
            looked_at: 0,
        }
    }

    #[inline]
    pub(super) fn begin(&mut self) {
        (self.bound, self.site, self.fault, self.looked_at) = (i64::MAX, None, None, 0);
    }

    #[inline]
    pub(super) fn first_key(&self, evaluator: &MoveEvaluator, site: Site) -> i64 {
        self.first_key.of(self.lattice, evaluator.from.cell, site.cell, site.index)
    }

    /// Tests and ranks a far move to an open cell, whose first key is `key`.
    #[inline]
    pub(super) fn offer(
        &mut self,
        evaluator: &mut MoveEvaluator,
        cells: &mut OpenCells,
        site: Site,
        key: i64,
    ) {
        if cells.open_is_enough() {
            return self.offer_tested(evaluator, site, key);
        }
        match cells.passes_other_tests(evaluator, site) {
            Ok(true) => self.offer_tested(evaluator, site, key),
            Ok(false) => {}
            Err(fault) => self.offer_fault(key, site.index, fault),
        }
    }

    /// Ranks a far move that has passed every test.
    #[inline]
    pub(super) fn offer_tested(&mut self, evaluator: &mut MoveEvaluator, site: Site, key: i64) {
        if key <= self.bound
            && let Err(fault) = self.rank(evaluator, site, key)
        {
            self.offer_fault(key, site.index, fault);
        }
    }

    /// The same for a cell that may lack an index.
    #[inline]
    pub(super) fn offer_open(&mut self, evaluator: &mut MoveEvaluator, cell: Cell, key: i64) {
        match evaluator.rules.board.index(cell) {
            Some(index) => self.offer_tested(evaluator, Site { index, cell }, key),
            None => self.offer_unnumbered(evaluator, cell),
        }
    }

    /// Ranks a move that has passed every test. A fault in its keys is left to the caller.
    #[inline(always)]
    pub(super) fn rank(
        &mut self,
        evaluator: &mut MoveEvaluator,
        site: Site,
        key: i64,
    ) -> Result<()> {
        if !self.single_key {
            evaluator.rank(site, &mut self.keys)?;
        }
        let wins_tie = |best: Site| match self.single_key {
            true => site.index < best.index,
            false => self.keys < self.best_keys,
        };
        if key < self.bound
            || key == self.bound && self.fault.is_none() && self.site.is_none_or(wins_tie)
        {
            (self.bound, self.site, self.fault) = (key, Some(site), None);
            std::mem::swap(&mut self.keys, &mut self.best_keys);
        }
        Ok(())
    }

    #[cold]
    pub(super) fn offer_fault(&mut self, key: i64, index: u64, fault: Error) {
        let wins_tie = self.fault.as_ref().is_none_or(|&(other, _)| index < other);
        if key < self.bound || key == self.bound && wins_tie {
            (self.bound, self.fault) = (key, Some((index, fault)));
        }
    }

    /// Takes a cell without an index. It is a fault if it lacks one only because numbers have a limit.
    #[cold]
    pub(super) fn offer_unnumbered(&mut self, evaluator: &MoveEvaluator, cell: Cell) {
        if is_past_limit(evaluator.rules.board, cell) {
            let site = Site { index: i64::MAX as u64, cell };
            let fault = limit_error(evaluator.state.moves() + 1);
            self.offer_fault(self.first_key(evaluator, site), site.index, fault);
        }
    }

    /// The value of the best move's first expression, whatever that is.
    #[inline]
    pub(super) fn first_value(&self) -> i64 {
        self.site.and(self.best_keys.first()).copied().unwrap_or(i64::MAX)
    }

    #[inline]
    pub(super) fn winner(&mut self) -> Result<Option<Site>> {
        self.fault.take().map_or(Ok(self.site), |(_, fault)| Err(fault))
    }
}
