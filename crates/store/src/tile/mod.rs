//! Tiles: the squares in which a board is kept.
//!
//! A tile of level 0 holds 256 x 256 cells. A tile of a higher level is an overview: it holds the
//! sums of 64 x 64 blocks, each 2^level cells wide. The lowest few levels are not kept, since they
//! would outweigh the cells and are quickly made from them.

mod entries;
mod planes;
mod runs;

pub(crate) use entries::Entries;
pub(crate) use planes::Planes;
pub(crate) use runs::{Run, Runs};

use gambado_core::board::Lattice;
use gambado_core::{Error, Result, Rules};

use crate::Area;
use crate::blocks::Content;

/// A tile of cells is 2^8 wide.
pub(crate) const CELL_SHIFT: u32 = 8;
pub(crate) const SIDE: usize = 1 << CELL_SHIFT;
pub(crate) const CELLS: u64 = 1 << (2 * CELL_SHIFT);

/// An overview tile is 2^6 blocks wide.
pub(crate) const BLOCK_SHIFT: u32 = 6;

/// The highest level kept. Its four tiles round the origin cover every board, and always exist.
pub(crate) const TOP_LEVEL: u32 = 25;
pub(crate) const TOP_TILES: Area = Area::new(-1, -1, 2, 2);

impl Content {
    /// What the tiles of a run hold, if its board is a plane.
    pub(crate) fn of(rules: &Rules) -> Option<Self> {
        (rules.board().lattice() != Lattice::Cubic).then(|| match rules {
            Rules::Place(rules) => Self::Owners(rules.pieces().len()),
            _ => Self::Values,
        })
    }

    /// The same, or an error for a board that is not a plane.
    pub(crate) fn required(rules: &Rules) -> Result<Self> {
        Self::of(rules).ok_or_else(|| {
            let board = rules.board();
            Error::usage(format!("`{board}` cannot be tiled; choose a plane board")).at("board")
        })
    }

    /// The lowest overview kept. A screenful of the level below takes some 20 ms to make.
    pub(crate) fn lowest_overview(self) -> u32 {
        if self == Self::Values { 4 } else { 5 }
    }
}

/// The count of bits in an owner's number.
pub(crate) fn depth(players: usize) -> usize {
    players.ilog2() as usize + 1
}

/// Names a tile.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) struct Key {
    pub(crate) level: u32,
    pub(crate) x: i32,
    pub(crate) y: i32,
}

impl Key {
    pub(crate) fn new(level: u32, (x, y): (i64, i64)) -> Self {
        Self { level, x: x as i32, y: y as i32 }
    }

    /// The tile that holds the cell or block (`x`, `y`) of a level.
    #[inline]
    pub(crate) fn holding(level: u32, x: i64, y: i64) -> Self {
        Self::new(level, (x >> Self::shift(level), y >> Self::shift(level)))
    }

    /// A tile of cells, named by one word.
    #[inline]
    pub(crate) fn word(self) -> u64 {
        u64::from(self.y as u32) << 32 | u64::from(self.x as u32)
    }

    pub(crate) fn from_word(word: u64) -> Self {
        Self { level: 0, x: word as i32, y: (word >> 32) as i32 }
    }

    /// The tiles of a level are 2^this cells or blocks wide.
    pub(crate) fn shift(level: u32) -> u32 {
        if level == 0 { CELL_SHIFT } else { BLOCK_SHIFT }
    }

    /// Its cells or blocks.
    pub(crate) fn area(self) -> Area {
        let shift = Self::shift(self.level);
        Area::new(i64::from(self.x) << shift, i64::from(self.y) << shift, 1 << shift, 1 << shift)
    }
}

/// Where packed tiles are read from.
pub(crate) trait TileStore {
    fn get(&self, key: Key) -> Result<Option<Vec<u8>>>;
}

/// Where packed tiles are written to.
pub(crate) trait TileStoreMut: TileStore {
    /// Adds a tile, or replaces it.
    fn put(&mut self, key: Key, frame: &[u8]) -> Result<()>;
}
