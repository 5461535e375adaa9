//! The inner loop of a race: single turns on machine words.
//!
//! Each racer's next 64 columns are one word in a register. A turn is a count of trailing zeros and,
//! for each racer, one rotation of a constant mask. When the mover's word runs out, the lost cells
//! are written back, and the next words are read.

use std::hint::select_unpredictable;

use super::block::{PAGE_CELLS, below};
use super::row::{Row, words_for};
use crate::base::bits::{every, ones_of};
use crate::base::cpu::Cpu;
use crate::base::tuning::place::{
    LONGEST_RACE, ONE_WORD_SPREAD, QUIET_WORDS, RACE_GAP, WIDEST_SPREAD,
};
use crate::place::rules::MAX_PLAYERS;

/// Racers start at most [`RACE_GAP`] apart for each link between them.
pub(super) type RacerRow =
    Row<{ words_for(((LONGEST_RACE + RACE_GAP * MAX_PLAYERS as i64) / PAGE_CELLS) as usize + 1) }>;

/// The set bits below the column `next` are pieces, and those from there up to `limit` are free cells.
pub(super) struct Racer {
    pub(super) cells: Box<RacerRow>,
    pub(super) next: i64,
    pub(super) limit: i64,
}

pub(super) struct Turns<'a> {
    /// In the order of their turns.
    pub(super) racers: &'a mut [Racer],
    /// For each mover and each victim, a word whose clear bits are the distances, modulo 64, at
    /// which a piece takes cells away.
    pub(super) spared: &'a [u64],
    /// Scratch space of the same length.
    pub(super) moved: &'a mut [[u64; 2]],
    /// The longest of those distances, backwards and forwards.
    pub(super) back: i64,
    pub(super) forward: i64,
    /// Whether every piece takes away its own cell from everyone, and no other.
    pub(super) same_cells: bool,
}

/// Whose turn it is, and how many whole rounds there have been.
struct Clock {
    mover: usize,
    rounds: u64,
}

impl Clock {
    /// Calls `turn` for one racer after another, until it says that the racer could not move.
    #[inline(always)]
    fn run(&mut self, racers: usize, mut turn: impl FnMut(usize) -> bool) {
        // Loops over all the racers are unrolled, which lets their words stay in registers.
        self.mover = 'stuck: {
            for racer in 0..racers {
                if racer >= self.mover && !turn(racer) {
                    break 'stuck racer;
                }
            }
            loop {
                self.rounds += 1;
                for racer in 0..racers {
                    if !turn(racer) {
                        break 'stuck racer;
                    }
                }
            }
        };
    }
}

