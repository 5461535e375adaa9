//! A fingerprint of a whole board or path, which no slice boundary can change.
//!
//! Each word of the board is multiplied by a pseudo-random key for its place, and the products are
//! added modulo 2^128. A word that two slices share is the sum of its two parts, so it counts the
//! same. Boards that differ by accident agree with a chance of about 2^-63.

use std::fmt;

use gambado_core::{Owners, Slice, StepKind};
use serde::{Deserialize, Serialize};

/// A fingerprint of a run's board or path so far. It displays as 16 hexadecimal digits.
///
/// ```
/// use gambado_core::{Goal, Run, Slice, Status, Tuning, Wants};
/// use gambado_store::Digest;
///
/// let digest = |tuning| {
///     let mut run = Run::with_tuning(&"place knight zebra".parse()?, tuning)?;
///     let (mut digest, mut slice) = (Digest::default(), Slice::new(Wants::CELLS));
///     while run.advance(Goal::Cells(9999), &mut slice)? == Status::Running {
///         digest.add(&slice);
///     }
///     digest.add(&slice);
///     Ok::<_, gambado_core::Error>(digest)
/// };
/// assert_eq!(digest(Tuning::default())?, digest(Tuning::DOUBLE_CHECK)?);
/// # Ok::<(), gambado_core::Error>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Digest {
    /// The low and high halves of the sum.
    sum: [u64; 2],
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
                _ => 3,
            };
            (step.index << 2 | kind) ^ key(step.walker.into())
        });
        let sum = values.chain(steps).fold(0u128, |sum, word| {
            self.count += 1;
            sum.wrapping_add(u128::from(word) * u128::from(key(self.count)))
        });
        self.increase(sum);
    }

    /// Takes in a placement's next cells.
    pub fn add_owners(&mut self, owners: &Owners) {
        const CHUNK: usize = 512;
        let shift = (owners.start % 64) as u32;
        let words = owners.len.div_ceil(64) as usize;
        let mut keys = [0; CHUNK + 1];
        for first in (0..words).step_by(CHUNK) {
            let len = CHUNK.min(words - first);
            let places = owners.start / 64 + first as u64..;
            keys[..=len].iter_mut().zip(places).for_each(|(slot, place)| *slot = key(place));
            for (player, plane) in (0..).zip(&owners.planes) {
                let (mut sum, mut carry) = (0u128, 0);
                for (&word, &key) in plane[first..first + len].iter().zip(&keys) {
                    sum = sum.wrapping_add(u128::from(word << shift | carry) * u128::from(key));
                    carry = word >> 1 >> (63 - shift);
                }
                sum = sum.wrapping_add(u128::from(carry) * u128::from(keys[len]));
                self.increase(sum.wrapping_mul(key(!player).into()));
            }
        }
        self.count += owners.len;
    }

    fn increase(&mut self, by: u128) {
        let sum = (u128::from(self.sum[1]) << 64 | u128::from(self.sum[0])).wrapping_add(by);
        self.sum = [sum as u64, (sum >> 64) as u64];
    }
}

/// An odd number that looks random.
#[inline]
fn key(place: u64) -> u64 {
    let product = u128::from(place ^ 0x243f_6a88_85a3_08d3) * 0x9e37_79b9_7f4a_7c15;
    (product as u64 ^ (product >> 64) as u64) | 1
}

impl fmt::Display for Digest {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let bytes = [self.sum[0], self.sum[1], self.count].map(u64::to_le_bytes);
        write!(f, "{:016x}", xxhash_rust::xxh3::xxh3_64(bytes.as_flattened()))
    }
}
