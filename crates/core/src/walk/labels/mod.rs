//! Labels: a second sequence of integers, written on the cells in their order.

mod lists;

use std::collections::BTreeMap;
use std::fmt;
use std::str::FromStr;

use lists::List;

use crate::{Error, Result};

/// The most cells that get prime factors or divisors. Finding the last takes a second or two.
const MAX_LISTED: u64 = 1_000_000_000_000;
/// The count of integers whose lists make one segment.
const SEGMENT: u64 = 1024;
/// The most labels kept. A walk comes back to a cell's segment for a few rings only.
const MAX_KEPT: usize = 1 << 22;

/// What `--labels` names.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Labelling {
    Digits,
    Lists(List),
}

const NAMES: [(&str, Labelling); 3] = [
    ("prime-factors", Labelling::Lists(List::PrimeFactors)),
    ("divisors", Labelling::Lists(List::Divisors)),
    ("digits", Labelling::Digits),
];

impl FromStr for Labelling {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let found = NAMES.iter().find(|(name, _)| name.eq_ignore_ascii_case(text));
        let unknown = || Error::unknown("kind of label", text, NAMES.map(|(name, _)| name));
        found.map(|&(_, labelling)| labelling).ok_or_else(unknown)
    }
}

impl fmt::Display for Labelling {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(NAMES.iter().find(|(_, known)| known == self).map_or("", |(name, _)| name))
    }
}

/// Reads the labels of a walk's cells, in any order. Nearby cells are the cheapest.
///
/// ```
/// use gambado_core::Rules;
///
/// let Rules::Walk(rules) = "walk --labels prime-factors".parse()? else { unreachable!() };
/// let mut labels = rules.labels().expect("the rules have labels");
/// let first: Result<Vec<u64>, _> = (0..9).map(|index| labels.get(index)).collect();
/// assert_eq!(first?, [1, 2, 3, 2, 2, 5, 2, 3, 7]);
/// # Ok::<(), gambado_core::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Labels {
    labelling: Labelling,
    /// By the index of its first label: a segment's number, and its labels.
    segments: BTreeMap<u64, (u64, Vec<u64>)>,
    kept: usize,
    /// The work done since it was last asked for, in steps of some ten nanoseconds.
    effort: u64,
}

impl Labels {
    pub(crate) fn new(labelling: Labelling) -> Self {
        Self { labelling, segments: BTreeMap::new(), kept: 0, effort: 0 }
    }

    /// The label of the cell with an index. Prime factors and divisors stop at index 10^12.
    pub fn get(&mut self, index: u64) -> Result<u64> {
        let Labelling::Lists(list) = self.labelling else { return Ok(digit(index)) };
        if index > MAX_LISTED {
            return Err(Error::failure(format!(
                "`--labels {}` covers the first 10^12 cells, but index {index} is needed; \
                 start nearer or make fewer moves",
                self.labelling
            )));
        }
        loop {
            let (mut segment, mut start) = (0, 0);
            if let Some((first, (number, labels))) = self.segments.range(..=index).next_back() {
                if let Some(&label) = labels.get((index - first) as usize) {
                    return Ok(label);
                }
                (segment, start) = (number + 1, first + labels.len() as u64);
            }
            // Each jump falls short, by a share that shrinks as it comes near.
            let per_segment = list.density(index) * SEGMENT as f64;
            let jump = ((index - start) as f64 / per_segment) as u64;
            let integers = (segment + jump) * SEGMENT;
            let sieving_effort = per_segment as u64 + integers.isqrt();
            if jump > 1 + list.counting_effort(integers) / sieving_effort {
                (segment, start) = self.jump(list, segment, jump, index);
            }
            let labels = list.between(segment * SEGMENT, (segment + 1) * SEGMENT);
            self.effort += sieving_effort;
            if self.kept > MAX_KEPT {
                (self.segments, self.kept) = (BTreeMap::new(), 0);
            }
            self.kept += labels.len();
            self.segments.insert(start, (segment, labels));
        }
    }

    /// A segment up to `jump` after `from` that does not start past `index`, and where it starts.
    fn jump(&mut self, list: List, from: u64, mut jump: u64, index: u64) -> (u64, u64) {
        loop {
            let integers = (from + jump) * SEGMENT;
            self.effort += list.counting_effort(integers);
            match list.count(integers) {
                start if start <= index => return (from + jump, start),
                _ => jump /= 2,
            }
        }
    }

    pub(super) fn take_effort(&mut self) -> u64 {
        std::mem::take(&mut self.effort)
    }

    pub(super) fn memory(&self) -> u64 {
        (self.kept * size_of::<u64>()) as u64
    }
}

/// A digit of 0, 1, 2, ... written in a row.
fn digit(index: u64) -> u64 {
    // The 0 apart, there are 9 × `least` numbers of each width.
    let Some(mut rest) = u128::from(index).checked_sub(1) else { return 0 };
    let (mut width, mut least) = (1, 1);
    while rest >= 9 * least * width {
        rest -= 9 * least * width;
        (width, least) = (width + 1, least * 10);
    }
    let (rest, width) = (rest as u64, width as u64);
    (least as u64 + rest / width) / 10u64.pow((width - 1 - rest % width) as u32) % 10
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::expr::factorise;

    fn agree(name: &str, expected: &[u64]) {
        let mut rng = fastrand::Rng::with_seed(1);
        let fresh = || Labels::new(name.parse().unwrap());
        let mut labels = fresh();
        for _ in 0..40 {
            let index = rng.usize(..expected.len());
            assert_eq!(fresh().get(index as u64), Ok(expected[index]), "{name} {index}");
            assert_eq!(labels.get(index as u64), Ok(expected[index]), "{name} {index}");
        }
        assert!((0..).zip(expected).all(|(index, &label)| labels.get(index) == Ok(label)));
    }

    #[test]
    fn labels_are_the_lists_in_a_row_wherever_reading_starts() {
        let text: String = (0..12_000).map(|n| n.to_string()).collect();
        agree("digits", &text.bytes().map(|b| u64::from(b - b'0')).collect::<Vec<_>>());
        let factors = (2..40_000).flat_map(factorise).flat_map(|(p, e)| vec![p; e as usize]);
        agree("prime-factors", &[1].into_iter().chain(factors).collect::<Vec<_>>());
        let mut divisors = vec![Vec::new(); 20_000];
        for d in 1..divisors.len() {
            divisors.iter_mut().step_by(d).skip(1).for_each(|list| list.push(d as u64));
        }
        agree("divisors", &divisors.concat());
    }

    #[test]
    fn far_labels_need_no_pass_over_the_near_ones() {
        // The integers up to 10^9 have 20877697634 divisors in all (A057494).
        let mut labels = Labels::new("divisors".parse().unwrap());
        assert_eq!(labels.get(20_877_697_633), Ok(1_000_000_000));
        assert_eq!(labels.get(20_877_697_634), Ok(1));
        assert!(labels.get(MAX_LISTED + 1).unwrap_err().to_string().contains("10^12"));
        assert!(digit(u64::MAX) < 10);
    }
}
