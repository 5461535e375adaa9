//! The board of a large picture, kept as tiles that move to a temporary file as they grow.

use std::sync::{Arc, Mutex, PoisonError};

use gambado_core::{Result, Rules, Slice};
use rustc_hash::FxHashMap;

use crate::atlas::Source;
use crate::batch::{Batch, Batcher};
use crate::blocks::Content;
use crate::tile::{Key, TileStore, TileStoreMut};
use crate::tiler::Tiler;
use crate::{Atlas, Extent, SpillBuffer, Spilled};

/// Like [`Live`](crate::Live), but read only once the run is over, and in bounded memory.
pub struct SpilledBoard {
    rules: Rules,
    content: Content,
    batcher: Batcher,
    batch: Batch,
    tiler: Tiler,
    tiles: Tiles,
}

#[derive(Default)]
struct Tiles {
    places: FxHashMap<Key, Spilled>,
    frames: Mutex<SpillBuffer>,
    extent: Extent,
}

impl SpilledBoard {
    /// An empty board, for a run of `rules` from its start. The board must be a plane.
    pub fn new(rules: &Rules) -> Result<Self> {
        let (content, mut tiles) = (Content::required(rules)?, Tiles::default());
        let mut tiler = Tiler::new(rules.board(), content, Extent::default());
        tiler.begin(&mut tiles)?;
        let batcher = Batcher::new(rules.process(), 0);
        Ok(Self { rules: rules.clone(), content, batcher, batch: Batch::default(), tiler, tiles })
    }

    /// Takes the run's next slice.
    pub fn record(&mut self, slice: &Slice) -> Result<()> {
        self.batcher.cut_all(slice, &mut self.batch, |batch| self.tiler.add(batch, &mut self.tiles))
    }

    /// A reader of all that was recorded.
    pub fn finish(mut self) -> Result<Atlas> {
        self.tiles.extent = self.tiler.flush(&mut self.tiles)?;
        Ok(Atlas::new(&self.rules, self.content, Arc::new(self.tiles)))
    }
}

impl TileStore for Tiles {
    fn get(&self, key: Key) -> Result<Option<Vec<u8>>> {
        let mut frames = self.frames.lock().unwrap_or_else(PoisonError::into_inner);
        self.places.get(&key).map(|&place| frames.get_frame(place)).transpose()
    }
}

impl TileStoreMut for Tiles {
    fn put(&mut self, key: Key, frame: &[u8]) -> Result<()> {
        let frames = self.frames.get_mut().unwrap_or_else(PoisonError::into_inner);
        self.places.insert(key, frames.put_frame(frame)?);
        Ok(())
    }
}

impl Source for Tiles {
    fn view(&self, read: &mut dyn FnMut(&dyn TileStore, Extent) -> Result<()>) -> Result<()> {
        read(self, self.extent)
    }
}
