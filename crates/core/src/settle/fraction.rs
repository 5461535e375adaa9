//! Exact shares.

use std::fmt;
use std::num::ParseIntError;
use std::ops::Add;

use serde::{Deserialize, Serialize};

use crate::expr::primes::gcd;

/// A numerator and a denominator, in lowest terms. It serialises as it displays: `1/2`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, Serialize)]
#[serde(try_from = "String", into = "String")]
pub struct Fraction(pub i64, pub u64);

impl Fraction {
    pub(super) const ZERO: Self = Self(0, 1);

    pub(super) fn new(numerator: i64, denominator: u64) -> Self {
        let common = gcd(numerator.unsigned_abs(), denominator);
        Self(numerator / common as i64, denominator / common)
    }

    pub(super) fn percent(self) -> f64 {
        100.0 * self.0 as f64 / self.1 as f64
    }
}

impl Add for Fraction {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        let common = self.1 / gcd(self.1, other.1) * other.1;
        Self::new(self.0 * (common / self.1) as i64 + other.0 * (common / other.1) as i64, common)
    }
}

impl TryFrom<String> for Fraction {
    type Error = ParseIntError;

    fn try_from(text: String) -> Result<Self, ParseIntError> {
        let (numerator, denominator) = text.split_once('/').unwrap_or((&text, "1"));
        Ok(Self(numerator.parse()?, denominator.parse()?))
    }
}

impl From<Fraction> for String {
    fn from(fraction: Fraction) -> Self {
        fraction.to_string()
    }
}

impl fmt::Display for Fraction {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.1 == 1 { write!(f, "{}", self.0) } else { write!(f, "{}/{}", self.0, self.1) }
    }
}
