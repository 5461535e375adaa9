//! One walk on tiles: its slices, its summary and its islands.

use super::trail::Trail;
use super::walker::{Stop, Walker};
use super::{census, flood};
use crate::base::checkpoint::damaged;
use crate::board::Cell;
use crate::walk::plain::Plain;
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
    /// The same walk from its start, catching up to recover a trail that was forgotten.
    replay: Option<Box<Walker>>,
}

impl Tiled {
    pub(super) fn new(plain: &Plain, tuning: Tuning) -> Self {
        Self::with(Walker::new(plain, tuning), tuning)
    }

    pub(super) fn with(mut walker: Walker, tuning: Tuning) -> Self {
        let trapped = walker.is_trapped();
        Self { walker, tuning, announced: false, growth: Vec::new(), trapped, replay: None }
    }

    pub(super) fn moves(&self) -> u64 {
        self.walker.tally.moves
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
            if self.walker.walk(until.min(milestone), steps)? == Stop::Lost {
                let mut replay = Box::new(Walker::new(&self.walker.plain, self.tuning));
                replay.trail.iter_mut().for_each(Trail::keep_all);
                self.replay = Some(replay);
            }
            if self.moves() < milestone {
                break;
            }
            self.growth.extend(census::lowest(&self.walker.tiles));
        }
        self.trapped = self.walker.is_trapped();
        Ok(())
    }

    /// Takes the replay `work` moves further, and goes on with it once it has caught up.
    fn catch_up(&mut self, mut replay: Box<Walker>, work: u64) -> Result<()> {
        let until = replay.tally.moves.saturating_add(work).min(self.moves());
        replay.walk(until, None)?;
        if replay.tally.moves == until && until < self.moves() {
            self.replay = Some(replay);
        } else if replay.tally.moves == self.moves() && replay.cell() == self.walker.cell() {
            self.walker = *replay;
        } else {
            // Only a checkpoint can have led somewhere that the rules do not.
            return Err(damaged());
        }
        Ok(())
    }

    fn spot(&self, index: u64) -> Spot {
        Spot::new(self.walker.plain.board, self.walker.plain.first, index)
    }

    pub(super) fn summary(&self) -> WalkSummary {
        let Walker { plain, tiles, tally, .. } = &self.walker;
        let gaps = census::gaps(tiles, plain.first);
        WalkSummary {
            moves: tally.moves,
            trapped: self.trapped,
            last: self.spot(self.index()),
            lowest_unvisited: gaps.lowest,
            nearest_unvisited_taxicab: gaps.taxicab,
            nearest_unvisited_euclid: gaps.euclid,
            highest_visited: self.spot(census::highest(tiles, self.index().max(plain.start))),
            retreats: tally.retreats,
            deepest_retreat: tally.deepest_retreat,
        }
    }

    pub(super) fn islands(&self) -> Result<Islands> {
        let milestone = |(&index, power)| Milestone {
            moves: 10u64.pow(power),
            lowest_unvisited: self.spot(index),
        };
        let mut islands = Islands {
            growth: self.growth.iter().zip(1..).map(milestone).collect(),
            deepest_retreat: self.walker.tally.deepest_retreat,
            ..Islands::default()
        };
        flood::for_each_island(&self.walker, |cells, lowest| {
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
