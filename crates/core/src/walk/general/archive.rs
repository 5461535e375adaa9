//! The visits of the tiles that are not hot.
//!
//! A tile is as many planes as its highest count has bits. A page lists its tiles as runs of equal
//! ones, and equal pages are held once. So solid ground costs next to nothing, and so does a
//! straight track.

use std::io;
use std::ops::Range;
use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::geometry::{CELLS, Plane, Shape, bit};
use crate::Result;
use crate::base::checkpoint::{Reader, Writer, damaged};
use crate::board::{Cell, Lattice};

/// What the allocator and the pool's table add to a page, in bytes.
const OVERHEAD: usize = 120;

#[derive(Default, PartialEq, Eq, Hash)]
pub(super) struct Page {
    /// Where each run ends among the page's tiles, and where its planes end. Tiles past the last run
    /// are empty.
    ends: Vec<(u32, u32)>,
    planes: Vec<Plane>,
}

impl Page {
    fn run(&self, run: usize) -> (Range<usize>, &[Plane]) {
        let (before, after) = (run.checked_sub(1).map_or((0, 0), |i| self.ends[i]), self.ends[run]);
        (before.0 as usize..after.0 as usize, &self.planes[before.1 as usize..after.1 as usize])
    }

    /// The places of each run of equal tiles, and their planes.
    pub(super) fn runs(&self) -> impl Iterator<Item = (Range<usize>, &[Plane])> {
        (0..self.ends.len()).map(|run| self.run(run))
    }

    fn get(&self, place: usize) -> &[Plane] {
        let run = self.ends.partition_point(|&(end, _)| end as usize <= place);
        if run < self.ends.len() { self.run(run).1 } else { &[] }
    }

    fn end(&self) -> usize {
        self.ends.last().map_or(0, |&(end, _)| end as usize)
    }

    /// Adds copies of a tile until there are `end` tiles.
    fn extend(&mut self, end: usize, tile: &[Plane]) {
        if end <= self.end() {
            return;
        }
        if self.ends.len().checked_sub(1).is_some_and(|last| self.run(last).1 == tile) {
            self.ends.pop();
        } else {
            self.planes.extend_from_slice(tile);
        }
        self.ends.push((end as u32, self.planes.len() as u32));
    }

    /// The same page with some tiles replaced, which come in order of their places.
    fn with<'a>(&self, changes: impl Iterator<Item = (usize, &'a [Plane])>, size: usize) -> Self {
        let (mut page, mut changes) = (Self::default(), changes.peekable());
        for (places, tile) in self.runs().chain([(self.end()..size, &[][..])]) {
            while let Some((place, new)) = changes.next_if(|(place, _)| *place < places.end) {
                page.extend(place, tile);
                page.extend(place + 1, new);
            }
            page.extend(places.end, tile);
        }
        page.ends.shrink_to_fit();
        page.planes.shrink_to_fit();
        page
    }

    fn memory(&self) -> usize {
        size_of_val(&self.ends[..]) + size_of_val(&self.planes[..]) + OVERHEAD
    }
}

/// Tiles on their way to the archive.
#[derive(Default)]
pub(super) struct Batch {
    tiles: Vec<(Cell, Range<usize>)>,
    planes: Vec<Plane>,
}

impl Batch {
    pub(super) fn add(&mut self, key: Cell, planes: impl IntoIterator<Item = Plane>) {
        let start = self.planes.len();
        self.planes.extend(planes);
        self.tiles.push((key, start..self.planes.len()));
    }
}

/// Counts of visits that come a cell at a time, in any order.
pub(super) struct Counts {
    lattice: Lattice,
    tiles: FxHashMap<Cell, Vec<Plane>>,
}

impl Counts {
    pub(super) fn new(lattice: Lattice) -> Self {
        Self { lattice, tiles: FxHashMap::default() }
    }

