//! Where a walk stands.

use std::sync::Arc;

use super::geometry::Address;
use super::pieces::{LeapId, NO_LEAP, Pieces};
use super::tally::Tally;
use super::tiles::Tiles;
use crate::base::tuning::general_walk::MOVES_PER_AIM;
use crate::board::{Board, Cell};
use crate::walk::walk_state::{Site, WalkState};
use crate::{Step, StepKind};

#[derive(Clone, Default)]
pub(super) struct Walker {
    /// Its tile is always hot.
    pub(super) at: Address,
    /// The last leaps of its path. Retreats are short, so as a rule the older ones are forgotten.
    pub(super) path: Vec<LeapId>,
    pub(super) forgotten: u64,
    /// Its retreats since it last moved forward.
    pub(super) retreating: u64,
    pub(super) stopped: bool,
    pub(super) aim: Aim,
}

/// A guess at where a walker is heading, for prefetching.
#[derive(Clone, Copy, Default)]
pub(super) struct Aim {
    /// The links from its tile to the two that it is likely to enter next.
    pub(super) links: [u16; 2],
    /// Its cell when the guess was made, and the count of moves when the next is due.
    from: Cell,
    due: u64,
}

impl Walker {
    /// The count of moves in its path.
    #[inline(always)]
    pub(super) fn depth(&self) -> u64 {
        self.forgotten + self.path.len() as u64
    }

    #[inline(always)]
    pub(super) fn last_leap(&self) -> LeapId {
        self.path.last().copied().unwrap_or(NO_LEAP)
    }

    /// Whether it remembers so many moves of its path, or all of them.
    pub(super) fn remembers(&self, moves: usize) -> bool {
        self.forgotten == 0 || self.path.len() >= moves
    }

    /// Forgets all but `kept` leaps, if it has twice as many.
    pub(super) fn trim(&mut self, kept: usize) {
        if self.path.len() / 2 > kept {
            self.forgotten += self.path.drain(..self.path.len() - kept).len() as u64;
        }
    }
}

/// Whose turn it is, and the counts so far.
#[derive(Clone, Copy, Default)]
pub(super) struct Progress {
    /// The walker that looks for a move next.
    pub(super) turn: usize,
    /// Whether that walker has just moved, and looks only to see if it is trapped.
    pub(super) probing: bool,
    pub(super) ended: bool,
    /// The walker that made the last move.
    pub(super) mover: usize,
    pub(super) moves: u64,
    /// The count of different cells stood on.
    pub(super) visited: u64,
    pub(super) retreats: u64,
    pub(super) deepest_retreat: u64,
}

pub(super) struct State {
    pub(super) board: Board,
    /// The most moves of a path that the rules look back on.
    pub(super) lookback: usize,
    /// Whether a retreat takes its move back from `moves`.
    pub(super) undoes: bool,
    pub(super) pieces: Arc<Pieces>,
    pub(super) tiles: Tiles,
    pub(super) tallies: Vec<Tally>,
    pub(super) walkers: Vec<Walker>,
    pub(super) progress: Progress,
}

impl State {
    /// The walker whose turn it is.
    #[inline(always)]
    pub(super) fn current(&self) -> &Walker {
        &self.walkers[self.progress.turn]
    }

    /// The piece that it moves as.
    #[inline(always)]
    pub(super) fn kind(&self) -> usize {
        self.pieces.kind_of(self.progress.turn, self.current().depth())
    }

    /// Guesses the current walker's heading, if that is due.
    #[inline(always)]
    pub(super) fn aim(&mut self) {
        if self.progress.moves >= self.current().aim.due {
            let from = self.cell_of(self.progress.turn);
            let links = self.pieces.links.towards(from - self.current().aim.from);
            let due = self.progress.moves + (MOVES_PER_AIM * self.walkers.len()) as u64;
            self.walkers[self.progress.turn].aim = Aim { links, from, due };
        }
    }

    #[inline]
    pub(super) fn cell_of(&self, walker: usize) -> Cell {
        self.tiles.cell(self.walkers[walker].at)
    }

    /// The cell that is so many moves back along the current walker's path, or else its start.
    #[inline]
    pub(super) fn cell_back(&self, moves: u64) -> Cell {
        let leaps = self.current().path.iter().rev().take(moves.min(self.lookback as u64) as usize);
        let here = self.cell_of(self.progress.turn);
        leaps.fold(here, |cell, &leap| cell - self.pieces.leaps[usize::from(leap)])
    }

    #[inline]
    pub(super) fn site(&self, cell: Cell) -> Site {
        Site { index: self.board.index(cell).expect("walkers stay on the board"), cell }
    }

    /// A walker standing where it does.
    #[inline]
    pub(super) fn step(&self, walker: usize, kind: StepKind) -> Step {
        let Site { index, cell } = self.site(self.cell_of(walker));
        Step { index, cell, walker: walker as u8 + 1, kind }
    }

    /// Gives the turn to the next walker that has not stopped.
    #[inline(always)]
    pub(super) fn pass(&mut self) {
        let mut turn = self.progress.turn;
        loop {
            turn = if turn + 1 == self.walkers.len() { 0 } else { turn + 1 };
            if !self.walkers[turn].stopped || turn == self.progress.turn {
                break;
            }
        }
        (self.progress.turn, self.progress.probing) = (turn, false);
    }

    pub(super) fn memory(&self) -> usize {
        let paths: usize = self.walkers.iter().map(|walker| walker.path.capacity()).sum();
        let tallies: usize = self.tallies.iter().map(|tally| tally.counts.len()).sum();
        self.tiles.memory() + paths + tallies
    }
}

impl WalkState for State {
    fn visits(&self, cell: Cell) -> u32 {
        self.tiles.visits(cell)
    }

    fn moves(&self) -> u64 {
        self.progress.moves - if self.undoes { 2 * self.progress.retreats } else { 0 }
    }

    fn depth(&self) -> u64 {
        self.current().depth()
    }

    fn visited(&self) -> u64 {
        self.progress.visited
    }

    fn walker(&self) -> usize {
        self.progress.turn
    }

    fn back(&self, moves: u64) -> Site {
        self.site(self.cell_back(moves))
    }

    fn crossings(&self, _: Cell, _: Cell, _: &mut u64) -> u64 {
        unreachable!("rules that count crossings go to another engine")
    }
}
