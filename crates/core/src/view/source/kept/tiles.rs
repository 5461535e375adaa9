//! A kept board, read a tile at a time.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use crate::board::{Bounds, Cell};
use crate::{Error, Result};

/// A tile is this power of two wide, as those of a saved run are.
const SHIFT: u32 = 8;
const SIDE: i64 = 1 << SHIFT;

/// The cells of a plane board that a run has left.
pub trait KeptBoard: Send {
    /// A rectangle round the cells that have values.
    fn bounds(&self) -> Bounds;

    /// The cells of a rectangle.
    fn tile(&self, bounds: Bounds) -> Result<KeptTile>;
}

/// Cells row by row from the lowest: 0 for one without a value, and otherwise one more than its value.
pub enum KeptTile {
    /// For small values.
    Bytes(Vec<u8>),
    /// For any.
    Words(Vec<u64>),
}

impl KeptTile {
    fn memory(&self) -> u64 {
        match self {
            Self::Bytes(codes) => size_of_val(&codes[..]) as u64,
            Self::Words(codes) => size_of_val(&codes[..]) as u64,
        }
    }
}

type Key = (i64, i64);

/// The tiles that were last used: as many as a ring passes through, and as many before those.
pub(super) struct Tiles {
    board: Box<dyn KeptBoard>,
    bounds: Bounds,
    latest: Option<(Key, Arc<KeptTile>)>,
    generations: [FxHashMap<Key, Arc<KeptTile>>; 2],
    most: usize,
    /// The first fault in reading. From then on cells may seem to have no value.
    pub(super) fault: Option<Error>,
}

impl Tiles {
    /// `straight` says that the reader never comes back to a tile that it has left.
    pub(super) fn new(board: Box<dyn KeptBoard>, straight: bool) -> Self {
        let bounds = board.bounds();
        let size = bounds.max - bounds.min;
        let most = if straight { 1 } else { 4 * (size.x.min(size.y) >> SHIFT) as usize + 16 };
        Self { board, bounds, latest: None, generations: Default::default(), most, fault: None }
    }

    #[inline]
    pub(super) fn value(&mut self, cell: Cell) -> Option<u64> {
        let key = (cell.x >> SHIFT, cell.y >> SHIFT);
        if self.latest.as_ref().is_none_or(|(latest, _)| *latest != key) {
            self.latest = Some((key, self.fetch(cell, key)?));
        }
        let at = ((cell.y & (SIDE - 1)) << SHIFT | cell.x & (SIDE - 1)) as usize;
        match &*self.latest.as_ref()?.1 {
            KeptTile::Bytes(codes) => u64::from(codes[at]).checked_sub(1),
            KeptTile::Words(codes) => codes[at].checked_sub(1),
        }
    }

    fn fetch(&mut self, cell: Cell, key: Key) -> Option<Arc<KeptTile>> {
        let [new, old] = &mut self.generations;
        if let Some(tile) = new.get(&key) {
            return Some(tile.clone());
        } else if !self.bounds.contains(cell) || self.fault.is_some() {
            return None;
        }
        let tile = old.remove(&key).or_else(|| {
            let corner = Cell::new(key.0 << SHIFT, key.1 << SHIFT);
            let tile = self.board.tile(Bounds::new(corner, corner + Cell::new(SIDE - 1, SIDE - 1)));
            tile.map_err(|fault| self.fault = Some(fault)).ok().map(Arc::new)
        })?;
        if new.len() >= self.most {
            *old = std::mem::take(new);
        }
        new.insert(key, tile.clone());
        Some(tile)
    }

    pub(super) fn check(&self) -> Result<()> {
        self.fault.clone().map_or(Ok(()), Err)
    }

    pub(super) fn memory(&self) -> u64 {
        self.generations.iter().flat_map(FxHashMap::values).map(|tile| tile.memory()).sum()
    }
}
