//! `--when-trapped undo`: a walk whose path lists only the moves that lead on.
//!
//! Any engine plays the same rules with backtracking, [`UNDO_DEPTH`] moves ahead of the path that is
//! handed out. A retreat strikes the last of the moves that are held back. The engine still counts
//! the struck cell as visited, so it is never tried again.

use std::collections::VecDeque;
use std::io;

use rustc_hash::FxHashSet;

use super::engine::UNDO_TAG;
use super::{Choice, Islands, WalkEngine, WalkRules, WalkSummary};
use crate::base::checkpoint::{Reader, Writer, damaged};
use crate::board::{Cell, MAX_INDEX};
use crate::engine::Engine;
use crate::{Error, Goal, Position, Result, Slice, Spot, Status, Step, StepKind, Tuning, Wants};

/// A move is final once the path has gone on for this many more.
pub(crate) const UNDO_DEPTH: usize = 10_000;

/// Starts the engine that backtracks.
pub(super) type Start = fn(&WalkRules, Tuning) -> Box<dyn WalkEngine>;

/// A move of the path.
#[derive(Clone, Copy)]
struct Move {
    /// The index of its cell.
    index: u64,
    /// Its number among the moves of the backtracking walk, which include retreats.
    number: u64,
}

pub(super) struct Undo {
    rules: WalkRules,
    start: Start,
    backtracking: Box<dyn WalkEngine>,
    scratch: Slice,
    /// Whether the start has been handed out.
    started: bool,
    /// The count of final moves, the last of them, and the highest index on their path.
    moves: u64,
    last: Move,
    highest: u64,
    /// The moves that are held back.
    held: VecDeque<Move>,
    /// The indices of their cells and of the struck ones.
    off_path: FxHashSet<u64>,
    /// Whether every path from the start has come to a dead end.
    ended: bool,
}

impl Undo {
    pub(super) fn new(rules: &WalkRules, start: Start, backtracking: Box<dyn WalkEngine>) -> Self {
        Self {
            rules: rules.clone(),
            start,
            backtracking,
            scratch: Slice::new(Wants::EVENTS),
            started: false,
            moves: 0,
            last: Move { index: rules.starts[0], number: 0 },
            highest: rules.starts[0],
            held: VecDeque::new(),
            off_path: FxHashSet::default(),
            ended: false,
        }
    }

    /// Reads the rest of what `save` wrote, after the engine that backtracks.
    pub(super) fn restored(mut self, input: &mut Reader) -> Result<Self> {
        let (most, made) = (self.rules.board.last(), self.backtracking.position().moves);
        (self.started, self.ended) = (input.at_most(1)? == 1, input.at_most(1)? == 1);
        (self.moves, self.highest) = (input.at_most(made)?, input.at_most(most)?);
        for _ in 0..=input.at_most(UNDO_DEPTH as u64)? {
            self.held.push_back(Move { index: input.at_most(most)?, number: input.at_most(made)? });
        }
        self.last = self.held.pop_front().ok_or_else(damaged)?;
        self.off_path = input.words()?.into_iter().collect();
        let sound = self.last.number >= self.moves && self.off_path.iter().all(|&at| at <= most);
        sound.then_some(self).ok_or_else(damaged)
    }

    fn report(&self, kind: StepKind, slice: &mut Slice) {
        if slice.wants.has(Wants::EVENTS) {
            slice.steps.push(Step { index: self.last.index, cell: self.at(), walker: 1, kind });
        }
    }

    /// Holds a move back, and hands out the one that this makes final.
    fn hold(&mut self, new: Move, slice: &mut Slice) {
        self.held.push_back(new);
        self.off_path.insert(new.index);
        if self.held.len() > UNDO_DEPTH
            && let Some(oldest) = self.held.pop_front()
        {
            self.off_path.remove(&oldest.index);
            (self.moves, self.last) = (self.moves + 1, oldest);
            self.highest = self.highest.max(oldest.index);
            self.report(StepKind::Forward, slice);
        }
    }

    fn spot(&self, index: u64) -> Spot {
        Spot::new(self.rules.board, self.rules.first, index)
    }

    /// The choices of the backtracking walk just before it made the path's next move.
    fn replayed_choices(&self) -> Result<Vec<Choice>> {
        let made = self.backtracking.position().moves;
        let goal = Goal::Moves(self.held.front().map_or(made, |next| next.number.max(1) - 1));
        let mut walk = (self.start)(&self.rules, Tuning::default());
        while walk.advance(goal, walk.stride(), &mut Slice::default())? == Status::Running {}
        let mut choices = super::choices(&self.rules, &*walk)?;
        for Choice { cell, barred, .. } in &mut choices {
            if walk.visits(cell.cell()) > 0 && self.visits(cell.cell()) == 0 {
                *barred = Some("leads only to dead ends".to_owned());
            }
        }
        Ok(choices)
    }
}

