//! The n-th prime, and the count of primes up to n.
//!
//! Both read a segment of a sieve, and the count of primes below that segment. The count comes from a
//! nearby segment's, or else from [`prime_counts`]. A walk asks about nearby numbers again and again,
//! so each thread keeps the counts and the latest segments.

use std::cell::RefCell;
use std::collections::BTreeMap;

/// The greatest argument of [`prime_pi`]. A first call so far out takes a second or two.
pub(super) const MAX_COUNTED: u64 = 1_000_000_000_000;
/// The greatest argument of [`nth_prime`].
pub(super) const MAX_NTH: u64 = 10_000_000_000;

/// The words of a segment. Each has a bit for 64 odd numbers.
const WORDS: usize = 1024;
const SPAN: u64 = 128 * WORDS as u64;
/// The most segments kept, at 10 KiB each.
const KEPT: usize = 512;

thread_local! {
    static TABLE: RefCell<Table> = RefCell::new(Table::new());
}

/// The count of primes up to `n`.
pub(super) fn prime_pi(n: u64) -> u64 {
    if n < 2 {
        return 0;
    }
    // The greatest odd number up to n.
    let (segment, bit) = ((n - 1) / SPAN, ((n - 1) % SPAN / 2) as usize);
    TABLE.with_borrow_mut(|table| {
        let below = table.count_below(segment);
        let Segment { bits, before, .. } = table.sieve.segment(segment);
        below
            + u64::from(before[bit / 64])
            + u64::from((bits[bit / 64] << (63 - bit % 64)).count_ones())
    })
}

/// The `n`-th prime, where the first is 2.
pub(super) fn nth_prime(n: u64) -> u64 {
    if n == 1 {
        return 2;
    }
    TABLE.with_borrow_mut(|table| {
        loop {
            let (&below, &segment) = table.by_count.range(..n).next_back().expect("1 is listed");
            let found = table.sieve.segment(segment);
            let rank = n - below - 1;
            if rank < found.count() {
                let word = found.before.partition_point(|&count| u64::from(count) <= rank) - 1;
                let skipped = rank - u64::from(found.before[word]);
                let bits = (0..skipped).fold(found.bits[word], |bits, _| bits & (bits - 1));
                return segment * SPAN
                    + 128 * word as u64
                    + 2 * u64::from(bits.trailing_zeros())
                    + 1;
            }
            // Primes near p are ln p apart, which is more than 0.69 log₂ n.
            let jump = (rank * u64::from(n.max(segment * SPAN).ilog2()) * 69 / 100 / SPAN).max(1);
            let known = table.by_count.range(n..).next().map_or(u64::MAX, |(_, &later)| later);
            table.count_below((segment + jump).min(known - 1));
        }
    })
}

struct Table {
    sieve: PrimeSieve,
    /// The count of primes below some segments, with 2 taken to lie below segment 0; and the reverse.
    by_segment: BTreeMap<u64, u64>,
    by_count: BTreeMap<u64, u64>,
}

impl Table {
    fn new() -> Self {
        Self {
            sieve: PrimeSieve::default(),
            by_segment: [(0, 1)].into(),
            by_count: [(1, 0)].into(),
        }
    }

    fn count_below(&mut self, segment: u64) -> u64 {
        let (&low, &below) = self.by_segment.range(..=segment).next_back().expect("0 is listed");
        if low == segment {
            return below;
        }
        // Sieving this many segments takes about as long as counting afresh.
        let root = (segment * SPAN).isqrt();
        let near = 2 + root * root.isqrt() / SPAN / 4;
        let above = self.by_segment.range(segment..=segment + near).next().map(|(&at, &n)| (at, n));
        let mut between =
            |from, to| (from..to).map(|at| self.sieve.segment(at).count()).sum::<u64>();
        let count = match above {
            _ if segment - low <= near => below + between(low, segment),
            Some((high, count)) => count - between(segment, high),
            None => prime_counts(segment * SPAN).1[1],
        };
        self.by_segment.insert(segment, count);
        self.by_count.insert(count, segment);
        count
    }
}

