//! One player's free cells over the next few pages.

use super::block::{BLOCK_CELLS, Blocks, PAGE_BLOCKS, PAGE_CELLS, PAGE_WORDS, count};
use super::row::{MARGIN, Row};
use super::window::Window;
use crate::base::cpu::Cpu;
use crate::base::tuning::place::MOST_PAGES;
use crate::base::vector::Vector;

/// Places count from `origin`. During a batch, the set bits from `first` up to `next` are the pieces
/// that the player has placed, and those from `next` up to `end` are the cells that are still free.
pub(super) struct Lookahead {
    /// The index of place 0.
    pub(super) origin: i64,
    pub(super) first: i64,
    pub(super) next: i64,
    pub(super) end: i64,
    /// The place after the player's last piece, or 0.
    pub(super) cursor: i64,
    /// The player must not take a cell from here on until the links are sorted again.
    pub(super) stop: i64,
    pub(super) cells: Box<Row>,
    /// For each page, the count of the free cells on the pages before it, as they were read.
    free_before: [u64; MOST_PAGES + 1],
    /// No cell from this place on has been taken away since, so those counts still hold there.
    pub(super) unchanged: i64,
}

/// How far a lookahead should reach.
#[derive(Clone, Copy)]
pub(super) struct Reach {
    /// It ends with the page that brings it to this many free cells,
    pub(super) free_cells: u64,
    /// or after this many pages,
    pub(super) pages: i64,
    /// or this many cells past the first free one,
    pub(super) cells: i64,
    /// or at this index, the board's end.
    pub(super) board_end: i64,
}

impl Lookahead {
    pub(super) fn new() -> Self {
        Self {
            origin: 0,
            first: 0,
            next: 0,
            end: 0,
            cursor: 0,
            stop: 0,
            cells: Row::new(),
            free_before: [0; _],
            unchanged: 0,
        }
    }

    /// Reads the cells from `cursor` on that none of the `blockers` has, and says whether there is one.
    #[inline(always)]
    pub(super) fn fill(
        &mut self,
        window: &mut Window,
        (blockers, cursor): (&[usize], i64),
        reach: Reach,
        cpu: impl Cpu,
    ) -> bool {
        let (mut number, from) = window.locate(cursor);
        let all = [cpu.vector([u64::MAX; _]); PAGE_BLOCKS];
        let mut page = all;
        for (block, at) in page.iter_mut().zip((0..).step_by(BLOCK_CELLS as usize)) {
            *block = block.starting_at(from - at);
        }
        let (mut end, mut free, mut occupied) = (MARGIN, 0, 0);
        loop {
            let row = window.row(number);
            for blocker in blockers.iter().filter_map(|&plane| row[plane].as_deref()) {
                for (at, block) in page.iter_mut().enumerate() {
                    *block = block.without(cpu.vector(*blocker.block(at)));
                }
            }
            let (words, mut here) = (self.cells.words_mut::<PAGE_WORDS>(end), 0);
            for (at, words) in words.as_chunks_mut().0.iter_mut().enumerate() {
                *words = page[at].words();
                here |= cpu.scalar(u64::from(!page[at].is_zero())) << at;
            }
            if here != 0 {
                occupied |= u128::from(here) << (end / BLOCK_CELLS);
                free += count(words);
            }
            if free > 0 {
                end += PAGE_CELLS;
                self.free_before[page_of(end)] = free;
            }
            (number, page) = (number + 1, all);
            if free >= reach.free_cells
                || end - MARGIN >= reach.pages * PAGE_CELLS
                || window.page_start(number) >= reach.board_end
            {
                break;
            }
        }
        (self.origin, self.cells.occupied) = (window.page_start(number) - end, Blocks(occupied));
        self.first = self.cells.next_one(MARGIN, end, u64::MAX, cpu);
        (self.next, self.cursor, self.unchanged) = (self.first, 0, 0);
        self.end = end.min(self.first + reach.cells).min(reach.board_end - self.origin);
        self.next < self.end
    }

    /// The first page, as a place, from which every page's count holds and is all of free cells.
    #[inline(always)]
    fn first_counted_page(&self) -> i64 {
        start_of(page_of(self.next.max(self.unchanged) + PAGE_CELLS - 1))
    }

    /// The count of the free cells below `limit`.
    #[inline(always)]
    pub(super) fn free_below(&self, limit: i64, cpu: impl Cpu) -> u64 {
        let (start, end) = (self.first_counted_page(), start_of(page_of(limit)));
        if start >= end {
            return self.cells.count(self.next, limit, cpu);
        }
        let whole = self.free_before[page_of(end)] - self.free_before[page_of(start)];
        self.cells.count(self.next, start, cpu) + whole + self.cells.count(end, limit, cpu)
    }

    /// Takes the next `pieces` free cells. There must be that many, and one or more.
    #[inline(always)]
    pub(super) fn take(&mut self, mut pieces: u64, cpu: impl Cpu) {
        let (mut from, start) = (self.next, self.first_counted_page());
        if pieces > PAGE_CELLS as u64 / 2 && start < self.end {
            let head = self.cells.count(from, start, cpu);
            if head < pieces {
                let last = self.free_before[page_of(start)] + pieces - head;
                let mut page = page_of(start);
                while self.free_before[page + 1] < last {
                    page += 1;
                }
                (from, pieces) = (start_of(page), last - self.free_before[page]);
            }
        }
        self.take_up_to(self.cells.after_ones(from, pieces, cpu));
    }

    /// The count of the free cells that were read, below about `place`.
    #[inline(always)]
    pub(super) fn read_below(&self, place: i64) -> u64 {
        let page = page_of(place - 1);
        let (before, after) = (self.free_before[page], self.free_before[page + 1]);
        before + (after - before) * (place - start_of(page)) as u64 / PAGE_CELLS as u64
    }

    /// Whether every cell on the page of `place` is free or the player's.
    #[inline(always)]
    pub(super) fn is_solid(&self, place: i64) -> bool {
        let page = page_of(place);
        let read = self.free_before[page + 1] - self.free_before[page];
        (read == PAGE_CELLS as u64) & (start_of(page) >= self.unchanged)
    }

    /// Takes every free cell below `end`, of which the last must be one.
    #[inline(always)]
    pub(super) fn take_up_to(&mut self, end: i64) {
        (self.next, self.cursor) = (end, end);
    }

    /// Moves on to the lowest free cell, and says whether there is one.
    #[inline(always)]
    pub(super) fn seek(&mut self, cpu: impl Cpu) -> bool {
        self.next = self.cells.next_one(self.next, self.end, u64::MAX, cpu).min(self.end);
        self.next < self.end
    }
}

#[inline(always)]
fn page_of(place: i64) -> usize {
    (place - MARGIN) as usize / PAGE_CELLS as usize
}

#[inline(always)]
fn start_of(page: usize) -> i64 {
    MARGIN + page as i64 * PAGE_CELLS
}
