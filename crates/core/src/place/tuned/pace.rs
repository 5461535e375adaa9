//! How long to play turn by turn after a draft has met a clash.

use crate::Tuning;

/// A draft of fewer rounds than this costs more than playing them turn by turn.
const WORTHWHILE: u64 = 64;
/// The rounds played turn by turn after a clash: the fewest, which clear a corner, and the most.
const PAUSES: (u64, u64) = (4, 1024);

pub(super) struct Pace {
    worthwhile: u64,
    pause: u64,
}

impl Pace {
    pub(super) fn new(tuning: Tuning) -> Self {
        let worthwhile = tuning.pick(2, WORTHWHILE, &[WORTHWHILE + 5, 0, 0, 3, u64::MAX]);
        Self { worthwhile, pause: PAUSES.0 }
    }

    /// The rounds to play turn by turn, when a draft has met a clash after `rounds` rounds.
    pub(super) fn pause(&mut self, rounds: u64) -> u64 {
        self.pause =
            if rounds >= self.worthwhile { PAUSES.0 } else { PAUSES.1.min(16 * self.pause) };
        self.pause
    }
}
