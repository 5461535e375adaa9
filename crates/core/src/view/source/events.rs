//! Rows in the order in which things happened.

use super::stream::{Source, Visits, flow};
use crate::view::flow::{BATCH, Flow};
use crate::view::row::Row;
use crate::{Run, Slice, Step, StepKind, Turn, Wants};

/// Turns a walk's steps into rows.
#[derive(Default)]
pub(super) struct StepCounter {
    moves: u64,
    /// Where each walker stands, and where it stood before.
    at: Vec<[u64; 2]>,
    /// One more than the highest index so far.
    beyond: u64,
}

impl StepCounter {
    #[inline]
    pub(super) fn row(&mut self, step: &Step) -> Row {
        let walker = usize::from(step.walker);
        if self.at.len() <= walker {
            self.at.resize(walker + 1, [step.index; 2]);
        }
        let [from, before] = self.at[walker];
        self.at[walker] = [step.index, from];
        self.moves += u64::from(step.kind != StepKind::Start);
        let record = step.index >= self.beyond;
        self.beyond = self.beyond.max(step.index + 1);
        Row {
            time: self.moves as i64,
            from,
            before,
            retreat: step.kind == StepKind::Retreat,
            record,
            ..Row::new(step.index, step.walker.into())
        }
    }
}

/// Which of a walk's steps to list.
#[derive(Clone, Copy)]
pub(super) enum StepFilter {
    All,
    Walker(u32),
    Moves,
    Retreats,
}

pub(super) struct Steps {
    which: StepFilter,
    counter: StepCounter,
    steps: Vec<Step>,
    listed: usize,
    /// The cells that walkers start on. One that they share is listed once.
    starts: Vec<u64>,
}

impl Steps {
    pub(super) fn new(which: StepFilter) -> Self {
        Self {
            which,
            counter: StepCounter::default(),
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

    fn rows(&mut self, _: Visits, ended: bool, out: &mut Vec<Row>) -> Flow {
        let end = self.steps.len().min(self.listed + BATCH);
        for step in &self.steps[std::mem::replace(&mut self.listed, end)..end] {
            let row = self.counter.row(step);
            let wanted = match (&self.which, step.kind) {
                (StepFilter::Walker(walker), _) => row.mark == *walker,
                (StepFilter::All, StepKind::Start) => {
                    let shared = self.starts.contains(&step.index);
                    self.starts.push(step.index);
                    !shared
                }
                (StepFilter::Retreats, _) => row.retreat,
                (_, kind) => kind != StepKind::Start,
            };
            if wanted {
                out.push(row);
            }
        }
        flow(end < self.steps.len(), ended)
    }

    fn miss(&mut self, moves: u64) {
        self.counter.moves += moves;
    }
}

/// Turns a placement's turns into rows.
#[derive(Default)]
pub(super) struct TurnCounter {
    turns: u64,
    /// Each player's pieces so far.
    pieces: Vec<u64>,
}

impl TurnCounter {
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
    counter: TurnCounter,
    beyond: u64,
    turns: Vec<Turn>,
    listed: usize,
    /// The cells that are final after the slice's turns, and after the listed ones.
    settled: u64,
    floor: u64,
}

impl Turns {
    pub(super) fn new(limit: u64) -> Self {
        let (counter, turns) = Default::default();
        Self { limit, stopped: false, counter, beyond: 0, turns, listed: 0, settled: 0, floor: 0 }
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

    fn rows(&mut self, _: Visits, ended: bool, out: &mut Vec<Row>) -> Flow {
        let end = self.turns.len().min(self.listed + BATCH);
        for turn in &self.turns[std::mem::replace(&mut self.listed, end)..end] {
            out.push(Row { record: turn.index >= self.beyond, ..self.counter.row(turn) });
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
