//! The prime factors, or the divisors, of 1, 2, 3, ... in a row: a stretch of them by a sieve, and
//! their count up to any integer without one.

use crate::base::tuning::general_walk::LABEL_PAGE;
use crate::expr::prime_count::prime_counts;
use crate::expr::sieve::Sieve;

/// What each integer contributes, in ascending order.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum List {
    /// With repeats; 1 stands for itself.
    PrimeFactors,
    Divisors,
}

impl List {
    /// The count of integers that are listed at once. Any so many in a row fill two pages.
    pub(super) fn batch(self) -> usize {
        match self {
            Self::PrimeFactors => LABEL_PAGE,
            Self::Divisors => LABEL_PAGE * 3 / 8,
        }
    }

    /// The lists of `len` integers from `low`, which is at least 1, and where each list ends.
    pub(super) fn row(self, sieve: &mut Sieve, low: u64, len: usize) -> (Vec<u64>, Vec<u32>) {
        // An integer's place, an entry of its list and how often it comes, with each list in order.
        let mut entries: Vec<(u32, u32, u64)> = Vec::with_capacity(4 * LABEL_PAGE);
        // The row starts out as 2s, so those that lead a list need no entry.
        let mut twos = vec![0; len];
        match self {
            Self::PrimeFactors => {
                entries.extend((low == 1).then_some((0, 1, 1)));
                sieve.factorise(low, len, |i, p, exponent| match p {
                    2 => twos[i] = exponent,
                    _ => entries.push((i as u32, exponent, p)),
                });
            }
            Self::Divisors => {
                let end = low + len as u64;
                for d in 1..=end.isqrt() {
                    let mut n = low.next_multiple_of(d).max(d * d);
                    while n < end {
                        entries.push(((n - low) as u32, 1, d));
                        n += d;
                    }
                }
                for (i, _, d) in entries.clone().into_iter().rev() {
                    let partner = (low + u64::from(i)) / d;
                    entries.extend((partner > d).then_some((i, 1, partner)));
                }
            }
        }
        let (mut ends, mut total) = (twos.clone(), 0);
        entries.iter().for_each(|&(i, times, _)| ends[i as usize] += times);
        for (end, twos) in ends.iter_mut().zip(twos) {
            (*end, total) = (total + twos, total + *end);
        }
        let mut row = vec![2; total as usize];
        for (i, times, entry) in entries {
            let start = ends[i as usize] as usize;
            ends[i as usize] += times;
            // Exponents of 1 and 2 take no branch.
            (row[start], row[start + usize::from(times > 1)]) = (entry, entry);
            if times > 2 {
                row[start..start + times as usize].fill(entry);
            }
        }
        (row, ends)
    }

    /// The length of the lists of 1 to `n` together: the lattice points under a hyperbola.
    pub(super) fn count(self, n: u64) -> u64 {
        let root = n.isqrt();
        match self {
            Self::Divisors => 2 * (1..=root).map(|d| n / d).sum::<u64>() - root * root,
            Self::PrimeFactors => {
                let (up_to, up_to_quotient) = prime_counts(n);
                let small = (2..=root).filter(|&p| up_to[p as usize] > up_to[p as usize - 1]);
                let powers = |p| std::iter::successors(Some(n / p), move |q| Some(q / p));
                let of_small: u64 = small.flat_map(|p| powers(p).take_while(|&q| q > 0)).sum();
                let large = up_to_quotient[1..].iter().map(|count| count - up_to[root as usize]);
                n.min(1) + of_small + large.sum::<u64>()
            }
        }
    }

    /// About how long [`count`](Self::count) takes, in steps of ten nanoseconds.
    pub(super) fn counting_effort(self, n: u64) -> u64 {
        match self {
            Self::Divisors => n.isqrt(),
            Self::PrimeFactors => n.isqrt() * n.isqrt().isqrt() / 4,
        }
    }

    /// A little more than the mean length of a list, about where the row reaches `index`.
    pub(super) fn density(self, index: u64) -> f64 {
        let log = (index as f64 + 16.0).ln();
        match self {
            Self::Divisors => log,
            Self::PrimeFactors => log.ln() + 1.05,
        }
    }
}
