//! The sliding window: bit planes over the cells that can still matter, in pages made on demand.
//!
//! A plane has no page where it is empty. So a far attack costs one page and not the gap before
//! it, and a player costs nothing in the regions of the others. Cells are named by *address*: the
//! index plus a index_offset, by which the double check moves every page boundary.

use super::page::{CELLS, Page, WORDS, count};
use crate::Result;
use crate::place::out_of_memory;
use crate::place::snapshot::Layer;

pub(super) type Slot = Option<Box<Page>>;

/// The plane that holds one of a player's sets.
pub(super) fn plane(player: usize, layer: Layer) -> usize {
    2 * player + usize::from(layer == Layer::Covered)
}

pub(super) struct Window {
    planes: usize,
    /// One row of `planes` slots for each page number from `origin` on.
    slots: Vec<Slot>,
    origin: u64,
    /// The first page number that is kept.
    floor: u64,
    #[expect(clippy::vec_box, reason = "pages move between here and the slots without a copy")]
    spare: Vec<Box<Page>>,
    /// The count of pages ever allocated.
    allocated: u64,
}

impl Window {
    /// An empty window from `address` on.
    pub(super) fn new(players: usize, address: u64) -> Self {
        let floor = address / CELLS;
        Self {
            planes: 2 * players,
            slots: Vec::new(),
            origin: floor,
            floor,
            spare: Vec::new(),
            allocated: 0,
        }
    }

    /// An address past every set bit.
    pub(super) fn ceiling(&self) -> u64 {
        (self.origin + (self.slots.len() / self.planes) as u64) * CELLS
    }

    #[inline(always)]
    fn slot(&self, number: u64, plane: usize) -> usize {
        ((number - self.origin) as usize).saturating_mul(self.planes).saturating_add(plane)
    }

    /// Every plane's slot for a page number, or none at all past the ceiling.
    #[inline(always)]
    pub(super) fn row(&self, number: u64) -> &[Slot] {
        self.slots.get(self.slot(number, 0)..self.slot(number, self.planes)).unwrap_or(&[])
    }

    #[inline(always)]
    fn get(&self, number: u64, plane: usize) -> Option<&Page> {
        self.slots.get(self.slot(number, plane))?.as_deref()
    }

    /// A page to write to, made if need be.
    #[inline(always)]
    pub(super) fn page(&mut self, number: u64, plane: usize) -> Result<&mut Page> {
        let at = self.slot(number, plane);
        if at >= self.slots.len() {
            self.grow(number)?;
        }
        let Self { slots, spare, allocated, .. } = self;
        Ok(match &mut slots[at] {
            Some(page) => page,
            slot => {
                let page = slot.insert(take(spare, allocated));
                **page = Page::EMPTY;
                page
            }
        })
    }

    /// Adds the bits of a page from [`scratch`](Self::scratch) to a plane, and takes the page back.
    #[inline(always)]
    pub(super) fn merge(&mut self, number: u64, plane: usize, page: Box<Page>) -> Result<()> {
        let at = self.slot(number, plane);
        if at >= self.slots.len() {
            self.grow(number)?;
        }
        match &mut self.slots[at] {
            Some(old) => {
                old.add(&page);
                self.spare.push(page);
            }
            slot => *slot = Some(page),
        }
        Ok(())
    }

    /// A page with any contents.
    #[inline(always)]
    pub(super) fn scratch(&mut self) -> Box<Page> {
        take(&mut self.spare, &mut self.allocated)
    }

    #[inline(always)]
    pub(super) fn recycle(&mut self, page: Box<Page>) {
        self.spare.push(page);
    }

    #[cold]
    fn grow(&mut self, number: u64) -> Result<()> {
        let len = self.slot(number + 16, 0);
        self.slots.try_reserve(len - self.slots.len()).map_err(out_of_memory)?;
        self.slots.resize_with(len, || None);
        Ok(())
    }

    #[inline(always)]
    pub(super) fn set(&mut self, plane: usize, address: u64) -> Result<()> {
        self.page(address / CELLS, plane)?.0[(address / 64) as usize % WORDS] |=
            1 << (address % 64);
        Ok(())
    }

    /// Copies the bits from `address` on into the zeroed `out`.
    #[inline(always)]
    pub(super) fn read(&self, plane: usize, address: u64, out: &mut [u64]) {
        let (first, shift) = (address / 64, address % 64);
        // Word `at` of the plane gives its high part to `out[at]` and its low part to `out[at - 1]`.
        let mut at = 0;
        while at <= out.len() {
            let word = first + at as u64;
            let within = word as usize % WORDS;
            if let Some(page) = self.get(word / WORDS as u64, plane) {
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
            at += WORDS - within;
        }
    }

    /// The count of a plane's set bits from `address` on.
    pub(super) fn count_from(&self, plane: usize, address: u64) -> u64 {
        let first = address / CELLS;
        let pages = (first..self.ceiling() / CELLS).filter_map(|number| self.get(number, plane));
        let before = self.get(first, plane).map_or(0, |page| page.rank(address % CELLS));
        pages.map(|page| count(&page.0)).sum::<u64>() - before
    }

    /// Drops the pages that lie wholly below `address`.
    pub(super) fn forget(&mut self, address: u64) {
        let floor = self.floor.max(address / CELLS);
        let [from, to] =
            [self.floor, floor].map(|number| self.slot(number, 0).min(self.slots.len()));
        self.spare.extend(self.slots[from..to].iter_mut().filter_map(Option::take));
        self.floor = floor;
        if 2 * to >= self.slots.len() {
            self.slots.drain(..to);
            self.origin = floor;
        }
    }

    pub(super) fn memory(&self) -> u64 {
        // The allocator pads an aligned page by about an eighth.
        let page = size_of::<Page>() as u64 * 9 / 8;
        self.allocated * page
            + ((self.slots.capacity() + self.spare.capacity()) * size_of::<Slot>()) as u64
    }
}

#[inline(always)]
#[expect(clippy::vec_box, reason = "pages change hands without being copied")]
fn take(spare: &mut Vec<Box<Page>>, allocated: &mut u64) -> Box<Page> {
    spare.pop().unwrap_or_else(|| {
        *allocated += 1;
        Box::new(Page::EMPTY)
    })
}
