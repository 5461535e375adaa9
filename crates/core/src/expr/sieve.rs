//! Sieving a stretch of consecutive integers, which may be short and far from 0.
//!
//! A stretch starts afresh, so each prime up to the root must find its first multiple there. That is
//! one product of floats a prime, in vectors, and most large primes then turn out to have none.

use crate::base::cpu::vectorised;

use super::lanes::ROUNDER;
use super::primes::inverse;

/// The highest integer that may be sieved. It needs the 82,025 primes below 2^20.
pub(crate) const MAX_SIEVED: u64 = 1 << 40;

/// The odd primes found so far, and room to work in.
#[derive(Clone, Debug, Default)]
pub(crate) struct Sieve {
    /// Every odd prime up to this is listed.
    bound: u64,
    primes: Vec<OddPrime>,
    /// Each prime as a float, and its reciprocal.
    floats: Vec<[f64; 2]>,
    /// The place of each prime's first multiple in the stretch.
    firsts: Vec<u32>,
    /// The primes that have a multiple there, by their places in `primes`.
    hits: Vec<u32>,
    rests: Vec<u64>,
}

/// It divides n exactly when n × `inverse`, modulo 2^64, is at most `most`. That is then the quotient.
#[derive(Clone, Copy, Debug)]
struct OddPrime {
    p: u64,
    inverse: u64,
    most: u64,
}

impl Sieve {
    /// Sets `flags[i]` to whether `low + i` is prime.
    pub(crate) fn mark_primes(&mut self, low: u64, flags: &mut [bool]) {
        for (n, flag) in (low..).zip(&mut *flags) {
            *flag = n % 2 == 1 && n > 1 || n == 2;
        }
        self.for_each_prime(low, flags.len(), |OddPrime { p, .. }, first| {
            let mut n = (low + first as u64).max(p * p);
            n += if n.is_multiple_of(2) { p } else { 0 };
            while n - low < flags.len() as u64 {
                flags[(n - low) as usize] = false;
                n += 2 * p;
            }
        });
    }

    /// Calls `found(i, p, e)` for each prime p that divides `low + i` exactly e times, for i below
    /// `len`. The primes of one integer come in ascending order. `low` is at least 1.
    #[inline]
    pub(crate) fn factorise(
        &mut self,
        low: u64,
        len: usize,
        mut found: impl FnMut(usize, u64, u32),
    ) {
        let mut rests = std::mem::take(&mut self.rests);
        rests.clear();
        rests.extend(low..low + len as u64);
        for i in (low as usize % 2..len).step_by(2) {
            let twos = rests[i].trailing_zeros();
            rests[i] >>= twos;
            found(i, 2, twos);
        }
        self.for_each_prime(low, len, |OddPrime { p, inverse, most }, mut i| {
            while let Some(rest) = rests.get_mut(i) {
                let (mut quotient, mut exponent) = (rest.wrapping_mul(inverse), 1);
                while quotient.wrapping_mul(inverse) <= most {
                    (quotient, exponent) = (quotient.wrapping_mul(inverse), exponent + 1);
                }
                *rest = quotient;
                found(i, p, exponent);
                i += p as usize;
            }
        });
        // About two in three have a large prime left. Listing them first spares a branch each.
        self.hits.resize(self.hits.len().max(len), 0);
        let count = select(&mut self.hits, rests.iter().map(|&rest| rest > 1));
        self.hits[..count].iter().for_each(|&i| found(i as usize, rests[i as usize], 1));
        self.rests = rests;
    }

    /// Shows `look` each odd prime up to the root that has a multiple in the stretch, and the place
    /// of the first.
    #[inline]
    fn for_each_prime(&mut self, low: u64, len: usize, mut look: impl FnMut(OddPrime, usize)) {
        let count = self.find_first_multiples(low, len);
        for &hit in &self.hits[..count] {
            look(self.primes[hit as usize], self.firsts[hit as usize] as usize);
        }
    }

    /// Fills `firsts` and `hits`, and returns the count of hits.
    fn find_first_multiples(&mut self, low: u64, len: usize) -> usize {
        let root = (low + len as u64).isqrt();
        if root > self.bound {
            self.list_primes((root + root / 2).max(64));
        }
        let count = self.primes.partition_point(|prime| prime.p <= root);
        let (firsts, floats, low) = (&mut self.firsts[..count], &self.floats, low as f64);
        vectorised(
            #[inline(always)]
            || {
                for (first, &[p, reciprocal]) in firsts.iter_mut().zip(floats) {
                    let nearest = (low * reciprocal + ROUNDER - ROUNDER) * p - low;
                    let above = if nearest < 0.0 { nearest + p } else { nearest };
                    *first = (above + ROUNDER).to_bits() as u32;
                }
            },
        );
        select(&mut self.hits, firsts.iter().map(|&first| (first as usize) < len))
    }

    fn list_primes(&mut self, bound: u64) {
        let mut struck = vec![false; bound as usize + 1];
        for p in (3..=bound).step_by(2) {
            if struck[p as usize] {
                continue;
            }
            (p * p..=bound).step_by(2 * p as usize).for_each(|n| struck[n as usize] = true);
            if p > self.bound {
                self.primes.push(OddPrime { p, inverse: inverse(p), most: u64::MAX / p });
                self.floats.push([p as f64, 1.0 / p as f64]);
            }
        }
        self.bound = bound;
        self.firsts.resize(self.primes.len(), 0);
        self.hits.resize(self.hits.len().max(self.primes.len()), 0);
    }

    /// About how many nanoseconds the primes take to find their multiples in a stretch near `n`.
    pub(crate) fn starting_cost(n: u64) -> u64 {
        n.isqrt() / 10
    }

    pub(crate) fn memory(&self) -> usize {
        self.primes.capacity() * (size_of::<OddPrime>() + 24) + 8 * self.rests.capacity()
    }
}

/// Lists the places where `tests` hold, without a branch, and returns their count.
#[inline]
fn select(places: &mut [u32], tests: impl Iterator<Item = bool>) -> usize {
    let mut count = 0;
    for (place, holds) in (0..).zip(tests) {
        places[count] = place;
        count += usize::from(holds);
    }
    count
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::expr::primes::factorise;

    #[test]
    fn any_stretch_has_the_factors_that_trial_division_finds() {
        let (mut rng, mut sieve) = (fastrand::Rng::with_seed(1), Sieve::default());
        let lows = [1, 2, 3, 9, MAX_SIEVED - 300, 1_048_573 * 1_048_573 - 5];
        for round in 0..90 {
            let low = lows.get(round).copied().unwrap_or_else(|| rng.u64(1..2 << (round % 38)));
            let len = rng.usize(10..300);
            let (mut factors, mut flags) = (vec![Vec::new(); len], vec![false; len]);
            sieve.factorise(low, len, |i, p, e| factors[i].push((p, e)));
            sieve.mark_primes(low, &mut flags);
            for ((n, factors), flag) in (low..).zip(factors).zip(flags) {
                assert_eq!(flag, factors == [(n, 1)], "{n}");
                assert_eq!(factors, factorise(n).collect::<Vec<_>>(), "{n}");
            }
        }
    }
}
