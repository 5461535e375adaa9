//! Labels: a second sequence of integers, written on the cells in their order.

mod lists;

use std::collections::BTreeMap;
use std::fmt;
use std::str::FromStr;

use lists::List;

use crate::base::tuning::general_walk::{
    COUNTED_AT_ONCE, LABEL_PAGE, LISTED_GAP, MOST_MARKS, SIEVE_COST,
};
use crate::expr::page_cache::PageCache;
use crate::expr::sieve::Sieve;
use crate::{Error, Result};

/// The highest index that gets a prime factor or a divisor. Finding it takes a second or two.
pub(super) const MAX_LISTED: u64 = 1_000_000_000_000;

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

impl Labelling {
    /// Whether it stops at [`MAX_LISTED`].
    pub(super) fn is_listed(self) -> bool {
        self != Self::Digits
    }

    /// Bounds on the labels up to an index. Every integer lists something, and nothing above itself.
    pub(super) fn bounds_up_to(self, index: u64) -> [u64; 2] {
        if self.is_listed() { [1, index + 1] } else { [0, 9] }
    }
}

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
    pages: PageCache<LABEL_PAGE>,
    /// Some integers, each by the index at which its list starts.
    marks: BTreeMap<u64, u64>,
    sieve: Sieve,
    /// The work done since it was last asked for, in steps of some ten nanoseconds.
    effort: u64,
}

impl Labels {
    pub(crate) fn new(labelling: Labelling) -> Self {
        let (pages, marks, sieve) = (PageCache::default(), [(0, 1)].into(), Sieve::default());
        Self { labelling, pages, marks, sieve, effort: 0 }
    }

    /// The label of the cell with an index. Prime factors and divisors stop at index 10^12.
    #[inline]
    pub fn get(&mut self, index: u64) -> Result<u64> {
        match self.pages.get(index as i64).filter(|_| index <= MAX_LISTED) {
            Some(label) => Ok(label),
            None => self.find(index),
        }
    }

    /// Writes the label of each `wanted` lane's index if it is at hand, and returns the other lanes.
    #[inline]
    pub(super) fn get_lanes(&mut self, indices: &[i64], wanted: u64, out: &mut [i64]) -> u64 {
        match indices.iter().any(|&index| index > MAX_LISTED as i64) {
            true => wanted,
            false => self.pages.get_lanes(indices, wanted, out),
        }
    }

    #[inline(never)]
    fn find(&mut self, index: u64) -> Result<u64> {
        let Labelling::Lists(list) = self.labelling else { return Ok(digit(index)) };
        if index > MAX_LISTED {
            return Err(Error::failure(format!(
                "`--labels {}` covers the first 10^12 cells, but index {index} is needed; \
                 start nearer or make fewer moves",
                self.labelling
            )));
        }
        if self.marks.len() > MOST_MARKS {
            self.marks = std::mem::take(&mut self.marks).into_iter().step_by(2).collect();
        }
        let page_start = index - index % LABEL_PAGE as u64;
        loop {
            let (&start, &integer) =
                self.marks.range(..=page_start).next_back().expect("0 has a mark");
            if page_start - start > LISTED_GAP {
                self.skip(list, start, integer, page_start);
            } else if let Some(&label) =
                self.list(list, start, integer).get((index - start) as usize)
            {
                return Ok(label);
            }
        }
    }

    /// The labels from the mark of `integer` at `start` to the end of some page. It keeps the whole
    /// pages, and marks the integer that the next page starts with.
    fn list(&mut self, list: List, start: u64, integer: u64) -> Vec<u64> {
        let (mut row, ends) = list.row(&mut self.sieve, integer, list.batch());
        self.effort += row.len() as u64 / 2 + integer.isqrt() / 4;
        let first = start.next_multiple_of(LABEL_PAGE as u64);
        let (pages, rest) = row[(first - start) as usize..].as_chunks();
        for (number, page) in ((first / LABEL_PAGE as u64) as i64..).zip(pages) {
            if !self.pages.has(number) {
                self.pages.put(number, page);
            }
        }
        row.truncate(row.len() - rest.len());
        let whole = ends.partition_point(|&end| end as usize <= row.len());
        self.marks.insert(start + u64::from(ends[whole - 1]), integer + whole as u64);
        row
    }

    /// Adds a mark between that of `integer` at `start`, and `goal`, without listing what lies between.
    fn skip(&mut self, list: List, start: u64, integer: u64, goal: u64) {
        // Each try falls short, by a share that shrinks as it comes near.
        let mut count = ((goal - start) as f64 / list.density(goal)) as u64;
        loop {
            let counting = list.counting_effort(integer + count);
            let end = if list == List::Divisors || count * SIEVE_COST as u64 > 10 * counting {
                self.effort += counting;
                list.count(integer + count - 1)
            } else {
                count = count.min(COUNTED_AT_ONCE);
                self.effort += count;
                let mut end = start + u64::from(integer == 1);
                self.sieve
                    .factorise(integer, count as usize, |_, _, times| end += u64::from(times));
                end
            };
            if end <= goal {
                self.marks.insert(end, integer + count);
                return;
            }
            count -= count / 8;
        }
    }

    pub(super) fn take_effort(&mut self) -> u64 {
        std::mem::take(&mut self.effort)
    }

    pub(super) fn memory(&self) -> u64 {
        (self.pages.memory() + self.sieve.memory() + 32 * self.marks.len()) as u64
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
