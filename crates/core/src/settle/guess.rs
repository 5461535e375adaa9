//! The search for a pattern whose induction holds.
//!
//! One run plays ahead, and keeps only each ring's counts. Once those have a period, a second run
//! follows it at that distance, and their rings are aligned. The cells may repeat more slowly than
//! the counts, so multiples of the period are tried too. Nothing here is trusted.

use super::align::align;
use super::certificate::{Block, Certificate, MAX_STEPS};
use super::check::{self, Start};
use super::counts::Counts;
use super::leapers::Leapers;
use super::played::Played;
use crate::Result;
use crate::base::tuning::settle::{
    ATTEMPT_SPAN, LEAST_EVIDENCE, LOOKS, MOST_BYTES, MOST_MULTIPLES, REST, STEP_COST,
};

/// A search in progress.
pub(super) struct Guesser {
    pub(super) ahead: Played,
    behind: Played,
    pub(super) counts: Counts,
    /// The ring at which to look for a period next.
    next_look: u64,
    attempt: Option<Attempt>,
    /// The steps that the checker has taken.
    steps: u64,
}

/// An attempt to align the rings with some multiple of the counts' period.
#[derive(Default)]
struct Attempt {
    /// The counts' period.
    unit: u64,
    period: u64,
    /// No further multiple is begun after this ring.
    last_ring: u64,
    /// The pieces before the rings that are aligned so far, those rings, and their size in bytes.
    pieces_before: Vec<u64>,
    rings: Vec<Vec<Vec<Block>>>,
    bytes: usize,
    /// The guess, once all rings of a period are aligned.
    trial: Option<Trial>,
}

/// A guess that the game is held against, up to a ring.
///
/// If its induction holds, that is the ring at which the induction takes over. If not, it is one
/// period on. A guess that the game leaves by then was a chance alignment, and a multiple of its
/// period may do. One that lasts will break later, and so would its multiples.
struct Trial {
    guess: Certificate,
    start: Option<Start>,
    until: u64,
}

impl Guesser {
    pub(super) fn new(game: &Leapers) -> Result<Self> {
        let (ahead, behind, counts) = (Played::new(game)?, Played::new(game)?, Counts::default());
        Ok(Self { ahead, behind, counts, next_look: 0, attempt: None, steps: 0 })
    }

    /// Plays a ring or two. Returns a guess once its induction holds.
    pub(super) fn step(&mut self, game: &Leapers) -> Result<Option<(Certificate, Start)>> {
        let ring = self.ahead.ring;
        let Some(mut attempt) = self.attempt.take() else {
            self.play_ahead(false)?;
            if ring >= self.next_look {
                self.next_look = ring + LEAST_EVIDENCE.max(ring / LOOKS);
                let last_ring = ring + ring / ATTEMPT_SPAN;
                let begin = |unit| Attempt { unit, period: unit, last_ring, ..Attempt::default() };
                self.attempt = self.counts.period(game.outline.period()).map(begin);
            }
            return Ok(None);
        };
        let going_well = match &attempt.trial {
            Some(trial) => self.follows(&trial.guess)?,
            None => self.align(game, &mut attempt)?,
        };
        let Attempt { unit, period, last_ring, .. } = attempt;
        if self.counts.breaks(unit) {
            return Ok(None);
        } else if going_well && attempt.rings.len() as u64 == period {
            let (from, rings) = (self.behind.ring - period, std::mem::take(&mut attempt.rings));
            let before = std::mem::take(&mut attempt.pieces_before);
            let guess = Certificate::new(game.text.clone(), from, before, rings);
            let mut steps = MAX_STEPS;
            let start = check::check(game, &guess, &mut steps).ok();
            self.steps += MAX_STEPS - steps;
            let until = start.as_ref().map_or(from + 3 * period, |start| start.end);
            attempt.trial = Some(Trial { guess, start, until });
        }
        if going_well {
            match attempt.trial.take_if(|trial| self.ahead.ring >= trial.until) {
                Some(Trial { guess, start: Some(start), .. }) => return Ok(Some((guess, start))),
                Some(_) => self.next_look = ring + ring / REST,
                None => self.attempt = Some(attempt),
            }
        } else if (ring < last_ring || period == unit) && period < MOST_MULTIPLES * unit {
            self.attempt =
                Some(Attempt { unit, period: period + unit, last_ring, ..Attempt::default() });
        } else {
            self.next_look = ring + ring / REST;
        }
        Ok(None)
    }

    fn play_ahead(&mut self, with_owners: bool) -> Result<()> {
        self.ahead.next(with_owners)?;
        self.counts.push(&self.ahead.counts);
        Ok(())
    }

    /// Plays a ring, and tells whether it is as guessed.
    fn follows(&mut self, guess: &Certificate) -> Result<bool> {
        let mut expected = Vec::new();
        guess.spell(self.ahead.ring, &mut expected);
        self.play_ahead(true)?;
        Ok(expected == self.ahead.owners)
    }

    /// Brings the two runs nearer to being a period apart, or else aligns their next rings. Returns
    /// `false` if those do not align.
    fn align(&mut self, game: &Leapers, attempt: &mut Attempt) -> Result<bool> {
        let (ring, period) = (self.behind.ring, attempt.period);
        if ring + period > self.ahead.ring {
            return self.play_ahead(false).map(|()| true);
        } else if ring + period < self.ahead.ring || ring == 0 {
            return self.behind.next(false).map(|()| true);
        } else if attempt.rings.is_empty() {
            attempt.pieces_before.clone_from(&self.behind.pieces);
        }
        self.behind.next(true)?;
        self.play_ahead(true)?;
        let (mut inner, mut outer) = (&self.behind.owners[..], &self.ahead.owners[..]);
        let sides = game.outline.sides(ring).into_iter().map(|side| {
            let lens = [ring, ring + period].map(|ring| side.len(ring) as usize);
            align(inner.split_off(..lens[0])?, outer.split_off(..lens[1])?)
        });
        let Some(sides) = sides.collect::<Option<Vec<_>>>() else { return Ok(false) };
        attempt.bytes += sides.iter().flatten().map(|block| block.word.len() + 20).sum::<usize>();
        attempt.rings.push(sides);
        Ok(attempt.bytes <= MOST_BYTES)
    }

    /// The cells of a plain run that would have cost as much as the search so far.
    pub(super) fn work(&self) -> u64 {
        self.ahead.work + self.behind.work + self.steps * STEP_COST
    }

    pub(super) fn memory(&self) -> u64 {
        let bytes = self.attempt.as_ref().map_or(0, |attempt| attempt.bytes);
        self.ahead.memory() + self.behind.memory() + bytes as u64
    }
}
