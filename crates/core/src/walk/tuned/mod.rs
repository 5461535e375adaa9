//! The tuned walk: one leaper on a plane board, ranking its moves by norms and numbers.
//!
//! The board is held as bits in [`tiles`], which are compressed behind the frontier ([`cold`]).
//! Within a [`sector`] of the board the leaps keep one order of preference, and the [`kernel`]
//! follows that order within a [`wide`] tile. The [`walker`] puts these together, and
//! [`summary_scan`] finds the cells that a summary names. The many short walks of a sweep are made
//! on a [`rank_grid`] instead, which [`restartable`] decides.

mod backtrack;
mod cold;
mod geometry;
mod islands;
mod kernel;
mod layout;
mod packed;
mod rank_grid;
mod restartable;
mod save;
mod sector;
mod summary_scan;
#[cfg(test)]
mod tests;
mod tiled;
mod tiles;
mod walker;
mod wide;

use self::restartable::RestartableWalk;
use self::tiled::Tiled;
use super::norm_rules::NormWalkRules;
use crate::base::checkpoint::{Reader, damaged};
use crate::board::Lattice;
use crate::walk::WalkEngine;
use crate::{Result, Tuning};

/// The tuned engine, if it takes these rules.
pub(super) fn start(rules: &NormWalkRules, tuning: Tuning) -> Option<Box<dyn WalkEngine>> {
    takes(rules).then(|| Box::new(RestartableWalk::new(Tiled::new(rules, tuning))) as _)
}

/// Reads what the tuned engine's `save` wrote after its tag.
pub(super) fn restore(
    rules: &NormWalkRules,
    tuning: Tuning,
    input: &mut Reader,
) -> Result<Box<dyn WalkEngine>> {
    if takes(rules) {
        Ok(Box::new(RestartableWalk::new(Tiled::read(rules, tuning, input)?)))
    } else {
        Err(damaged())
    }
}

pub(super) fn takes(rules: &NormWalkRules) -> bool {
    rules.board.lattice() != Lattice::Cubic && !rules.leaps.is_empty()
}

/// The bytes of a hash table with room for `capacity` entries.
fn table_bytes<Entry>(capacity: usize) -> usize {
    capacity * 8 / 7 * (size_of::<Entry>() + 1)
}
