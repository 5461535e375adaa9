//! A walk's path, followed from cell to cell by the moves that first came to them.

use std::collections::VecDeque;

use super::tiles::Tiles;
use crate::board::{Board, Cell};
use crate::view::flow::{BATCH, Flow};
use crate::view::row::Row;
use crate::view::source::events::StepCounter;
use crate::view::source::kind::SourceKind;
use crate::view::source::stream::{Source, Visits, flow};
use crate::walk::{WalkRules, WalkSummary};
use crate::{Error, Piece, Result, Run, Slice, Step, StepKind, Wants};

pub(super) struct KeptSteps {
    tiles: Tiles,
    board: Board,
    piece: Piece,
    /// The kinds of step that are listed.
    listed: &'static [StepKind],
    counter: StepCounter,
    at: Cell,
    /// The next move, where 0 is the start, and the last.
    time: u64,
    moves: u64,
    /// The cells that the path has come through, as far back as the `retreats` that are left can go.
    trail: VecDeque<Cell>,
    retreats: u64,
}

impl KeptSteps {
    /// `None` unless the board, with its count of visited `cells`, tells the path.
    pub(super) fn new(
        tiles: Tiles,
        rules: &WalkRules,
        kind: &SourceKind,
        summary: &WalkSummary,
        cells: u64,
    ) -> Option<Self> {
        let ([piece], WalkSummary { moves, retreats, .. }) = (rules.pieces(), summary) else {
            return None;
        };
        let revisits = cells + retreats != moves + 1;
        // A long ride takes longer to look for than to play.
        (!revisits && piece.rides().is_empty() && !piece.goes_anywhere()).then(|| Self {
            tiles,
            board: rules.board,
            piece: piece.clone(),
            listed: match kind {
                SourceKind::Retreats => &[StepKind::Retreat],
                SourceKind::Moves => &[StepKind::Forward, StepKind::Retreat],
                _ => &[StepKind::Forward, StepKind::Retreat, StepKind::Start],
            },
            counter: StepCounter::default(),
            at: rules.board.cell(rules.starts[0]),
            time: 0,
            moves: *moves,
            trail: VecDeque::new(),
            retreats: *retreats,
        })
    }

    /// The cell within one move that the next move was the first to come to.
    fn forward(&mut self) -> Option<Cell> {
        let Self { tiles, piece, at, time, .. } = self;
        let mut cells = piece.leaps().iter().map(|&leap| *at + leap);
        cells.find(|&cell| tiles.value(cell) == Some(*time))
    }

    fn step(&mut self) -> Option<Step> {
        let kind = if self.time == 0 {
            StepKind::Start
        } else if let Some(cell) = self.forward() {
            self.trail.push_back(std::mem::replace(&mut self.at, cell));
            if self.trail.len() as u64 > self.retreats {
                self.trail.pop_front();
            }
            StepKind::Forward
        } else {
            (self.retreats, self.at) = (self.retreats.checked_sub(1)?, self.trail.pop_back()?);
            StepKind::Retreat
        };
        self.time += 1;
        Some(Step { index: self.board.index(self.at)?, cell: self.at, walker: 1, kind })
    }
}

impl Source for KeptSteps {
    fn wants(&self) -> Wants {
        Wants::NOTHING
    }

    fn feed(&mut self, _: &Slice, _: &Run) {}

    fn rows(&mut self, _: Visits, ended: bool, out: &mut Vec<Row>) -> Flow {
        for time in (self.time..=self.moves).take(BATCH) {
            let Some(step) = self.step() else {
                self.tiles.fault.get_or_insert(Error::failure(format!(
                    "the saved board has no move {time}; run its command again with --show"
                )));
                return Flow::Waiting;
            };
            let row = self.counter.row(&step);
            out.extend(self.listed.contains(&step.kind).then_some(row));
        }
        flow(self.time <= self.moves, ended)
    }

    fn read(&self) -> u64 {
        self.time
    }

    fn check(&self) -> Result<()> {
        self.tiles.check()
    }

    fn memory(&self) -> u64 {
        self.tiles.memory() + (self.trail.capacity() * size_of::<Cell>()) as u64
    }
}
