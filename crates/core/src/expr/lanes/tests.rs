//! Random expressions, worked out in lanes and by the tree.

use super::*;
use crate::expr::{Expr, Names, functions};

const NAMES: Names<usize> = &[("a", 0), ("b", 1), ("c", 2)];

/// A random expression over some names, with every operator and function. Some fail.
pub(crate) fn random_expression(rng: &mut fastrand::Rng, names: &[&str], depth: u32) -> String {
    const OPERATORS: &str = "+ + - - * * / % % ^ == != < <= > >= and or";
    const NUMBERS: &str = "0 1 2 2 3 4 5 7 10 16 100 -1 -3 2^31 2^62";
    let pick = |rng: &mut fastrand::Rng, words: &[&str]| words[rng.usize(..words.len())].to_owned();
    let word =
        |rng: &mut fastrand::Rng, text: &str| pick(rng, &text.split(' ').collect::<Vec<_>>());
    let part = |rng: &mut fastrand::Rng| random_expression(rng, names, depth - 1);
    match rng.u32(..if depth == 0 { 4 } else { 18 }) {
        0 => format!("({})", word(rng, NUMBERS)),
        1..4 => pick(rng, names),
        4..11 => format!("({} {} {})", part(rng), word(rng, OPERATORS), part(rng)),
        11 => format!("({} {})", word(rng, "- - not"), part(rng)),
        12 => format!("if({}, {}, {})", part(rng), part(rng), part(rng)),
        _ => {
            // Counting primes takes too long for random arguments.
            let quick = functions::names().filter(|name| !["prime", "prime_pi"].contains(name));
            let name = pick(rng, &quick.collect::<Vec<_>>());
            let function = functions::find(&name).unwrap();
            let counts: Vec<_> = (1..=3)
                .filter(|&count| function.takes(count) || count == 3 && function.takes_base())
                .collect();
            let arguments: Vec<_> =
                (0..counts[rng.usize(..counts.len())]).map(|_| part(rng)).collect();
            format!("{name}({})", arguments.join(", "))
        }
    }
}

struct Columns([[Block; 2]; 3]);

impl Inputs<usize> for Columns {
    fn read(&mut self, input: usize, _: [&[i64]; 3], _: u64, out: &mut [i64]) {
        out.copy_from_slice(&self.0[input].as_flattened()[..out.len()]);
    }
}

#[test]
fn lanes_agree_with_the_tree_and_keep_to_their_intervals() {
    let (mut machine, mut faults) = (Machine::default(), 0);
    for seed in 0..6000 {
        let rng = &mut fastrand::Rng::with_seed(seed);
        let text = random_expression(rng, &["a", "b", "c"], 1 + seed as u32 % 3);
        let expr = Expr::parse(&text, NAMES).unwrap();
        let intervals = [(); 3].map(|()| {
            let most = i64::MAX >> [0, 14, 15, 19, 32, 45, 56, 60][rng.usize(..8)];
            Interval::new([-most, -most, 0, 1][rng.usize(..4)], [most, most, 2][rng.usize(..3)])
        });
        let mut value = |Interval { low, high, .. }| {
            let any = rng.i64(low..=high);
            let root = any.abs().isqrt();
            [low, high, any, any, any >> rng.u32(..63), root * root][rng.usize(..6)]
                .clamp(low, high)
        };
        let mut columns =
            Columns(intervals.map(|within| [[(); BLOCK]; 2].map(|b| b.map(|()| value(within)))));
        // The last name is the same in every lane.
        columns.0[2] = [[columns.0[2][0][0]; BLOCK]; 2];
        let mut graph = Graph::new(4);
        let term = graph
            .lower(&expr, &mut |graph, name, _| graph.input(name, &[], intervals[name], 1 << name));
        let (routine, interval) = (&machine.compile(&graph, [term])[0], graph.interval(term));
        let (mut registers, wanted) =
            (Registers::<BLOCK>::new(&graph, 2), rng.u64(..1 << 16) | rng.u64(..1 << 16));
        let found =
            machine.run::<_, 0, _>(routine, &mut registers, wanted, &mut columns).as_flattened();
        if wanted & 1 == 1 {
            let one = &mut Registers::<1>::new(&graph, 1);
            assert_eq!(
                machine.run::<_, 1, 1>(routine, one, 1, &mut columns),
                [[found[0]]],
                "{text}"
            );
        }
        each_lane(wanted, |lane| {
            let values = columns.0.map(|column| column.as_flattened()[lane]);
            let expected = expr.eval(&mut |name, _| Ok(values[name])).ok();
            let is_known = found[lane] != UNKNOWN;
            assert!(
                if is_known { interval.holds(found[lane]) } else { interval.may_fail },
                "{text}"
            );
            // A part that comes to the least integer counts as a failure, and needs huge values.
            let is_huge = text.contains("2^") || values.iter().any(|value| value.abs() > 1 << 20);
            if is_known || !is_huge && !text.contains('^') {
                assert_eq!(is_known.then_some(found[lane]), expected, "{text} at {values:?}");
            }
            faults += u32::from(expected.is_none());
        });
    }
    assert!((3000..30_000).contains(&faults), "{faults}");
}
