//! A rank grid: the middle of a board with every cell's rank written on it, for many short walks.
//!
//! A short walk stays where sectors are small and tiles new, and so pays several times the usual
//! price for a move. On a rank grid a move is the least of a few 64-bit words, wherever it is, and
//! a walk is undone by writing back the words that it took.

use std::cell::Cell as Shared;

use crate::Spot;
use crate::base::tuning::walk::{GRID_CELLS_LISTED, MAX_GRID_REACH};
use crate::board::{Board, Bounds, Cell};
use crate::walk::first_unvisited::{FirstUnvisited, first_unvisited};
use crate::walk::norm_rules::{Norm, NormWalkRules};

/// An open cell's word is its rank, its index and its place in the grid, from the top bit down.
const PLACE_BITS: u32 = 22;
const INDEX_BITS: u32 = 21;
/// A cell that is visited, or off the board.
const CLOSED: u64 = u64::MAX;
/// A cell of the board that is not ranked. It beats all others, so it is never overlooked.
const BEYOND: u64 = 0;

pub(super) struct RankGrid {
    board: Board,
    /// The cells at the grid's two ends, which lie at least one leap outside the ranked cells.
    bounds: Bounds,
    width: usize,
    grid: Vec<u64>,
    /// The grid is entered at this offset plus a place.
    centre: usize,
    /// The same for the cell that each leap goes to.
    offsets: Vec<usize>,
    /// The first cells in order of number, of taxicab norm and of Euclidean norm.
    lists: [Vec<u64>; 3],
    /// The words of the visited cells, in order.
    path: Vec<u64>,
    highest: u64,
}

/// How a stretch of a walk on a rank grid has ended.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Halt {
    Paused,
    Trapped,
    /// A leap lands on a cell that is not ranked, so the next move is not known.
    Beyond,
}

impl RankGrid {
    /// The most ranked cells.
    pub(super) const MAX_CELLS: u64 = 1 << INDEX_BITS;

    /// Whether a rank grid can hold walks under these rules.
    pub(super) fn suits(rules: &NormWalkRules) -> bool {
        let short = rules.leaps.iter().all(|leap| leap.reach() <= MAX_GRID_REACH);
        rules.visits == 1 && !rules.backtrack && rules.leaps.len() <= 16 && short
    }

    /// A rank grid of the first `cells` cells, or of fewer if they do not fit.
    pub(super) fn new(rules: &NormWalkRules, cells: u64) -> Self {
        let NormWalkRules { board, leaps, keys, .. } = rules;
        let reach = leaps.iter().map(|leap| leap.reach()).max().unwrap_or(0);
        // One more, so that no cell has place 0 and could be mistaken for `BEYOND`.
        let (inner, margin) = (board.bounds(cells), Cell::new(reach + 1, reach));
        let bounds = Bounds::new(inner.min - margin, inner.max + margin);
        let size = bounds.max - bounds.min + Cell::new(1, 1);
        if size.x * size.y >= 1 << PLACE_BITS {
            return Self::new(rules, cells - cells / 8);
        }
        let offset = |leap: Cell| ((leap.y + reach) * size.x + leap.x + reach) as usize;
        let unranked = |at| {
            let cell = bounds.min + Cell::new(at % size.x, at / size.x);
            if board.index(cell).is_some() { BEYOND } else { CLOSED }
        };
        let mut rank_grid = Self {
            board: *board,
            bounds,
            width: size.x as usize,
            grid: (0..size.x * size.y).map(unranked).collect(),
            centre: offset(Cell::default()),
            offsets: leaps.iter().copied().map(offset).collect(),
            lists: Default::default(),
            path: Vec::new(),
            highest: 0,
        };
        let word = |(cell, index): (Cell, u64)| {
            index << PLACE_BITS | (offset(cell - bounds.min) - 2 * rank_grid.centre) as u64
        };
        let mut words: Vec<u64> = board.cells_from(0).zip(0..cells).map(word).collect();
        rank_grid.lists =
            [Norm::Number, Norm::Taxicab, Norm::Euclid].map(|norm| rank_grid.list(&words, norm));
        let ranks = |word| {
            keys.iter().map(move |&key| (key, word)).map(|(key, word)| rank_grid.norm(key, word))
        };
        words.sort_by(|&a, &b| ranks(a).cmp(ranks(b)));
        for (word, rank) in words.into_iter().zip(0u64..) {
            rank_grid.grid[rank_grid.centre + place(word)] =
                rank << (INDEX_BITS + PLACE_BITS) | word;
        }
        rank_grid
    }

    /// The first of `words` in order of `norm`, as far as no other cell can come between them.
    fn list(&self, words: &[u64], norm: Norm) -> Vec<u64> {
        let (board, listed) = (self.board, GRID_CELLS_LISTED.min(words.len() as u64));
        let next_rings =
            board.cells_from(listed).zip(listed..board.ring_start(board.ring(listed) + 2));
        let bound = next_rings.map(|(cell, index)| norm.of(board.lattice(), cell, index)).min();
        let mut list = words[..listed as usize].to_vec();
        list.retain(|&word| bound.is_none_or(|bound| self.norm(norm, word) < bound));
        list.sort_by_cached_key(|&word| self.norm(norm, word));
        list
    }

