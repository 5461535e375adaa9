//! One player's free cells over the next few pages.

use super::block::{BLOCK_CELLS, PAGE_BLOCKS, PAGE_CELLS, PAGE_WORDS, Page, count};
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
    /// For each block, the count of the free cells in the blocks before it, as they were read.
    free_before: Box<[u32; (MOST_PAGES + 2) * PAGE_BLOCKS]>,
    /// No cell from this place on has been taken away since, so those counts still hold there.
    unchanged: i64,
    /// The [rank](Self::rank) that the next free cell would have if none had been taken away, if known.
    next_rank: Option<u64>,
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
            free_before: Box::new([0; _]),
            unchanged: 0,
            next_rank: None,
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
        let (mut behind, all) = (Page::EMPTY, cpu.vector([u64::MAX; _]));
        for at in 0..PAGE_BLOCKS {
            let ahead = all.starting_at(from - BLOCK_CELLS * at as i64);
            *behind.block_mut(at) = all.without(ahead).words();
        }
        let (mut end, mut free, mut first_blocker) = (MARGIN, 0, &behind);
        self.cells.occupied.clear();
        loop {
            let row = window.row(number);
            let mut barred = [all; PAGE_BLOCKS];
            for (at, block) in barred.iter_mut().enumerate() {
                *block = cpu.vector(*first_blocker.block(at));
            }
            for &plane in blockers {
                // Reading an empty page costs less than a branch that cannot be predicted.
                let page = row[plane].as_deref().unwrap_or(&Page::EMPTY);
                for (at, block) in barred.iter_mut().enumerate() {
                    *block = *block | cpu.vector(*page.block(at));
                }
            }
            let words = self.cells.words_mut::<PAGE_WORDS>(end).as_chunks_mut().0;
            let mut any = cpu.vector([0; _]);
            for (words, &barred) in words.iter_mut().zip(&barred) {
                (*words, any) = (all.without(barred).words(), any | all.without(barred));
            }
            let counts = &mut self.free_before[block_of(end) + 1..][..PAGE_BLOCKS];
            let mut occupied = 0;
            if any.is_zero() {
                counts.fill(free as u32);
            } else {
                for (at, (words, before)) in words.iter().zip(counts).enumerate() {
                    let here = cpu.scalar(count(words));
                    (free, occupied) = (free + here, occupied | u8::from(here != 0) << at);
                    *before = free as u32;
                }
            }
            self.cells.occupied.set((end / PAGE_CELLS) as usize, occupied);
            end += if free > 0 { PAGE_CELLS } else { 0 };
            (number, first_blocker) = (number + 1, &Page::EMPTY);
            if free >= reach.free_cells
                || end - MARGIN >= reach.pages * PAGE_CELLS
                || window.page_start(number) >= reach.board_end
            {
                break;
            }
        }
        self.origin = window.page_start(number) - end;
        self.first = self.cells.next_one(MARGIN, end, u64::MAX, cpu);
        (self.next, self.cursor, self.unchanged, self.next_rank) = (self.first, 0, 0, Some(0));
        self.end = end.min(self.first + reach.cells).min(reach.board_end - self.origin);
        self.next < self.end
    }

    /// Notes that some free cells below `place` may have been taken away.
    #[inline(always)]
    pub(super) fn changed_below(&mut self, place: i64) {
        (self.unchanged, self.next_rank) = (self.unchanged.max(place), None);
    }

    /// The count of the free cells that were read below `place`, from which on none has changed.
    #[inline(always)]
    fn rank(&self, place: i64, cpu: impl Cpu) -> u64 {
        let at = (place - 1) & -BLOCK_CELLS;
        let later = count(&self.cells.block(at, cpu).starting_at(place - at).words());
        u64::from(self.free_before[block_of(at) + 1]) - later
    }

    /// The count of the free cells below `limit`.
    #[inline(always)]
    pub(super) fn free_below(&mut self, limit: i64, cpu: impl Cpu) -> u64 {
        if limit <= self.unchanged {
            return self.cells.count(self.next, limit, cpu);
        }
        let next_rank = match self.next_rank {
            Some(rank) => rank,
            None if self.unchanged <= self.next => self.rank(self.next, cpu),
            None => {
                self.rank(self.unchanged, cpu) - self.cells.count(self.next, self.unchanged, cpu)
            }
        };
        self.next_rank = Some(next_rank);
        self.rank(limit, cpu) - next_rank
    }

    /// Takes the next `pieces` free cells. There must be that many, and one or more.
    #[inline(always)]
    pub(super) fn take(&mut self, pieces: u64, cpu: impl Cpu) {
        let rank = self.next_rank.map(|rank| rank + pieces);
        let end = match rank.map(|rank| (rank, self.block_with(rank as u32))) {
            Some((rank, block)) if BLOCK_CELLS * block as i64 >= self.unchanged => {
                let ones = rank - u64::from(self.free_before[block]);
                self.cells.after_ones_in_block(BLOCK_CELLS * block as i64, ones, cpu)
            }
            _ => self.cells.after_ones(self.next, pieces, cpu),
        };
        (self.next, self.cursor, self.next_rank) = (end, end, rank);
    }

    /// The block that has the free cell with this rank from 1, as they were read. It is not behind `next`.
    #[inline(always)]
    fn block_with(&self, rank: u32) -> usize {
        let first = block_of(self.next);
        let later = &self.free_before[first + 1..=block_of(self.end - 1)];
        // Most steps are short, and one vector of counts then answers sooner than bisection.
        first
            + match later.first_chunk::<16>() {
                Some(near) if near[15] >= rank => near.iter().filter(|&&n| n < rank).count(),
                _ => later.partition_point(|&before| before < rank),
            }
    }

    /// The count of the free cells that were read, below about `place`.
    #[inline(always)]
    pub(super) fn read_below(&self, place: i64) -> u64 {
        let block = block_of(place - 1);
        let [before, after] = [block, block + 1].map(|block| u64::from(self.free_before[block]));
        before + (after - before) * ((place - 1) % BLOCK_CELLS + 1) as u64 / BLOCK_CELLS as u64
    }

    /// Whether every cell in the blocks of a page's worth from `place` on is free or the player's.
    #[inline(always)]
    pub(super) fn is_solid(&self, place: i64) -> bool {
        let (first, end) = (block_of(place), block_of(place + PAGE_CELLS - 1) + 1);
        let read = self.free_before[end] - self.free_before[first];
        (read as usize == (end - first) * BLOCK_CELLS as usize) & (place >= self.unchanged)
    }

    /// Takes every free cell below `end`, of which the last must be one.
    #[inline(always)]
    pub(super) fn take_up_to(&mut self, end: i64) {
        (self.next, self.cursor, self.next_rank) = (end, end, None);
    }

    /// Moves on to the lowest free cell, and says whether there is one.
    #[inline(always)]
    pub(super) fn seek(&mut self, cpu: impl Cpu) -> bool {
        self.next = self.cells.next_one(self.next, self.end, u64::MAX, cpu).min(self.end);
        self.next < self.end
    }
}

#[inline(always)]
fn block_of(place: i64) -> usize {
    place as usize / BLOCK_CELLS as usize
}