impl Turns<'_> {
    /// Plays until there have been `most` rounds or a few more, a racer reaches their limit, or the
    /// racers no longer hinder each other. Returns the count of whole rounds.
    #[inline(always)]
    pub(super) fn play(self, most: u64, cpu: impl Cpu) -> u64 {
        macro_rules! with {
            ($racers:expr) => {
                cpu.enter(
                    #[inline(always)]
                    move || self.play_with::<{ $racers }>(most, cpu),
                )
            };
        }
        match self.racers.len() {
            1 => with!(1),
            2 => with!(2),
            3 => with!(3),
            4 => with!(4),
            5 => with!(5),
            6 => with!(6),
            7..=12 => with!(12),
            _ => with!(MAX_PLAYERS),
        }
    }

    /// The count of racers. Up to 6 it is the constant `N`.
    #[inline(always)]
    fn size<const N: usize>(&self) -> usize {
        if N <= 6 { N } else { self.racers.len().min(N) }
    }

    #[inline(always)]
    fn play_with<const N: usize>(mut self, most: u64, cpu: impl Cpu) -> u64 {
        let size = self.size::<N>();
        assert!(self.racers.len() == size && self.spared.len() == size * size);
        assert!(self.moved.len() == size * size);
        let limit = self.racers.iter().fold(i64::MAX, |limit, racer| limit.min(racer.limit));
        let (mut clock, mut quiet) = (Clock { mover: 0, rounds: 0 }, 0);
        while clock.rounds < most && quiet < QUIET_WORDS {
            let columns = (0..size).map(|racer| self.racers[racer].next);
            let lowest = columns.clone().fold(i64::MAX, i64::min);
            let spread = columns.fold(0, i64::max) - lowest;
            let lost =
                if spread + self.back + self.forward < ONE_WORD_SPREAD && lowest + 64 <= limit {
                    self.in_one_word::<N>(lowest - self.back, &mut clock, cpu)
                } else {
                    let mover = &self.racers[clock.mover];
                    if mover.next >= mover.limit || spread > WIDEST_SPREAD {
                        return clock.rounds;
                    }
                    self.in_own_words::<N>(&mut clock, cpu)
                };
            quiet = select_unpredictable(lost == 0, quiet + 1, 0);
        }
        clock.rounds
    }

    /// Plays on the 64 columns from `start`. The result is 0 if nobody lost a cell.
    #[inline(always)]
    fn in_one_word<const N: usize>(&mut self, start: i64, clock: &mut Clock, cpu: impl Cpu) -> u64 {
        let size = self.size::<N>();
        let (mut free, mut pieces) = ([0u64; N], [0u64; N]);
        for (free, racer) in free.iter_mut().zip(&self.racers[..size]) {
            *free = cpu.scalar(racer.cells.word_at(start) & !below(racer.next - start));
        }
        let before = free;
        if !self.same_cells {
            // Attacks from the columns below `top` stay within the word.
            let (top, spared) = (64 - self.forward as u32, self.spared);
            clock.run(
                size,
                #[inline(always)]
                |racer| {
                    let at = free[racer].trailing_zeros();
                    if at < top {
                        pieces[racer] |= 1 << at;
                        for (victim, free) in free[..size].iter_mut().enumerate() {
                            *free &= cpu.scalar(spared[racer * size + victim].rotate_left(at));
                        }
                    }
                    at < top
                },
            );
        } else if (1..size).fold(0, |differ, racer| differ | free[racer] ^ free[0]) != 0 {
            clock.run(
                size,
                #[inline(always)]
                |racer| {
                    let piece = free[racer] & free[racer].wrapping_neg();
                    if piece != 0 {
                        pieces[racer] |= piece;
                        free[..size].iter_mut().for_each(|free| *free = cpu.scalar(*free & !piece));
                    }
                    piece != 0
                },
            );
        } else {
            // All want the same cells, so each gets every `size`-th one.
            let (cells, mover) = (free[0], clock.mover);
            for racer in 0..size {
                let wait = select_unpredictable(racer < mover, racer + size, racer) - mover;
                (pieces[racer], free[racer]) = (cpu.deposit(every(size as u32) << wait, cells), 0);
            }
            let turns = mover + cells.count_ones() as usize;
            (clock.rounds, clock.mover) = (clock.rounds + (turns / size) as u64, turns % size);
        }
        let mut any_lost = 0;
        for (i, racer) in self.racers[..size].iter_mut().enumerate() {
            let lost = cpu.scalar(before[i] ^ (free[i] | pieces[i]));
            any_lost |= racer.cells.remove(start, lost);
            racer.next = start + i64::from(free[i].trailing_zeros());
        }
        any_lost
    }

    /// The same for racers who are further apart, so that each word starts at its racer's next cell.
    #[inline(always)]
    fn in_own_words<const N: usize>(&mut self, clock: &mut Clock, cpu: impl Cpu) -> u64 {
        let (size, back) = (self.size::<N>(), self.back);
        let (mut free, mut pieces, mut starts, mut tops) = ([0u64; N], [0u64; N], [0; N], [0; N]);
        for (i, racer) in self.racers[..size].iter().enumerate() {
            (free[i], starts[i]) = (cpu.scalar(racer.cells.word_at(racer.next)), racer.next);
            // The attacks from these columns span 64 columns, so a rotation keeps them distinct.
            tops[i] = (64 - back - self.forward).min(racer.limit - racer.next).max(0) as u32;
        }
        for racer in 0..size {
            for victim in 0..size {
                // A rotation brings the attacks that miss the victim's word round to other bits.
                let lead = starts[racer] - starts[victim];
                let missed = !ones_from(lead - back) | ones_from(lead - back + 64);
                let pair = racer * size + victim;
                self.moved[pair] = [self.spared[pair].rotate_left(lead as u32), cpu.scalar(missed)];
            }
        }
        let (before, moved) = (free, &*self.moved);
        clock.run(
            size,
            #[inline(always)]
            |racer| {
                let at = free[racer].trailing_zeros();
                if at < tops[racer] {
                    pieces[racer] |= 1 << at;
                    for (victim, free) in free[..size].iter_mut().enumerate() {
                        let [spared, missed] = moved[racer * size + victim];
                        *free &= cpu.scalar(spared.rotate_left(at) | missed);
                    }
                }
                at < tops[racer]
            },
        );
        let mut any_lost = 0;
        for (victim, racer) in self.racers[..size].iter_mut().enumerate() {
            let lost = cpu.scalar(before[victim] ^ (free[victim] | pieces[victim]));
            any_lost |= racer.cells.remove(starts[victim], lost);
            racer.next = racer.limit.min(starts[victim] + i64::from(free[victim].trailing_zeros()));
            // Now for the attacks that landed past the victim's word.
            for attacker in (0..size).filter(|&attacker| attacker != victim) {
                let distances = (!self.spared[attacker * size + victim]).rotate_left(back as u32);
                let attacked = ones_of(distances).fold(0, |all, by| all | pieces[attacker] << by);
                let start = starts[attacker] - back;
                any_lost |= racer.cells.remove(start, attacked & ones_from(racer.next - start));
            }
        }
        any_lost
    }
}

/// The bits from `place` on, which may lie outside the word.
#[inline(always)]
fn ones_from(place: i64) -> u64 {
    u64::MAX.unbounded_shl(place.max(0) as u32)
}
