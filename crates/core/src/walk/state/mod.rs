//! Where a walk stands: all that its future depends on, and all that its checkpoint holds.

pub(super) mod crossings;
pub(super) mod pages;
mod save;
mod visits;

use crossings::CrossingIndex;
use visits::Visits;

use super::WalkRules;
use super::limit::visits_error;
use super::names::Name;
use super::rules::WhenTrapped;
use super::walk_state::{Site, WalkState};
use crate::board::{Board, Cell};
use crate::{Piece, Result};

#[derive(Default)]
pub(super) struct Walker {
    pub(super) at: Site,
    /// The cell that it moved forward from to get there, or `at` on its start.
    pub(super) came_from: Site,
    /// The indices of the earlier cells of its path, if the rules retreat or look back.
    pub(super) path: Vec<u64>,
    /// The count of moves on its path. A checkpoint has it only if some piece changes.
    depth: u64,
    /// Its retreats since it last moved forward.
    retreating: u64,
    stopped: bool,
}

pub(super) struct State {
    board: Board,
    keeps_paths: bool,
    /// Whether a retreat takes its move back.
    undoes: bool,
    pub(super) walkers: Vec<Walker>,
    /// The walker that looks for a move next.
    pub(super) turn: usize,
    /// Whether that walker has just moved, and looks only to see if it is trapped.
    pub(super) probing: bool,
    pub(super) ended: bool,
    /// Whether the starts have been handed out as steps.
    pub(super) started: bool,
    pub(super) visits: Visits,
    /// Only if the rules count crossings.
    pub(super) crossings: Option<CrossingIndex>,
    pub(super) moves: u64,
    /// The count of distinct cells stood on.
    pub(super) visited: u64,
    /// The index that the last move went to.
    pub(super) last: u64,
    pub(super) highest: u64,
    pub(super) retreats: u64,
    pub(super) deepest_retreat: u64,
}

impl State {
    pub(super) fn new(rules: &WalkRules) -> Self {
        let leaps = rules.pieces.iter().flat_map(Piece::leaps);
        let mut state = Self {
            board: rules.board,
            keeps_paths: rules.backtracks() || rules.uses(|name| matches!(name, Name::Back(_))),
            undoes: rules.undoes(),
            walkers: Vec::new(),
            turn: 0,
            probing: false,
            ended: false,
            started: false,
            visits: Visits::new(rules.visits),
            crossings: rules
                .uses(|name| name == Name::Crossings)
                .then(|| CrossingIndex::new(leaps)),
            moves: 0,
            visited: 0,
            last: rules.starts[0],
            highest: 0,
            retreats: 0,
            deepest_retreat: 0,
        };
        for &start in &rules.starts {
            let at = Site::new(rules.board, start);
            // Walkers that start together make one visit.
            state.visited += u64::from(state.visits.get(at.cell) == 0);
            state.visits.set(at.cell, 1);
            state.highest = state.highest.max(start);
            state.walkers.push(Walker { at, came_from: at, ..Walker::default() });
        }
        state
    }

    /// The walker whose turn it is.
    #[inline]
    pub(super) fn current(&self) -> &Walker {
        &self.walkers[self.turn]
    }

    /// Moves that walker forward, and tells how many visits its new cell has had.
    pub(super) fn advance(&mut self, rules: &WalkRules, to: Site) -> Result<u32> {
        let visits =
            self.visits.add(to.cell).ok_or_else(|| visits_error(to.index + rules.first))?;
        self.visited += u64::from(visits == 1);
        self.highest = self.highest.max(to.index);
        let walker = &mut self.walkers[self.turn];
        if let Some(crossings) = &mut self.crossings {
            crossings.add((walker.at.cell, to.cell));
        }
        if self.keeps_paths {
            walker.path.push(walker.at.index);
        }
        walker.depth += 1;
        (walker.came_from, walker.at, walker.retreating) = (walker.at, to, 0);
        (self.moves, self.last) = (self.moves + 1, to.index);
        match rules.when_trapped {
            WhenTrapped::StopAll => self.probing = true,
            _ => self.pass(),
        }
        Ok(visits)
    }

    /// Moves that walker back along its path.
    pub(super) fn retreat(&mut self) {
        let (board, walker) = (self.board, &mut self.walkers[self.turn]);
        if let Some(crossings) = self.crossings.as_mut().filter(|_| self.undoes) {
            crossings.remove_last((walker.came_from.cell, walker.at.cell));
        }
        walker.depth = walker.depth.saturating_sub(1);
        walker.at = Site::new(board, walker.path.pop().unwrap_or(walker.at.index));
        walker.came_from = walker.path.last().map_or(walker.at, |&index| Site::new(board, index));
        walker.retreating += 1;
        self.retreats += 1;
        self.deepest_retreat = self.deepest_retreat.max(walker.retreating);
        (self.moves, self.last) = (self.moves + 1, walker.at.index);
        self.pass();
    }

    /// Takes that walker out, since it can go neither on nor back.
    pub(super) fn stop(&mut self, rules: &WalkRules) {
        self.walkers[self.turn].stopped = true;
        self.ended = rules.when_trapped == WhenTrapped::StopAll
            || self.walkers.iter().all(|walker| walker.stopped);
        if !self.ended {
            self.pass();
        }
    }

    /// Gives the turn to the next walker that has not stopped.
    pub(super) fn pass(&mut self) {
        let mut order = (self.turn + 1..self.walkers.len()).chain(0..self.turn);
        self.turn = order.find(|&next| !self.walkers[next].stopped).unwrap_or(self.turn);
        self.probing = false;
    }

    pub(super) fn memory(&self) -> u64 {
        let paths: usize = self.walkers.iter().map(|walker| walker.path.capacity()).sum();
        self.visits.memory()
            + self.crossings.as_ref().map_or(0, CrossingIndex::memory)
            + 8 * paths as u64
    }
}

impl WalkState for State {
    #[inline]
    fn visits(&self, cell: Cell) -> u32 {
        self.visits.get(cell)
    }

    fn moves(&self) -> u64 {
        if self.undoes { self.moves.saturating_sub(2 * self.retreats) } else { self.moves }
    }

    #[inline]
    fn depth(&self) -> u64 {
        self.current().depth
    }

    fn visited(&self) -> u64 {
        self.visited
    }

    fn walker(&self) -> usize {
        self.turn
    }

    #[inline]
    fn back(&self, moves: u64) -> Site {
        let Walker { at, came_from, path, .. } = self.current();
        match moves {
            0 => *at,
            2.. if !path.is_empty() => {
                Site::new(self.board, path[(path.len() as u64).saturating_sub(moves) as usize])
            }
            _ => *came_from,
        }
    }

    fn crossings(&self, from: Cell, to: Cell, effort: &mut u64) -> u64 {
        self.crossings.as_ref().map_or(0, |index| index.crossings((from, to), effort) as u64)
    }
}
