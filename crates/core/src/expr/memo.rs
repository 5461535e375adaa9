//! A function of one integer, with its values remembered and, where a sieve can find them, found a
//! page at a time.
//!
//! A page pays only if enough of it is read. So each value that is read from a page earns the time
//! that it saved, and a page is made only while there is time in hand to pay for it. Scattered
//! arguments therefore cost little more than calling the function.

use super::functions::Function;
use super::lanes::{UNKNOWN, each_lane};
use super::page_cache::PageCache;
use super::sieve::{MAX_SIEVED, Sieve};
use crate::base::cpu::vectorised;
use crate::base::tuning::general_walk::{CALL_COST, MAX_CREDIT, PAGE, SIEVE_COST};

/// Writes the values at `low`, `low + 1` and so on, which are positive, or leaves some [`BLANK`].
type Sifter = fn(&mut Sieve, u64, &mut [i64]);

/// Stands for a value that is not known yet. Its entry in a page is 0.
const BLANK: i64 = i64::MIN;

#[derive(Clone, Debug)]
pub(crate) struct Memo {
    function: &'static Function,
    /// The function's second argument, if it takes one.
    second: i64,
    sifter: Option<Sifter>,
    sieve: Sieve,
    pages: PageCache<PAGE>,
    /// The nanoseconds in hand.
    credit: i64,
    /// The count of calls of the function, a page counting as several.
    pub(super) calls: u64,
}

impl Memo {
    pub(super) fn new(function: &'static Function, second: i64) -> Self {
        let (sifter, sieve, pages) = (sifter(function.name()), Sieve::default(), <_>::default());
        Self { function, second, sifter, sieve, pages, credit: 0, calls: 0 }
    }

    pub(super) fn is_of(&self, function: &Function, second: i64) -> bool {
        (self.function.name(), self.second) == (function.name(), second)
    }

    /// Writes the value at each `wanted` lane's argument, or [`UNKNOWN`] if the function fails there.
    #[inline(always)]
    pub(super) fn get_lanes(&mut self, arguments: &[i64], wanted: u64, out: &mut [i64]) {
        let missing = self.pages.get_lanes(arguments, wanted, out);
        self.credit += CALL_COST * i64::from((wanted & !missing).count_ones());
        out.iter_mut().for_each(|entry| *entry = value_of(*entry as u64));
        each_lane(missing, |lane| out[lane] = self.find(arguments[lane]).unwrap_or(UNKNOWN));
    }

    #[inline(never)]
    fn find(&mut self, n: i64) -> Option<i64> {
        // An earlier lane may have brought it in.
        let has_page = match self.pages.get(n) {
            Some(entry @ 1..) => {
                self.credit += CALL_COST;
                return Some(value_of(entry));
            }
            found => found.is_some(),
        };
        // A little is earned anyway, so that pages are tried again now and then.
        self.credit = (self.credit + CALL_COST / 8).min(MAX_CREDIT);
        if !has_page && self.credit > 0 {
            self.make_page(PageCache::<PAGE>::page_of(n));
            if let Some(entry @ 1..) = self.pages.get(n) {
                return Some(value_of(entry));
            }
        }
        self.calls += 1;
        let value = (self.function.apply)(n, self.second).ok()?;
        self.pages.set(n, entry_of(value));
        Some(value)
    }

    fn make_page(&mut self, page: i64) {
        let (mut values, low) = ([BLANK; PAGE], page * PAGE as i64);
        let mut cost = PAGE as i64;
        if let Some(sifter) = self.sifter.filter(|_| (0..MAX_SIEVED as i64).contains(&low)) {
            let skipped = usize::from(low == 0);
            sifter(&mut self.sieve, low.max(1) as u64, &mut values[skipped..]);
            cost = PAGE as i64 * SIEVE_COST + Sieve::starting_cost(low as u64) as i64;
        }
        self.credit -= cost;
        self.calls += (cost / CALL_COST) as u64;
        vectorised(
            #[inline(always)]
            || {
                let mut entries = [0; PAGE];
                entries.iter_mut().zip(&values).for_each(|(entry, &n)| *entry = entry_of(n));
                self.pages.put(page, &entries);
            },
        );
    }

    pub(super) fn memory(&self) -> usize {
        self.pages.memory() + self.sieve.memory()
    }
}

/// Values near 0 get small entries, whatever their sign.
#[inline(always)]
fn entry_of(value: i64) -> u64 {
    ((value << 1 ^ value >> 63) as u64).wrapping_add(1)
}

