//! The built-in functions. Those of factors and digits ignore their argument's sign.

use std::collections::BTreeSet;

use super::Fault;
use super::prime_count::{MAX_COUNTED, MAX_NTH, nth_prime, prime_pi};
use super::primes::{factorise, gcd};

/// The second argument of a call that gives only one.
pub(super) const DEFAULT_BASE: i64 = 10;

type Value = Result<i64, Fault>;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Shape {
    One,
    Two,
    /// A number and, if it is not ten, a base.
    Digits,
    /// Two or more, combined in pairs from the left.
    Many,
}

#[derive(Debug)]
pub(super) struct Function {
    /// The usual name, then any others.
    names: &'static [&'static str],
    shape: Shape,
    pub(super) apply: fn(i64, i64) -> Value,
    /// The same with a base as a third argument, if it takes one.
    in_base: Option<fn(i64, i64, i64) -> Value>,
}

const fn def(names: &'static [&str], shape: Shape, apply: fn(i64, i64) -> Value) -> Function {
    Function { names, shape, apply, in_base: None }
}

use Shape::{Digits, Many, One, Two};

static FUNCTIONS: &[Function] = &[
    def(&["abs"], One, |n, _| fit(n.unsigned_abs())),
    def(&["sign"], One, |n, _| Ok(n.signum())),
    def(&["min"], Many, |a, b| Ok(a.min(b))),
    def(&["max"], Many, |a, b| Ok(a.max(b))),
    def(&["sqrt", "isqrt"], One, |n, _| n.checked_isqrt().ok_or(Fault::Needs("0 or more"))),
    def(&["gcd"], Many, |a, b| fit(gcd(a.unsigned_abs(), b.unsigned_abs()))),
    def(&["lcm"], Many, |a, b| {
        let (a, b) = (a.unsigned_abs(), b.unsigned_abs());
        fit(u128::from(a / gcd(a, b).max(1)) * u128::from(b))
    }),
    def(&["bit_and"], Many, |a, b| Ok(a & b)),
    def(&["bit_or"], Many, |a, b| Ok(a | b)),
    def(&["bit_xor"], Many, |a, b| Ok(a ^ b)),
    def(&["is_prime", "isprime"], One, |n, _| fit(is_prime(n))),
    def(&["is_composite"], One, |n, _| fit(n > 1 && !is_prime(n))),
    def(&["is_square", "issquare"], One, |n, _| fit(is_square(n.into()))),
    def(&["is_triangular"], One, |n, _| fit(is_square(8 * i128::from(n) + 1))),
    def(&["is_fibonacci"], One, |n, _| {
        let pairs = std::iter::successors(Some((0, 1)), |&(a, b): &(i128, i128)| Some((b, a + b)));
        fit(pairs.map(|(a, _)| a).find(|&a| a >= n.into()) == Some(n.into()))
    }),
    def(&["next_prime"], One, |n, _| {
        (n.max(1)..=i64::MAX).skip(1).find(|&p| is_prime(p)).ok_or(Fault::Overflow)
    }),
    def(&["prime"], One, |n, _| match n {
        1.. if n as u64 <= MAX_NTH => fit(nth_prime(n as u64)),
        _ => Err(Fault::Needs("a number from 1 to 10^10")),
    }),
    def(&["prime_pi", "primepi"], One, |n, _| match n.max(0) as u64 {
        n @ ..=MAX_COUNTED => fit(prime_pi(n)),
        _ => Err(Fault::Needs("a number up to 10^12")),
    }),
    def(&["collatz_steps"], One, |n, _| collatz_steps(n)),
    def(&["is_squarefree"], One, |n, _| fit(factors(n)?.all(|(_, e)| e == 1))),
    def(&["divisors", "numdiv", "tau"], One, |n, _| product(n, |_, e| (e + 1).into())),
    def(&["divisor_sum", "sigma"], One, |n, _| product(n, |p, e| (p.pow(e + 1) - 1) / (p - 1))),
    def(&["totient", "phi"], One, |n, _| product(n, |p, e| p.pow(e - 1) * (p - 1))),
    def(&["mobius", "moebius"], One, |n, _| product(n, |_, e| -i128::from(e == 1))),
    def(&["radical"], One, |n, _| product(n, |p, _| p)),
    def(&["omega"], One, |n, _| fit(factors(n)?.count())),
    def(&["big_omega", "bigomega"], One, |n, _| fit(factors(n)?.map(|(_, e)| e).sum::<u32>())),
    def(&["prime_factor_sum", "sopfr"], One, |n, _| {
        fit(factors(n)?.map(|(p, e)| p * u64::from(e)).sum::<u64>())
    }),
    def(&["smallest_prime_factor"], One, |n, _| fit(factors(n)?.next().map_or(1, |(p, _)| p))),
    def(&["largest_prime_factor", "gpf"], One, |n, _| {
        fit(factors(n)?.last().map_or(1, |(p, _)| p))
    }),
    def(&["valuation"], Two, |n, base| {
        fit(digits(nonzero(n)?, base)?.take_while(|&digit| digit == 0).count())
    }),
    def(&["digit_count"], Digits, |n, base| fit(digits(n, base)?.count())),
    def(&["digit_sum"], Digits, |n, base| fit(digits(n, base)?.sum::<u128>())),
    def(&["digit_product"], Digits, |n, base| fit(digits(n, base)?.product::<u128>())),
    def(&["digital_root"], Digits, |n, base| {
        let sum = digits(n, base)?.sum::<u128>();
        fit(sum.checked_sub(1).map_or(0, |less| less % (base as u128 - 1) + 1))
    }),
    def(&["digit_reverse"], Digits, |n, base| fit(reverse(n, base)?)),
    def(&["is_palindrome"], Digits, |n, base| fit(reverse(n, base)? == n.unsigned_abs().into())),
    Function {
        in_base: Some(common_digits),
        ..def(&["common_digits"], Two, |a, b| common_digits(a, b, DEFAULT_BASE))
    },
    def(&["knight_distance"], Two, |x, y| fit(knight_distance(x, y))),
];

