//! A run kept in a file.

use gambado_core::{Goal, Run};

use crate::drive::Output;
use crate::fault::Outcome;

/// `--save`, and how often.
#[derive(clap::Args)]
pub struct SaveArgs {}

impl SaveArgs {
    /// The saver, if `--save` was given.
    pub fn output(&self, _run: &Run, _goal: Goal) -> Outcome<Option<Box<dyn Output>>> {
        Ok(None)
    }
}
