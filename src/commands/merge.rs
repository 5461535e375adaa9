//! `merge`.

use crate::fault::Outcome;

#[derive(clap::Args)]
pub struct Args {}

pub fn run(_args: Args) -> Outcome {
    Err(gambado_core::Error::failure("`merge` is not built yet").into())
}
