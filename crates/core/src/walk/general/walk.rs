//! One walk, and its upkeep: letting tiles in, making the plan again, and forgetting old paths.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::archive::{Archive, Counts};
use super::geometry::{Address, CELLS};
use super::horizon::{Horizon, is_inside, widened};
use super::inputs::Calculator;
use super::pieces::Pieces;
use super::plan::{Outlook, Plan};
use super::play::Rest;
use super::state::{Progress, State, Walker};
use super::tally::Tally;
use super::terms::lookback;
use super::tiles::Tiles;
use super::word::RANK_BITS;
use crate::base::tuning::general_walk::{self as tuning, BURST, CALL_EFFORT, Sizes, TESTED_BURST};
use crate::board::{Bounds, Cell};
use crate::walk::{Labels, WalkRules};
use crate::{Result, Step};

pub(super) struct Walk {
    pub(super) rules: WalkRules,
    pub(super) state: State,
    pub(super) outlook: Outlook,
    pub(super) plan: Plan,
    pub(super) calculator: Calculator,
    pub(super) sizes: Sizes,
    /// Whether the walkers forget no part of their paths.
    pub(super) keeps_paths: bool,
    /// The work done so far, in steps of some ten nanoseconds, calls of functions apart.
    pub(super) effort: u64,
    /// The count of calls that the machine had made before this walk.
    earlier_calls: u64,
    /// The count of moves when it was last decided whether the walk is dense.
    reviewed_at: u64,
    /// The tiles ranked since then.
    ranked: u64,
}

/// All that a walk starts or resumes from.
pub(super) struct Outset {
    pub(super) archive: Archive,
    /// Each with its cell.
    pub(super) walkers: Vec<(Cell, Walker)>,
    pub(super) progress: Progress,
    pub(super) keeps_paths: bool,
}

impl Outset {
    pub(super) fn start(rules: &WalkRules) -> Self {
        let cells = || rules.starts.iter().map(|&start| rules.board.cell(start));
        let mut counts = Counts::new(rules.board.lattice());
        cells().for_each(|cell| counts.set(cell, 1));
        // Walkers that start together make one visit.
        let visited = rules.starts.iter().collect::<BTreeSet<_>>().len() as u64;
        Self {
            archive: counts.into_archive(),
            walkers: cells().map(|cell| (cell, Walker::default())).collect(),
            progress: Progress { visited, ..Progress::default() },
            keeps_paths: false,
        }
    }
}

impl Walk {
    pub(super) fn new(
        rules: &WalkRules,
        pieces: Arc<Pieces>,
        Outset { archive, walkers, progress, keeps_paths }: Outset,
        mut calculator: Calculator,
        sizes: Sizes,
    ) -> Self {
        let state = State {
            board: rules.board,
            lookback: lookback(rules) as usize,
            undoes: rules.undoes(),
            tiles: Tiles::new(archive, &pieces.links, rules.visits != Some(1), sizes.hot_tiles),
            tallies: Tally::all(rules, &pieces),
            pieces,
            walkers: Vec::new(),
            progress,
        };
        let outlook = Outlook {
            horizon: Horizon::new(rules, sizes),
            is_dense: sizes.is_dense.unwrap_or(false),
            rank_bits: sizes.rank_bits.min(RANK_BITS),
        };
        let mut walk = Self {
            earlier_calls: calculator.machine.calls(),
            plan: Plan::new(rules, &state, outlook, &mut calculator),
            rules: rules.clone(),
            state,
            outlook,
            calculator,
            sizes,
            // On a bounded board, a walk that backtracks goes all the way back.
            keeps_paths: keeps_paths || rules.backtracks() && rules.board.size().is_some(),
            effort: 0,
            reviewed_at: progress.moves,
            ranked: 0,
        };
        for (cell, walker) in walkers {
            let at = walk.admit(cell);
            walk.state.walkers.push(Walker { at, ..walker });
        }
        walk
    }

    pub(super) fn moves(&self) -> u64 {
        self.state.progress.moves
    }

    /// Makes some moves towards `until`, with the upkeep that falls between them.
    pub(super) fn burst(
        &mut self,
        until: u64,
        most_effort: u64,
        steps: Option<&mut Vec<Step>>,
    ) -> Result<Rest> {
        let before = self.moves();
        self.cover(self.outlook.horizon.cells, 0);
        self.review();
        if !self.keeps_paths {
            let kept = if self.rules.backtracks() {
                self.sizes.kept_leaps(before)
            } else {
                BURST as usize
            };
            self.state
                .walkers
                .iter_mut()
                .for_each(|walker| walker.trim(kept + self.state.lookback));
        }
        let most = if self.plan.is_settled() { BURST } else { TESTED_BURST };
        let length = most.min(self.window() - (before - self.reviewed_at));
        let end = until.min(before + length).min(self.outlook.horizon.moves);
        let rest = self.play(end, most_effort, steps);
        self.effort += self.moves() - before;
        Ok(match rest? {
            Rest::Reached if end < until => Rest::Tired,
            rest => rest,
        })
    }

