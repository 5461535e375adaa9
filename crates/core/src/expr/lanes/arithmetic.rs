//! Division, roots and digits by way of floats, which vectors have and integers lack.
//!
//! Each is exact for operands within [`MAX_EXACT`], and gives some harmless value for others.

/// The largest operand, without sign.
pub(super) const MAX_EXACT: i64 = 1 << 48;

/// Adding this to a float rounds it to an integer, which is left in the low bits.
pub(in crate::expr) const ROUNDER: f64 = (3u64 << 51) as f64;

#[inline(always)]
fn float(n: i64) -> f64 {
    f64::from_bits(ROUNDER.to_bits().wrapping_add_signed(n)) - ROUNDER
}

#[inline(always)]
fn integer(x: f64) -> i64 {
    (x + ROUNDER).to_bits().wrapping_sub(ROUNDER.to_bits()) as i64
}

#[inline(always)]
fn nearest(x: f64) -> f64 {
    x + ROUNDER - ROUNDER
}

/// The quotient, rounded down, and the remainder.
#[inline(always)]
pub(super) fn divide(a: i64, b: i64) -> (i64, i64) {
    let (a, b) = (float(a), float(b));
    let quotient = nearest(a / b);
    // A mask, since the compiler would make a branch for each lane of a choice.
    let is_over = u64::from((a - quotient * b) * b < 0.0).wrapping_neg();
    let quotient = quotient - f64::from_bits(1f64.to_bits() & is_over);
    (integer(quotient), integer(a - quotient * b))
}

/// The same for one lane alone, which gets its answer sooner from integers.
#[inline(always)]
pub(super) fn divide_one(a: i64, b: i64) -> (i64, i64) {
    let (Some(quotient), Some(rest)) = (a.checked_div(b), a.checked_rem(b)) else { return (0, 0) };
    let is_over = (rest != 0) & ((rest ^ b) < 0);
    (quotient - i64::from(is_over), if is_over { rest + b } else { rest })
}

/// The square root, rounded down.
#[inline(always)]
pub(super) fn root(n: i64) -> i64 {
    let root = nearest(float(n).sqrt());
    integer(if root * root > float(n) { root - 1.0 } else { root })
}

/// What is made of a number's digits.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum DigitFold {
    Count,
    Sum,
    Product,
    Reverse,
}

impl DigitFold {
    /// For numbers from 0 that have at most `places` digits.
    #[inline(always)]
    pub(super) fn of<const W: usize>(self, numbers: &[i64; W], base: i64, places: u8) -> [i64; W] {
        match self {
            Self::Count => fold_digits(numbers, base, places, 0.0, |count, _, _| count + 1.0),
            Self::Sum => fold_digits(numbers, base, places, 0.0, |sum, digit, _| sum + digit),
            Self::Product => fold_digits(numbers, base, places, 1.0, |all, digit, _| all * digit),
            Self::Reverse => {
                fold_digits(numbers, base, places, 0.0, |all, digit, base| all * base + digit)
            }
        }
    }
}

/// Takes each number's value from `start` through its digits, lowest first. 0 has one digit.
#[inline(always)]
fn fold_digits<const W: usize>(
    numbers: &[i64; W],
    base: i64,
    places: u8,
    start: f64,
    step: impl Fn(f64, f64, f64) -> f64,
) -> [i64; W] {
    let (base, mut share) = (float(base), 1.0);
    let (mut rests, mut values) = ([0.0; W], [start; W]);
    for i in 0..W {
        rests[i] = float(numbers[i]);
    }
    let (whole, mut least) = (rests, 0.0);
    for _ in 0..places {
        share *= base;
        let reciprocal = 1.0 / share;
        for i in 0..W {
            // The half keeps the product clear of a whole number.
            let above = nearest((whole[i] + 0.5) * reciprocal - 0.5);
            let next = step(values[i], rests[i] - above * base, base);
            values[i] = if rests[i] >= least { next } else { values[i] };
            rests[i] = above;
        }
        least = 1.0;
    }
    let mut out = [0; W];
    for i in 0..W {
        out[i] = integer(values[i]);
    }
    out
}

/// The greatest common divisor of two values that are not `i64::MIN`. One division first spares
/// many halvings when they are close, as the numbers of neighbouring cells are.
#[inline(always)]
pub(super) fn gcd(a: i64, b: i64) -> i64 {
    let (a, b) = (a.unsigned_abs(), b.unsigned_abs());
    let small = a.min(b).min(a.abs_diff(b));
    match a.max(b).checked_rem(small) {
        Some(rest) => crate::expr::primes::gcd(small, rest) as i64,
        None => a.max(b) as i64,
    }
}
