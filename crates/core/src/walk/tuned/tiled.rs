//! One walk on tiles: its slices, its summary and its islands.

use super::backtrack::BacktrackStack;
use super::walker::{Stop, Walker};
use super::{islands, summary_scan};
use crate::base::checkpoint::damaged;
use crate::board::Cell;
use crate::walk::norm_rules::NormWalkRules;
use crate::walk::{Island, Islands, Milestone, WalkSummary};
use crate::{Goal, Result, Slice, Spot, Status, StepKind, Tuning, Wants};

pub(super) struct Tiled {
    pub(super) walker: Walker,
    pub(super) tuning: Tuning,
    /// Whether a slice has had the start.
    pub(super) announced: bool,
    /// The index of the lowest unvisited cell after 10, 100, 1000, ... moves, while there was one.
    pub(super) growth: Vec<u64>,
    trapped: bool,
    /// The same walk from its start, catching up to recover a stack that was forgotten.
    replay: Option<Box<Walker>>,
}

impl Tiled {
    pub(super) fn new(rules: &NormWalkRules, tuning: Tuning) -> Self {
        Self::with(Walker::new(rules, tuning), tuning)
    }

    pub(super) fn with(mut walker: Walker, tuning: Tuning) -> Self {
        let trapped = walker.is_trapped();
        Self { walker, tuning, announced: false, growth: Vec::new(), trapped, replay: None }
    }

    pub(super) fn moves(&self) -> u64 {
        self.walker.counts.moves
    }

    /// The index of the piece's cell.
    pub(super) fn index(&self) -> u64 {
        self.walker.step(self.walker.at, StepKind::Forward).index
    }

    /// See [`Engine::advance`](crate::engine::Engine::advance).
    pub(super) fn advance(&mut self, goal: Goal, work: u64, slice: &mut Slice) -> Result<Status> {
        if !std::mem::replace(&mut self.announced, true) && slice.wants.has(Wants::EVENTS) {
            slice.steps.push(self.walker.step(self.walker.at, StepKind::Start));
        }
        let goal = goal.count().map_or(u64::MAX, |(_, moves)| moves);
        match self.replay.take() {
            Some(replay) => self.catch_up(replay, work)?,
            None => self.walk(self.moves().saturating_add(work).min(goal), slice)?,
        }
        Ok(match (self.trapped, self.moves() >= goal) {
            (true, _) => Status::Ended,
            (_, true) => Status::Reached,
            _ => Status::Running,
        })
    }

    /// Walks until `until` moves are made, with a stop at each power of ten.
    pub(super) fn walk(&mut self, until: u64, slice: &mut Slice) -> Result<()> {
        while self.moves() < until {
            let milestone = 10u64.saturating_pow(self.moves().checked_ilog10().unwrap_or(0) + 1);
            let steps = slice.wants.has(Wants::EVENTS).then_some(&mut slice.steps);
            if self.walker.walk(until.min(milestone), steps)? == Stop::PathForgotten {
                let mut replay = Box::new(Walker::new(&self.walker.rules, self.tuning));
                replay.stack.iter_mut().for_each(BacktrackStack::keep_all);
                self.replay = Some(replay);
            }
            if self.moves() < milestone {
                break;
            }
            self.growth.extend(summary_scan::lowest(&self.walker.tiles));
        }
        self.trapped = self.walker.is_trapped();
        Ok(())
    }

    /// Takes the replay `work` moves further, and goes on with it once it has caught up.
    fn catch_up(&mut self, mut replay: Box<Walker>, work: u64) -> Result<()> {
        let until = replay.counts.moves.saturating_add(work).min(self.moves());
        replay.walk(until, None)?;
        if replay.counts.moves == until && until < self.moves() {
            self.replay = Some(replay);
        } else if replay.counts.moves == self.moves() && replay.cell() == self.walker.cell() {
            self.walker = *replay;
        } else {
            // Only a checkpoint can have led somewhere that the rules do not.
            return Err(damaged());
        }
        Ok(())
    }

    fn spot(&self, index: u64) -> Spot {
        Spot::new(self.walker.rules.board, self.walker.rules.first, index)
    }

    pub(super) fn summary(&self) -> WalkSummary {
        let Walker { rules, tiles, counts, .. } = &self.walker;
        let unvisited = summary_scan::unvisited(tiles, rules.first);
        WalkSummary {
            moves: counts.moves,
            trapped: self.trapped,
            last: self.spot(self.index()),
            lowest_unvisited: unvisited.lowest,
            nearest_unvisited_taxicab: unvisited.taxicab,
            nearest_unvisited_euclid: unvisited.euclid,
            highest_visited: self.spot(summary_scan::highest(tiles, self.index().max(rules.start))),
            retreats: counts.retreats,
            deepest_retreat: counts.deepest_retreat,
            walkers: Vec::new(),
            undone: 0,
        }
    }

    pub(super) fn islands(&self) -> Result<Islands> {
        let milestone = |(&index, power)| Milestone {
            moves: 10u64.pow(power),
            lowest_unvisited: self.spot(index),
        };
        let mut islands = Islands {
            growth: self.growth.iter().zip(1..).map(milestone).collect(),
            deepest_retreat: self.walker.counts.deepest_retreat,
            ..Islands::default()
        };
        islands::for_each_island(&self.walker, |cells, lowest| {
            islands.add(Island { cells, lowest: self.spot(lowest) })
        })?;
        Ok(islands)
    }

    /// How often a cell of the board has been stood on.
    pub(super) fn visits(&self, cell: Cell) -> u32 {
        let tiles = &self.walker.tiles;
        tiles.layout.point(cell).map_or(0, |point| tiles.visits(point))
    }

    pub(super) fn memory(&self) -> usize {
        self.walker.memory() + self.replay.as_ref().map_or(0, |replay| replay.memory())
    }
}
