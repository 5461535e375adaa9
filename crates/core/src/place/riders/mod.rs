//! Placement of pieces that ride.

use super::PlaceRules;
use super::game::{Seats, Table};
use crate::checkpoint::Reader;
use crate::{Error, Result, Tuning};

pub(super) fn start(_rules: &PlaceRules, _tuning: Tuning) -> Result<Box<dyn Table>> {
    Err(Error::usage("riders cannot be placed yet"))
}

pub(super) fn restore(
    rules: &PlaceRules,
    tuning: Tuning,
    _seats: Seats,
    _input: &mut Reader,
) -> Result<Box<dyn Table>> {
    start(rules, tuning)
}
