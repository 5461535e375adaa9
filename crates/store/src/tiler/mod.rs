//! Sorts a run's cells into tiles, and keeps the overviews in step.
//!
//! What is new in a tile gathers in a *patch*. A patch is merged into its tile in the store when it
//! fills the tile, when the patches take too much memory, or on request; its sums then become a
//! patch of the overview above. Merging only adds, so its timing never changes the board, and a
//! resumed run needs nothing but the stored tiles.

mod merge;

use gambado_core::Result;
use gambado_core::board::{Board, Cell};
use gambado_core::internal::vectorised;
use rustc_hash::FxHashMap;

use crate::batch::Batch;
use crate::blocks::{Blocks, Content};
use crate::pack::Packer;
use crate::tile::{self, CELLS, Entries, Key, Run, Runs, SIDE, TOP_LEVEL, TileStoreMut};
use crate::{Area, Extent};

/// The bytes that patches may take however small the board is.
const LEAST_BUDGET: usize = 16 << 20;

/// What a patch takes beside its contents.
const OVERHEAD: usize = 256;

/// What is new in one tile.
#[derive(Default)]
struct Patch<T> {
    added: T,
    /// The cells that it covers.
    cells: u64,
    /// The tiler's clock when it was last added to.
    touched: u64,
}

/// The patches that are not yet in the store.
pub(crate) struct Tiler {
    board: Board,
    content: Content,
    extent: Extent,
    packer: Packer,
    /// By [`Key::word`]. A key of several fields stalls each look-up, at a third of the tiler's time.
    runs: FxHashMap<u64, Patch<Runs>>,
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
    /// Goes on from a store that holds `extent`.
    pub(crate) fn new(board: Board, content: Content, extent: Extent) -> Self {
        let (runs, spare, entries, overviews, held, clock) = Default::default();
        let packer = Packer::new();
        Self { board, content, extent, packer, runs, spare, entries, overviews, held, clock }
    }

    /// Writes the tiles that even an empty board has.
    pub(crate) fn begin(&mut self, store: &mut dyn TileStoreMut) -> Result<()> {
        let mut bytes = Vec::new();
        Blocks::new(Area::default(), self.content).write(&mut bytes);
        let frame = self.packer.pack(&bytes)?;
        tile::TOP_TILES.points().try_for_each(|at| store.put(Key::new(TOP_LEVEL, at), &frame))
    }

    /// About how many bytes it holds.
    pub(crate) fn memory(&self) -> u64 {
        let patches = self.runs.len() + self.entries.len() + self.overviews.len();
        (self.held + patches * OVERHEAD) as u64
    }

    pub(crate) fn add(&mut self, batch: &Batch, store: &mut dyn TileStoreMut) -> Result<()> {
        self.clock += 1;
        vectorised(
            #[inline(always)]
            || self.add_owners(batch, store),
        )?;
        self.add_entries(&batch.visits, store)?;
        let mut cells = self.board.cells_from(batch.start);
        for values in batch.values.chunks(1 << 12) {
            let entry = |(&value, cell): (&u32, Cell)| (cell.x as i32, cell.y as i32, value.into());
            self.add_entries(&values.iter().zip(&mut cells).map(entry).collect::<Vec<_>>(), store)?;
        }
        if self.memory() > self.budget() {
            let mut times: Vec<u64> = self.patches().map(|(_, touched)| touched).collect();
            let third = times.len() / 3;
            self.merge_until(*times.select_nth_unstable(third).1, store)?;
        }
        Ok(())
    }

    /// Merges every patch, and returns what the store then holds.
    pub(crate) fn flush(&mut self, store: &mut dyn TileStoreMut) -> Result<Extent> {
        self.merge_until(u64::MAX, store).map(|()| self.extent)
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
        let runs = self.runs.iter().map(|(&word, patch)| (Key::from_word(word), patch.touched));
        let entries = self.entries.iter().map(|(&key, patch)| (key, patch.touched));
        runs.chain(entries).chain(self.overviews.iter().map(|(&key, patch)| (key, patch.touched)))
    }

    /// Merges the patches last touched by `time`, lowest level first.
    fn merge_until(&mut self, time: u64, store: &mut dyn TileStoreMut) -> Result<()> {
        for level in std::iter::once(0).chain(self.content.lowest_overview()..=TOP_LEVEL) {
            let due =
                self.patches().filter(|&(key, touched)| key.level == level && touched <= time);
            let mut keys: Vec<Key> = due.map(|(key, _)| key).collect();
            keys.sort_unstable();
            keys.into_iter().try_for_each(|key| self.merge(key, store))?;
        }
        Ok(())
    }

    fn widen(&mut self, area: Area) {
        self.extent.bounds = Some(area.union(self.extent.bounds.unwrap_or_default()));
    }

    #[inline(always)]
    fn add_owners(&mut self, batch: &Batch, store: &mut dyn TileStoreMut) -> Result<()> {
        let (mut at, mut owner, mut owned_until) = (0, 0, 0);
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
                let word = Key::holding(0, cell.x, cell.y).word();
                let Some(patch) = self.runs.get_mut(&word) else {
                    let added = self.spare.pop().unwrap_or_default();
                    self.runs.insert(word, Patch { added, ..Patch::default() });
                    continue;
                };
                let before = patch.added.bytes();
                if at + len > owned_until && batch.may_be_solid(at, len) {
                    (owner, owned_until) = batch.stretch(at);
                }
                if at + len <= owned_until {
                    patch.added.push_solid(run, owner);
                } else {
                    patch.added.push(run, &batch.planes, at as usize);
                }
                self.held += patch.added.bytes() - before;
                (patch.cells, patch.touched) = (patch.cells + len, self.clock);
                if patch.cells == CELLS {
                    self.merge(Key::from_word(word), store)?;
                }
                (cell, at) = (cell + step * len as i64, at + len);
            }
        }
        Ok(())
    }

    fn add_entries(
        &mut self,
        entries: &[(i32, i32, u64)],
        store: &mut dyn TileStoreMut,
    ) -> Result<()> {
        let key = |&(x, y, _): &(i32, i32, u64)| Key::holding(0, x.into(), y.into());
        for entries in entries.chunk_by(|a, b| key(a).word() == key(b).word()) {
            let key = key(&entries[0]);
            let patch = self.entries.entry(key).or_default();
            let before = patch.added.bytes();
            let (mut low, mut high, mut largest) = ((i32::MAX, i32::MAX), (i32::MIN, i32::MIN), 0);
            for &(x, y, value) in entries {
                patch.added.push(u16::from_le_bytes([x as u8, y as u8]), value);
                (low, high) = ((low.0.min(x), low.1.min(y)), (high.0.max(x), high.1.max(y)));
                largest = value.max(largest);
            }
            self.extent.largest = self.extent.largest.max(largest);
            patch.cells += entries.len() as u64;
            self.held += patch.added.bytes() - before;
            patch.touched = self.clock;
            if patch.cells >= CELLS {
                self.merge(key, store)?;
            }
            self.widen(Area::spanning(
                (low.0.into(), low.1.into()),
                (high.0.into(), high.1.into()),
            ));
        }
        Ok(())
    }
}
