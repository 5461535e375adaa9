//! Copying a melee forward once it repeats itself.
//!
//! If every player faces the same free cells as some rounds ago, only shifted, and players who bear
//! on each other have moved equally far, then those rounds will come again, shifted. They go on
//! doing so for as long as the free cells keep repeating.

use super::page::{CELLS, Page, below};

/// The players' free cells at one moment.
#[derive(Default)]
pub(super) struct Echo {
    /// Each player's lowest free cell, and all of them.
    then: Vec<(u64, Page)>,
    /// How far each player's lowest free cell has moved since.
    shifts: Vec<u64>,
}

impl Echo {
    /// Notes the free cells, of which `lowest` gives each player's first.
    #[inline(always)]
    pub(super) fn note(&mut self, free: &[Page], lowest: impl Iterator<Item = u64>) {
        self.then.clear();
        self.then.extend(lowest.zip(free.iter().cloned()));
    }

    /// How many more times the turns since the note are sure to come. Each of the `pairs` of
    /// players must keep their distance.
    #[inline(always)]
    pub(super) fn repeats(
        &mut self,
        free: &[Page],
        lowest: impl Iterator<Item = u64>,
        mut pairs: impl Iterator<Item = (usize, usize)>,
    ) -> u64 {
        self.shifts.clear();
        for ((now, free), (then, old)) in lowest.zip(free).zip(&self.then) {
            if now == CELLS || free.word_from(now) != old.word_from(*then) {
                return 0;
            }
            self.shifts.push(now - then);
        }
        if pairs.any(|(p, q)| self.shifts[p] != self.shifts[q]) {
            return 0;
        }
        let mut repeats = u64::MAX;
        for ((free, (then, old)), &shift) in free.iter().zip(&self.then).zip(&self.shifts) {
            let (room, mut alike) = (CELLS - then - shift, 0);
            while alike < room {
                let differ = free.word_from(then + shift + alike) ^ old.word_from(then + alike);
                alike += u64::from(differ.trailing_zeros());
                if differ != 0 {
                    break;
                }
            }
            repeats = repeats.min((alike.min(room) - 1) / shift);
        }
        repeats
    }

    /// Adds to the cells that `player` has taken since the note `times` more shifted copies.
    #[inline(always)]
    pub(super) fn extend(&self, player: usize, taken: &mut Page, times: u64) {
        let (start, shift) = (self.then[player].0, self.shifts[player]);
        let (mut at, end) = (start + shift, start + shift * (times + 1));
        // Any multiple of the shift is a period too, and one of 64 cells copies whole words.
        let mut period = shift;
        while at < end {
            let len = period.min(end - at).min(64);
            let cells = taken.word_from(at - period) & (below(len - 1) << 1 | 1);
            taken.add_word(at, cells);
            at += len;
            if period < 256 && at - start >= 2 * period {
                period *= 2;
            }
        }
    }
}
