//! `resume`.

use crate::fault::Outcome;

#[derive(clap::Args)]
pub struct Args {}

pub fn run(_args: Args) -> Outcome {
    Err(gambado_core::Error::failure("`resume` is not built yet").into())
}
