//! Factoring 64-bit integers: trial division by the primes below 1024, then Pollard's rho.
//!
//! Trial division multiplies by inverses modulo 2^64: an odd p divides n exactly when n/p, so
//! computed, is small enough to be a true quotient. Rho needs about p^(1/2) steps to find a factor
//! p, so the worst case below 10^18 is some 50,000 multiplications.

const TRIAL_BOUND: u64 = 1024;

/// Each odd prime below the bound, its inverse, and the largest quotient by it.
static TRIALS: [(u64, u64, u64); 171] = {
    let mut trials = [(0, 0, 0); 171];
    let (mut count, mut p) = (0, 3);
    while p < TRIAL_BOUND {
        let mut divisor = 3;
        while p % divisor != 0 {
            divisor += 2;
        }
        if divisor == p {
            trials[count] = (p, inverse(p), u64::MAX / p);
            count += 1;
        }
        p += 2;
    }
    assert!(count == trials.len());
    trials
};

/// The inverse of an odd number modulo 2^64, by Newton's method.
pub(super) const fn inverse(n: u64) -> u64 {
    let mut inverse = n;
    while inverse.wrapping_mul(n) != 1 {
        inverse = inverse.wrapping_mul(2u64.wrapping_sub(n.wrapping_mul(inverse)));
    }
    inverse
}

/// The primes that divide a positive `n`, ascending, each with its exponent.
pub(crate) fn factorise(mut n: u64) -> impl Iterator<Item = (u64, u32)> {
    let mut trials = TRIALS.iter();
    std::iter::from_fn(move || {
        if n <= 1 {
            return None;
        }
        let settles =
            |&&(p, inverse, most): &&(u64, u64, u64)| n.wrapping_mul(inverse) <= most || p * p > n;
        let p = match n.is_multiple_of(2) {
            true => 2,
            false => match trials.find(settles) {
                Some(&(p, ..)) if p * p <= n => p,
                Some(_) => n,
                None => least_large_factor(n),
            },
        };
        let mut exponent = 0;
        while n.is_multiple_of(p) {
            (n, exponent) = (n / p, exponent + 1);
        }
        Some((p, exponent))
    })
}

/// The least prime factor of a number that has none below the bound.
fn least_large_factor(n: u64) -> u64 {
    if n < TRIAL_BOUND * TRIAL_BOUND || machine_prime::is_prime(n) {
        return n;
    }
    let factor = (1..).map(|shift| rho(n, shift)).find(|&factor| factor != n).unwrap_or(n);
    least_large_factor(factor).min(least_large_factor(n / factor))
}

/// A factor above 1 of an odd composite, or by bad luck `n` itself. This is Brent's form of the
/// search, on Montgomery products, with one gcd for a batch of steps.
fn rho(n: u64, shift: u64) -> u64 {
    let n_inverse = inverse(n);
    let times = |a: u64, b: u64| {
        let wide = u128::from(a) * u128::from(b);
        let low = (wide as u64).wrapping_mul(n_inverse);
        let excess = ((u128::from(low) * u128::from(n)) >> 64) as u64;
        let (value, borrowed) = ((wide >> 64) as u64).overflowing_sub(excess);
        if borrowed { value.wrapping_add(n) } else { value }
    };
    let next = |x: u64| times(x, x).wrapping_add(shift);
    let (mut hare, mut lap) = (2, 16u64);
    loop {
        let tortoise = hare;
        let batch = lap.min(128);
        for _ in 0..lap / batch {
            let mut product = 1;
            for _ in 0..batch {
                hare = next(hare);
                product = times(product, hare.abs_diff(tortoise));
            }
            match gcd(product, n) {
                1 => {}
                factor => return factor,
            }
        }
        lap *= 2;
    }
}

/// Stein's binary algorithm.
pub(crate) fn gcd(mut a: u64, mut b: u64) -> u64 {
    if a == 0 || b == 0 {
        return a | b;
    }
    let twos = (a | b).trailing_zeros();
    a >>= a.trailing_zeros();
    while b != 0 {
        b >>= b.trailing_zeros();
        (a, b) = (a.min(b), a.abs_diff(b));
    }
    a << twos
}
