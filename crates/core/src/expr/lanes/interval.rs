//! Bounds on what a term can come to, and whether it can fail.

use super::UNKNOWN;
use crate::expr::operators::Operator;

/// Every value that a term takes is within `low..=high`, unless it is [`UNKNOWN`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Interval {
    pub(crate) low: i64,
    pub(crate) high: i64,
    /// Whether it can be [`UNKNOWN`].
    pub(crate) may_fail: bool,
}

impl Interval {
    /// Says nothing at all.
    pub(crate) const ANY: Self = Self { low: UNKNOWN + 1, high: i64::MAX, may_fail: true };

    /// It may fail if it does not fit.
    pub(crate) fn new(low: impl Into<i128>, high: impl Into<i128>) -> Self {
        let (low, high) = (low.into(), high.into());
        let fit = |end: i128| end.clamp(Self::ANY.low.into(), Self::ANY.high.into());
        let may_fail = fit(low) != low || fit(high) != high;
        Self { low: fit(low) as i64, high: fit(high) as i64, may_fail }
    }

    /// The least interval around some values.
    pub(crate) fn around(values: impl IntoIterator<Item: Into<i128>>) -> Self {
        let widen = |(low, high): (i128, i128), value| (low.min(value), high.max(value));
        let (low, high) = values.into_iter().map(Into::into).fold((i128::MAX, i128::MIN), widen);
        Self::new(low, high)
    }

    pub(crate) fn failing_if(self, fails: bool) -> Self {
        Self { may_fail: self.may_fail || fails, ..self }
    }

    /// Its one value, if it can have no other.
    pub(crate) fn constant(self) -> Option<i64> {
        (self.low == self.high && !self.may_fail).then_some(self.low)
    }

    pub(crate) fn holds(self, value: i64) -> bool {
        (self.low..=self.high).contains(&value)
    }

    /// Its largest value without sign.
    pub(super) fn magnitude(self) -> i64 {
        self.low.abs().max(self.high.abs())
    }

    fn ends(self) -> [i128; 2] {
        [self.low.into(), self.high.into()]
    }

    /// The result of an operator on values of `self` and `other`, given that neither has failed.
    pub(super) fn operate(self, operator: Operator, other: Self) -> Self {
        let ([a, b], [c, d]) = (self.ends(), other.ends());
        let corners =
            |f: fn(i128, i128) -> i128| Self::around([f(a, c), f(a, d), f(b, c), f(b, d)]);
        let truth = |always: bool, never: bool| Self::new(always, !never);
        let (same, apart) = (a == b && c == d && a == c, b < c || d < a);
        let magnitude = i128::from(self.magnitude());
        match operator {
            Operator::Add => Self::new(a + c, b + d),
            Operator::Subtract => Self::new(a - d, b - c),
            Operator::Multiply => corners(|x, y| x * y),
            Operator::Divide if c > 0 => corners(i128::div_euclid),
            Operator::Divide => Self::new(-magnitude, magnitude).failing_if(other.holds(0)),
            Operator::Modulo => Self::new(0.min(c + 1), 0.max(d - 1)).failing_if(other.holds(0)),
            Operator::Power => {
                let most = magnitude.max(1).saturating_pow(d.clamp(0, 64) as u32);
                Self::new(if a < 0 { -most } else { 0 }, most).failing_if(c < 0)
            }
            Operator::Equal => truth(same, apart),
            Operator::Unequal => truth(apart, same),
            Operator::Less => truth(b < c, a >= d),
            Operator::AtMost => truth(b <= c, a > d),
            Operator::Greater => truth(a > d, b <= c),
            Operator::AtLeast => truth(a >= d, b < c),
            Operator::And | Operator::Or => Self::new(0, 1),
        }
    }

    /// The same for a function. One that is not listed here can give anything.
    pub(super) fn call(self, function: &str, other: Self) -> Self {
        let (n, m) = (i128::from(self.magnitude()), i128::from(other.magnitude()));
        let bits = n.max(1).ilog2() + 1;
        let of_factors =
            |low: i128, high: i128| Self::new(low, high.max(1)).failing_if(self.holds(0));
        let of_digits = |high: i128| Self::new(0, high).failing_if(other.low < 2);
        let places = n.max(1).ilog(other.low.max(2).into()) + 1;
        match function {
            "min" => Self::new(self.low.min(other.low), self.high.min(other.high)),
            "max" => Self::new(self.low.max(other.low), self.high.max(other.high)),
            "sqrt" => Self::new(0, n.isqrt()).failing_if(self.low < 0),
            "gcd" => Self::new(0, n.max(m)),
            "lcm" => Self::new(0, n * m),
            "bit_and" if other.low >= 0 => Self::new(0, m),
            "bit_and" | "bit_or" | "bit_xor" => {
                let power = 2i128 << (n | m | 1).ilog2();
                Self::new(if self.low.min(other.low) < 0 { -power } else { 0 }, power - 1)
            }
            "is_prime" | "is_composite" | "is_square" | "is_triangular" | "is_fibonacci" => {
                Self::new(0, 1)
            }
            // Bertrand's postulate.
            "next_prime" => Self::new(2, 2 * n + 2),
            "is_squarefree" => of_factors(0, 1),
            // Divisors pair up about the root.
            "divisors" => of_factors(1, 2 * n.isqrt()),
            // The sum is at most n times the harmonic number of n.
            "divisor_sum" => of_factors(1, n * i128::from(bits)),
            "mobius" => of_factors(-1, 1),
            "omega" | "big_omega" => of_factors(0, bits.into()),
            "totient" | "radical" | "prime_factor_sum" => of_factors(0, n),
            "smallest_prime_factor" | "largest_prime_factor" => of_factors(1, n),
            "valuation" => of_digits(bits.into()).failing_if(self.holds(0)),
            "digit_count" => of_digits(places.into()),
            "digit_sum" => of_digits(n.min(m * i128::from(places))),
            "digit_product" => of_digits(n),
            "digital_root" => of_digits(m),
            "digit_reverse" => of_digits(n * m),
            "is_palindrome" => of_digits(1),
            "common_digits" => Self::new(0, 10),
            "knight_distance" => Self::new(0, n + m + 4),
            _ => Self::ANY,
        }
    }
}
