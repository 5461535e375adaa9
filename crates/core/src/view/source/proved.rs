//! Rows from the formulas of a proved pattern, which take over when a run jumps.

use std::sync::Arc;

use super::contents::CellFilter;
use super::path::Path;
use super::stream::{Source, Visits, flow};
use crate::base::bisect::bisect;
use crate::settle::Pattern;
use crate::view::flow::{BATCH, Flow};
use crate::view::rings::RingTotals;
use crate::view::row::Row;
use crate::{Run, Slice, Wants};

/// The picked cells in the order of their numbers, from `next` up to the run's position.
pub(super) struct ProvedScan {
    pattern: Arc<Pattern>,
    filter: CellFilter,
    next: u64,
    known: u64,
}

impl ProvedScan {
    pub(super) fn new(pattern: Arc<Pattern>, filter: CellFilter, next: u64) -> Self {
        Self { pattern, filter, next, known: next }
    }

    /// The picked cells below `index`.
    fn picked(&self, index: u64) -> u64 {
        let pieces = || self.pattern.pieces(index).into_iter().flatten().sum();
        match self.filter {
            CellFilter::All => index,
            CellFilter::Occupied => pieces(),
            CellFilter::Only(0) => index - pieces(),
            CellFilter::Only(player) => self.pattern.count(player as u8, index),
        }
    }
}

impl Source for ProvedScan {
    fn wants(&self) -> Wants {
        Wants::NOTHING
    }

    fn feed(&mut self, _: &Slice, run: &Run) {
        self.known = run.position().cells;
    }

    fn rows(&mut self, _: Visits, ended: bool, out: &mut Vec<Row>) -> Flow {
        if self.picked(self.known) == self.picked(self.next) {
            self.next = self.known;
        }
        // Picked cells may be many rings apart, so the rings of one call are bounded too.
        for _ in 0..BATCH {
            for repeat in self.pattern.repeats(self.next) {
                if self.next == self.known {
                    return flow(false, ended);
                }
                let end = repeat.end.min(self.known);
                if repeat.word().iter().any(|&owner| self.filter.keeps(owner.into())) {
                    let owners = repeat.owners(self.next).map(u32::from);
                    for (index, owner) in (self.next..end).zip(owners) {
                        if out.len() == BATCH {
                            self.next = index;
                            return Flow::Ready;
                        }
                        out.extend(self.filter.keeps(owner).then(|| Row::new(index, owner)));
                    }
                }
                self.next = end;
            }
        }
        flow(self.next < self.known, ended)
    }

    fn floor(&self) -> u64 {
        self.next
    }

    fn horizon(&self, _skip: u64) -> Option<u64> {
        Some(0)
    }

    fn skip(&mut self, most: u64) -> u64 {
        let before = self.picked(self.next);
        self.next = bisect(self.next..self.known, |index| self.picked(index) - before >= most);
        self.picked(self.next) - before
    }

    fn seekable(&self) -> u64 {
        self.known
    }

    fn seek(&mut self, index: u64) {
        self.next = self.next.max(index);
    }

    fn count(&mut self, rings: &mut RingTotals) {
        for _ in 0..BATCH {
            let end = rings.end_of(self.next).min(self.known);
            rings.count(self.next, self.picked(end) - self.picked(self.next));
            self.next = end;
        }
    }
}

/// The cells of a ray from a place on, all of which the formulas cover.
pub(super) struct ProvedRay {
    pattern: Arc<Pattern>,
    path: Path,
    place: u64,
    known: u64,
}

impl ProvedRay {
    pub(super) fn new(pattern: Arc<Pattern>, path: Path, place: u64) -> Self {
        Self { pattern, path, place, known: 0 }
    }

    /// The index at a place, if that cell is final.
    fn index(&self, place: u64) -> Option<u64> {
        self.path.at(place).map(|(_, index)| index).filter(|&index| index < self.known)
    }
}

impl Source for ProvedRay {
    fn wants(&self) -> Wants {
        Wants::NOTHING
    }

    fn feed(&mut self, _: &Slice, run: &Run) {
        self.known = run.position().cells;
    }

    fn rows(&mut self, _: Visits, ended: bool, out: &mut Vec<Row>) -> Flow {
        while let Some(index) = self.index(self.place).filter(|_| out.len() < BATCH) {
            let owner =
                self.pattern.owner(index).expect("the ray is past the cells that were played");
            out.push(Row::new(index, owner.into()));
            self.place += 1;
        }
        flow(out.len() >= BATCH, ended)
    }

    fn horizon(&self, _skip: u64) -> Option<u64> {
        Some(0)
    }

    fn skip(&mut self, most: u64) -> u64 {
        // A term is final only when all before it are. Rings are convex, so that is so if the first is.
        let end = self.path.end().clamp(self.place, self.place.saturating_add(most));
        let passed = if self.index(self.place).is_some() { end - self.place } else { 0 };
        self.place += passed;
        passed
    }
}
