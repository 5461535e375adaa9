//! A run's summary on stdout.

use std::io::{self, Write};

use gambado_core::internal::Report;
use serde::Serialize;

use crate::fault::Outcome;

/// Prints sentences, or one JSON object.
pub fn print_report(report: &Report, json: bool) -> Outcome {
    if json { print_json(report) } else { Ok(writeln!(io::stdout(), "{report}")?) }
}

/// Prints a value as one line of JSON.
pub fn print_json(value: &impl Serialize) -> Outcome {
    let line = serde_json::to_string(value).map_err(io::Error::from)?;
    Ok(writeln!(io::stdout(), "{line}")?)
}
