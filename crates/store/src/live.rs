//! A board in memory, which other threads read while it grows.

use std::sync::{Arc, PoisonError, RwLock};

use gambado_core::{Process, Result, Rules, Run, Sink, Slice, Wants};
use rustc_hash::FxHashMap;

use crate::atlas::Source;
use crate::batch::{Batch, Batcher};
use crate::blocks::Content;
use crate::tile::{Key, TileStore, TileStoreMut};
use crate::tiler::Tiler;
use crate::{Atlas, Extent};

/// What a tile takes beside its bytes.
const OVERHEAD: usize = 64;

/// The board of a run, kept in memory as packed tiles. See [`Atlas`] for an example.
pub struct Live {
    atlas: Atlas,
    batcher: Batcher,
    batch: Batch,
    tiler: Tiler,
    unpublished: Unpublished,
}

#[derive(Default)]
struct Tiles {
    frames: FxHashMap<Key, Box<[u8]>>,
    bytes: usize,
}

/// What readers see.
type Published = RwLock<(Tiles, Extent)>;

/// The tiles since the last publication, over those before it.
struct Unpublished {
    tiles: Tiles,
    published: Arc<Published>,
}

impl Live {
    /// An empty board, for a run of `rules` from its start. The board must be a plane.
    pub fn new(rules: &Rules) -> Result<Self> {
        let content = Content::required(rules)?;
        let mut unpublished = Unpublished { tiles: Tiles::default(), published: Arc::default() };
        let mut tiler = Tiler::new(rules.board(), content, Extent::default());
        tiler.begin(&mut unpublished)?;
        let atlas = Atlas::new(rules, content, unpublished.published.clone());
        let batcher = Batcher::new(rules.process(), 0);
        Ok(Self { atlas, batcher, batch: Batch::default(), tiler, unpublished })
    }

    /// What the slices must hold.
    pub fn wants(&self) -> Wants {
        self.batcher.wants()
    }

    /// Takes the run's next slice.
    pub fn record(&mut self, slice: &Slice) -> Result<()> {
        self.batcher
            .cut_all(slice, &mut self.batch, |batch| self.tiler.add(batch, &mut self.unpublished))
    }

    /// Shows readers all that is recorded. It packs the unfinished tiles at the board's edge, so its
    /// cost grows with the square root of the cells.
    pub fn publish(&mut self) -> Result<()> {
        let extent = self.tiler.flush(&mut self.unpublished)?;
        let mut published =
            self.unpublished.published.write().unwrap_or_else(PoisonError::into_inner);
        for (key, frame) in std::mem::take(&mut self.unpublished.tiles).frames {
            published.0.insert(key, frame);
        }
        published.1 = extent;
        Ok(())
    }

    /// A reader of what is published, now and later. It may outlive this.
    pub fn atlas(&self) -> Atlas {
        self.atlas.clone()
    }

    /// About how many bytes it holds.
    pub fn memory(&self) -> u64 {
        let published = self.unpublished.published.read().unwrap_or_else(PoisonError::into_inner);
        self.tiler.memory() + (self.unpublished.tiles.bytes + published.0.bytes) as u64
    }
}

impl Sink for Live {
    fn wants(&self, _process: Process) -> Wants {
        self.wants()
    }

    fn take(&mut self, slice: &Slice, _run: &Run) -> Result<()> {
        self.record(slice)
    }

    fn memory(&self) -> u64 {
        self.memory()
    }
}

impl Tiles {
    fn insert(&mut self, key: Key, frame: Box<[u8]>) {
        self.bytes += frame.len() + OVERHEAD;
        self.bytes -= self.frames.insert(key, frame).map_or(0, |old| old.len() + OVERHEAD);
    }
}

impl TileStore for Tiles {
    fn get(&self, key: Key) -> Result<Option<Vec<u8>>> {
        Ok(self.frames.get(&key).map(|frame| frame.to_vec()))
    }
}

impl TileStore for Unpublished {
    fn get(&self, key: Key) -> Result<Option<Vec<u8>>> {
        match self.tiles.get(key)? {
            None => self.published.read().unwrap_or_else(PoisonError::into_inner).0.get(key),
            found => Ok(found),
        }
    }
}

impl TileStoreMut for Unpublished {
    fn put(&mut self, key: Key, frame: &[u8]) -> Result<()> {
        self.tiles.insert(key, frame.into());
        Ok(())
    }
}

impl Source for Published {
    fn view(&self, read: &mut dyn FnMut(&dyn TileStore, Extent) -> Result<()>) -> Result<()> {
        let published = self.read().unwrap_or_else(PoisonError::into_inner);
        read(&published.0, published.1)
    }
}
