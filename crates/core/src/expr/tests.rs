use std::collections::{HashSet, VecDeque};

use super::parse::{MAX_LENGTH, MAX_NESTING};
use super::*;
use crate::board::{Cell, Lattice};

const NAMES: Names<char> = &[("n", 'n'), ("term", 'n'), ("twice(a)", 't')];

fn at(text: &str, n: i64) -> Result<i64> {
    Expr::parse(text, NAMES)?
        .eval(&mut |name, values| Ok(if name == 'n' { n } else { 2 * values[0] }))
}

fn fault(text: &str) -> String {
    at(text, 0).unwrap_err().to_string()
}

#[test]
fn values_are_those_of_ordinary_mathematics() {
    for (text, value) in [
        ("1 + 2*3 - 4 - 5", -2),
        ("-2^2 + 2^3^2", 508),
        ("(-1)^1e18 + 0^0", 2),
        ("-7/2 * 10 + -7 % 2", -39),
        ("7 mod -2", -1),
        ("not 1 == 2 and 3 >= 3 || 1/0", 1),
        ("!0 + 1", 2),
        ("0 && 1/0", 0),
        ("N > 11 ? 1 : n > 5 ? 2 : 1/0", 1),
        ("IF(term < 0, 1/0, twice(n))", 24),
        ("max(1, n, 3) + min(4, 2) + abs(-1) + sign(-9) + sqrt(24)", 18),
        ("gcd(-12, 18, 27) + lcm(4, 6) + lcm(0, 0)", 15),
        ("digit_sum(-987) + digit_product(234) + digit_count(0) + digit_sum(7, 2)", 52),
        ("digital_root(9875) + digit_reverse(120) + is_palindrome(12321)", 24),
        ("is_square(49) + is_triangular(55) + is_fibonacci(55) + is_fibonacci(-1)", 3),
        ("is_prime(-7) + is_composite(1) + next_prime(13) + valuation(48, 2)", 21),
        ("prime(1) + prime(n) + prime_pi(-5) + primepi(2) + prime_pi(100)", 65),
        // A006988 and A006880.
        ("prime(1e9)", 22_801_763_489),
        ("prime_pi(1e10)", 455_052_511),
        ("collatz_steps(27) + collatz_steps(1)", 111),
        ("common_digits(1223, -3320) + common_digits(0, 10) + common_digits(5, 6, 2)", 5),
        ("common_digits(123456, 456000, 1000)", 1),
        ("largest_prime_factor(999999937 * 999999929)", 999_999_937),
        ("divisors(1000003^3) + divisors(897612484786617600)", 103_684),
        ("big_omega(1031^6) + omega(2^62 - 1)", 9),
    ] {
        assert_eq!(at(text, 12), Ok(value), "{text}");
    }
}

#[test]
fn functions_of_factors_agree_with_counting() {
    for n in 1..400i64 {
        let divisors: Vec<i64> = (1..=n).filter(|d| n % d == 0).collect();
        let prime = |p: &i64| *p > 1 && (2..*p).all(|d| p % d != 0);
        let primes: Vec<i64> = divisors.iter().copied().filter(prime).collect();
        let squarefree = primes.iter().all(|p| n % (p * p) != 0);
        for (name, value) in [
            ("divisors", divisors.len() as i64),
            ("divisor_sum", divisors.iter().sum()),
            ("omega", primes.len() as i64),
            ("radical", primes.iter().product()),
            ("smallest_prime_factor", *primes.first().unwrap_or(&1)),
            ("largest_prime_factor", *primes.last().unwrap_or(&1)),
            ("totient", (1..=n).filter(|k| primes.iter().all(|p| k % p != 0)).count() as i64),
            ("mobius", i64::from(squarefree) * (-1i64).pow(primes.len() as u32)),
            ("is_squarefree", squarefree.into()),
            ("is_prime", prime(&n).into()),
        ] {
            assert_eq!(at(&format!("{name}(n)"), n), Ok(value), "{name}({n})");
        }
    }
}

#[test]
fn factors_are_ascending_primes_that_multiply_back() {
    let mut rng = fastrand::Rng::with_seed(1);
    let powers = [1031u64.pow(2), 1031u64.pow(6), 1031 * 1033, 999_999_937u64.pow(2), 1 << 63];
    for n in (0..3000).map(|i| rng.u64(1..=1 << (i % 63 + 1))).chain(powers) {
        let factors: Vec<_> = factorise(n).collect();
        assert!(factors.is_sorted_by(|a, b| a.0 < b.0), "{n}");
        assert!(factors.iter().all(|&(p, _)| machine_prime::is_prime(p)), "{n}");
        assert_eq!(factors.iter().map(|&(p, e)| p.pow(e)).product::<u64>(), n);
    }
}

