//! A run's picture, written to a file.

use gambado_core::{Goal, Rules};

use crate::drive::Output;
use crate::fault::Outcome;

/// `-o`, and how to draw.
#[derive(clap::Args)]
pub struct PictureArgs {}

impl PictureArgs {
    /// The goal that fills the picture, if one is asked for and the run would not end by itself.
    pub fn goal(&self, _rules: &Rules) -> Outcome<Option<Goal>> {
        Ok(None)
    }

    /// The painter, if `-o` was given.
    pub fn output(&self, _rules: &Rules, _goal: Goal) -> Outcome<Option<Box<dyn Output>>> {
        Ok(None)
    }
}