pub(super) fn find(name: &str) -> Option<&'static Function> {
    FUNCTIONS.iter().find(|f| f.names.iter().any(|known| known.eq_ignore_ascii_case(name)))
}

pub(super) fn names<'a>() -> impl Iterator<Item = &'a str> {
    FUNCTIONS.iter().map(|function| function.name())
}

impl Function {
    pub(super) fn name(&self) -> &'static str {
        self.names[0]
    }

    pub(super) fn takes(&self, count: usize) -> bool {
        matches!((self.shape, count), (One | Digits, 1) | (Two | Digits, 2) | (Many, 2..))
    }

    /// Whether a base may follow its two arguments.
    pub(super) fn takes_base(&self) -> bool {
        self.in_base.is_some()
    }

    pub(super) fn apply_in_base(&self, a: i64, b: i64, base: i64) -> Value {
        self.in_base.map_or_else(|| (self.apply)(a, b), |apply| apply(a, b, base))
    }

    pub(super) fn signature(&self) -> String {
        let parameters = match self.shape {
            One | Digits => "N",
            Two => "A, B",
            Many => "A, B, ...",
        };
        format!("{}({parameters})", self.name())
    }

    /// The call with these values.
    pub(super) fn spell(&self, a: i64, b: i64) -> String {
        match (self.shape, b) {
            (One, _) | (Digits, DEFAULT_BASE) => format!("{}({a})", self.name()),
            _ => format!("{}({a}, {b})", self.name()),
        }
    }
}

fn fit(value: impl TryInto<i64>) -> Value {
    value.try_into().map_err(|_| Fault::Overflow)
}

fn nonzero(n: i64) -> Value {
    if n == 0 { Err(Fault::Needs("a number other than 0")) } else { Ok(n) }
}

fn is_prime(n: i64) -> bool {
    n > 1 && machine_prime::is_prime(n as u64)
}

fn is_square(n: i128) -> bool {
    n.checked_isqrt().is_some_and(|root| root * root == n)
}

fn factors(n: i64) -> Result<impl Iterator<Item = (u64, u32)>, Fault> {
    Ok(factorise(nonzero(n)?.unsigned_abs()))
}

/// A multiplicative function, from its value at each prime power.
fn product(n: i64, at: impl Fn(i128, u32) -> i128) -> Value {
    fit(factors(n)?.map(|(p, e)| at(p.into(), e)).product::<i128>())
}

/// The digits, lowest first. 0 has one.
#[inline(always)]
fn digits(n: i64, base: i64) -> Result<impl Iterator<Item = u128>, Fault> {
    if base < 2 {
        return Err(Fault::Needs("a base of 2 or more"));
    }
    let base = base as u64;
    let rests = std::iter::successors(Some(n.unsigned_abs()), move |rest| {
        Some(rest / base).filter(|&rest| rest > 0)
    });
    Ok(rests.map(move |rest| (rest % base).into()))
}

fn reverse(n: i64, base: i64) -> Result<u128, Fault> {
    Ok(digits(n, base)?.fold(0, |sum, digit| sum * base as u128 + digit))
}

/// The count of different digits that both numbers have.
#[inline(always)]
fn common_digits(a: i64, b: i64, base: i64) -> Value {
    let (ours, theirs) = (digits(a, base)?, digits(b, base)?);
    if base <= 64 {
        let add = |set: u64, digit: u128| set | 1 << digit;
        return fit((ours.fold(0, add) & theirs.fold(0, add)).count_ones());
    }
    let ours: BTreeSet<u128> = ours.collect();
    fit(ours.intersection(&theirs.collect()).count())
}

/// The count of halvings and triplings that take `n` to 1 under the 3x + 1 map.
fn collatz_steps(n: i64) -> Value {
    if n < 1 {
        return Err(Fault::Needs("1 or more"));
    }
    let (mut n, mut steps) = (n as u128, 0);
    loop {
        steps += i64::from(n.trailing_zeros());
        n >>= n.trailing_zeros();
        if n == 1 {
            return Ok(steps);
        }
        (n, steps) =
            (n.checked_mul(3).and_then(|n| n.checked_add(1)).ok_or(Fault::Overflow)?, steps + 1);
    }
}

/// A knight gains at most 2 along an axis and 3 along a diagonal, and changes colour with each move.
/// Only two cells near the origin need more moves than that implies.
fn knight_distance(x: i64, y: i64) -> u128 {
    let (x, y) = (u128::from(x.unsigned_abs()), u128::from(y.unsigned_abs()));
    match (x.max(y), x.min(y)) {
        (1, 0) => 3,
        (2, 2) => 4,
        (long, short) => {
            let least = long.div_ceil(2).max((long + short).div_ceil(3));
            least + (least + long + short) % 2
        }
    }
}
