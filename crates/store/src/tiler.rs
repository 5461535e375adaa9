//! Sorts a run's cells into tiles, and keeps the overviews in step.
//!
//! What is new in a tile gathers in a *patch*. A patch is merged into its tile on the shelf when it
//! fills the tile, when the patches take too much memory, or on request; its sums then become a
//! patch of the overview above. Merging only adds, so its timing never changes the board, and a
//! resumed run needs nothing but the shelf.

use std::collections::hash_map::Entry;

use gambado_core::Result;
use gambado_core::board::{Board, Cell};
use rustc_hash::FxHashMap;

use crate::batch::Batch;
use crate::blocks::{Blocks, Content};
use crate::pack::{Packer, nonsense};
use crate::tile::{self, CELLS, Entries, Key, Planes, Run, Runs, SIDE, ShelfMut, TOP_LEVEL};
use crate::{Area, Extent};

/// The bytes that patches may take however small the board is.
const LEAST_BUDGET: usize = 16 << 20;

/// What a patch takes beside its contents.
const OVERHEAD: usize = 256;

/// What is new in one tile.
#[derive(Default)]
struct Patch<T> {
    news: T,
    /// The cells that the news is about.
    cells: u64,
    /// The tiler's clock when it was last added to.
    touched: u64,
}

/// The patches that are not yet on the shelf.
pub(crate) struct Tiler {
    board: Board,
    content: Content,
    extent: Extent,
    packer: Packer,
    runs: FxHashMap<Key, Patch<Runs>>,
    /// Emptied patches. Reusing them spares the system's clearing fresh pages for every ring of tiles.
    spare: Vec<Runs>,
    entries: FxHashMap<Key, Patch<Entries>>,
    /// Each holds written [`Blocks`], one after another.
    overviews: FxHashMap<Key, Patch<Vec<u8>>>,
    /// The bytes in all patches.
    held: usize,
    clock: u64,
}

impl Tiler {
    /// Goes on from a shelf that holds `extent`.
    pub(crate) fn new(board: Board, content: Content, extent: Extent) -> Result<Self> {
        let (runs, entries, overviews) = Default::default();
        let packer = Packer::new()?;
        let spare = Vec::new();
        Ok(Self {
            board,
            content,
            extent,
            packer,
            runs,
            spare,
            entries,
            overviews,
            held: 0,
            clock: 0,
        })
    }

    /// Writes the tiles that even an empty board has.
    pub(crate) fn begin(&mut self, shelf: &mut dyn ShelfMut) -> Result<()> {
        let mut bytes = Vec::new();
        Blocks::new(Area::default(), self.content).write(&mut bytes);
        let frame = self.packer.pack(&bytes)?;
        tile::TOP_TILES.points().try_for_each(|at| shelf.put(Key::new(TOP_LEVEL, at), &frame))
    }

    /// About how many bytes it holds.
    pub(crate) fn memory(&self) -> u64 {
        let patches = self.runs.len() + self.entries.len() + self.overviews.len();
        (self.held + patches * OVERHEAD) as u64
    }

    pub(crate) fn add(&mut self, batch: &Batch, shelf: &mut dyn ShelfMut) -> Result<()> {
        self.clock += 1;
        self.add_owners(batch, shelf)?;
        let visits = batch.visits.iter().map(|&(x, y, time)| (Cell::new(x.into(), y.into()), time));
        self.add_entries(visits, shelf)?;
        let values = batch.values.iter().zip(self.board.cells_from(batch.start));
        self.add_entries(values.map(|(&value, cell)| (cell, value.into())), shelf)?;
        if self.memory() > self.budget() {
            let mut times: Vec<u64> = self.patches().map(|(_, touched)| touched).collect();
            let third = times.len() / 3;
            self.merge_until(*times.select_nth_unstable(third).1, shelf)?;
        }
        Ok(())
    }

    /// Merges every patch, and returns what the shelf then holds.
    pub(crate) fn flush(&mut self, shelf: &mut dyn ShelfMut) -> Result<Extent> {
        self.merge_until(u64::MAX, shelf).map(|()| self.extent)
    }

    /// Room for a ring of tiles round the board, which a run fills side by side.
    fn budget(&self) -> u64 {
        let bits = match self.content {
            Content::Owners(players) => 2 * tile::depth(players) as u64,
            Content::Values => 20,
        };
        LEAST_BUDGET as u64 + 4 * self.extent.cells.isqrt() * SIDE as u64 * bits / 8
    }

