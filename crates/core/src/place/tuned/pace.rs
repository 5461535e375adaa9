//! How long to make the next draft, and when to take single turns instead.

use crate::Tuning;

/// The longest draft, in rounds. Longer ones outgrow the cache and waste more at a conflict.
const LONGEST: u64 = 1 << 14;
/// A draft that keeps fewer rounds than this costs more than single turns would have.
const WORTHWHILE: u64 = 48;
/// The rounds of single turns after a conflict: the fewest, which clear a corner, and the most.
const PAUSES: (u64, u64) = (3, 2048);

pub(super) struct Pace {
    longest: u64,
    worthwhile: u64,
    /// The length of the next draft.
    pub(super) rounds: u64,
    /// The rounds of single turns that are still due.
    pub(super) singles: u64,
    pause: u64,
}

impl Pace {
    pub(super) fn new(tuning: Tuning) -> Self {
        let longest = tuning.pick(1, LONGEST, &[LONGEST - 3001, 1, 7, 100, 999]);
        let worthwhile = tuning.pick(2, WORTHWHILE, &[WORTHWHILE + 5, 0, 0, 3]);
        Self { longest, worthwhile, rounds: longest.min(WORTHWHILE), singles: 0, pause: PAUSES.0 }
    }

    /// Learns from a draft of `drafted` rounds, of which `kept` stood.
    pub(super) fn record(&mut self, drafted: u64, kept: u64) {
        if kept >= self.worthwhile {
            self.pause = PAUSES.0;
        }
        if kept == drafted {
            self.rounds = self.longest.min(2 * self.rounds);
            return;
        }
        self.rounds = (self.rounds / 2).max(2 * WORTHWHILE).min(self.longest);
        self.singles = self.pause;
        self.pause = PAUSES.1.min(2 * self.pause);
    }
}
