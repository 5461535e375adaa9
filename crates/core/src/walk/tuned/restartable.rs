//! A series of walks that differ only in their start, as in a sweep.
//!
//! The first are made on tiles. Once they have taken as long as a [`RankGrid`] takes to lay out, the
//! others are tried on one. A walk that leaves the rank grid is made again on tiles.

use std::io;

use super::rank_grid::{Halt, RankGrid};
use super::tiled::Tiled;
use crate::base::checkpoint::Writer;
use crate::base::tuning::walk::{
    self as tuning, LEAPS_PER_SLICE, LONGEST_GRID_WALK, TILED_SETUP_MOVES,
};
use crate::board::Cell;
use crate::engine::Engine;
use crate::walk::norm_rules::NormWalkRules;
use crate::walk::{Islands, WalkEngine, WalkRules, WalkSummary};
use crate::{Goal, Position, Result, Slice, Spot, Status, Step, StepKind, Tuning, Wants};

pub(super) struct RestartableWalk {
    rules: NormWalkRules,
    tuning: Tuning,
    /// The current walk, unless it is on the rank grid.
    tiled: Option<Box<Tiled>>,
    rank_grid: Option<RankGrid>,
    /// The count of cells that the rank grid was asked to have.
    grid_cells: u64,
    /// The moves of short walks on tiles since the rank grid was laid out.
    slow_moves: u64,
    announced: bool,
    halt: Halt,
}

impl RestartableWalk {
    pub(super) fn new(first: Tiled) -> Self {
        Self {
            rules: first.walker.rules.clone(),
            tuning: first.tuning,
            tiled: Some(Box::new(first)),
            rank_grid: None,
            grid_cells: 0,
            slow_moves: 0,
            announced: false,
            halt: Halt::Paused,
        }
    }

    fn rank_grid(&self) -> &RankGrid {
        self.rank_grid.as_ref().expect("a walk is on tiles or on the rank grid")
    }

    /// The walk that is on the rank grid, made again on tiles.
    fn retraced(&self) -> Result<Tiled> {
        let mut tiled = Tiled::new(&self.rules, self.tuning);
        tiled.announced = self.announced;
        tiled.walk(self.rank_grid().moves(), &mut Slice::default())?;
        Ok(tiled)
    }

    /// Takes the walk on the rank grid to `until` moves, or else onto tiles.
    fn walk_on_grid(&mut self, until: u64, slice: &mut Slice) -> Result<()> {
        let rank_grid = self.rank_grid.as_mut().expect("a walk is on tiles or on the rank grid");
        let unreported = rank_grid.moves() + u64::from(self.announced);
        self.halt = rank_grid.walk(until);
        self.announced = true;
        if slice.wants.has(Wants::EVENTS) {
            slice.steps.extend((unreported..=rank_grid.moves()).map(|moves| {
                let (index, cell) = rank_grid.after(moves);
                let kind = if moves == 0 { StepKind::Start } else { StepKind::Forward };
                Step { index, cell, walker: 1, kind }
            }));
        }
        if self.halt == Halt::Beyond || rank_grid.moves() > LONGEST_GRID_WALK {
            self.tiled = Some(Box::new(self.retraced()?));
        }
        Ok(())
    }
}

impl Engine for RestartableWalk {
    fn advance(&mut self, goal: Goal, work: u64, slice: &mut Slice) -> Result<Status> {
        if let Some(tiled) = &mut self.tiled {
            return tiled.advance(goal, work, slice);
        }
        let goal = goal.count().map_or(u64::MAX, |(_, moves)| moves);
        self.walk_on_grid(goal.min(self.rank_grid().moves() + work.min(LONGEST_GRID_WALK)), slice)?;
        Ok(match self.halt {
            Halt::Trapped => Status::Ended,
            Halt::Paused if self.rank_grid().moves() >= goal => Status::Reached,
            _ => Status::Running,
        })
    }

