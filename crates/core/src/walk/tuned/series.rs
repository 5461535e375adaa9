//! A series of walks that differ only in their start, as in a sweep.
//!
//! The first are made on tiles. Once they have taken as long as a [`Course`] takes to lay out, the
//! others are tried on one. A walk that leaves the course is made again on tiles.

use std::io;

use super::course::{Course, Halt};
use super::tiled::Tiled;
use crate::base::checkpoint::Writer;
use crate::board::Cell;
use crate::engine::Engine;
use crate::walk::plain::Plain;
use crate::walk::{Islands, WalkEngine, WalkRules, WalkSummary};
use crate::{Goal, Position, Result, Slice, Spot, Status, Step, StepKind, Tuning, Wants};

/// A course is of no use to walks that are longer than this.
const SHORT: u64 = 1 << 17;

pub(super) struct Series {
    plain: Plain,
    tuning: Tuning,
    /// The current walk, unless it is on the course.
    tiled: Option<Box<Tiled>>,
    course: Option<Course>,
    /// The count of cells that the course was asked to have.
    course_cells: u64,
    /// The moves of short walks on tiles since the course was laid out.
    slow_moves: u64,
    announced: bool,
    halt: Halt,
}

impl Series {
    pub(super) fn new(first: Tiled) -> Self {
        Self {
            plain: first.walker.plain.clone(),
            tuning: first.tuning,
            tiled: Some(Box::new(first)),
            course: None,
            course_cells: 0,
            slow_moves: 0,
            announced: false,
            halt: Halt::Paused,
        }
    }

    fn course(&self) -> &Course {
        self.course.as_ref().expect("a walk is on tiles or on the course")
    }

    /// The walk that is on the course, made again on tiles.
    fn retraced(&self) -> Result<Tiled> {
        let mut tiled = Tiled::new(&self.plain, self.tuning);
        tiled.announced = self.announced;
        tiled.walk(self.course().moves(), &mut Slice::default())?;
        Ok(tiled)
    }

    /// Takes the walk on the course to `until` moves, or else onto tiles.
    fn sprint(&mut self, until: u64, slice: &mut Slice) -> Result<()> {
        let course = self.course.as_mut().expect("a walk is on tiles or on the course");
        let unreported = course.moves() + u64::from(self.announced);
        self.halt = course.walk(until);
        self.announced = true;
        if slice.wants.has(Wants::EVENTS) {
            slice.steps.extend((unreported..=course.moves()).map(|moves| {
                let (index, cell) = course.after(moves);
                let kind = if moves == 0 { StepKind::Start } else { StepKind::Forward };
                Step { index, cell, walker: 1, kind }
            }));
        }
        if self.halt == Halt::Beyond || course.moves() > SHORT {
            self.tiled = Some(Box::new(self.retraced()?));
        }
        Ok(())
    }
}

impl Engine for Series {
    fn advance(&mut self, goal: Goal, work: u64, slice: &mut Slice) -> Result<Status> {
        if let Some(tiled) = &mut self.tiled {
            return tiled.advance(goal, work, slice);
        }
        let goal = goal.count().map_or(u64::MAX, |(_, moves)| moves);
        self.sprint(goal.min(self.course().moves() + work.min(SHORT)), slice)?;
        Ok(match self.halt {
            Halt::Trapped => Status::Ended,
            Halt::Paused if self.course().moves() >= goal => Status::Reached,
            _ => Status::Running,
        })
    }

    fn stride(&self) -> u64 {
        (1 << 22) / self.plain.leaps.len().max(8) as u64
    }

    fn name(&self) -> &'static str {
        "tiles"
    }

    fn position(&self) -> Position {
        let moves =
            self.tiled.as_ref().map_or_else(|| self.course().moves(), |tiled| tiled.moves());
        Position { moves, ..Position::default() }
    }

    fn memory(&self) -> u64 {
        let tiled = self.tiled.as_ref().map_or(0, |tiled| tiled.memory());
        (tiled + self.course.as_ref().map_or(0, Course::memory)) as u64
    }

    fn save(&self, out: &mut Writer) -> io::Result<()> {
        match &self.tiled {
            Some(tiled) => tiled.write(out),
            None => self.retraced().map_err(io::Error::other)?.write(out),
        }
    }
}

impl WalkEngine for Series {
    fn summary(&self) -> WalkSummary {
        if let Some(tiled) = &self.tiled {
            return tiled.summary();
        }
        let (course, Plain { board, first, .. }) = (self.course(), &self.plain);
        let gaps = course.gaps(*first);
        WalkSummary {
            moves: course.moves(),
            trapped: self.halt == Halt::Trapped,
            last: Spot::new(*board, *first, course.after(course.moves()).0),
            lowest_unvisited: gaps.lowest,
            nearest_unvisited_taxicab: gaps.taxicab,
            nearest_unvisited_euclid: gaps.euclid,
            highest_visited: Spot::new(*board, *first, course.highest()),
            retreats: 0,
            deepest_retreat: 0,
        }
    }

    fn restart(&mut self, rules: &WalkRules) -> bool {
        let Some(plain) = rules.plain() else { return false };
        self.plain.start = plain.start;
        if self.plain != plain || !Course::suits(&plain) {
            return false;
        }
        if let Some(tiled) = self.tiled.take().filter(|tiled| tiled.moves() <= SHORT) {
            // Setting a walk up on tiles takes as long as some hundreds of its moves.
            self.slow_moves += tiled.moves() + 500;
        }
        let least = self.tuning.pick(8, 1 << 16, &[50_000, 30, 700, 5000]);
        let cells =
            (plain.start.saturating_mul(2).next_power_of_two()).clamp(least, Course::MAX_CELLS);
        let price = cells * self.tuning.pick(9, 4, &[4, 0, 0, 0]);
        if cells > self.course_cells && plain.start < cells && self.slow_moves >= price {
            self.course = None;
            self.course = Some(Course::new(&plain, cells));
            (self.course_cells, self.slow_moves) = (cells, 0);
        }
        self.announced = false;
        let begun = self
            .course
            .as_mut()
            .and_then(|course| course.begin(plain.start).then(|| course.walk(0)));
        match begun {
            Some(halt @ (Halt::Paused | Halt::Trapped)) => self.halt = halt,
            _ => self.tiled = Some(Box::new(Tiled::new(&plain, self.tuning))),
        }
        true
    }

    fn visits(&self, cell: Cell) -> u32 {
        match &self.tiled {
            _ if self.plain.board.index(cell).is_none() => 0,
            Some(tiled) => tiled.visits(cell),
            None => u32::from(self.course().is_visited(cell)),
        }
    }

    fn at(&self) -> Cell {
        match &self.tiled {
            Some(tiled) => tiled.walker.cell(),
            None => self.course().after(self.course().moves()).1,
        }
    }

    fn islands(&self) -> Option<Result<Islands>> {
        Some(match &self.tiled {
            Some(tiled) => tiled.islands(),
            None => self.retraced().and_then(|tiled| tiled.islands()),
        })
    }
}
