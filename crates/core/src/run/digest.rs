//! A fingerprint of a whole board or path, which no slice boundary can change.
//!
//! A player's cells are the binary digits of one huge number, and the digest is a weighted sum of
//! those numbers modulo a prime. A slice's share is its own digits times a power of 2, so a slice may
//! begin anywhere and costs one multiplication for 64 cells. Steps and mex values are each weighted
//! by their place. Runs that differ by accident agree with a chance of about 2^-55.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::{Run, Sink};
use crate::{Goal, Owners, Result, Slice, StepKind};

/// A safe prime of 56 bits, of which 2 is a primitive root.
const PRIME: u64 = 0xc9_0fda_a221_71eb;

/// So many products of a word and a residue add up within 128 bits.
const CHUNK: usize = 256;

/// The worth of each word in a chunk: the powers of 2^64.
const WORTHS: [u64; CHUNK] = {
    let (mut worths, mut i) = ([0; CHUNK], 0);
    while i < CHUNK {
        worths[i] = power_of_two(64 * i as u64);
        i += 1;
    }
    worths
};

/// A fingerprint of a run's board or path so far. It displays as 16 hexadecimal digits.
///
/// ```
/// use gambado_core::{Digest, Goal, Run, Tuning};
///
/// let digest = |tuning| {
///     let mut run = Run::with_tuning(&"place knight zebra".parse()?, tuning)?;
///     let mut digest = Digest::default();
///     run.drive(Goal::Cells(9999), &mut [&mut digest], &mut ())?;
///     Ok::<_, gambado_core::Error>(digest)
/// };
/// assert_eq!(digest(Tuning::default())?, digest(Tuning::DOUBLE_CHECK)?);
/// # Ok::<(), gambado_core::Error>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Digest {
    sum: u64,
    /// The cells or steps taken in.
    count: u64,
}

impl Digest {
    /// Takes in the next slice: a walk's steps, or else the cells.
    pub fn add(&mut self, slice: &Slice) {
        self.add_owners(&slice.owners);
        let values = slice.values.iter().map(|&value| u64::from(value) + 1);
        let steps = slice.steps.iter().map(|step| {
            let kind = match step.kind {
                StepKind::Start => 1,
                StepKind::Forward => 2,
                StepKind::Retreat => 3,
            };
            (step.index << 2 | kind) ^ key(step.walker.into())
        });
        let mut sum = 0u128;
        for word in values.chain(steps) {
            self.count += 1;
            sum += u128::from(word) * u128::from(key(self.count));
            if self.count.is_multiple_of(CHUNK as u64) {
                sum = reduce(sum).into();
            }
        }
        self.sum = reduce(sum + u128::from(self.sum));
    }

    /// Completes the digest of a run that has come to `goal`. After a count of turns, its last
    /// pieces stand on cells that no slice has covered.
    pub fn finish(&mut self, run: &Run, goal: Goal) {
        if let Goal::Turns(_) = goal {
            run.unsettled().for_each(|owners| self.add_owners(&owners));
        }
    }

    /// Takes in a placement's next cells.
    fn add_owners(&mut self, owners: &Owners) {
        let first_worth = power_of_two(owners.start);
        for (player, plane) in (0..).zip(&owners.planes) {
            let number = plane.chunks(CHUNK).rev().fold(0, |higher, words| {
                let products =
                    words.iter().zip(&WORTHS).map(|(&a, &b)| u128::from(a) * u128::from(b));
                let higher = u128::from(higher) * const { power_of_two(64 * CHUNK as u64) as u128 };
                reduce(higher + products.sum::<u128>())
            });
            let share = times(times(number, first_worth), key(!player));
            self.sum = reduce(u128::from(self.sum) + u128::from(share));
        }
        self.count += owners.len;
    }
}

impl Sink for Digest {
    fn take(&mut self, slice: &Slice, _run: &Run) -> Result<()> {
        self.add(slice);
        Ok(())
    }
}

const fn reduce(number: u128) -> u64 {
    (number % PRIME as u128) as u64
}

const fn times(a: u64, b: u64) -> u64 {
    reduce(a as u128 * b as u128)
}

const fn power_of_two(mut exponent: u64) -> u64 {
    let (mut power, mut square) = (1, 2);
    while exponent > 0 {
        if exponent & 1 != 0 {
            power = times(power, square);
        }
        (square, exponent) = (times(square, square), exponent >> 1);
    }
    power
}

/// A residue other than 0 that looks random.
#[inline]
fn key(place: u64) -> u64 {
    let product = u128::from(place ^ 0x243f_6a88_85a3_08d3) * 0x9e37_79b9_7f4a_7c15;
    (product as u64 ^ (product >> 64) as u64) >> 9 | 1
}

impl fmt::Display for Digest {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let bytes = [self.sum, self.count].map(u64::to_le_bytes);
        write!(f, "{:016x}", xxhash_rust::xxh3::xxh3_64(bytes.as_flattened()))
    }
}