    fn patches(&self) -> impl Iterator<Item = (Key, u64)> {
        let runs = self.runs.iter().map(|(&key, patch)| (key, patch.touched));
        let entries = self.entries.iter().map(|(&key, patch)| (key, patch.touched));
        runs.chain(entries).chain(self.overviews.iter().map(|(&key, patch)| (key, patch.touched)))
    }

    /// Merges the patches last touched by `time`, lowest level first.
    fn merge_until(&mut self, time: u64, shelf: &mut dyn ShelfMut) -> Result<()> {
        for level in std::iter::once(0).chain(self.content.lowest_overview()..=TOP_LEVEL) {
            let due =
                self.patches().filter(|&(key, touched)| key.level == level && touched <= time);
            let mut keys: Vec<Key> = due.map(|(key, _)| key).collect();
            keys.sort_unstable();
            keys.into_iter().try_for_each(|key| self.merge(key, shelf))?;
        }
        Ok(())
    }

    fn widen(&mut self, area: Area) {
        self.extent.bounds = Some(area.union(self.extent.bounds.unwrap_or_default()));
    }

    fn add_owners(&mut self, batch: &Batch, shelf: &mut dyn ShelfMut) -> Result<()> {
        let mut at = 0;
        while at < batch.len {
            let line = self.board.line(batch.start + at);
            // A line whose cells do not touch goes a cell at a time.
            let touching = line.step.x.abs().max(line.step.y.abs()) == 1;
            let (step, len) = if touching { (line.step, line.len) } else { (Cell::new(1, 0), 1) };
            let (mut cell, end) = (line.cell, batch.len.min(at + len));
            let last = cell + step * (end - at - 1) as i64;
            self.widen(Area::spanning((cell.x, cell.y), (last.x, last.y)));
            while at < end {
                let room = |at: i64, step: i64| match step {
                    0 => u64::MAX,
                    1 => SIDE as u64 - u64::from(at as u8),
                    _ => 1 + u64::from(at as u8),
                };
                let len = (end - at).min(room(cell.x, step.x)).min(room(cell.y, step.y));
                let run = Run {
                    from: (cell.x as u8, cell.y as u8),
                    step: (step.x as i8, step.y as i8),
                    len: len as u16,
                };
                let key = Key::holding(0, cell.x, cell.y);
                let patch = match self.runs.entry(key) {
                    Entry::Occupied(patch) => patch.into_mut(),
                    Entry::Vacant(slot) => {
                        let news = self.spare.pop().unwrap_or_default();
                        slot.insert(Patch { news, ..Patch::default() })
                    }
                };
                let before = patch.news.bytes();
                patch.news.push(run, &batch.planes, at as usize);
                self.held += patch.news.bytes() - before;
                (patch.cells, patch.touched) = (patch.cells + len, self.clock);
                if patch.cells == CELLS {
                    self.merge(key, shelf)?;
                }
                (cell, at) = (cell + step * len as i64, at + len);
            }
        }
        Ok(())
    }

    fn add_entries(
        &mut self,
        entries: impl Iterator<Item = (Cell, u64)>,
        shelf: &mut dyn ShelfMut,
    ) -> Result<()> {
        let mut entries = entries.peekable();
        while let Some(&(first, _)) = entries.peek() {
            let key = Key::holding(0, first.x, first.y);
            let patch = self.entries.entry(key).or_default();
            let before = patch.news.bytes();
            let (mut low, mut high) = ((first.x, first.y), (first.x, first.y));
            let inside = |(cell, _): &(Cell, u64)| Key::holding(0, cell.x, cell.y) == key;
            while let Some((Cell { x, y, .. }, value)) = entries.next_if(inside) {
                patch.news.push(u16::from_le_bytes([x as u8, y as u8]), value);
                patch.cells += 1;
                (low, high) = ((low.0.min(x), low.1.min(y)), (high.0.max(x), high.1.max(y)));
                self.extent.largest = self.extent.largest.max(value);
            }
            self.held += patch.news.bytes() - before;
            patch.touched = self.clock;
            if patch.cells >= CELLS {
                self.merge(key, shelf)?;
            }
            self.widen(Area::spanning(low, high));
        }
        Ok(())
    }

