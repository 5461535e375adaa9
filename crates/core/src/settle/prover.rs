//! Finds a placement's pattern, and proves it with the tuned engine's word for the early rings.

use super::certificate::Certificate;
use super::check::Start;
use super::guess::Guesser;
use super::leapers::Leapers;
use super::pattern::Pattern;
use super::played::Played;
use super::summary::{Seen, SettleSummary};
use crate::base::tuning::settle::SLICE_WORK;
use crate::board::Board;
use crate::place::PlaceRules;
use crate::{Error, Result};

/// A search for a proved pattern, which goes on in bounded slices.
pub struct Prover {
    game: Leapers,
    guesser: Guesser,
    comparison: Option<Comparison>,
}

/// A new run, which is held against a guess whose induction holds.
struct Comparison {
    guess: Certificate,
    start: Start,
    played: Played,
    /// The counts show that the guess cannot hold from before this ring.
    lowest: u64,
    /// The first ring from which it has held, and the pieces before that.
    since: (u64, Vec<u64>),
}

impl Prover {
    /// Declines rules that no proof covers.
    pub fn new(rules: &PlaceRules) -> Result<Self> {
        let game = Leapers::new(rules)?;
        Ok(Self { guesser: Guesser::new(&game)?, game, comparison: None })
    }

    /// Works for some milliseconds, and plays no more than the first `rings` rings.
    pub fn advance(&mut self, rings: u64) -> Result<Option<Pattern>> {
        let until = self.work() + SLICE_WORK;
        while self.work() < until && !self.is_exhausted(rings) {
            if let Some(done) = self.comparison.take_if(|one| one.start.wanted().is_none()) {
                return Ok(Some(Pattern::new(self.game.clone(), done.guess, done.since)));
            } else if let Some(comparison) = &mut self.comparison {
                comparison.step()?;
            } else if let Some((guess, start)) = self.guesser.step(&self.game)? {
                let lowest = self.guesser.counts.first_ring(guess.period).clamp(1, guess.from_ring);
                let (played, since) = (Played::new(&self.game)?, (0, Vec::new()));
                self.comparison = Some(Comparison { guess, start, played, lowest, since });
            }
        }
        Ok(None)
    }

    /// Whether it has played `rings` rings, and found nothing.
    pub fn is_exhausted(&self, rings: u64) -> bool {
        self.comparison.is_none() && self.guesser.ahead.ring >= rings
    }

    /// The count of cells that it has played.
    pub(crate) fn cells(&self) -> u64 {
        self.board().ring_start(self.guesser.ahead.ring)
    }

    pub(super) fn board(&self) -> Board {
        self.game.board
    }

    /// The cells of a plain run that would have cost as much as it has so far.
    pub(crate) fn work(&self) -> u64 {
        self.guesser.work() + self.comparison.as_ref().map_or(0, |one| one.played.work)
    }

    /// About how many bytes it holds.
    pub fn memory(&self) -> u64 {
        self.guesser.memory() + self.comparison.as_ref().map_or(0, |one| one.played.memory())
    }

    /// What it has seen, for want of a proof.
    pub(super) fn unsettled(&self) -> SettleSummary {
        let Guesser { counts, ahead, .. } = &self.guesser;
        let (ring, period) = (ahead.ring - 1, counts.period(1));
        SettleSummary::unsettled(Seen {
            last_ring: ring,
            last_ring_cells: self.game.board.ring_start(ring + 1)
                - self.game.board.ring_start(ring),
            last_ring_pieces: ahead.counts.clone(),
            counts_period: period,
            counts_from_ring: period.map(|period| counts.first_ring(period)),
        })
    }
}

impl Comparison {
    fn step(&mut self) -> Result<()> {
        let Self { guess, start, played, lowest, since } = self;
        let ring = played.ring;
        played.next(ring >= *lowest)?;
        start.take(guess, &played.counts, &played.owners).map_err(|flaw| {
            Error::failure(format!(
                "two runs of the same rules disagree ({flaw}); run `gambado selftest` to try this \
                 machine, and report the command"
            ))
        })?;
        let mut expected = Vec::new();
        let mut fits = || guess.spell(ring, &mut expected) && expected == played.owners;
        if ring < *lowest || (ring < guess.from_ring && !fits()) {
            *since = (played.ring, played.pieces.clone());
        }
        Ok(())
    }
}
