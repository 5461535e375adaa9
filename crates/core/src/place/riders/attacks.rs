//! The cells that one player's pieces attack.

use std::collections::hash_map::Entry;
use std::io;

use rustc_hash::FxHashMap;

use crate::base::checkpoint::{Reader, Writer, damaged};
use crate::board::{Board, Cell, Ride};
use crate::{Piece, Result};

/// A set of indices, which may be dense or sparse.
#[derive(Default)]
pub(super) struct CellSet {
    words: FxHashMap<u64, u64>,
    /// The count of words after the last clearing out.
    kept: usize,
}

impl CellSet {
    pub(super) fn insert(&mut self, index: u64) {
        *self.words.entry(index / 64).or_default() |= 1 << (index % 64);
    }

    pub(super) fn contains(&self, index: u64) -> bool {
        self.words.get(&(index / 64)).is_some_and(|word| word >> (index % 64) & 1 != 0)
    }

    /// Allows it to drop the indices below `index`.
    pub(super) fn forget(&mut self, index: u64) {
        if self.words.len() > 2 * self.kept {
            self.words.retain(|&at, _| at >= index / 64);
            self.kept = self.words.len();
        }
    }

    pub(super) fn memory(&self) -> usize {
        self.words.capacity() * 20
    }
}

/// The lines of one ride that hold a piece.
pub(super) struct Lines {
    pub(super) ride: Ride,
    /// For each line, the position of its hindmost piece, which attacks all that the others do.
    hindmost: FxHashMap<Cell, i64>,
}

impl Lines {
    /// Adds a piece, and says whether it is the first on its line.
    fn add(&mut self, cell: Cell) -> bool {
        let (line, position) = self.ride.locate(cell);
        let entry = self.hindmost.entry(line);
        let first = matches!(entry, Entry::Vacant(_));
        entry.and_modify(|hindmost| *hindmost = position.min(*hindmost)).or_insert(position);
        first
    }

    /// Whether a piece rides to an empty `cell`.
    pub(super) fn reach(&self, cell: Cell) -> bool {
        let (line, position) = self.ride.locate(cell);
        self.hindmost.get(&line).is_some_and(|&piece| self.ride.both_ways || piece < position)
    }

    /// The hindmost piece of each line.
    pub(super) fn pieces(&self) -> impl Iterator<Item = Cell> {
        self.hindmost.iter().map(|(&line, &position)| line + self.ride.step * position)
    }
}

/// The cells that one player's pieces attack.
pub(super) struct Attacks {
    board: Board,
    leaps: Vec<Cell>,
    leapt_to: CellSet,
    pub(super) lines: Vec<Lines>,
}

impl Attacks {
    pub(super) fn new(board: Board, piece: &Piece) -> Self {
        let rides = Ride::all(piece.rides()).into_iter();
        let lines = rides.map(|ride| Lines { ride, hindmost: FxHashMap::default() }).collect();
        Self { board, leaps: piece.leaps().to_vec(), leapt_to: CellSet::default(), lines }
    }

    /// Adds a piece on `cell`, and calls `on_new_line` for each ride whose line had none.
    pub(super) fn add(&mut self, cell: Cell, mut on_new_line: impl FnMut(Ride)) {
        for target in self.leaps.iter().filter_map(|&leap| self.board.index(cell + leap)) {
            self.leapt_to.insert(target);
        }
        for lines in &mut self.lines {
            if lines.add(cell) {
                on_new_line(lines.ride);
            }
        }
    }

    /// Whether a piece attacks the empty `cell`, which has `index`.
    pub(super) fn reach(&self, index: u64, cell: Cell) -> bool {
        self.leapt_to.contains(index) || self.lines.iter().any(|lines| lines.reach(cell))
    }

    /// Allows it to drop the leaps to cells below `index`.
    pub(super) fn forget(&mut self, index: u64) {
        self.leapt_to.forget(index);
    }

    /// Writes the cells from `keep` on that are leapt to, as pairs of index / 64 and a word of bits;
    /// then for each ride the indices of the hindmost pieces.
    pub(super) fn save(&self, keep: u64, out: &mut Writer) -> io::Result<()> {
        let words = self.leapt_to.words.iter().map(|(&at, &word)| [at, word]);
        let mut words: Vec<_> = words.filter(|&[at, _]| at >= keep / 64).collect();
        words.sort_unstable();
        out.words(words.as_flattened())?;
        self.lines.iter().try_for_each(|lines| {
            let mut pieces: Vec<_> =
                lines.pieces().filter_map(|cell| self.board.index(cell)).collect();
            pieces.sort_unstable();
            out.words(&pieces)
        })
    }

    /// Reads what [`save`](Self::save) wrote for a player whose pieces are all below `cursor`.
    pub(super) fn load(&mut self, input: &mut Reader, cursor: u64) -> Result<()> {
        let words = input.words()?;
        let (pairs, []) = words.as_chunks::<2>() else { return Err(damaged()) };
        self.leapt_to.words.extend(pairs.iter().map(|&[at, word]| (at, word)));
        for lines in &mut self.lines {
            for index in input.words()? {
                if index >= cursor || !lines.add(self.board.cell(index)) {
                    return Err(damaged());
                }
            }
        }
        Ok(())
    }

    pub(super) fn memory(&self) -> usize {
        let lines: usize = self.lines.iter().map(|lines| lines.hindmost.capacity()).sum();
        self.leapt_to.memory() + lines * 38
    }
}