    /// Merges a tile's patch, and passes its sums up.
    fn merge(&mut self, key: Key, shelf: &mut dyn ShelfMut) -> Result<()> {
        let (level, sums) = match (key.level, self.content) {
            (0, content @ Content::Owners(players)) => {
                (content.lowest_overview(), self.merge_runs(key, players, shelf)?)
            }
            (0, content) => (content.lowest_overview(), self.merge_entries(key, shelf)?),
            (level, _) => (level + 1, self.merge_overview(key, shelf)?.halved()),
        };
        let cells: u64 = sums.iter().map(|block| block.cells()).sum();
        if key.level == 0 {
            self.extent.cells += cells;
        }
        if level > TOP_LEVEL || cells == 0 {
            return Ok(());
        }
        let key = Key::holding(level, sums.area().x, sums.area().y);
        let patch = self.overviews.entry(key).or_default();
        let before = patch.news.len();
        sums.write(&mut patch.news);
        self.held += patch.news.len() - before;
        (patch.cells, patch.touched) = (patch.cells + cells, self.clock);
        let full = patch.cells == 1 << (2 * (level + tile::BLOCK_SHIFT));
        if full { self.merge(key, shelf) } else { Ok(()) }
    }

    /// The tile as the shelf has it, unpacked.
    fn fetch(&mut self, key: Key, shelf: &dyn ShelfMut) -> Result<Option<Vec<u8>>> {
        shelf.get(key)?.map(|frame| self.packer.unpack(&frame)).transpose()
    }

    fn merge_runs(&mut self, key: Key, players: usize, shelf: &mut dyn ShelfMut) -> Result<Blocks> {
        let Patch { news: mut runs, cells, .. } = self.runs.remove(&key).unwrap_or_default();
        let level = self.content.lowest_overview();
        self.held -= runs.bytes();
        let sums = if let (CELLS, Some(owner)) = (cells, runs.sole_owner()) {
            // The overview says all there is to say, so the tile itself is left out.
            let mut sums = Blocks::new(key.area().coarser(level), self.content);
            for block in sums.sums_mut().chunks_exact_mut(1 + players) {
                (block[0], block[usize::from(owner)]) = (1 << (2 * level), 1 << (2 * level));
            }
            sums
        } else {
            let mut tile = runs.lay(players, cells);
            let sums = tile.blocks(key, level);
            if cells < CELLS
                && let Some(earlier) = self.fetch(key, shelf)?
            {
                tile.join(&Planes::from_bytes(players, &earlier).ok_or_else(nonsense)?);
            }
            shelf.put(key, &self.packer.pack(&tile.to_bytes())?)?;
            sums
        };
        runs.clear();
        self.spare.push(runs);
        Ok(sums)
    }

    fn merge_entries(&mut self, key: Key, shelf: &mut dyn ShelfMut) -> Result<Blocks> {
        let news = self.entries.remove(&key).unwrap_or_default().news;
        self.held -= news.bytes();
        let mut tile = match self.fetch(key, shelf)? {
            Some(earlier) => Entries::from_bytes(&earlier).ok_or_else(nonsense)?,
            None => Entries::default(),
        };
        let sums = tile.join(&news, key, self.content.lowest_overview());
        shelf.put(key, &self.packer.pack(&tile.to_bytes())?)?;
        Ok(sums)
    }

    fn merge_overview(&mut self, key: Key, shelf: &mut dyn ShelfMut) -> Result<Blocks> {
        let news = self.overviews.remove(&key).unwrap_or_default().news;
        self.held -= news.len();
        let content = self.content;
        let read = |bytes: &mut &[u8]| Blocks::read(bytes, key.area(), content);
        let total = |parts: &[&Blocks]| {
            let area = parts.iter().fold(Area::default(), |area, part| area.union(part.area()));
            let mut total = Blocks::new(area, content);
            parts.iter().for_each(|part| total.add(part, 0));
            total
        };
        let mut rest = &news[..];
        let parts: Vec<Blocks> = std::iter::from_fn(|| read(&mut rest)).collect();
        let sums = total(&parts.iter().collect::<Vec<_>>());
        let mut bytes = Vec::new();
        match self.fetch(key, shelf)? {
            Some(earlier) => {
                total(&[&sums, &read(&mut &earlier[..]).ok_or_else(nonsense)?]).write(&mut bytes);
            }
            None => sums.write(&mut bytes),
        }
        shelf.put(key, &self.packer.pack(&bytes)?)?;
        Ok(sums)
    }
}
