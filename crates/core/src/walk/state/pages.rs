//! A sparse grid, kept in small pages so that a thin path costs little and a solid region less.

use rustc_hash::FxHashMap;

use crate::board::Cell;

/// The side of a tile: the square of cells whose bits make one word.
pub(in crate::walk) const TILE: i64 = 8;

/// The tile that holds a cell, and the cell's bit in its word.
#[inline]
pub(in crate::walk) fn tile_of(Cell { x, y, z }: Cell) -> (Cell, u64) {
    (Cell { x: x >> 3, y: y >> 3, z }, 1 << ((y & 7) * TILE + (x & 7)))
}

/// The cells of a tile whose bits are set in `word`.
#[inline]
pub(in crate::walk) fn cells_of(tile: Cell, mut word: u64) -> impl Iterator<Item = Cell> {
    std::iter::from_fn(move || {
        let bit = i64::from((word != 0).then(|| word.trailing_zeros())?);
        word &= word - 1;
        Some(Cell { x: tile.x * TILE + bit % TILE, y: tile.y * TILE + bit / TILE, z: tile.z })
    })
}

type Key = (i32, i32, i32);

/// A value at every point within 2^32 of the origin, in pages of 4 × 4. Most are the default.
#[derive(Default)]
pub(in crate::walk) struct Pages<T>(FxHashMap<Key, Box<[T; 16]>>);

#[inline]
fn place(Cell { x, y, z }: Cell) -> (Key, usize) {
    (((x >> 2) as i32, (y >> 2) as i32, z as i32), ((y & 3) * 4 + (x & 3)) as usize)
}

impl<T: Copy + Default> Pages<T> {
    #[inline]
    pub(in crate::walk) fn get(&self, point: Cell) -> T {
        let (key, slot) = place(point);
        self.0.get(&key).map_or_else(T::default, |page| page[slot])
    }

    #[inline]
    pub(in crate::walk) fn get_mut(&mut self, point: Cell) -> &mut T {
        let (key, slot) = place(point);
        &mut self.0.entry(key).or_default()[slot]
    }

    /// Every point of every page, in an order that does not depend on the table's history.
    pub(super) fn iter(&self) -> impl Iterator<Item = (Cell, T)> {
        let mut pages: Vec<_> = self.0.iter().collect();
        pages.sort_unstable_by_key(|&(key, _)| key);
        pages.into_iter().flat_map(|(&(x, y, z), page)| {
            let corner = Cell { x: i64::from(x) * 4, y: i64::from(y) * 4, z: z.into() };
            (0..)
                .zip(**page)
                .map(move |(slot, value)| (corner + Cell::new(slot % 4, slot / 4), value))
        })
    }

    pub(in crate::walk) fn memory(&self) -> u64 {
        (self.0.capacity() * 29 + self.0.len() * (size_of::<[T; 16]>() + 16)) as u64
    }
}
