//! The tuned walk.

use super::plain::Plain;
use crate::checkpoint::{Reader, damaged};
use crate::run::Engine;
use crate::{Result, Tuning};

/// The tuned engine, if it takes these rules.
pub(super) fn start(_plain: &Plain, _tuning: Tuning) -> Option<Box<dyn Engine>> {
    None
}

/// Reads what the tuned engine's `save` wrote after its tag.
pub(super) fn restore(
    _plain: &Plain,
    _tuning: Tuning,
    _input: &mut Reader,
) -> Result<Box<dyn Engine>> {
    Err(damaged())
}
