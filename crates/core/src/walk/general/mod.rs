//! The general walk: leapers under any rules, on any board.
//!
//! Expressions become [`terms`] that are worked out for many cells at once. The [`plan`] puts those
//! that depend on one thing alone into [`table`]s, whose entries make up a [`word`] for each move, and
//! the [`kernel`] takes the least word. The rest of the rules is left to [`choice`]. Whenever an
//! expression may have failed, the reference's evaluator decides the move, and so words the error.
//!
//! The board is hot [`tiles`] near the walkers, and an [`archive`] of the rest.

mod archive;
mod choice;
mod engine;
mod geometry;
mod horizon;
mod inputs;
mod islands;
mod kernel;
mod legs;
mod pieces;
mod plan;
mod play;
mod save;
mod scan;
mod state;
mod table;
mod tally;
mod terms;
#[cfg(test)]
mod tests;
mod tiles;
mod walk;
mod word;

use self::engine::General;
use self::pieces::Pieces;
use self::walk::Outset;
use super::names::Name;
use super::{WalkEngine, WalkRules};
use crate::base::checkpoint::{Reader, damaged};
use crate::base::tuning::general_walk::MOST_LOOKBACK;
use crate::{Result, Tuning};

/// Whether this engine can play these rules.
pub(super) fn takes(rules: &WalkRules) -> bool {
    Pieces::fit(rules)
        && !rules.uses(|name| name == Name::Crossings)
        && terms::lookback(rules) <= MOST_LOOKBACK
}

/// It is the first engine for its rules, unless the tiled one takes them. Then it is the second.
pub(super) fn is_chosen(rules: &WalkRules, tuning: Tuning) -> bool {
    let is_tiled = rules.norm_rules().is_some_and(|rules| super::tuned::takes(&rules));
    !tuning.reference && is_tiled == tuning.second_engine && takes(rules)
}

/// The rules must be some that it [`takes`].
pub(super) fn start(rules: &WalkRules, tuning: Tuning) -> Box<dyn WalkEngine> {
    Box::new(General::new(rules, Pieces::new(rules), Outset::start(rules), tuning))
}

/// Reads what this engine saved after its tag.
pub(super) fn restore(
    rules: &WalkRules,
    tuning: Tuning,
    input: &mut Reader,
) -> Result<Box<dyn WalkEngine>> {
    if takes(rules) { Ok(Box::new(save::read(rules, tuning, input)?)) } else { Err(damaged()) }
}

/// Reads what release 0.1 saved on its reference engine, after the tag. The rules must be some that
/// this engine [`takes`], and that the release had.
pub(super) fn migrate(
    rules: &WalkRules,
    tuning: Tuning,
    input: &mut Reader,
) -> Result<Box<dyn WalkEngine>> {
    Ok(Box::new(save::migrate(rules, tuning, input)?))
}
