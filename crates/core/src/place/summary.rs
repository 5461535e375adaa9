//! What a placement has come to.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::{PlaceRules, enemies};

/// The pieces on a placement's first cells.
#[derive(Clone, Debug, Eq, Deserialize, Serialize)]
#[non_exhaustive]
pub struct PlaceSummary {
    /// The count of cells covered. After a count of turns, they run to the farthest piece.
    pub cells: u64,
    /// Each player's pieces on them.
    pub pieces: Vec<u64>,
    /// How many of them are empty.
    pub empty: u64,
    /// How many of them can no longer change. It is less than `cells` only after a count of turns.
    #[serde(rename = "final")]
    pub settled: u64,
    /// The proved pattern that gave these counts, unless every cell was played.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub proof: Option<Proof>,
    /// Who blocks whom, if that is lopsided. It is part of the text alone.
    #[serde(skip)]
    blocking: Option<String>,
}

impl PartialEq for PlaceSummary {
    fn eq(&self, other: &Self) -> bool {
        let Self { cells, pieces, empty, settled, proof, blocking: _ } = self;
        (cells, pieces, empty, settled, proof)
            == (&other.cells, &other.pieces, &other.empty, &other.settled, &other.proof)
    }
}

/// The proved pattern that an answer rests on. It displays as a sentence that says so.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, Serialize)]
#[non_exhaustive]
pub struct Proof {
    /// The first ring that follows the pattern.
    pub from_ring: u64,
    /// The count of rings after which it repeats.
    pub period: u64,
}

impl fmt::Display for Proof {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            f,
            "This rests on a proof that the pattern has settled from ring {}, with period {}.",
            self.from_ring, self.period
        )
    }
}

impl PlaceSummary {
    pub(crate) fn new(rules: &PlaceRules, cells: u64, settled: u64, pieces: Vec<u64>) -> Self {
        let blocking = enemies::in_words_if_lopsided(&rules.enemies);
        Self {
            blocking,
            cells,
            empty: cells - pieces.iter().sum::<u64>(),
            pieces,
            settled,
            proof: None,
        }
    }
}

impl fmt::Display for PlaceSummary {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let share = |count: u64| 100.0 * count as f64 / self.cells.max(1) as f64;
        writeln!(f, "The first {} cells hold {} pieces.", self.cells, self.cells - self.empty)?;
        for (p, &pieces) in self.pieces.iter().enumerate() {
            writeln!(f, "Player {} has {pieces} ({:.4}%).", p + 1, share(pieces))?;
        }
        write!(f, "{} cells are empty ({:.4}%).", self.empty, share(self.empty))?;
        if self.settled < self.cells {
            write!(f, "\nOnly the first {} are final: later turns may fill others.", self.settled)?;
        }
        self.blocking.iter().try_for_each(|sentence| write!(f, "\n{sentence}"))?;
        self.proof.iter().try_for_each(|proof| write!(f, "\n{proof}"))
    }
}