    /// Adds the effort of some moves that words did not settle, and tells the whole effort so far.
    #[inline(never)]
    pub(super) fn spend(&mut self, careful_moves: u64) -> u64 {
        self.effort += careful_moves * self.plan.move_effort;
        self.effort += self.calculator.labels.as_mut().map_or(0, Labels::take_effort);
        self.whole_effort()
    }

    pub(super) fn whole_effort(&self) -> u64 {
        self.effort + (self.calculator.machine.calls() - self.earlier_calls) * CALL_EFFORT
    }

    /// The moves from one review to the next.
    fn window(&self) -> u64 {
        self.sizes.first_window.max(self.reviewed_at / 4)
    }

    /// Decides now and then whether to rank whole tiles, from how many cells that takes a move.
    fn review(&mut self) {
        let lanes = self.state.pieces.kinds[0].landings.count as u64;
        let (was_dense, moves) = (self.outlook.is_dense, self.moves() - self.reviewed_at);
        let allowed = tuning::ranked_cells_allowed(lanes, was_dense) * self.window();
        let is_dense = self.ranked * CELLS as u64 <= allowed;
        if moves >= self.window() || was_dense && !is_dense {
            (self.reviewed_at, self.ranked) = (self.moves(), 0);
            self.outlook.is_dense = self.sizes.is_dense.unwrap_or(is_dense);
            if self.outlook.is_dense != was_dense {
                self.plan_again();
            }
        }
    }

    /// Widens the horizon if it does not cover some cells, the moves so far, and a count of visits.
    pub(super) fn cover(&mut self, cells: Bounds, visits: u32) {
        if self.outlook.horizon.cover(cells, self.moves(), visits, self.rules.board.lattice()) {
            self.plan_again();
        }
    }

    fn plan_again(&mut self) {
        self.plan = Plan::new(&self.rules, &self.state, self.outlook, &mut self.calculator);
        self.state.tiles.forget_words();
    }

    /// The address of a cell, whose tile is made hot if it is not.
    pub(super) fn admit(&mut self, cell: Cell) -> Address {
        let shape = self.state.tiles.shape;
        let key = shape.key(cell);
        let slot = self.state.tiles.slot(key).unwrap_or_else(|| self.admit_tile(key));
        (slot * CELLS + shape.place(cell)) as Address
    }

    fn admit_tile(&mut self, key: Cell) -> usize {
        let State { board, pieces, tiles, tallies, walkers, progress, .. } = &mut self.state;
        for walker in walkers {
            tiles.headers[walker.at as usize / CELLS].used = progress.moves;
        }
        tiles.make_room(progress.moves, board.lattice());
        let (slot, cells) = (tiles.admit(key, progress.moves), tiles.shape.bounds(key));
        if !tallies.is_empty() {
            let reach = pieces.leaps.iter().map(|leap| leap.reach()).fold(0, i64::max);
            let is_near_edge = !is_inside(*board, widened(cells, reach, board.lattice()), u64::MAX);
            for tally in tallies {
                tally.recount(tiles, pieces, slot, is_near_edge.then_some(*board));
            }
        }
        let visits =
            tiles.counts_in(slot).map_or(0, |counts| counts.iter().fold(0, |a, &b| a.max(b)));
        self.cover(cells, visits);
        slot
    }

    /// Makes ready the tiles that the current walker's moves need. Tells whether any was not.
    #[inline(never)]
    pub(super) fn prepare_moves(&mut self) -> bool {
        let (pieces, at) = (self.state.pieces.clone(), self.state.current().at);
        let (kind, from) = (&pieces.kinds[self.state.kind()], self.state.tiles.cell(at));
        let mut changed = false;
        if let Some(routes) = &kind.routes {
            for (&offset, &landing) in routes.passed.iter().zip(routes.landings.from(at)) {
                if self.state.tiles.land(at, landing) < CELLS as Address {
                    changed = true;
                    self.admit(from + offset);
                }
            }
        }
        for (lane, &landing) in kind.landings.from(at).iter().enumerate() {
            let mut slot = self.state.tiles.land(at, landing) as usize / CELLS;
            if slot == 0 {
                slot = self.admit(from + kind.offsets.get(lane)) as usize / CELLS;
            }
            if !self.state.tiles.headers[slot].is_ranked {
                self.plan.rank(&self.rules, &mut self.state, slot, &mut self.calculator);
                self.effort += self.plan.tile_effort();
                (self.ranked, changed) = (self.ranked + 1, true);
            }
        }
        changed
    }

    pub(super) fn memory(&self) -> usize {
        let Calculator { machine, labels, .. } = &self.calculator;
        let labels = labels.as_ref().map_or(0, Labels::memory) as usize;
        self.state.memory() + self.plan.memory() + machine.memory() + labels
    }
}
