//! The open cells in order of a first key that depends on the cell alone.
//!
//! A piece whose area holds the origin tries them from the first on. A cell leaves the list when it is
//! used up, so the visited part of the board costs nothing.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, VecDeque};

use super::best_move::BestMove;
use super::open_cells::OpenCells;
use crate::Tuning;
use crate::base::tuning::walk::{self as tuning, LISTED_PER_STEP, MOVE_TEST_LANES};
use crate::board::{Cell, Lattice};
use crate::walk::WalkRules;
use crate::walk::evaluator::MoveEvaluator;
use crate::walk::far_moves::{FirstKey, shell};
use crate::walk::norm_rules::Norm;
use crate::walk::walk_state::Site;

pub(super) struct OrderedCells {
    first_key: FirstKey,
    lattice: Lattice,
    /// Cells with their first keys. None of the cells that follow has a key below `frontier`.
    list: VecDeque<(i64, Site)>,
    frontier: i64,
    /// By a norm, cells come a square shell at a time, and wait here by key and index.
    waiting: BinaryHeap<Reverse<(i64, u64)>>,
    shells: i64,
    /// The place in the list that the search has come to.
    next: usize,
    /// The cells that are being tried.
    sites: Vec<(i64, Site)>,
    most_listed: usize,
    least_radius: i64,
    overflowed: bool,
}

impl OrderedCells {
    pub(super) fn new(rules: &WalkRules, tuning: Tuning) -> Self {
        Self {
            first_key: rules.first_key,
            lattice: rules.board.lattice(),
            sites: Vec::new(),
            list: VecDeque::new(),
            frontier: 0,
            waiting: BinaryHeap::new(),
            shells: 0,
            next: 0,
            most_listed: tuning::most_listed_cells(tuning),
            least_radius: tuning::first_square_radius(tuning),
            overflowed: false,
        }
    }

    /// Starts a search, if the list suits an area of this radius.
    #[inline]
    pub(super) fn begin(&mut self, evaluator: &MoveEvaluator, radius: i64) -> bool {
        (self.next, self.overflowed) = (0, false);
        matches!(evaluator.rules.first_key, FirstKey::Norm(_))
            && radius > self.least_radius.max(evaluator.from.cell.reach())
    }

    /// Whether the last search ended unsettled, because the list was too long or the range too short.
    pub(super) fn overflowed(&self) -> bool {
        self.overflowed
    }

    /// Tries some more cells, and says whether any are left.
    #[inline]
    pub(super) fn step(
        &mut self,
        evaluator: &mut MoveEvaluator,
        cells: &mut OpenCells,
        best: &mut BestMove,
        radius: i64,
    ) -> bool {
        let (lattice, from, pause) =
            (self.lattice, evaluator.from.cell, self.next + LISTED_PER_STEP as usize);
        let in_range =
            |(_, site): &&(i64, Site)| (1..=radius).contains(&lattice.chebyshev(site.cell - from));
        while self.next < pause {
            match self.list.get(self.next) {
                None => {
                    return self.frontier <= best.bound
                        && self.extend(evaluator, cells, best, radius);
                }
                Some(&(key, _)) if key > best.bound => return false,
                Some(_) => {}
            }
            let count = if cells.most_fail() { MOVE_TEST_LANES } else { 1 };
            let end = (self.next + count).min(self.list.len());
            self.sites.clear();
            self.sites.extend(self.list.range(self.next..end).filter(in_range));
            self.next = end;
            evaluator.effort += 1;
            if count > 1 {
                cells.drop_failing(evaluator, &mut self.sites);
            }
            for &(key, site) in &self.sites {
                if key <= best.bound {
                    best.offer(evaluator, cells, site, key);
                }
            }
        }
        true
    }

    /// Takes a cell that is used up off the list.
    #[inline]
    pub(super) fn close(&mut self, site: Site) {
        if !self.list.is_empty() {
            let key = self.first_key.of(self.lattice, site.cell, site.cell, site.index);
            let place = self
                .list
                .binary_search_by_key(&(key, site.index), |&(key, site)| (key, site.index));
            self.list.remove(place.unwrap_or(usize::MAX));
        }
    }

    /// Lists some more cells, and says whether it could.
    #[inline(never)]
    fn extend(
        &mut self,
        evaluator: &mut MoveEvaluator,
        cells: &mut OpenCells,
        best: &mut BestMove,
        radius: i64,
    ) -> bool {
        let (board, first_key) = (evaluator.rules.board, evaluator.rules.first_key);
        self.overflowed = self.list.len() >= self.most_listed || self.shells / 2 > radius;
        if self.overflowed || self.frontier == i64::MAX {
            return false;
        }
        let mut is_open = |evaluator: &mut MoveEvaluator, site: Site| {
            best.looked_at += 1;
            evaluator.effort += 1;
            cells.is_open(evaluator, site.cell)
        };
        if first_key == FirstKey::Norm(Norm::Number) {
            let first = self.frontier as u64;
            for (cell, index) in board.cells_from(first).zip(first..first + LISTED_PER_STEP) {
                self.shells = cell.reach();
                if is_open(evaluator, Site { index, cell }) {
                    self.list.push_back((index as i64, Site { index, cell }));
                }
            }
            let next = first + LISTED_PER_STEP;
            self.frontier = if next > board.last() { i64::MAX } else { next as i64 };
            return true;
        }
        let lattice = board.lattice();
        for cell in shell(lattice, self.shells) {
            let Some(index) = board.index(cell) else { continue };
            if is_open(evaluator, Site { index, cell }) {
                let key = first_key.of(lattice, Cell::default(), cell, index);
                self.waiting.push(Reverse((key, index)));
            }
        }
        evaluator.effort += self.shells as u64;
        self.shells += 1;
        let outline = board.size().map(|size| board.bounds(size));
        self.frontier = match (first_key, lattice) {
            _ if outline.is_some_and(|b| b.min.reach().max(b.max.reach()) < self.shells) => {
                i64::MAX
            }
            (FirstKey::Norm(Norm::Euclid), Lattice::Hex) => self.shells.pow(2) * 3 / 4,
            (FirstKey::Norm(Norm::Euclid), _) => self.shells.pow(2),
            _ => self.shells,
        };
        while let Some(&Reverse((key, index))) =
            self.waiting.peek().filter(|top| top.0.0 < self.frontier)
        {
            let site = Site::new(board, index);
            self.list.extend((!evaluator.is_used_up(site.cell)).then_some((key, site)));
            self.waiting.pop();
        }
        true
    }

    pub(super) fn memory(&self) -> usize {
        self.list.capacity() * size_of::<(i64, Site)>() + self.waiting.capacity() * 16
    }
}