#[test]
fn primes_are_counted_alike_in_any_order() {
    let primes: Vec<i64> = (2..1_500_000).filter(|&n| machine_prime::is_prime(n as u64)).collect();
    let mut rng = fastrand::Rng::with_seed(1);
    for _ in 0..3000 {
        let n = rng.usize(1..=primes.len());
        assert_eq!(at("prime(n)", n as i64), Ok(primes[n - 1]));
        let up_to = rng.i64(0..11) * (1 << 17) + rng.i64(-3..200);
        assert_eq!(at("prime_pi(n)", up_to), Ok(primes.partition_point(|&p| p <= up_to) as i64));
    }
    for n in (0..20).map(|_| rng.i64(1..100_000_000)) {
        assert_eq!(at("prime_pi(prime(n)) + prime_pi(prime(n) - 1)", n), Ok(2 * n - 1));
    }
}

#[test]
fn the_sieve_of_primes_agrees_with_testing_them() {
    let mut sieve = prime_count::PrimeSieve::default();
    for low in [0, 1 << 17, 1 << 26, 999_999_990_000] {
        for n in (low..low + 5000).chain(low..low + 100).chain(low + 130_000..low + 132_000) {
            assert_eq!(sieve.is_prime(n), n > 1 && machine_prime::is_prime(n), "{n}");
        }
    }
}

#[test]
fn knight_distance_agrees_with_a_search() {
    let mut seen = HashSet::new();
    let mut queue = VecDeque::from([(Cell::default(), 0)]);
    let leaps = Lattice::Square.images(Cell::new(1, 2));
    while let Some((cell, distance)) = queue.pop_front() {
        if distance < 12 && seen.insert(cell) {
            let text = format!("knight_distance({}, {})", cell.x, cell.y);
            assert_eq!(at(&text, 0), Ok(distance), "{text}");
            queue.extend(leaps.iter().map(|&leap| (cell + leap, distance + 1)));
        }
    }
}

#[test]
fn errors_point_at_their_place() {
    assert_eq!(
        fault("1 + is_prim(n)"),
        "unknown function `is_prim`; did you mean `is_prime`?\n  1 + is_prim(n)\n      ^"
    );
    for (text, cause, column) in [
        ("", "the expression ends", 0),
        ("(1 + 2", "`)`", 6),
        ("1 2", "expected an operator", 2),
        ("é + é", "unknown name", 0),
        ("1 < n < 3", "do not chain", 6),
        ("1.5", "whole number", 0),
        ("gcd(1)", "gcd(A, B, ...)", 0),
        ("5 / n", "division by zero", 2),
        ("1 + 2^63", "overflow", 5),
        ("prime(n)", "from 1 to 10^10", 0),
        ("common_digits(1, 2, n)", "base of 2", 0),
        ("2^-1", "exponent", 1),
        ("1 + divisors(n)", "divisors(0) is undefined", 4),
        ("-(-2^62 * 2)", "overflow", 0),
        ("(-2^62 * 2) / -1", "overflow", 12),
    ] {
        let message = fault(text);
        assert!(message.contains(cause), "{message}");
        assert_eq!(message.lines().last().map(str::len), Some(column + 3), "{message}");
    }
}

#[test]
fn nesting_and_length_are_limited() {
    let nest = |depth| format!("{}1{}", "abs(".repeat(depth), ")".repeat(depth));
    assert_eq!(at(&nest(MAX_NESTING), 0), Ok(1));
    assert!(fault(&nest(MAX_NESTING + 1)).contains("the limit is 64"));
    for opener in ["(", "-", "not ", "2^", "1?1:"] {
        assert!(fault(&opener.repeat(2000)).contains("nests too deeply"), "{opener}");
    }
    assert_eq!(at(&format!("{}1", "1+".repeat(4000)), 0), Ok(4001));
    assert!(fault(&"1+".repeat(MAX_LENGTH)).contains("too long"));
}

#[test]
fn the_usual_spelling_reads_back_the_same() {
    for (text, usual) in [
        ("TERM+1e3*( 2 )", "n + 1000 * 2"),
        ("((n-1)-2)-(3-4)", "n - 1 - 2 - (3 - 4)"),
        ("--n", "-(-n)"),
        ("(-n)**(2^-n)", "(-n)^2^-n"),
        ("!n==1&&(n||tau(n))", "(not n) == 1 and (n or divisors(n))"),
        ("(n<1)<2?twice(n):0", "if((n < 1) < 2, twice(n), 0)"),
    ] {
        for text in [text, usual] {
            assert_eq!(Expr::parse(text, NAMES).unwrap().to_string(), usual);
        }
    }
}

#[test]
fn lists_split_at_commas_outside_brackets() {
    let keys = Expr::parse_list("max(n,7), -n,term", NAMES).unwrap();
    assert_eq!(keys.iter().map(Expr::to_string).collect::<Vec<_>>(), ["max(n, 7)", "-n", "n"]);
    assert_eq!(keys[2].as_variable(), Some('n'));
}