/// The odd primes among [`SPAN`] numbers.
struct Segment {
    number: u64,
    bits: [u64; WORDS],
    /// The count of set bits before each word.
    before: [u16; WORDS],
}

impl Segment {
    fn count(&self) -> u64 {
        u64::from(self.before[WORDS - 1]) + u64::from(self.bits[WORDS - 1].count_ones())
    }
}

/// The latest segments of the sieve of Eratosthenes.
#[derive(Default)]
pub(crate) struct PrimeSieve {
    segments: Vec<Option<Box<Segment>>>,
    /// For each place among those, a segment that is missing and how often it has been asked for.
    misses: Vec<(u64, u64)>,
    /// The odd primes, as far as they have been needed for sieving.
    primes: Vec<u64>,
}

impl PrimeSieve {
    /// Whether `n` is prime. A segment is sieved once testing its numbers singly has cost as much.
    #[inline(always)]
    pub(crate) fn is_prime(&mut self, n: u64) -> bool {
        match self.segments.get((n / SPAN % KEPT as u64) as usize) {
            Some(Some(segment)) if segment.number == n / SPAN => {
                (segment.bits[(n % SPAN / 128) as usize] >> (n / 2 % 64) & n & 1 == 1) | (n == 2)
            }
            _ => self.is_prime_unsieved(n),
        }
    }

    #[cold]
    fn is_prime_unsieved(&mut self, n: u64) -> bool {
        self.misses.resize(KEPT, (0, 0));
        let (missing, count) = &mut self.misses[(n / SPAN % KEPT as u64) as usize];
        (*missing, *count) = (n / SPAN, if *missing == n / SPAN { *count + 1 } else { 0 });
        if *count > SPAN / 64 && n <= MAX_COUNTED {
            *count = 0;
            self.segment(n / SPAN);
        }
        n > 1 && machine_prime::is_prime(n)
    }

    pub(crate) fn memory(&self) -> usize {
        self.segments.iter().flatten().count() * size_of::<Segment>()
            + size_of_val(&self.primes[..])
    }

    fn segment(&mut self, number: u64) -> &Segment {
        self.segments.resize_with(KEPT, || None);
        let slot = &mut self.segments[(number % KEPT as u64) as usize];
        slot.take_if(|segment| segment.number != number);
        slot.get_or_insert_with(|| sieve(number, &mut self.primes))
    }
}

fn sieve(number: u64, primes: &mut Vec<u64>) -> Box<Segment> {
    let (low, root) = (number * SPAN, ((number + 1) * SPAN).isqrt());
    let untried = primes.last().map_or(3, |last| last + 2);
    primes.extend((untried..=root).step_by(2).filter(|&n| machine_prime::is_prime(n)));
    let mut segment = Box::new(Segment { number, bits: [!0; WORDS], before: [0; WORDS] });
    segment.bits[0] ^= u64::from(number == 0);
    for &p in primes.iter().take_while(|&&p| p <= root) {
        let first = (low.div_ceil(p) | 1).max(p) * p;
        let (mut bit, p) = (((first - low) / 2) as usize, p as usize);
        if p < 64 && number > 0 {
            // A small prime has multiples in every word, so they are struck a word at a time.
            let (multiples, lag) = ((0..64).step_by(p).fold(0, |all, at| all | 1u64 << at), 64 % p);
            for word in &mut segment.bits {
                *word &= !(multiples << bit);
                bit = if bit >= lag { bit - lag } else { bit + p - lag };
            }
            continue;
        }
        while bit < 64 * WORDS {
            segment.bits[bit / 64] &= !(1 << (bit % 64));
            bit += p;
        }
    }
    for word in 1..WORDS {
        segment.before[word] =
            segment.before[word - 1] + segment.bits[word - 1].count_ones() as u16;
    }
    segment
}

/// For each k up to the root of `n`, the count of primes up to k, and up to n/k. This is Legendre's
/// sieve on those values alone, in about n^(3/4) steps.
pub(crate) fn prime_counts(n: u64) -> (Vec<u64>, Vec<u64>) {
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