impl Engine for Undo {
    fn advance(&mut self, goal: Goal, work: u64, slice: &mut Slice) -> Result<Status> {
        if !std::mem::replace(&mut self.started, true) {
            self.report(StepKind::Start, slice);
        }
        let goal = goal.count().map_or(MAX_INDEX, |(_, moves)| moves);
        // No fewer moves can make the goal final, so the engine never goes further than it must.
        let missing =
            |undo: &Self| goal.saturating_sub(undo.moves) + (UNDO_DEPTH - undo.held.len()) as u64;
        let made = self.backtracking.position().moves;
        let mut scratch = std::mem::take(&mut self.scratch);
        scratch.steps.clear();
        let status =
            self.backtracking.advance(Goal::Moves(made + missing(self)), work, &mut scratch);
        let moves = scratch.steps.iter().filter(|step| step.kind != StepKind::Start);
        for (step, number) in moves.zip(made + 1..) {
            if step.kind == StepKind::Forward {
                self.hold(Move { index: step.index, number }, slice);
            } else if self.held.pop_back().is_none() {
                return Err(Error::failure(format!(
                    "move {} leads only to dead ends, but was taken as final after {UNDO_DEPTH} \
                     more moves; the last terms are wrong, so use `--when-trapped backtrack`",
                    self.moves
                )));
            }
        }
        self.scratch = scratch;
        self.ended = status? == Status::Ended;
        Ok(match missing(self) {
            _ if self.ended => Status::Ended,
            0 => Status::Reached,
            _ => Status::Running,
        })
    }

    /// The steps of a slice are all held in memory.
    fn stride(&self) -> u64 {
        self.backtracking.stride().min(1 << 14)
    }

    fn name(&self) -> &'static str {
        self.backtracking.name()
    }

    fn position(&self) -> Position {
        Position { moves: self.moves, ..Position::default() }
    }

    fn effort(&self) -> u64 {
        self.backtracking.effort()
    }

    fn memory(&self) -> u64 {
        let own = self.held.capacity() * size_of::<Move>()
            + self.off_path.capacity() * 10
            + self.scratch.steps.capacity() * size_of::<Step>();
        self.backtracking.memory() + own as u64
    }

    fn save(&self, out: &mut Writer) -> io::Result<()> {
        out.word(UNDO_TAG)?;
        self.backtracking.save(out)?;
        let flags = [self.started, self.ended].map(u64::from);
        let counts = [self.moves, self.highest, self.held.len() as u64];
        let path = [&self.last].into_iter().chain(&self.held).flat_map(|m| [m.index, m.number]);
        flags.into_iter().chain(counts).chain(path).try_for_each(|word| out.word(word))?;
        let mut off_path: Vec<u64> = self.off_path.iter().copied().collect();
        off_path.sort_unstable();
        out.words(&off_path)
    }
}

impl WalkEngine for Undo {
    /// A cell is unvisited if the engine has not been there, or if it is off the final path.
    fn summary(&self) -> WalkSummary {
        let (ahead, lattice) = (self.backtracking.summary(), self.rules.board.lattice());
        let least = |unvisited: Option<Spot>, norm: &dyn Fn(Cell) -> i64| {
            let spots = self.off_path.iter().map(|&index| self.spot(index)).chain(unvisited);
            spots.min_by_key(|spot| (norm(spot.cell()), spot.number))
        };
        let before = if self.ended { ahead.moves } else { self.last.number };
        WalkSummary {
            moves: self.moves,
            trapped: self.ended,
            last: self.spot(self.last.index),
            lowest_unvisited: least(ahead.lowest_unvisited, &|_| 0),
            nearest_unvisited_taxicab: least(ahead.nearest_unvisited_taxicab, &|cell| {
                lattice.taxicab(cell)
            }),
            nearest_unvisited_euclid: least(ahead.nearest_unvisited_euclid, &|cell| {
                lattice.euclid(cell)
            }),
            highest_visited: self.spot(self.highest),
            retreats: 0,
            deepest_retreat: 0,
            walkers: Vec::new(),
            undone: (before - self.moves) / 2,
        }
    }

    fn visits(&self, cell: Cell) -> u32 {
        let off_path = self.rules.board.index(cell).is_some_and(|at| self.off_path.contains(&at));
        if off_path { 0 } else { self.backtracking.visits(cell) }
    }

    fn at(&self) -> Cell {
        self.rules.board.cell(self.last.index)
    }

    fn choices(&self) -> Option<Result<Vec<Choice>>> {
        Some(self.replayed_choices())
    }

    fn islands(&self) -> Option<Result<Islands>> {
        Some(Err(Error::usage(
            "`--islands` does not go with `--when-trapped undo`; use `backtrack`, which visits the \
             same cells and the dead ends",
        )))
    }
}
