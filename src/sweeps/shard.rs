//! One of N even shares of a sweep's cases.
//!
//! The cases are dealt out in rounds of N, one to each shard, so that shards stay even where the
//! cost grows along a range. Each round starts a golden-ratio turn further round the table, so that
//! no shard keeps getting the same value of the last variable. Files of results rest on this deal:
//! to change it is to change their version.

use std::fmt;
use std::str::FromStr;

use gambado_core::sweep::{Case, Sweep};
use gambado_core::{Error, Result, parse_count};

const MAX_SHARDS: u64 = 1_000_000;

/// 2^64 divided by the golden ratio.
const GOLDEN: u64 = 0x9E37_79B9_7F4A_7C15;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shard {
    pub index: u64,
    pub of: u64,
}

impl Shard {
    pub const WHOLE: Self = Self { index: 0, of: 1 };

    /// The index of the shard, among `of`, that the case at `place` goes to.
    pub fn owner(place: u64, of: u64) -> u64 {
        (place % of + first_dealt(place / of, of)) % of
    }

    /// The place in the whole sweep of this shard's case in `round`.
    fn place(self, round: u64) -> u64 {
        round * self.of + (self.index + self.of - first_dealt(round, self.of)) % self.of
    }

    /// How many of `total` cases it gets.
    pub fn count(self, total: u64) -> u64 {
        let rounds = total / self.of;
        rounds + u64::from(self.place(rounds) < total)
    }

    /// Its cases in order, without the first `skipped`.
    pub fn cases(
        self,
        sweep: &Sweep,
        skipped: u64,
    ) -> impl Iterator<Item = Result<Case>> + Send + use<> {
        let (mut cases, mut passed) = (sweep.cases(), 0);
        (skipped..).map_while(move |round| {
            let place = self.place(round);
            let gap = place - std::mem::replace(&mut passed, place + 1);
            cases.nth(usize::try_from(gap).ok()?)
        })
    }
}

/// The shard that gets the first case of `round`.
fn first_dealt(round: u64, of: u64) -> u64 {
    ((u128::from(round.wrapping_mul(GOLDEN)) * u128::from(of)) >> 64) as u64
}

impl FromStr for Shard {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let (index, of) = text.split_once('/').ok_or_else(|| {
            Error::usage(format!("`{text}` is not a shard; write I/N, such as 0/4"))
        })?;
        let (index, of) = (parse_count(index)?, parse_count(of)?);
        if !(1..=MAX_SHARDS).contains(&of) {
            Err(Error::usage(format!("`{text}` is out of range; make 1 to {MAX_SHARDS} shards")))
        } else if index >= of {
            Err(Error::usage(format!(
                "there is no shard `{text}`; shards count from 0, so give 0/{of} to {}/{of}",
                of - 1
            )))
        } else {
            Ok(Self { index, of })
        }
    }
}

impl fmt::Display for Shard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}", self.index, self.of)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn shards_part_the_cases_evenly() {
        let sweep: Sweep = "--for m=1..9 --for k=1..{m} -- walk --piece {k},{m}".parse().unwrap();
        let all: Vec<Case> = sweep.cases().map(Result::unwrap).collect();
        for of in [1, 2, 3, 7, 45, 64] {
            for index in 0..of {
                let shard = Shard { index, of };
                let own = (0..).zip(&all).filter(|(place, _)| Shard::owner(*place, of) == index);
                let own: Vec<Case> = own.map(|(_, case)| case.clone()).collect();
                assert_eq!(shard.count(45), own.len() as u64);
                assert!((45 / of..=45u64.div_ceil(of)).contains(&shard.count(45)));
                for skipped in 0..=own.len() {
                    let cases = shard.cases(&sweep, skipped as u64).collect::<Result<Vec<_>>>();
                    assert_eq!(cases.unwrap(), own[skipped..]);
                }
            }
        }
    }

    #[test]
    fn no_shard_is_stuck_with_one_value_of_the_last_variable() {
        for (of, values) in [(2, 2), (4, 4), (4, 8), (8, 2), (3, 4), (5, 4)] {
            let mut counts = vec![0; of as usize];
            for row in 0..200 * of {
                counts[Shard::owner(row * values, of) as usize] += 1;
            }
            assert!(counts.iter().all(|count| (190..=210).contains(count)), "{counts:?}");
        }
    }
}
