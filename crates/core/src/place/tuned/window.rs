//! The sliding window: bit planes over the cells that can still matter, in pages made on demand.
//!
//! A plane has no page where it is empty, so a player costs nothing in the regions of the others.
//! Attacks that land very far ahead are kept as single words, until the players come near them.

use std::collections::{BTreeMap, TryReserveError};

use super::block::{PAGE_CELLS, PAGE_WORDS, Page, below, count};
use crate::base::tuning::place::NEAR_FACTOR;
use crate::place::snapshot::Layer;

type Slot = Option<Box<Page>>;

/// The plane that holds one of a player's sets.
pub(super) fn plane(player: usize, layer: Layer) -> usize {
    2 * player + usize::from(layer == Layer::Covered)
}

pub(super) struct Window {
    planes: usize,
    /// Page `n` starts at the index `n * PAGE_CELLS - index_offset`. The double check has another
    /// offset, which moves every boundary of a page.
    index_offset: i64,
    /// One row of `planes` slots for each page number from `origin` up to `ceiling`.
    slots: Vec<Slot>,
    origin: i64,
    ceiling: i64,
    /// The first page number that is kept.
    floor: i64,
    attacks_floor: i64,
    /// The first page number that is too far ahead of the players to get a row.
    horizon: i64,
    near_rows: i64,
    /// The words past the ceiling, by page number, plane and place in the page.
    far: BTreeMap<(i64, u8, u8), u64>,
    #[expect(clippy::vec_box, reason = "pages move between here and the slots without a copy")]
    spare: Vec<Box<Page>>,
    /// The count of pages ever allocated.
    allocated: u64,
}

impl Window {
    /// An empty window from `index` on. Some `near_slots` slots may lie ahead of the players.
    pub(super) fn new(players: usize, index: u64, index_offset: i64, near_slots: i64) -> Self {
        let floor = (index as i64 + index_offset) / PAGE_CELLS;
        Self {
            planes: 2 * players,
            index_offset,
            slots: Vec::new(),
            origin: floor,
            ceiling: floor,
            floor,
            attacks_floor: floor,
            horizon: floor,
            near_rows: near_slots / (2 * players as i64),
            far: BTreeMap::new(),
            spare: Vec::new(),
            allocated: 0,
        }
    }

    /// Makes room for a saved board whose highest cursor is at `index`.
    pub(super) fn reserve(&mut self, index: i64) -> Result<(), TryReserveError> {
        let number = self.locate(index).0;
        let rows = usize::try_from(number - self.origin).unwrap_or(usize::MAX);
        self.slots.try_reserve(rows.saturating_mul(self.planes))?;
        self.horizon = number + self.near_rows + 1;
        self.grow(number);
        Ok(())
    }

    /// The number of the page that holds `index`, and its place there.
    #[inline(always)]
    pub(super) fn locate(&self, index: i64) -> (i64, i64) {
        let place = index + self.index_offset;
        (place >> PAGE_CELLS.ilog2(), place & (PAGE_CELLS - 1))
    }

    /// The index of a page's first cell. For page 0 it may be negative.
    #[inline(always)]
    pub(super) fn page_start(&self, number: i64) -> i64 {
        number * PAGE_CELLS - self.index_offset
    }

    /// The place in `slots` of a row that is at most the ceiling.
    #[inline(always)]
    fn row_start(&self, number: i64) -> usize {
        (number - self.origin) as usize * self.planes
    }

    /// Every plane's slot for a page that a player has come to.
    #[inline(always)]
    pub(super) fn row(&mut self, number: i64) -> &[Slot] {
        self.horizon = self.horizon.max(NEAR_FACTOR * number + self.near_rows + 1);
        if number >= self.ceiling {
            self.grow(number);
        }
        &self.slots[self.row_start(number)..][..self.planes]
    }

    fn get(&self, number: i64, plane: usize) -> Option<&Page> {
        (number < self.ceiling).then(|| self.slots[self.row_start(number) + plane].as_deref())?
    }

    /// A page to write to, made if need be, unless it is too far ahead.
    #[inline(always)]
    pub(super) fn page(&mut self, number: i64, plane: usize) -> Option<&mut Page> {
        if number >= self.ceiling {
            if number >= self.horizon {
                return None;
            }
            self.grow(number);
        }
        let at = self.row_start(number) + plane;
        let Self { slots, spare, allocated, .. } = self;
        Some(slots[at].get_or_insert_with(
            #[inline(always)]
            || {
                let mut page = spare.pop().unwrap_or_else(|| allocate(allocated));
                *page = Page::EMPTY;
                page
            },
        ))
    }

    /// Adds the bits of a page for which [`page`](Self::page) gave `None`.
    #[cold]
    pub(super) fn add_far(&mut self, number: i64, plane: usize, page: &Page) {
        for (at, &word) in page.0.iter().enumerate().filter(|(_, word)| **word != 0) {
            self.add_word(number, plane, at, word);
        }
    }

    #[inline(always)]
    fn add_word(&mut self, number: i64, plane: usize, at: usize, word: u64) {
        match self.page(number, plane) {
            Some(page) => page.0[at] |= word,
            None => self.add_far_word((number, plane as u8, at as u8), word),
        }
    }

