//! The board: hot tiles near the walkers, and an archive of the rest.
//!
//! Each hot tile has links to its neighbours, so a leap's address takes two loads and no branch.
//! A link to a tile that is not hot leads to slot 0, whose words all ask for attention.

use rustc_hash::FxHashMap;

use super::archive::{Archive, Batch, counts_of, plane_where, planes_of, visited_in};
use super::geometry::{Address, CELLS, Landing, Links, Plane, Shape, bit};
use super::word::DOUBTFUL;
use crate::base::cpu::prefetch;
use crate::base::tuning::general_walk::{EVICTED_SHARE, most_hot_tiles};
use crate::board::{Cell, Lattice};

/// So many entries can be read from the start of any tile's links, so a byte needs no check of bounds.
pub(super) const NEAR_LINKS: usize = 256;

#[derive(Clone, Copy, Default)]
pub(super) struct Header {
    pub(super) key: Cell,
    /// The count of moves when it was let in or last stood on.
    pub(super) used: u64,
    /// Whether its words have been worked out under the present plan.
    pub(super) is_ranked: bool,
}

/// The vectors have an entry for each slot, or for each address.
pub(super) struct Tiles {
    pub(super) shape: Shape,
    pub(super) headers: Vec<Header>,
    /// See [`word`](super::word).
    pub(super) words: Vec<u64>,
    pub(super) visited: Vec<Plane>,
    /// Empty if no cell is stood on twice.
    pub(super) counts: Vec<u32>,
    /// For each slot and each of `neighbours`, that tile's first address.
    pub(super) links: Vec<Address>,
    neighbours: Vec<Cell>,
    slots: FxHashMap<Cell, u32>,
    vacant: Vec<u32>,
    archive: Archive,
    /// How many tiles may be hot.
    room: usize,
    /// How many have been let in since it was last full, and how many of those had visits.
    admitted: usize,
    returned: usize,
}

impl Tiles {
    pub(super) fn new(archive: Archive, links: &Links, is_counted: bool, room: usize) -> Self {
        Self {
            shape: archive.tile_shape,
            headers: vec![Header::default()],
            words: vec![DOUBTFUL; CELLS],
            visited: vec![Plane::default()],
            counts: vec![0; if is_counted { CELLS } else { 0 }],
            links: vec![0; links.offsets.len() + NEAR_LINKS],
            neighbours: links.offsets.clone(),
            slots: FxHashMap::default(),
            vacant: Vec::new(),
            archive,
            room,
            admitted: 0,
            returned: 0,
        }
    }

    /// The links that each tile has.
    #[inline(always)]
    pub(super) fn link_count(&self) -> usize {
        self.neighbours.len()
    }

    /// The links of the tile that holds an address.
    #[inline(always)]
    pub(super) fn links_of(&self, address: Address) -> &[Address] {
        let count = self.neighbours.len();
        &self.links[address as usize / CELLS * count..][..count]
    }

    /// Where a landing from an address leads. It is below [`CELLS`] if that tile is not hot.
    #[inline(always)]
    pub(super) fn land(&self, from: Address, landing: Landing) -> Address {
        self.links_of(from)[usize::from(landing.link)] + Address::from(landing.place)
    }

    #[inline(always)]
    pub(super) fn cell(&self, address: Address) -> Cell {
        self.shape.point(self.headers[address as usize / CELLS].key, address as usize % CELLS)
    }

    #[inline(always)]
    pub(super) fn slot(&self, key: Cell) -> Option<usize> {
        self.slots.get(&key).map(|&slot| slot as usize)
    }

    #[inline(always)]
    pub(super) fn is_visited(&self, address: Address) -> bool {
        bit(&self.visited[address as usize / CELLS], address as usize % CELLS)
    }

    #[inline(always)]
    pub(super) fn count(&self, address: Address) -> u32 {
        self.counts
            .get(address as usize)
            .copied()
            .unwrap_or_else(|| self.is_visited(address).into())
    }

    /// Asks for a part of the tile that starts at `first`, so that eight calls with consecutive `part`s
    /// ask for all of it. The frontier outgrows the caches, so each lap would wait for every line that it
    /// meets. Returns the part's first address.
    #[inline(always)]
    pub(super) fn prefetch(
        &self,
        words: &[u64],
        counts: &[u32],
        first: Address,
        part: usize,
    ) -> usize {
        let (slot, from) = (first as usize / CELLS, first as usize + part % 8 * (CELLS / 8));
        for line in 0..4 {
            prefetch(words, from + 8 * line);
        }
        if !counts.is_empty() {
            prefetch(counts, from);
            prefetch(counts, from + 16);
        }
        prefetch(&self.links, slot * self.neighbours.len() + part % 2 * 8);
        prefetch(&self.visited, slot);
        from
    }

    /// How often any cell has been stood on.
    #[inline]
    pub(super) fn visits(&self, cell: Cell) -> u32 {
        match self.slot(self.shape.key(cell)) {
            Some(slot) => self.count((slot * CELLS + self.shape.place(cell)) as Address),
            None => self.archive.visits(cell),
        }
    }

    /// The counts of a hot tile, unless no cell is stood on twice.
    pub(super) fn counts_in(&self, slot: usize) -> Option<&[u32; CELLS]> {
        self.counts.as_chunks().0.get(slot)
    }

