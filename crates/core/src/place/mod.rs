//! Placement: players take turns putting a piece on the lowest cell that no enemy attacks.

mod cell_test;
mod enemies;
mod game;
mod general;
mod reference;
mod riders;
mod rules;
mod snapshot;
mod summary;
#[cfg(test)]
mod tests;
mod tuned;
mod unrolled;

pub(crate) use game::Game;
pub use rules::PlaceRules;
pub use summary::{PlaceSummary, Proof};

use crate::base::checkpoint::{Reader, damaged};
use crate::{Result, Tuning};
use game::{PlacementEngine, TurnState};
use general::General;
use reference::Reference;
use tuned::Tuned;
use unrolled::{Slots, Unrolled};

pub(crate) fn start(rules: &PlaceRules, tuning: Tuning) -> Result<Game> {
    Ok(Game::new(rules, start_engine(rules, tuning)?))
}

pub(crate) fn restore(rules: &PlaceRules, tuning: Tuning, input: &mut Reader) -> Result<Game> {
    Game::restore(rules, input, |turn_state, keep, input| {
        restore_engine(rules, tuning, turn_state, keep, input)
    })
}

fn start_engine(rules: &PlaceRules, tuning: Tuning) -> Result<Box<dyn PlacementEngine>> {
    let turn_state = TurnState::new(rules.pieces.len());
    Ok(if rules.has_riders() {
        riders::start(rules, tuning)?
    } else if tuning.reference {
        Box::new(Reference::new(rules, turn_state, 0))
    } else if rules.is_plain() {
        Box::new(Tuned::new(rules, tuning, turn_state, 0))
    } else {
        // A double check takes the next engine: the general one for slots, or else the reference.
        match (Slots::of(rules), tuning.second_engine) {
            (Some(slots), false) => {
                let engine = start_engine(&slots.rules, tuning)?;
                Box::new(Unrolled::new(slots, engine))
            }
            (None, true) => Box::new(Reference::new(rules, turn_state, 0)),
            _ => Box::new(General::new(rules, turn_state, 0)),
        }
    })
}

fn restore_engine(
    rules: &PlaceRules,
    tuning: Tuning,
    turn_state: TurnState,
    keep: u64,
    input: &mut Reader,
) -> Result<Box<dyn PlacementEngine>> {
    let is_unrolled = !rules.is_plain() && input.at_most(1)? == 1;
    Ok(if is_unrolled {
        let slots = Slots::of(rules).ok_or_else(damaged)?;
        Box::new(Unrolled::load(slots, &turn_state, keep, input, |rules, slots, keep, input| {
            restore_engine(rules, tuning, slots, keep, input)
        })?)
    } else if rules.has_riders() {
        riders::restore(rules, tuning, turn_state, input)?
    } else if tuning.reference {
        Box::new(Reference::new(rules, turn_state, keep).load(input)?)
    } else if rules.is_plain() {
        Box::new(Tuned::new(rules, tuning, turn_state, keep).load(keep, input)?)
    } else {
        Box::new(General::new(rules, turn_state, keep).load(keep, input)?)
    })
}
