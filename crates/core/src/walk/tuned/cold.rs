//! The tiles that the walk has not been near for a while.
//!
//! They are packed, and listed in pages of 32 by 32 tiles as runs of equal tiles. Equal tiles share
//! their bytes, and equal pages their runs. So the fully visited region behind the frontier costs
//! next to nothing, and so does the straight track of a piece that comes from afar.

use std::io;
use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::geometry::Key;
use super::packed::Packed;
use crate::Result;
use crate::base::checkpoint::{Reader, Writer, damaged};

/// The side of a page, in tiles.
const SIDE: i32 = 32;
const SLOTS: u16 = (SIDE * SIDE) as u16;
/// What the allocator and a pool's table add to each thing that the pool holds, in bytes.
const OVERHEAD: usize = 64;

/// Each run has its first slot and lasts until the next. Slots before the first run have no tile.
#[derive(Clone, Default, PartialEq, Eq, Hash)]
struct Page(Vec<(u16, Option<Packed>)>);

impl Page {
    fn get(&self, slot: u16) -> Option<&Packed> {
        self.0[..self.0.partition_point(|run| run.0 <= slot)].last()?.1.as_ref()
    }

    fn set(&mut self, slot: u16, tile: Option<Packed>) {
        let before = slot.checked_sub(1).and_then(|slot| self.get(slot));
        let after = self.get(slot + 1);
        let next = (slot + 1 < SLOTS && after != tile.as_ref()).then(|| (slot + 1, after.cloned()));
        let own = (before != tile.as_ref()).then_some((slot, tile));
        let from = |slot| self.0.partition_point(|run| run.0 < slot);
        let replaced = from(slot)..from(slot + 2);
        self.0.splice(replaced, own.into_iter().chain(next));
    }

    fn tiles(&self) -> impl Iterator<Item = (u16, &Packed)> {
        let ends = self.0.iter().skip(1).map(|run| run.0).chain([SLOTS]);
        let runs = self.0.iter().zip(ends).filter_map(|((start, tile), end)| {
            tile.as_ref().map(|tile| (*start..end).map(move |slot| (slot, tile)))
        });
        runs.flatten()
    }
}

/// A tile's page, and its slot there.
fn locate(Key { x, y }: Key) -> (Key, u16) {
    let page = Key { x: x.div_euclid(SIDE), y: y.div_euclid(SIDE) };
    (page, (y.rem_euclid(SIDE) * SIDE + x.rem_euclid(SIDE)) as u16)
}

#[derive(Default)]
pub(super) struct Cold {
    pages: FxHashMap<Key, Arc<Page>>,
    /// One of each distinct tile.
    tile_pool: FxHashSet<Packed>,
    /// One of each distinct page, as of the last [`tidy`](Self::tidy).
    page_pool: FxHashSet<Arc<Page>>,
    /// The pages that have changed since then.
    changed: FxHashSet<Key>,
    /// The bytes in the pools, as of then.
    pooled: usize,
}

impl Cold {
    #[inline]
    pub(super) fn get(&self, key: Key) -> Option<&Packed> {
        let (page, slot) = locate(key);
        self.pages.get(&page)?.get(slot)
    }

    pub(super) fn insert(&mut self, key: Key, tile: Packed) {
        let shared = self.tile_pool.get(&tile).cloned().unwrap_or_else(|| {
            self.tile_pool.insert(tile.clone());
            tile
        });
        self.set(key, Some(shared));
    }

    pub(super) fn remove(&mut self, key: Key) -> Option<Packed> {
        let tile = self.get(key)?.clone();
        self.set(key, None);
        Some(tile)
    }

    fn set(&mut self, key: Key, tile: Option<Packed>) {
        let (page, slot) = locate(key);
        self.changed.insert(page);
        Arc::make_mut(self.pages.entry(page).or_default()).set(slot, tile);
    }