    /// The cell must have no other count but 0.
    pub(super) fn set(&mut self, cell: Cell, count: u32) {
        let shape = Shape::tile(self.lattice);
        let (tile, place) = (self.tiles.entry(shape.key(cell)).or_default(), shape.place(cell));
        tile.resize(tile.len().max((u32::BITS - count.leading_zeros()) as usize), Plane::default());
        for (power, plane) in tile.iter_mut().enumerate() {
            plane[place / 64] |= u64::from(count >> power & 1) << (place % 64);
        }
    }

    pub(super) fn into_archive(self) -> Archive {
        let (mut archive, mut batch) = (Archive::new(self.lattice), Batch::default());
        self.tiles.into_iter().for_each(|(key, tile)| batch.add(key, tile));
        archive.store(batch);
        archive
    }
}

#[derive(Clone)]
pub(super) struct Archive {
    pub(super) tile_shape: Shape,
    pub(super) page_shape: Shape,
    pub(super) pages: FxHashMap<Cell, Arc<Page>>,
    /// One of each different page.
    pool: FxHashSet<Arc<Page>>,
    pooled_bytes: usize,
}

impl Archive {
    pub(super) fn new(lattice: Lattice) -> Self {
        Self {
            tile_shape: Shape::tile(lattice),
            page_shape: Shape::page(lattice),
            pages: FxHashMap::default(),
            pool: FxHashSet::default(),
            pooled_bytes: 0,
        }
    }

    /// The planes of a tile, from the lowest bit of the counts. An empty tile has none.
    #[inline]
    pub(super) fn get(&self, key: Cell) -> &[Plane] {
        let page = self.pages.get(&self.page_shape.key(key));
        page.map_or(&[], |page| page.get(self.page_shape.place(key)))
    }

    pub(super) fn visits(&self, cell: Cell) -> u32 {
        count_at(self.get(self.tile_shape.key(cell)), self.tile_shape.place(cell))
    }

    pub(super) fn store(&mut self, Batch { mut tiles, planes }: Batch) {
        let shape = self.page_shape;
        tiles.sort_by_cached_key(|&(key, _)| (shape.key(key), shape.place(key)));
        for group in tiles.chunk_by(|a, b| shape.key(a.0) == shape.key(b.0)) {
            let key = shape.key(group[0].0);
            let old = self.pages.remove(&key).unwrap_or_default();
            let changes = group.iter().map(|(key, at)| (shape.place(*key), &planes[at.clone()]));
            let new = old.with(changes, shape.size());
            // The other holder is the pool.
            if Arc::strong_count(&old) == 2 && self.pool.remove(&old) {
                self.pooled_bytes -= old.memory();
            }
            let new = self.share(new);
            self.pages.insert(key, new);
        }
    }

    fn share(&mut self, page: Page) -> Arc<Page> {
        self.pool.get(&page).cloned().unwrap_or_else(|| {
            self.pooled_bytes += page.memory();
            let page = Arc::new(page);
            self.pool.insert(page.clone());
            page
        })
    }

    pub(super) fn has_no_count_above(&self, limit: u32) -> bool {
        let mut tiles = self.pool.iter().flat_map(|page| page.runs()).map(|(_, tile)| tile);
        tiles.all(|tile| tile.len() < 2 || counts_of(tile).iter().all(|&count| count <= limit))
    }

    pub(super) fn memory(&self) -> usize {
        self.pooled_bytes + self.pages.capacity() * (size_of::<(Cell, Arc<Page>)>() + 6)
    }

    /// Writes each page's key and number. A number that is new is followed by the page's runs.
    pub(super) fn save(&self, out: &mut Writer) -> io::Result<()> {
        let mut pages: Vec<_> = self.pages.iter().collect();
        pages.sort_unstable_by_key(|&(key, _)| key);
        let mut numbers = FxHashMap::default();
        out.word(pages.len() as u64)?;
        for (key, page) in pages {
            key.parts().into_iter().try_for_each(|part| out.word(part as u64))?;
            let unseen = numbers.len() as u64;
            let number = *numbers.entry(Arc::as_ptr(page)).or_insert(unseen);
            out.word(number)?;
            if number == unseen {
                let run = |(places, tile): (Range<usize>, &[Plane])| {
                    (places.len() as u64) << 8 | tile.len() as u64
                };
                out.words(&page.runs().map(run).collect::<Vec<_>>())?;
                out.words(page.planes.as_flattened())?;
            }
        }
        Ok(())
    }

