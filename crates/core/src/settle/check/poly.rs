//! Polynomials in t, the count of periods since a pattern began.

use std::ops::{Add, Mul, Sub};

use crate::base::bisect::bisect;
use crate::settle::certificate::MAX_RING;

/// `Poly(c, b, a)` is a + b t + c t(t - 1)/2. The derived order is the order for large t.
///
/// With rings and periods up to [`MAX_RING`], a count of pieces has coefficients below 2^40. The
/// checker multiplies one by less than 2^21, and adds two such products.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Poly(pub(super) i64, pub(super) i64, pub(super) i64);

impl Poly {
    pub(super) const ZERO: Self = Self(0, 0, 0);

    /// a + b t.
    pub(super) fn linear(a: i64, b: i64) -> Self {
        Self(0, b, a)
    }

    /// The least t ≥ 0 from which it is never negative, if there is one up to [`MAX_RING`].
    pub(super) fn nonnegative_from(self) -> Option<u64> {
        let Self(c, b, a) = self;
        if c >= 0 && b >= 0 && a >= 0 {
            return Some(0);
        } else if self < Self::ZERO {
            return None;
        }
        // The step from t to t + 1 adds b + c t. So it falls until `lowest`, and never after.
        let lowest = if b >= 0 { 0 } else { b.unsigned_abs().div_ceil(c as u64) };
        let holds = |t: u64| {
            let t = i128::from(t);
            i128::from(a) + i128::from(b) * t + i128::from(c) * (t * (t - 1) / 2) >= 0
        };
        if lowest > MAX_RING {
            None
        } else if holds(lowest) {
            Some(0)
        } else {
            holds(MAX_RING).then(|| bisect(lowest..MAX_RING, holds))
        }
    }
}

impl Add for Poly {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self(self.0 + other.0, self.1 + other.1, self.2 + other.2)
    }
}

impl Add<i64> for Poly {
    type Output = Self;

    fn add(self, constant: i64) -> Self {
        Self(self.0, self.1, self.2 + constant)
    }
}

impl Sub for Poly {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        self + other * -1
    }
}

impl Mul<i64> for Poly {
    type Output = Self;

    fn mul(self, factor: i64) -> Self {
        Self(self.0 * factor, self.1 * factor, self.2 * factor)
    }
}

#[test]
fn the_bound_of_a_polynomial_is_the_least() {
    let mut rng = fastrand::Rng::with_seed(1);
    for _ in 0..5000 {
        let [c, b, a] = [3, 40, 200].map(|most| rng.i64(-most..=most));
        let last_negative = (0..1000).rfind(|&t| a + b * t + c * t * (t - 1) / 2 < 0);
        let expected = Some(last_negative.map_or(0, |t| t as u64 + 1)).filter(|&t| t < 1000);
        assert_eq!(Poly(c, b, a).nonnegative_from(), expected, "{c} {b} {a}");
    }
}
