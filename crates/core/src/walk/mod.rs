//! Walks: a piece keeps moving to the best cell that it has not visited.

mod choices;
mod engine;
mod evaluator;
mod far_moves;
mod first_unvisited;
mod general;
mod islands;
mod label_source;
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
mod turns;
mod undo;
mod walk_state;

pub use choices::Choice;
pub(crate) use choices::choices;
pub(crate) use engine::WalkEngine;
pub use islands::{Island, Islands, Milestone};
pub use label_source::{Labels, labels_from_bfile};
pub use rules::WalkRules;
pub use summary::WalkSummary;
pub(crate) use undo::UNDO_DEPTH;

use engine::{GENERAL_TAG, REFERENCE_TAG, SEARCH_TAG, TUNED_TAG, UNDO_TAG};
use names::Name;
use reference::Reference;
use rules::WhenTrapped;
use search::Search;
use state::State;
use turns::{MoveSearch, TurnLoop};
use undo::Undo;

use crate::base::checkpoint::{Reader, damaged};
use crate::{Result, Tuning};

pub(crate) fn start(rules: &WalkRules, tuning: Tuning) -> Result<Box<dyn WalkEngine>> {
    let engine = start_engine(rules, tuning);
    Ok(match rules.when_trapped {
        WhenTrapped::Undo => Box::new(Undo::new(rules, start_engine, engine)),
        _ => engine,
    })
}

pub(crate) fn restore(
    rules: &WalkRules,
    tuning: Tuning,
    input: &mut Reader,
) -> Result<Box<dyn WalkEngine>> {
    if !rules.undoes() {
        return restore_engine(rules, tuning, input);
    } else if input.word()? != UNDO_TAG {
        return Err(damaged());
    }
    let engine = restore_engine(rules, tuning, input)?;
    Ok(Box::new(Undo::new(rules, start_engine, engine).restored(input)?))
}

/// What two engines, by their names, have in common on these rules. The board, the pieces and the
/// evaluator, which all of them have, are left out.
pub(crate) fn shared_parts(rules: &WalkRules, engines: [&str; 2]) -> Vec<&'static str> {
    let parts = [
        ("the taking of turns, the counts of visits", engines.contains(&Search::NAME)),
        ("the count of crossings", rules.uses(|name| name == Name::Crossings)),
        ("the labels", rules.uses(Name::reads_labels)),
        ("the undoing of dead ends", rules.undoes()),
    ];
    parts.into_iter().filter(|&(_, is_shared)| is_shared).map(|(part, _)| part).collect()
}

/// The engine for some rules. It backtracks where they undo.
fn start_engine(rules: &WalkRules, tuning: Tuning) -> Box<dyn WalkEngine> {
    if general::is_chosen(rules, tuning) {
        return general::start(rules, tuning);
    } else if tuning.reference || tuning.second_engine {
        return Box::new(TurnLoop::<Reference>::new(rules, tuning, State::new(rules)));
    }
    let tuned = rules.norm_rules().and_then(|rules| tuned::start(&rules, tuning));
    tuned.unwrap_or_else(|| Box::new(TurnLoop::<Search>::new(rules, tuning, State::new(rules))))
}

fn restore_engine(
    rules: &WalkRules,
    tuning: Tuning,
    input: &mut Reader,
) -> Result<Box<dyn WalkEngine>> {
    Ok(match input.word()? {
        SEARCH_TAG if !tuning.reference && general::takes(rules) => {
            general::migrate(rules, tuning, input)?
        }
        GENERAL_TAG => general::restore(rules, tuning, input)?,
        SEARCH_TAG if !tuning.reference => {
            Box::new(TurnLoop::<Search>::new(rules, tuning, State::restore(rules, input)?))
        }
        SEARCH_TAG | REFERENCE_TAG => {
            Box::new(TurnLoop::<Reference>::new(rules, tuning, State::restore(rules, input)?))
        }
        TUNED_TAG => tuned::restore(&rules.norm_rules().ok_or_else(damaged)?, tuning, input)?,
        _ => return Err(damaged()),
    })
}