    pub(super) fn restore(lattice: Lattice, most_planes: u32, input: &mut Reader) -> Result<Self> {
        let (mut archive, mut pages) = (Self::new(lattice), Vec::new());
        for _ in 0..input.word()? {
            let key = read_point(input, 1 << 27)?;
            let number = input.at_most(pages.len() as u64)? as usize;
            if number == pages.len() {
                let (runs, words, mut page) = (input.words()?, input.words()?, Page::default());
                let mut planes = words.as_chunks().0;
                for run in runs {
                    let (end, count) = (page.end() as u64 + (run >> 8), run as u8);
                    let sound = end <= archive.page_shape.size() as u64;
                    let tile = planes.split_off(..usize::from(count));
                    let tile = tile.filter(|_| sound && u32::from(count) <= most_planes);
                    page.extend(end as usize, tile.ok_or_else(damaged)?);
                }
                pages.push(archive.share(page));
            }
            archive.pages.insert(key, pages[number].clone());
        }
        Ok(archive)
    }
}

/// Reads three coordinates, of which a sound checkpoint has none larger than `most`.
pub(super) fn read_point(input: &mut Reader, most: u64) -> Result<Cell> {
    let mut part = || {
        Some(input.word()? as i64).filter(|part| part.unsigned_abs() <= most).ok_or_else(damaged)
    };
    Ok(Cell { x: part()?, y: part()?, z: part()? })
}

/// The count that a tile's planes give one of its cells.
pub(super) fn count_at(tile: &[Plane], place: usize) -> u32 {
    tile.iter().rev().fold(0, |count, plane| count * 2 + u32::from(bit(plane, place)))
}

/// The cells of a tile whose counts are not 0.
pub(super) fn visited_in(tile: &[Plane]) -> Plane {
    std::array::from_fn(|i| tile.iter().fold(0, |word, plane| word | plane[i]))
}

/// The planes of a tile with these counts.
pub(super) fn planes_of(counts: &[u32; CELLS]) -> impl Iterator<Item = Plane> {
    let highest = counts.iter().fold(0, |all, count| all | count);
    (0..u32::BITS - highest.leading_zeros())
        .map(|power| plane_where(counts, |n| n >> power & 1 == 1))
}

/// The cells whose counts pass `test`.
#[inline]
pub(super) fn plane_where(counts: &[u32; CELLS], test: impl Fn(u32) -> bool) -> Plane {
    let mut flags = [0u8; CELLS];
    flags.iter_mut().zip(counts).for_each(|(flag, &count)| *flag = test(count).into());
    let mut plane = Plane::default();
    for (i, eight) in flags.as_chunks().0.iter().enumerate() {
        // The product gathers the low bit of each byte into the top byte.
        let bits = u64::from_le_bytes(*eight).wrapping_mul(0x0102_0408_1020_4080) >> 56;
        plane[i / 8] |= bits << (i % 8 * 8);
    }
    plane
}

/// The inverse of [`planes_of`].
pub(super) fn counts_of(tile: &[Plane]) -> [u32; CELLS] {
    let mut counts = [0; CELLS];
    for (power, plane) in tile.iter().enumerate() {
        for (half, counts) in counts.as_chunks_mut::<32>().0.iter_mut().enumerate() {
            let bits = (plane[half / 2] >> (half % 2 * 32)) as u32;
            for (i, count) in counts.iter_mut().enumerate() {
                *count |= u32::from(bits & 1 << i != 0) << power;
            }
        }
    }
    counts
}
