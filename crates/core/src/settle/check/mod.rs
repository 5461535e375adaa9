//! The checker of certificates. `docs/proof.md` has the argument that it carries out.
//!
//! It uses exact integers, and nothing of the guesser or of any engine. [`induction`] shows that the
//! pattern obeys the rule of the game on all late rings. [`Start`] compares the pattern with the
//! game on the rings before those, which [`Replay`] plays.

mod induction;
mod poly;
mod replay;
mod rings;

use std::fmt;

pub(super) use replay::Replay;

use super::certificate::{Certificate, MAX_RING};
use super::leapers::Leapers;

/// Why a certificate proves nothing.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Flaw {
    /// It does not describe rings of its board.
    Malformed(String),
    /// A word does not stay in step with the ring next to it. A multiple of the period may do.
    OutOfStep { ring: u64 },
    /// The rule could not be shown for a player on this ring and those whole periods later.
    Rule { ring: u64, player: usize },
    /// The game differs from the pattern on this ring.
    Differs { ring: u64 },
    /// The game has other counts of pieces before the pattern.
    Counts,
    /// Checking it takes more rings or more work than is allowed.
    TooLarge,
}

impl fmt::Display for Flaw {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Malformed(why) => f.write_str(why),
            Self::OutOfStep { ring } => {
                write!(f, "a word on ring {ring} does not keep in step with the rings beside it")
            }
            Self::Rule { ring, player } => write!(
                f,
                "it does not follow that player {} obeys the rules on ring {ring} and on every \
                 ring a whole number of periods later",
                player + 1
            ),
            Self::Differs { ring } => write!(f, "the game differs from it on ring {ring}"),
            Self::Counts => f.write_str("the game has other counts than its `pieces_before`"),
            Self::TooLarge => f.write_str("checking it would take too many rings or steps"),
        }
    }
}

/// The part of a proof that is left once the induction holds.
pub(super) struct Start {
    /// The next ring to compare.
    ring: u64,
    /// The induction covers the rings from this one on.
    pub(super) end: u64,
    pieces: Vec<u64>,
    expected: Vec<u8>,
}

/// Checks a certificate's form and its induction, at the cost of some of `steps`.
pub(super) fn check(
    game: &Leapers,
    certificate: &Certificate,
    steps: &mut u64,
) -> Result<Start, Flaw> {
    check_form(game, certificate).map_err(Flaw::Malformed)?;
    let end = induction::prove(game, certificate, steps)?;
    if end > MAX_RING {
        return Err(Flaw::TooLarge);
    }
    Ok(Start { ring: 0, end, pieces: vec![0; game.players()], expected: Vec::new() })
}

impl Start {
    /// The ring that it needs next, or `None` when the proof is complete.
    pub(super) fn wanted(&self) -> Option<u64> {
        (self.ring < self.end).then_some(self.ring)
    }

    /// Takes the game's next ring: each player's count on it, and from `from_ring` on its owners.
    pub(super) fn take(
        &mut self,
        certificate: &Certificate,
        counts: &[u64],
        owners: &[u8],
    ) -> Result<(), Flaw> {
        let ring = self.ring;
        if ring < certificate.from_ring {
            self.pieces.iter_mut().zip(counts).for_each(|(pieces, count)| *pieces += count);
        } else if !certificate.spell(ring, &mut self.expected) || self.expected != owners {
            return Err(Flaw::Differs { ring });
        } else if self.pieces != certificate.pieces_before {
            return Err(Flaw::Counts);
        }
        self.ring += 1;
        Ok(())
    }
}

/// Checks that the blocks fill each side exactly, for every t, and that all numbers are small.
fn check_form(game: &Leapers, certificate: &Certificate) -> Result<(), String> {
    let Certificate { from_ring, period, pieces_before, rings, .. } = certificate;
    if *from_ring == 0 || *period == 0 || from_ring.saturating_add(*period) > MAX_RING {
        return Err(format!("its first period is not within the rings 1 to {MAX_RING}"));
    } else if rings.len() as u64 != *period {
        return Err(format!("its period is {period}, and it lists {} rings", rings.len()));
    } else if period % game.outline.period() != 0 {
        return Err("its period is odd, on a board whose rings run to and fro".into());
    }
    let cells = game.board.ring_start(*from_ring);
    if pieces_before.len() != game.players() || pieces_before.iter().any(|&count| count > cells) {
        return Err("`pieces_before` is not a count of pieces for each player".into());
    }
    for (listed, ring) in rings.iter().zip(*from_ring..) {
        let sides = game.outline.sides(ring);
        let fills = listed.len() == sides.len()
            && listed.iter().zip(sides).all(|(blocks, side)| {
                blocks.iter().map(|block| block.cells).sum::<u64>() == side.len(ring)
                    && blocks.iter().map(|b| b.growth).sum::<u64>() == side.steps as u64 * period
            });
        if !fills {
            return Err(format!("the lengths on ring {ring} do not add up to those of its sides"));
        }
        for block in listed.iter().flatten() {
            let letters = block.word.len() as u64;
            if !(1..=block.cells + block.growth).contains(&letters) || block.growth % letters != 0 {
                return Err(format!("a word on ring {ring} does not fit the lengths beside it"));
            } else if block.word.iter().any(|&owner| usize::from(owner) > game.players()) {
                return Err(format!("a word on ring {ring} has a letter that is no player's"));
            }
        }
    }
    Ok(())
}