    #[cold]
    fn add_far_word(&mut self, key: (i64, u8, u8), word: u64) {
        *self.far.entry(key).or_default() |= word;
    }

    #[inline(always)]
    pub(super) fn set(&mut self, plane: usize, index: i64) {
        let (number, place) = self.locate(index);
        self.add_word(number, plane, place as usize / 64, 1 << (place % 64));
    }

    /// Makes rows up to page `number` and a few more, and moves the far words there into pages.
    #[cold]
    fn grow(&mut self, number: i64) {
        self.ceiling = number + 16;
        self.slots.resize_with(self.row_start(self.ceiling), || None);
        while let Some(entry) = self.far.first_entry().filter(|entry| entry.key().0 < self.ceiling)
        {
            let ((number, plane, at), word) = entry.remove_entry();
            self.add_word(number, plane.into(), at.into(), word);
        }
    }

    /// Copies the bits from `index` on into the zeroed `out`.
    #[inline(always)]
    pub(super) fn read(&self, plane: usize, index: i64, out: &mut [u64]) {
        let (mut number, place) = self.locate(index);
        let (mut within, shift) = (place as usize / 64, place % 64);
        // Word `at` of the plane gives its high part to `out[at]` and its low part to `out[at - 1]`.
        let mut at = 0;
        while at <= out.len() {
            let far = (number >= self.ceiling).then(|| self.far_page(number, plane));
            if let Some(page) = far.as_ref().or(self.get(number, plane)) {
                let words = &page.0[within..];
                for (out, word) in out[at..].iter_mut().zip(words) {
                    *out = word >> shift;
                }
                if shift > 0 {
                    let skip = usize::from(at == 0);
                    for (out, word) in out[at + skip - 1..].iter_mut().zip(&words[skip..]) {
                        *out |= word << (64 - shift);
                    }
                }
            }
            (at, number, within) = (at + PAGE_WORDS - within, number + 1, 0);
        }
    }

    fn far_page(&self, number: i64, plane: usize) -> Page {
        let mut page = Page::EMPTY;
        for (key, &word) in self.far.range((number, plane as u8, 0)..(number, plane as u8 + 1, 0)) {
            page.0[usize::from(key.2)] = word;
        }
        page
    }

    /// The numbers of the pages that hold a set bit of some plane, in order.
    pub(super) fn pages_in_use(&self) -> Vec<i64> {
        let in_use =
            |&number: &i64| (0..self.planes).any(|plane| self.get(number, plane).is_some());
        let near = (self.floor..self.ceiling).filter(in_use);
        let mut numbers: Vec<i64> = near.chain(self.far.keys().map(|key| key.0)).collect();
        numbers.dedup();
        numbers
    }

    /// The count of the set bits from `index` on, in a plane that has no far words.
    pub(super) fn count_from(&self, plane: usize, index: i64) -> u64 {
        let (first, place) = self.locate(index);
        let pages = (first..self.ceiling).filter_map(|number| self.get(number, plane));
        let before = self.get(first, plane).map_or(0, |page| {
            let (earlier, rest) = page.0.split_at(place as usize / 64);
            count(earlier) + u64::from((rest[0] & below(place)).count_ones())
        });
        pages.map(|page| count(&page.0)).sum::<u64>() - before
    }

    /// [`forget`](Self::forget) for the planes of covered cells alone, whose pages can then be used
    /// again while they are in the cache.
    #[inline(always)]
    pub(super) fn forget_attacks(&mut self, index: i64) {
        let floor = self.locate(index).0.clamp(self.floor, self.ceiling);
        let (from, to) =
            (self.row_start(self.attacks_floor.clamp(self.floor, floor)), self.row_start(floor));
        for slot in self.slots[from..to].iter_mut().skip(plane(0, Layer::Covered)).step_by(2) {
            if let Some(page) = slot.take() {
                self.spare.push(page);
            }
        }
        self.attacks_floor = floor;
    }

    /// Drops the pages that lie wholly below `index`.
    pub(super) fn forget(&mut self, index: i64) {
        let floor = self.locate(index).0.clamp(self.floor, self.ceiling);
        let (from, to) = (self.row_start(self.floor), self.row_start(floor));
        self.spare.extend(self.slots[from..to].iter_mut().filter_map(Option::take));
        self.floor = floor;
        if 2 * to >= self.slots.len() {
            self.slots.drain(..to);
            self.origin = floor;
        }
    }

    pub(super) fn memory(&self) -> u64 {
        // The allocator pads an aligned page by about an eighth, and a tree's nodes are half full.
        let (page, far_word) = (size_of::<Page>() as u64 * 9 / 8, 48);
        let slots = (self.slots.capacity() + self.spare.capacity()) * size_of::<Slot>();
        self.allocated * page + self.far.len() as u64 * far_word + slots as u64
    }
}

#[cold]
fn allocate(allocated: &mut u64) -> Box<Page> {
    *allocated += 1;
    Box::new(Page::EMPTY)
}