    fn stride(&self) -> u64 {
        LEAPS_PER_SLICE / self.rules.leaps.len().max(8) as u64
    }

    fn name(&self) -> &'static str {
        "tiles"
    }

    fn position(&self) -> Position {
        let moves =
            self.tiled.as_ref().map_or_else(|| self.rank_grid().moves(), |tiled| tiled.moves());
        Position { moves, ..Position::default() }
    }

    fn memory(&self) -> u64 {
        let tiled = self.tiled.as_ref().map_or(0, |tiled| tiled.memory());
        (tiled + self.rank_grid.as_ref().map_or(0, RankGrid::memory)) as u64
    }

    fn save(&self, out: &mut Writer) -> io::Result<()> {
        match &self.tiled {
            Some(tiled) => tiled.write(out),
            None => self.retraced().map_err(io::Error::other)?.write(out),
        }
    }
}

impl WalkEngine for RestartableWalk {
    fn summary(&self) -> WalkSummary {
        if let Some(tiled) = &self.tiled {
            return tiled.summary();
        }
        let (rank_grid, NormWalkRules { board, first, .. }) = (self.rank_grid(), &self.rules);
        let unvisited = rank_grid.unvisited(*first);
        WalkSummary {
            moves: rank_grid.moves(),
            trapped: self.halt == Halt::Trapped,
            last: Spot::new(*board, *first, rank_grid.after(rank_grid.moves()).0),
            lowest_unvisited: unvisited.lowest,
            nearest_unvisited_taxicab: unvisited.taxicab,
            nearest_unvisited_euclid: unvisited.euclid,
            highest_visited: Spot::new(*board, *first, rank_grid.highest()),
            retreats: 0,
            deepest_retreat: 0,
            walkers: Vec::new(),
            undone: 0,
        }
    }

    fn restart(&mut self, rules: &WalkRules) -> bool {
        let Some(rules) = rules.norm_rules() else { return false };
        self.rules.start = rules.start;
        if self.rules != rules || !RankGrid::suits(&rules) {
            return false;
        }
        if let Some(tiled) = self.tiled.take().filter(|tiled| tiled.moves() <= LONGEST_GRID_WALK) {
            self.slow_moves += tiled.moves() + TILED_SETUP_MOVES;
        }
        let least = tuning::least_grid_cells(self.tuning);
        let cells =
            (rules.start.saturating_mul(2).next_power_of_two()).clamp(least, RankGrid::MAX_CELLS);
        let layout_cost = cells * tuning::moves_per_grid_cell(self.tuning);
        if cells > self.grid_cells && rules.start < cells && self.slow_moves >= layout_cost {
            self.rank_grid = None;
            self.rank_grid = Some(RankGrid::new(&rules, cells));
            (self.grid_cells, self.slow_moves) = (cells, 0);
        }
        self.announced = false;
        let begun = self
            .rank_grid
            .as_mut()
            .and_then(|rank_grid| rank_grid.begin(rules.start).then(|| rank_grid.walk(0)));
        match begun {
            Some(halt @ (Halt::Paused | Halt::Trapped)) => self.halt = halt,
            _ => self.tiled = Some(Box::new(Tiled::new(&rules, self.tuning))),
        }
        true
    }

    fn visits(&self, cell: Cell) -> u32 {
        match &self.tiled {
            _ if self.rules.board.index(cell).is_none() => 0,
            Some(tiled) => tiled.visits(cell),
            None => u32::from(self.rank_grid().is_visited(cell)),
        }
    }

    fn at(&self) -> Cell {
        match &self.tiled {
            Some(tiled) => tiled.walker.cell(),
            None => self.rank_grid().after(self.rank_grid().moves()).1,
        }
    }

    fn islands(&self) -> Option<Result<Islands>> {
        Some(match &self.tiled {
            Some(tiled) => tiled.islands(),
            None => self.retraced().and_then(|tiled| tiled.islands()),
        })
    }
}
