//! Rows in the order in which things happened.

use super::{Rows, Source, flow};
use crate::view::Flow;
use crate::view::row::Row;
use crate::view::transforms::BATCH;
use crate::{Run, Slice, Step, StepKind, Turn, Wants};

/// Turns a walk's steps into rows.
#[derive(Default)]
pub(super) struct Stepper {
    moves: u64,
    /// Where each walker stands.
    at: Vec<u64>,
    /// One more than the highest index so far.
    beyond: u64,
}

impl Stepper {
    #[inline]
    pub(super) fn row(&mut self, step: &Step) -> Row {
        let walker = usize::from(step.walker);
        if self.at.len() <= walker {
            self.at.resize(walker + 1, step.index);
        }
        self.moves += u64::from(step.kind != StepKind::Start);
        let record = step.index >= self.beyond;
        self.beyond = self.beyond.max(step.index + 1);
        Row {
            time: self.moves as i64,
            from: std::mem::replace(&mut self.at[walker], step.index),
            retreat: step.kind == StepKind::Retreat,
            record,
            ..Row::new(step.index, step.walker.into())
        }
    }
}

pub(super) struct Steps {
    which: Rows,
    stepper: Stepper,
    steps: Vec<Step>,
    listed: usize,
    /// The cells that walkers start on. One that they share is listed once.
    starts: Vec<u64>,
}

impl Steps {
    pub(super) fn new(which: Rows) -> Self {
        Self {
            which,
            stepper: Stepper::default(),
            steps: Vec::new(),
            listed: 0,
            starts: Vec::new(),
        }
    }
}

impl Source for Steps {
    fn wants(&self) -> Wants {
        Wants::EVENTS
    }

    fn feed(&mut self, slice: &Slice, _: &Run) {
        self.steps.clone_from(&slice.steps);
        self.listed = 0;
    }

    fn rows(&mut self, _: &Run, ended: bool, out: &mut Vec<Row>) -> Flow {
        let end = self.steps.len().min(self.listed + BATCH);
        for step in &self.steps[std::mem::replace(&mut self.listed, end)..end] {
            let row = self.stepper.row(step);
            let wanted = match (&self.which, step.kind) {
                (Rows::Steps(Some(walker)), _) => row.mark == *walker,
                (Rows::Steps(None), StepKind::Start) => {
                    let shared = self.starts.contains(&step.index);
                    self.starts.push(step.index);
                    !shared
                }
                (Rows::Retreats, _) => row.retreat,
                (_, kind) => kind != StepKind::Start,
            };
            if wanted {
                out.push(row);
            }
        }
        flow(end < self.steps.len(), ended)
    }

    fn miss(&mut self, moves: u64) {
        self.stepper.moves += moves;
    }
}

/// Turns a placement's turns into rows.
#[derive(Default)]
pub(super) struct Tally {
    turns: u64,
    /// Each player's pieces so far.
    pieces: Vec<u64>,
}

impl Tally {
    #[inline]
    pub(super) fn row(&mut self, turn: &Turn) -> Row {
        let player = usize::from(turn.player);
        if self.pieces.len() <= player {
            self.pieces.resize(player + 1, 0);
        }
        self.turns += 1;
        self.pieces[player] += 1;
        Row {
            time: self.turns as i64,
            rank: self.pieces[player],
            ..Row::new(turn.index, turn.player.into())
        }
    }
}

pub(super) struct Turns {
    /// The count of cells that the run is to cover. The list stops at the first piece past them,
    /// since how far the engine plays on depends on its batches.
    limit: u64,
    stopped: bool,
    tally: Tally,
    beyond: u64,
    turns: Vec<Turn>,
    listed: usize,
    /// The cells that are final after the slice's turns, and after the listed ones.
    settled: u64,
    floor: u64,
}

impl Turns {
    pub(super) fn new(limit: u64) -> Self {
        let (tally, turns) = Default::default();
        Self { limit, stopped: false, tally, beyond: 0, turns, listed: 0, settled: 0, floor: 0 }
    }
}

impl Source for Turns {
    fn wants(&self) -> Wants {
        Wants::EVENTS
    }

    fn feed(&mut self, slice: &Slice, run: &Run) {
        (self.listed, self.settled) = (0, run.position().cells);
        self.turns.clear();
        if !self.stopped {
            self.turns.extend(slice.turns.iter().take_while(|turn| turn.index < self.limit));
            self.stopped = self.turns.len() < slice.turns.len();
        }
    }

    fn rows(&mut self, _: &Run, ended: bool, out: &mut Vec<Row>) -> Flow {
        let end = self.turns.len().min(self.listed + BATCH);
        for turn in &self.turns[std::mem::replace(&mut self.listed, end)..end] {
            out.push(Row { record: turn.index >= self.beyond, ..self.tally.row(turn) });
            self.beyond = self.beyond.max(turn.index + 1);
        }
        if end == self.turns.len() && !self.stopped {
            self.floor = self.settled;
        }
        flow(end < self.turns.len(), ended && !self.stopped)
    }

    fn floor(&self) -> u64 {
        self.floor
    }
}
