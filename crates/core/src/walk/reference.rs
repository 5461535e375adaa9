//! The reference walk: rank every move, and take the best.

use std::io;

use rustc_hash::FxHashMap;

use super::{Inspect, WalkRules, WalkSummary};
use crate::board::Cell;
use crate::checkpoint::Writer;
use crate::run::Engine;
use crate::{Goal, Position, Result, Slice, Spot, Status, Step, StepKind, Summary, Wants};

pub(super) struct Reference {
    rules: WalkRules,
    visits: FxHashMap<u64, u32>,
    path: Vec<Cell>,
    at: (u64, Cell),
    moves: u64,
}

impl Reference {
    pub(super) fn new(rules: &WalkRules) -> Self {
        let at = (rules.start, rules.board.cell(rules.start));
        Self { rules: rules.clone(), visits: FxHashMap::default(), path: Vec::new(), at, moves: 0 }
    }

    fn best(&self) -> Option<(u64, Cell)> {
        let WalkRules { board, piece, keys, visits, .. } = &self.rules;
        let cells = piece.leaps().iter().map(|&leap| self.at.1 + leap);
        let open = cells
            .filter_map(|cell| Some((board.index(cell)?, cell)))
            .filter(|(index, _)| self.visits.get(index).unwrap_or(&0) < visits);
        let rank = |(index, cell): (u64, Cell)| {
            keys.iter().map(move |key| key.of(board.lattice(), cell, index))
        };
        open.min_by(|&a, &b| rank(a).cmp(rank(b)).then(a.0.cmp(&b.0)))
    }

    fn trapped(&self) -> bool {
        self.path.is_empty() && self.best().is_none()
    }
}

impl Engine for Reference {
    fn advance(&mut self, goal: Goal, work: u64, slice: &mut Slice) -> Result<Status> {
        let mut emit = |(index, cell), kind| {
            if slice.wants.has(Wants::EVENTS) {
                slice.steps.push(Step { index, cell, walker: 1, kind });
            }
        };
        if self.visits.is_empty() {
            self.visits.insert(self.at.0, 1);
            emit(self.at, StepKind::Start);
        }
        let goal = goal.count().map_or(u64::MAX, |(_, moves)| moves);
        for _ in 0..work.min(goal.saturating_sub(self.moves)) {
            if let Some(next) = self.best() {
                self.path.extend(self.rules.backtrack.then_some(self.at.1));
                *self.visits.entry(next.0).or_default() += 1;
                self.at = next;
                emit(next, StepKind::Forward);
            } else if let Some(cell) = self.path.pop() {
                self.at = (self.rules.board.index(cell).unwrap_or(0), cell);
                emit(self.at, StepKind::Retreat);
            } else {
                break;
            }
            self.moves += 1;
        }
        Ok(match (self.trapped(), self.moves >= goal) {
            (true, _) => Status::Ended,
            (_, true) => Status::Reached,
            _ => Status::Running,
        })
    }

    fn stride(&self) -> u64 {
        1 << 16
    }

    fn name(&self) -> &'static str {
        "reference"
    }

    fn position(&self) -> Position {
        Position { moves: self.moves, ..Position::default() }
    }

    fn summary(&self) -> Summary {
        let spot = |index| Spot::new(self.rules.board, self.rules.first, index);
        Summary::Walk(WalkSummary {
            moves: self.moves,
            trapped: self.trapped(),
            last: spot(self.at.0),
            lowest_unvisited: (0..).find(|index| !self.visits.contains_key(index)).map(spot),
            nearest_unvisited_taxicab: None,
            nearest_unvisited_euclid: None,
            highest_visited: spot(self.visits.keys().copied().max().unwrap_or(self.at.0)),
            retreats: 0,
            deepest_retreat: 0,
        })
    }

    fn memory(&self) -> u64 {
        (self.visits.capacity() * 17 + self.path.capacity() * size_of::<Cell>()) as u64
    }

    fn save(&self, _out: &mut Writer) -> io::Result<()> {
        Err(io::ErrorKind::Unsupported.into())
    }

    fn as_walk(&self) -> Option<&dyn Inspect> {
        Some(self)
    }
}

impl Inspect for Reference {
    fn visits(&self, cell: Cell) -> u32 {
        self.rules.board.index(cell).and_then(|index| self.visits.get(&index).copied()).unwrap_or(0)
    }

    fn at(&self) -> Cell {
        self.at.1
    }
}
