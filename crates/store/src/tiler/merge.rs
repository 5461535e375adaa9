//! Merging a patch into its tile in the store.

use gambado_core::Result;
use gambado_core::internal::vectorised;

use super::{Patch, Tiler};
use crate::Area;
use crate::blocks::{Blocks, Content};
use crate::pack::nonsense;
use crate::tile::{self, CELLS, Entries, Key, Planes, TOP_LEVEL, TileStoreMut};

impl Tiler {
    /// Merges a tile's patch, and passes its sums up.
    pub(super) fn merge(&mut self, key: Key, store: &mut dyn TileStoreMut) -> Result<()> {
        let (level, sums) = match (key.level, self.content) {
            (0, content @ Content::Owners(players)) => {
                (content.lowest_overview(), self.merge_runs(key, players, store)?)
            }
            (0, content) => (content.lowest_overview(), self.merge_entries(key, store)?),
            (level, _) => (level + 1, self.merge_overview(key, store)?.halved()),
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
        let before = patch.added.len();
        sums.write(&mut patch.added);
        self.held += patch.added.len() - before;
        (patch.cells, patch.touched) = (patch.cells + cells, self.clock);
        let full = patch.cells == 1 << (2 * (level + tile::BLOCK_SHIFT));
        if full { self.merge(key, store) } else { Ok(()) }
    }

    /// The tile as it is stored, unpacked.
    fn fetch(&mut self, key: Key, store: &dyn TileStoreMut) -> Result<Option<Vec<u8>>> {
        store.get(key)?.map(|frame| self.packer.unpack(&frame)).transpose()
    }

    fn merge_runs(
        &mut self,
        key: Key,
        players: usize,
        store: &mut dyn TileStoreMut,
    ) -> Result<Blocks> {
        let Patch { added: mut runs, cells, .. } =
            self.runs.remove(&key.word()).unwrap_or_default();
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
            let mut tile = vectorised(
                #[inline(always)]
                || runs.to_planes(players, cells),
            );
            let sums = tile.blocks(key, level);
            if cells < CELLS
                && let Some(earlier) = self.fetch(key, store)?
            {
                tile.join(&Planes::from_bytes(players, &earlier).ok_or_else(nonsense)?);
            }
            store.put(key, &self.packer.pack(&tile.to_bytes())?)?;
            sums
        };
        runs.clear();
        self.spare.push(runs);
        Ok(sums)
    }

    fn merge_entries(&mut self, key: Key, store: &mut dyn TileStoreMut) -> Result<Blocks> {
        let added = self.entries.remove(&key).unwrap_or_default().added;
        self.held -= added.bytes();
        let mut tile = match self.fetch(key, store)? {
            Some(earlier) => Entries::from_bytes(&earlier).ok_or_else(nonsense)?,
            None => Entries::default(),
        };
        let sums = tile.join(&added, key, self.content.lowest_overview());
        store.put(key, &self.packer.pack(&tile.to_bytes())?)?;
        Ok(sums)
    }

    fn merge_overview(&mut self, key: Key, store: &mut dyn TileStoreMut) -> Result<Blocks> {
        let added = self.overviews.remove(&key).unwrap_or_default().added;
        self.held -= added.len();
        let content = self.content;
        let read = |bytes: &mut &[u8]| Blocks::read(bytes, key.area(), content);
        let total = |parts: &[&Blocks]| {
            let area = parts.iter().fold(Area::default(), |area, part| area.union(part.area()));
            let mut total = Blocks::new(area, content);
            parts.iter().for_each(|part| total.add(part, 0));
            total
        };
        let mut rest = &added[..];
        let parts: Vec<Blocks> = std::iter::from_fn(|| read(&mut rest)).collect();
        let sums = total(&parts.iter().collect::<Vec<_>>());
        let mut bytes = Vec::new();
        match self.fetch(key, store)? {
            Some(earlier) => {
                total(&[&sums, &read(&mut &earlier[..]).ok_or_else(nonsense)?]).write(&mut bytes);
            }
            None => sums.write(&mut bytes),
        }
        store.put(key, &self.packer.pack(&bytes)?)?;
        Ok(sums)
    }
}
