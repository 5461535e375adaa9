//! How often each cell has been stood on.

use std::io;

use super::pages::{Pages, cells_of, tile_of};
use crate::Result;
use crate::base::checkpoint::{Reader, Writer, damaged};
use crate::board::Cell;

pub(in crate::walk) enum Visits {
    /// A bit a cell and a word a tile, where no cell is stood on twice.
    Once(Pages<u64>),
    Counted(Pages<u32>),
}

impl Visits {
    pub(super) fn new(limit: Option<u32>) -> Self {
        match limit {
            Some(1) => Self::Once(Pages::default()),
            _ => Self::Counted(Pages::default()),
        }
    }

    /// The count for a cell on or near the board.
    #[inline]
    pub(in crate::walk) fn get(&self, cell: Cell) -> u32 {
        match self {
            Self::Once(tiles) => {
                let (tile, bit) = tile_of(cell);
                (tiles.get(tile) & bit != 0).into()
            }
            Self::Counted(counts) => counts.get(cell),
        }
    }

    /// Counts a visit to a cell that has one left. Returns the new count, unless it would overflow.
    #[inline]
    pub(in crate::walk) fn add(&mut self, cell: Cell) -> Option<u32> {
        let count = if let Self::Once(_) = self { 1 } else { self.get(cell).checked_add(1)? };
        self.set(cell, count);
        Some(count)
    }

    /// Raises a cell's count.
    #[inline]
    pub(in crate::walk) fn set(&mut self, cell: Cell, count: u32) {
        match self {
            Self::Once(tiles) => {
                let (tile, bit) = tile_of(cell);
                *tiles.get_mut(tile) |= bit * u64::from(count > 0);
            }
            Self::Counted(counts) => *counts.get_mut(cell) = count,
        }
    }

    /// The bits of those cells of a tile that have had `limit` visits.
    #[inline]
    pub(in crate::walk) fn used_up(&self, tile: Cell, limit: Option<u32>) -> u64 {
        match self {
            Self::Once(tiles) => tiles.get(tile),
            Self::Counted(counts) => {
                let spent =
                    cells_of(tile, u64::MAX).filter(|&cell| Some(counts.get(cell)) == limit);
                spent.map(|cell| tile_of(cell).1).sum()
            }
        }
    }

    pub(super) fn memory(&self) -> u64 {
        match self {
            Self::Once(tiles) => tiles.memory(),
            Self::Counted(counts) => counts.memory(),
        }
    }

    /// Writes each word or count that is not 0, then its x, y and z. A 0 ends the list.
    pub(super) fn save(&self, out: &mut Writer) -> io::Result<()> {
        let mut write = |(Cell { x, y, z }, value): (Cell, u64)| match value {
            0 => Ok(()),
            _ => [value, x as u64, y as u64, z as u64].into_iter().try_for_each(|w| out.word(w)),
        };
        match self {
            Self::Once(tiles) => tiles.iter().try_for_each(write)?,
            Self::Counted(counts) => counts.iter().try_for_each(|(at, n)| write((at, n.into())))?,
        }
        out.word(0)
    }

    pub(super) fn restore(limit: Option<u32>, input: &mut Reader) -> Result<Self> {
        let mut visits = Self::new(limit);
        while let value @ 1.. = input.word()? {
            let mut part = || i32::try_from(input.word()? as i64).map_err(|_| damaged());
            let point = Cell { x: part()?.into(), y: part()?.into(), z: part()?.into() };
            match &mut visits {
                Self::Once(tiles) => *tiles.get_mut(point) = value,
                Self::Counted(_) if value > limit.unwrap_or(u32::MAX).into() => {
                    return Err(damaged());
                }
                Self::Counted(counts) => *counts.get_mut(point) = value as u32,
            }
        }
        Ok(visits)
    }
}