    /// Shares the changed pages, and frees what nothing uses any more.
    pub(super) fn tidy(&mut self) {
        for key in self.changed.drain() {
            let page = self.pages.get_mut(&key).expect("pages are never removed");
            if let Some(shared) = self.page_pool.get(page) {
                *page = shared.clone();
            } else {
                Arc::make_mut(page).0.shrink_to_fit();
                self.page_pool.insert(page.clone());
            }
        }
        self.page_pool.retain(|page| Arc::strong_count(page) > 1);
        self.tile_pool.retain(|tile| !tile.is_alone());
        let pages = self.page_pool.iter().map(|page| size_of_val(&page.0[..]) + OVERHEAD);
        self.pooled =
            pages.chain(self.tile_pool.iter().map(|tile| tile.bytes().len() + OVERHEAD)).sum();
    }

    /// The count of distinct things held, which is what [`tidy`](Self::tidy) takes time for.
    pub(super) fn distinct(&self) -> usize {
        self.tile_pool.len() + self.page_pool.len()
    }

    /// Every tile. Neighbours mostly follow each other.
    pub(super) fn tiles(&self) -> impl Iterator<Item = (Key, &Packed)> {
        self.pages.iter().flat_map(|(corner, page)| {
            page.tiles().map(|(slot, tile)| {
                let slot = i32::from(slot);
                (Key { x: corner.x * SIDE + slot % SIDE, y: corner.y * SIDE + slot / SIDE }, tile)
            })
        })
    }

    pub(super) fn memory(&self) -> usize {
        self.pooled + super::table_bytes::<(Key, Arc<Page>)>(self.pages.capacity())
    }

    /// Writes the distinct tiles, the distinct pages, and which page lies where.
    pub(super) fn save(&self, out: &mut Writer) -> io::Result<()> {
        let tile_numbers: FxHashMap<&Packed, u64> = self.tile_pool.iter().zip(1..).collect();
        out.word(self.tile_pool.len() as u64)?;
        self.tile_pool.iter().try_for_each(|tile| out.bytes(tile.bytes()))?;

        let mut page_numbers = FxHashMap::default();
        out.word(self.pages.len() as u64)?;
        for (key, page) in &self.pages {
            super::geometry::write_key(*key, out)?;
            let unseen = page_numbers.len() as u64;
            let number = *page_numbers.entry(Arc::as_ptr(page)).or_insert(unseen);
            out.word(number)?;
            if number == unseen {
                let run = |(start, tile): &(u16, Option<Packed>)| {
                    tile.as_ref().map_or(0, |tile| tile_numbers[tile]) << 16 | u64::from(*start)
                };
                out.words(&page.0.iter().map(run).collect::<Vec<_>>())?;
            }
        }
        Ok(())
    }

    pub(super) fn restore(planes: usize, input: &mut Reader) -> Result<Self> {
        let mut tiles = vec![None];
        for _ in 0..input.word()? {
            tiles.push(Some(Packed::checked(input.bytes()?, planes).ok_or_else(damaged)?));
        }
        let mut cold =
            Self { tile_pool: tiles.iter().flatten().cloned().collect(), ..Self::default() };
        let mut pages = Vec::new();
        for _ in 0..input.word()? {
            let key = super::geometry::read_key(SIDE, input)?;
            let number = input.at_most(pages.len() as u64)? as usize;
            if number == pages.len() {
                let run =
                    |word: u64| Some((word as u16, tiles.get((word >> 16) as usize)?.clone()));
                let runs: Option<Vec<_>> = input.words()?.into_iter().map(run).collect();
                let sound = |runs: &Vec<(u16, _)>| {
                    runs.is_sorted_by(|a, b| a.0 < b.0) && runs.iter().all(|run| run.0 < SLOTS)
                };
                let page = Arc::new(Page(runs.filter(sound).ok_or_else(damaged)?));
                cold.page_pool.insert(page.clone());
                pages.push(page);
            }
            cold.pages.insert(key, pages[number].clone());
        }
        cold.tidy();
        Ok(cold)
    }
}
