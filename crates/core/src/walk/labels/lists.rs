//! The prime factors, or the divisors, of 1, 2, 3, ... in a row: a stretch of them by a sieve, and
//! their count up to any integer without one.

/// What each integer contributes, in ascending order.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum List {
    /// With repeats; 1 stands for itself.
    PrimeFactors,
    Divisors,
}

impl List {
    /// The lists of the integers above `low`, up to `high`.
    pub(super) fn between(self, low: u64, high: u64) -> Vec<u64> {
        let multiples = |d: u64| ((low / d + 1) * d..=high).step_by(d as usize);
        // Pairs of an integer and an entry of its list, with each list in order.
        let mut entries = Vec::new();
        match self {
            Self::PrimeFactors => {
                let mut rests: Vec<u64> = (low + 1..=high).collect();
                // A composite divides no rest, since its factors have gone before.
                for d in [2].into_iter().chain((3..=high.isqrt()).step_by(2)) {
                    for n in multiples(d) {
                        let rest = &mut rests[(n - low - 1) as usize];
                        while rest.is_multiple_of(d) {
                            *rest /= d;
                            entries.push((n, d));
                        }
                    }
                }
                entries.extend((low + 1..).zip(rests).filter(|&(n, rest)| rest > 1 || n == 1));
            }
            Self::Divisors => {
                for d in 1..=high.isqrt() {
                    entries.extend(multiples(d).filter(|&n| d * d <= n).map(|n| (n, d)));
                }
                let partners = entries.iter().rev().filter(|&&(n, d)| d * d < n);
                entries.extend(partners.map(|&(n, d)| (n, n / d)).collect::<Vec<_>>());
            }
        }
        entries.sort_by_key(|&(n, _)| n);
        entries.iter().map(|&(_, entry)| entry).collect()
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

/// For each k up to the root of `n`, the count of primes up to k, and up to n/k. This is Legendre's
/// sieve on those values alone, in about n^(3/4) steps.
fn prime_counts(n: u64) -> (Vec<u64>, Vec<u64>) {
    let root = n.isqrt() as usize;
    let mut low: Vec<u64> = (0..=root as u64).map(|k| k.saturating_sub(1)).collect();
    let mut high: Vec<u64> = (0..=root as u64).map(|k| (n / k.max(1)).saturating_sub(1)).collect();
    for p in 2..=root {
        let before = low[p - 1];
        if low[p] == before {
            continue;
        }
        for k in 1..=(n / (p as u64).pow(2)).min(root as u64) as usize {
            let divisor = k as u64 * p as u64;
            let inner = divisor <= root as u64;
            high[k] -= if inner { high[k * p] } else { low[(n / divisor) as usize] } - before;
        }
        for k in (p.saturating_mul(p)..=root).rev() {
            low[k] -= low[k / p] - before;
        }
    }
    (low, high)
}
