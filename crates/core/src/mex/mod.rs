//! Mex colourings: each cell in turn gets the least value not on an earlier cell that it attacks.

mod rules;
mod summary;

pub(crate) use rules::FLAGS;
pub use rules::MexRules;
pub use summary::MexSummary;

use crate::checkpoint::Reader;
use crate::run::Engine;
use crate::{Error, Result, Tuning};

pub(crate) fn start(_rules: &MexRules, _tuning: Tuning) -> Result<Box<dyn Engine>> {
    Err(Error::usage("mex colourings cannot run yet"))
}

pub(crate) fn restore(
    rules: &MexRules,
    tuning: Tuning,
    _input: &mut Reader,
) -> Result<Box<dyn Engine>> {
    start(rules, tuning)
}
