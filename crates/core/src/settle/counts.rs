//! Looks for a period in the players' counts on each ring.

use crate::base::tuning::settle::LEAST_EVIDENCE;

/// One number for each ring so far. It is linear in the players' counts, so under a pattern with
/// period P it grows by the same amount every P rings.
#[derive(Default)]
pub(super) struct Counts(Vec<u64>);

impl Counts {
    pub(super) fn push(&mut self, counts: &[u64]) {
        let mix = |sum: u64, &count| sum.wrapping_mul(0x9e37_79b9_7f4a_7c15).wrapping_add(count);
        self.0.push(counts.iter().fold(0, mix));
    }

    /// Whether the counts grow evenly over the two periods from `ring`.
    fn is_even(&self, ring: usize, period: usize) -> bool {
        let [a, b, c] = [0, 1, 2].map(|t| self.0[ring + t * period]);
        b.wrapping_sub(a) == c.wrapping_sub(b)
    }

    /// Whether the last ring goes against a period.
    pub(super) fn breaks(&self, period: u64) -> bool {
        let ring = self.0.len().checked_sub(2 * period as usize + 1);
        ring.is_some_and(|ring| !self.is_even(ring, period as usize))
    }

    /// The first ring from which nothing goes against a period.
    pub(super) fn first_ring(&self, period: u64) -> u64 {
        let tested = self.0.len().saturating_sub(2 * period as usize);
        (0..tested)
            .rfind(|&ring| !self.is_even(ring, period as usize))
            .map_or(0, |ring| ring as u64 + 1)
    }

    /// The multiple of `unit` that is borne out by the longest run of rings up to the last.
    pub(super) fn period(&self, unit: u64) -> Option<u64> {
        let rings = self.0.len() as u64;
        let (mut best, mut evidence) = (None, LEAST_EVIDENCE - 1);
        for period in (unit..).step_by(unit as usize) {
            let tested = rings.saturating_sub(2 * period);
            if tested <= evidence {
                break;
            }
            // The earliest ring that it must explain rules most periods out at once.
            let is_hopeful = self.is_even((tested - evidence - 1) as usize, period as usize);
            if is_hopeful && tested - self.first_ring(period) > evidence {
                (best, evidence) = (Some(period), tested - self.first_ring(period));
            }
        }
        best
    }
}