    /// The cells of any tile that have had so many visits or more, which is at least 1.
    pub(super) fn with_visits(&self, key: Cell, least: u32) -> Plane {
        match self.slot(key).map(|slot| (slot, self.counts_in(slot))) {
            Some((_, Some(counts))) if least > 1 => plane_where(counts, |count| count >= least),
            Some((slot, _)) => self.visited[slot],
            None => match self.archive.get(key) {
                tile @ [_, _, ..] if least > 1 => plane_where(&counts_of(tile), |n| n >= least),
                _ if least > 1 => Plane::default(),
                tile => visited_in(tile),
            },
        }
    }

    /// Makes a tile hot, with words that are yet to be worked out. Returns its slot.
    pub(super) fn admit(&mut self, key: Cell, now: u64) -> usize {
        let slot = self.vacant.pop().map_or_else(|| self.add_slot(), |slot| slot as usize);
        // The next slot's words have long since left the caches.
        let next = self.vacant.last().map_or(self.headers.len(), |&next| next as usize);
        (0..CELLS).step_by(8).for_each(|place| prefetch(&self.words, next * CELLS + place));
        let tile = self.archive.get(key);
        self.admitted += 1;
        self.returned += usize::from(!tile.is_empty());
        self.headers[slot] = Header { key, used: now, is_ranked: false };
        self.words[slot * CELLS..][..CELLS].fill(DOUBTFUL);
        self.visited[slot] = visited_in(tile);
        if let Some(counts) = self.counts.as_chunks_mut().0.get_mut(slot) {
            *counts = counts_of(tile);
        }
        self.slots.insert(key, slot as u32);
        for link in 0..self.neighbours.len() {
            let other = self.slot(key + self.neighbours[link]).unwrap_or(0);
            self.set_link(slot, link, other);
            self.set_link(other, Links::opposite(link), slot);
        }
        slot
    }

    /// The links of slot 0 mean nothing.
    fn set_link(&mut self, from: usize, link: usize, to: usize) {
        self.links[from * self.neighbours.len() + link] = (to * CELLS) as Address;
    }

    fn add_slot(&mut self) -> usize {
        let slot = self.headers.len();
        self.headers.push(Header::default());
        self.visited.push(Plane::default());
        lengthen(&mut self.links, self.neighbours.len());
        lengthen(&mut self.words, CELLS);
        if !self.counts.is_empty() {
            lengthen(&mut self.counts, CELLS);
        }
        slot
    }

    /// Makes every tile's words ask for attention, since the plan has changed.
    pub(super) fn forget_words(&mut self) {
        self.words.fill(DOUBTFUL);
        self.headers.iter_mut().for_each(|header| header.is_ranked = false);
    }

    /// If the hot tiles fill their room, archives those that were needed longest ago, but none that
    /// was used `now`. A walk circles its frontier, so if many tiles came back, the room grows instead.
    pub(super) fn make_room(&mut self, now: u64, lattice: Lattice) {
        if self.slots.len() < self.room {
            return;
        }
        let many_returned = std::mem::take(&mut self.returned) * 4 > self.admitted;
        self.admitted = 0;
        if many_returned && self.room < most_hot_tiles(lattice == Lattice::Cubic, now) {
            self.room += self.room / 4 + 1;
            return;
        }
        // A tile is needed whenever a walker stands next to it.
        let needed = |slot: u32| {
            let neighbours = self.links_of(slot * CELLS as Address).iter();
            neighbours.map(|&first| self.headers[first as usize / CELLS].used).max()
        };
        let mut ages: Vec<_> = self.slots.values().map(|&slot| (needed(slot), slot)).collect();
        let count = ages.len() / EVICTED_SHARE;
        ages.select_nth_unstable(count);
        let mut batch = Batch::default();
        for &(_, slot) in ages[..=count].iter().filter(|(needed, _)| *needed < Some(now)) {
            self.add_to(&mut batch, slot as usize);
            self.slots.remove(&self.headers[slot as usize].key);
            for link in 1..self.neighbours.len() {
                let other = self.links_of(slot * CELLS as Address)[link] as usize / CELLS;
                self.set_link(other, Links::opposite(link), 0);
            }
            self.vacant.push(slot);
        }
        self.archive.store(batch);
        self.room = self.room.max(self.slots.len() + count / 2 + 1);
    }

    fn add_to(&self, batch: &mut Batch, slot: usize) {
        let (key, visited) = (self.headers[slot].key, self.visited[slot]);
        match self.counts_in(slot) {
            _ if visited == Plane::default() => {}
            Some(counts) => batch.add(key, planes_of(counts)),
            None => batch.add(key, [visited]),
        }
    }

    /// An archive of the whole board, hot tiles included.
    pub(super) fn snapshot(&self) -> Archive {
        let (mut archive, mut batch) = (self.archive.clone(), Batch::default());
        self.slots.values().for_each(|&slot| self.add_to(&mut batch, slot as usize));
        archive.store(batch);
        archive
    }

    pub(super) fn memory(&self) -> usize {
        let slots = self.headers.len() * (size_of::<(Header, Plane)>() + 64);
        let numbers = 8 * self.words.len() + 4 * (self.counts.len() + self.links.len());
        slots + numbers + self.archive.memory()
    }
}

/// Adds so many entries. Doubling the vector's room would make the memory in use jump.
pub(super) fn lengthen<T: Clone + Default>(vector: &mut Vec<T>, more: usize) {
    if vector.len() + more > vector.capacity() {
        vector.reserve_exact((vector.len() / 4).max(8 * more));
    }
    vector.resize(vector.len() + more, T::default());
}
