//! The tuned walk: one leaper on a plane board, ranking its moves by norms and numbers.
//!
//! The board is held as bits in [`tiles`], which go [`cold`] behind the frontier. Over a wide
//! [`sector`] the leaps keep one order, and the [`kernel`] follows it within a small [`window`].
//! The [`walker`] puts these together, and the [`census`] finds what a summary needs.
//! A [`series`] of short walks, as in a sweep, is made on a [`course`] instead.

mod census;
mod cold;
mod course;
mod flood;
mod geometry;
mod kernel;
mod layout;
mod packed;
mod save;
mod sector;
mod series;
#[cfg(test)]
mod tests;
mod tiled;
mod tiles;
mod trail;
mod walker;
mod window;

use self::series::Series;
use self::tiled::Tiled;
use super::plain::Plain;
use crate::base::checkpoint::{Reader, damaged};
use crate::board::Lattice;
use crate::walk::WalkEngine;
use crate::{Result, Tuning};

/// The tuned engine, if it takes these rules.
pub(super) fn start(plain: &Plain, tuning: Tuning) -> Option<Box<dyn WalkEngine>> {
    takes(plain).then(|| Box::new(Series::new(Tiled::new(plain, tuning))) as _)
}

/// Reads what the tuned engine's `save` wrote after its tag.
pub(super) fn restore(
    plain: &Plain,
    tuning: Tuning,
    input: &mut Reader,
) -> Result<Box<dyn WalkEngine>> {
    if takes(plain) {
        Ok(Box::new(Series::new(Tiled::read(plain, tuning, input)?)))
    } else {
        Err(damaged())
    }
}

fn takes(plain: &Plain) -> bool {
    plain.board.lattice() != Lattice::Cubic && !plain.leaps.is_empty()
}

/// The bytes of a hash table with room for `capacity` entries.
fn table_bytes<Entry>(capacity: usize) -> usize {
    capacity * 8 / 7 * (size_of::<Entry>() + 1)
}
