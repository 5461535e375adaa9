//! Placement: players take turns putting a piece on the lowest cell that no enemy attacks.

mod game;
mod reference;
mod riders;
mod rules;
mod snapshot;
mod summary;
#[cfg(test)]
mod tests;
mod tuned;

use std::collections::TryReserveError;

pub(crate) use game::Game;
pub use rules::PlaceRules;
pub use summary::PlaceSummary;

use crate::base::checkpoint::Reader;
use crate::{Error, Piece, Result, Tuning};
use game::{PlacementEngine, TurnState};
use reference::Reference;
use tuned::Tuned;

pub(crate) fn start(rules: &PlaceRules, tuning: Tuning) -> Result<Game> {
    let turn_state = TurnState::new(rules.pieces.len());
    let engine: Box<dyn PlacementEngine> = if !rules.pieces.iter().all(Piece::is_leaper) {
        riders::start(rules, tuning)?
    } else if tuning.reference {
        Box::new(Reference::new(rules, turn_state, 0))
    } else {
        Box::new(Tuned::new(rules, tuning, turn_state, 0))
    };
    Ok(Game::new(rules, engine))
}

pub(crate) fn restore(rules: &PlaceRules, tuning: Tuning, input: &mut Reader) -> Result<Game> {
    Game::restore(rules, input, |turn_state, keep, input| {
        Ok(if !rules.pieces.iter().all(Piece::is_leaper) {
            riders::restore(rules, tuning, turn_state, input)?
        } else if tuning.reference {
            Box::new(Reference::new(rules, turn_state, keep).load(input)?)
        } else {
            Box::new(Tuned::new(rules, tuning, turn_state, keep).load(keep, input)?)
        })
    })
}

fn out_of_memory(_: TryReserveError) -> Error {
    Error::because(
        crate::Reason::Memory,
        "the pieces attack too far ahead for the memory at hand; try shorter leaps",
    )
}
