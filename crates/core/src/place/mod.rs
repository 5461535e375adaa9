//! Placement: players take turns putting a piece on the lowest cell that no enemy attacks.

mod game;
mod reference;
mod riders;
mod rules;
mod summary;

pub(crate) use rules::FLAGS;
pub use rules::PlaceRules;
pub use summary::PlaceSummary;

use crate::checkpoint::Reader;
use crate::run::Engine;
use crate::{Piece, Result, Tuning};
use game::Game;

pub(crate) fn start(rules: &PlaceRules, tuning: Tuning) -> Result<Box<dyn Engine>> {
    let table = if rules.pieces.iter().all(Piece::is_leaper) {
        Box::new(reference::Reference::new(rules))
    } else {
        riders::start(rules, tuning)?
    };
    Ok(Box::new(Game::new(rules, table)))
}

pub(crate) fn restore(
    rules: &PlaceRules,
    tuning: Tuning,
    input: &mut Reader,
) -> Result<Box<dyn Engine>> {
    Ok(Box::new(Game::restore(rules, input, |seats, input| {
        riders::restore(rules, tuning, seats, input)
    })?))
}
