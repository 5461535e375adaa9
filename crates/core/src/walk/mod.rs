//! Walks: a piece keeps moving to the best cell that it has not visited.

mod choices;
mod engine;
mod evaluator;
mod first_unvisited;
mod islands;
mod labels;
mod limit;
mod names;
mod norm_rules;
mod reference;
mod rules;
mod search;
mod state;
mod summary;
#[cfg(test)]
mod tests;
mod tuned;

pub use choices::Choice;
pub(crate) use choices::choices;
pub(crate) use engine::WalkEngine;
pub use islands::{Island, Islands, Milestone};
pub use labels::Labels;
pub use rules::WalkRules;
pub use summary::WalkSummary;

use reference::Reference;
use state::State;

use crate::base::checkpoint::{Reader, damaged};
use crate::{Result, Tuning};

/// The first word of each engine's checkpoint. A run goes on with the engine that saved it.
const REFERENCE_TAG: u64 = 0;
const TUNED_TAG: u64 = 1;

pub(crate) fn start(rules: &WalkRules, tuning: Tuning) -> Result<Box<dyn WalkEngine>> {
    let norm_rules = rules.norm_rules().filter(|_| !tuning.reference && !tuning.second_engine);
    let tuned = norm_rules.and_then(|rules| tuned::start(&rules, tuning));
    Ok(tuned.unwrap_or_else(|| Box::new(Reference::new(rules, State::new(rules)))))
}

pub(crate) fn restore(
    rules: &WalkRules,
    tuning: Tuning,
    input: &mut Reader,
) -> Result<Box<dyn WalkEngine>> {
    match input.word()? {
        REFERENCE_TAG => Ok(Box::new(Reference::new(rules, State::restore(rules, input)?))),
        TUNED_TAG => tuned::restore(&rules.norm_rules().ok_or_else(damaged)?, tuning, input),
        _ => Err(damaged()),
    }
}