    fn norm(&self, norm: Norm, word: u64) -> i64 {
        norm.of(self.board.lattice(), self.cell(word), index(word))
    }

    fn cell(&self, word: u64) -> Cell {
        let at = self.centre + place(word);
        self.bounds.min + Cell::new((at % self.width) as i64, (at / self.width) as i64)
    }

    /// The grid's word for a cell.
    fn word(&self, cell: Cell) -> u64 {
        let Cell { x, y, .. } = cell - self.bounds.min;
        if self.bounds.contains(cell) {
            self.grid[y as usize * self.width + x as usize]
        } else {
            BEYOND
        }
    }

    /// Undoes the last walk and starts another, if its start is on the rank grid.
    pub(super) fn begin(&mut self, start: u64) -> bool {
        let grid = &mut self.grid[self.centre..];
        self.path.drain(..).for_each(|word| grid[place(word)] = word);
        let word = self.word(self.board.cell(start));
        if word != BEYOND {
            self.grid[self.centre + place(word)] = CLOSED;
            self.path.push(word);
            self.highest = start;
        }
        word != BEYOND
    }

    /// Walks until it has made `until` moves in all.
    pub(super) fn walk(&mut self, until: u64) -> Halt {
        if self.offsets.len() <= 8 {
            self.walk_with::<8>(until)
        } else {
            self.walk_with::<16>(until)
        }
    }

    #[inline(always)]
    fn walk_with<const LEAPS: usize>(&mut self, until: u64) -> Halt {
        let places = self.grid.len() - 2 * self.centre;
        let grid = Shared::from_mut(&mut self.grid[..]).as_slice_of_cells();
        let own = &grid[self.centre..][..places];
        let targets: [_; LEAPS] =
            std::array::from_fn(|i| &grid[self.offsets[i % self.offsets.len()]..][..places]);
        let mut path = std::mem::take(&mut self.path);
        let (mut at, mut highest) = (place(path[path.len() - 1]), self.highest);
        let halt = loop {
            // `map` would do, but it is not inlined, and that doubles the time of a move.
            let mut words = [CLOSED; LEAPS];
            for i in 0..LEAPS {
                words[i] = targets[i][at].get();
            }
            let best = least(words);
            match best {
                BEYOND => break Halt::Beyond,
                CLOSED => break Halt::Trapped,
                _ if path.len() as u64 > until => break Halt::Paused,
                _ => {}
            }
            (at, highest) = (place(best), highest.max(index(best)));
            own[at].set(CLOSED);
            path.push(best);
        };
        (self.path, self.highest) = (path, highest);
        halt
    }

    pub(super) fn moves(&self) -> u64 {
        self.path.len() as u64 - 1
    }

    /// The index and the cell after so many moves.
    pub(super) fn after(&self, moves: u64) -> (u64, Cell) {
        let word = self.path[moves as usize];
        (index(word), self.cell(word))
    }

    /// The index of the highest visited cell.
    pub(super) fn highest(&self) -> u64 {
        self.highest
    }

    /// Whether a cell of the board is visited.
    pub(super) fn is_visited(&self, cell: Cell) -> bool {
        self.word(cell) == CLOSED
    }

    pub(super) fn unvisited(&self, first: u64) -> FirstUnvisited {
        let grid = &self.grid[self.centre..];
        let first_open = |list: &Vec<u64>| {
            let word = list.iter().find(|&&word| grid[place(word)] != CLOSED)?;
            Some(Spot::new(self.board, first, index(*word)))
        };
        match self.lists.each_ref().map(first_open) {
            [lowest @ Some(_), taxicab @ Some(_), euclid @ Some(_)] => {
                FirstUnvisited { lowest, taxicab, euclid }
            }
            _ => first_unvisited(self.board, first, |cell, _| self.is_visited(cell)),
        }
    }

    pub(super) fn memory(&self) -> usize {
        let vectors = self.lists.iter().chain([&self.grid, &self.path]);
        vectors.map(|words| words.capacity() * size_of::<u64>()).sum()
    }
}

#[inline(always)]
fn place(word: u64) -> usize {
    word as usize % (1 << PLACE_BITS)
}

#[inline(always)]
fn index(word: u64) -> u64 {
    (word >> PLACE_BITS) % (1 << INDEX_BITS)
}

/// The least word, by a tree of comparisons of depth log `N`.
#[inline(always)]
fn least<const N: usize>(mut words: [u64; N]) -> u64 {
    for gap in [1, 2, 4, 8] {
        for i in 0..N {
            if i % (2 * gap) == 0 && i + gap < N {
                words[i] = words[i].min(words[i + gap]);
            }
        }
    }
    words[0]
}
