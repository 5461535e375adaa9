//! Terms on stdout.

use gambado_core::Rules;

use crate::drive::Output;
use crate::fault::Outcome;

/// `--show`, and which of its terms to print.
#[derive(clap::Args)]
pub struct ShowArgs {}

impl ShowArgs {
    /// The printer, if `--show` was given. `counted` says that the run has a goal of its own.
    pub fn output(
        &self,
        _rules: &Rules,
        _counted: bool,
        _json: bool,
    ) -> Outcome<Option<Box<dyn Output>>> {
        Ok(None)
    }
}