#[inline(always)]
fn value_of(entry: u64) -> i64 {
    (entry.wrapping_sub(1) >> 1) as i64 ^ -((!entry & 1) as i64)
}

fn sifter(name: &str) -> Option<Sifter> {
    Some(match name {
        "is_prime" => |s, low, out| by_primality(s, low, out, |_, prime| prime.into()),
        "is_composite" => |s, low, out| by_primality(s, low, out, |n, p| (n > 1 && !p).into()),
        "next_prime" => |sieve, low, out| {
            by_primality(sieve, low, out, |n, prime| if prime { n } else { BLANK });
            let mut next = BLANK;
            for value in out.iter_mut().rev() {
                (*value, next) = (next, if *value == BLANK { next } else { *value });
            }
        },
        "is_squarefree" => |s, low, out| fold(s, low, out, 1, |all, _, e| all & i64::from(e == 1)),
        "divisors" => |s, low, out| fold(s, low, out, 1, |count, _, e| count * i64::from(e + 1)),
        "divisor_sum" => |s, low, out| {
            fold(s, low, out, 1, |sum, p, e| (0..e).fold(sum, |total, _| total * p + sum));
        },
        "totient" => |s, low, out| fold(s, low, out, 1, |all, p, e| all * (p - 1) * p.pow(e - 1)),
        "mobius" => |s, low, out| fold(s, low, out, 1, |sign, _, e| -sign * i64::from(e == 1)),
        "radical" => |s, low, out| fold(s, low, out, 1, |product, p, _| product * p),
        "omega" => |s, low, out| fold(s, low, out, 0, |count, _, _| count + 1),
        "big_omega" => |s, low, out| fold(s, low, out, 0, |count, _, e| count + i64::from(e)),
        "prime_factor_sum" => |s, low, out| fold(s, low, out, 0, |sum, p, e| sum + p * e as i64),
        "smallest_prime_factor" => {
            |s, low, out| fold(s, low, out, 1, |least, p, _| if least == 1 { p } else { least })
        }
        "largest_prime_factor" => |s, low, out| fold(s, low, out, 1, |_, p, _| p),
        _ => return None,
    })
}

fn by_primality(sieve: &mut Sieve, low: u64, out: &mut [i64], value: impl Fn(i64, bool) -> i64) {
    let flags = &mut [false; PAGE][..out.len()];
    sieve.mark_primes(low, flags);
    for ((n, out), &mut prime) in (low as i64..).zip(out).zip(flags) {
        *out = value(n, prime);
    }
}

/// Takes each integer's value from `start` through its primes and their exponents, ascending.
fn fold(
    sieve: &mut Sieve,
    low: u64,
    out: &mut [i64],
    start: i64,
    step: impl Fn(i64, i64, u32) -> i64,
) {
    out.fill(start);
    sieve.factorise(low, out.len(), |i, p, e| out[i] = step(out[i], p as i64, e));
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::expr::functions;

    fn get(memo: &mut Memo, n: i64) -> i64 {
        let mut out = [0];
        memo.get_lanes(&[n], 1, &mut out);
        out[0]
    }

    #[test]
    fn a_memo_gives_what_its_function_does() {
        let sieved = functions::names().filter(|name| sifter(name).is_some());
        for name in sieved.chain(["digit_reverse", "sqrt", "sign", "abs"]) {
            let function = functions::find(name).unwrap();
            let mut memo = Memo::new(function, 10);
            for low in [-40, 1000, 5_000_000, -40, (1 << 32) - 99, (1 << 40) - 20, i64::MIN] {
                memo.credit = MAX_CREDIT;
                let len = if low.unsigned_abs() < 1 << 30 { 1100 } else { 40 };
                for n in (low..low + len).chain(low..low + 20) {
                    assert_eq!(
                        get(&mut memo, n),
                        (function.apply)(n, 10).unwrap_or(UNKNOWN),
                        "{name}({n})"
                    );
                }
            }
        }
    }

    #[test]
    fn pages_are_made_for_close_arguments_and_seldom_for_scattered_ones() {
        let calls = |gap: i64| {
            let mut memo = Memo::new(functions::find("divisors").unwrap(), 10);
            (1..=20_000).for_each(|i| assert!(get(&mut memo, i * gap) > 0));
            memo.calls
        };
        assert!(calls(1) < 2000 && calls(10_007) < 25_000);
    }
}
