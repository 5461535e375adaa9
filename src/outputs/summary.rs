//! A run's summary on stdout.

use std::fmt;
use std::io::{self, Write};

use gambado_core::walk::Islands;
use gambado_core::{Result, Run, Summary};
use serde::Serialize;

use crate::fault::Outcome;

/// What a run has come to: its summary, and whatever else was asked for.
#[derive(Clone, PartialEq, Serialize)]
pub struct Report {
    #[serde(flatten)]
    summary: Summary,
    #[serde(skip_serializing_if = "Option::is_none")]
    islands: Option<Islands>,
}

impl Report {
    pub fn new(run: &Run, islands: bool) -> Result<Self> {
        Ok(Self { summary: run.summary(), islands: islands.then(|| run.islands()).transpose()? })
    }

    /// Prints sentences, or one JSON object.
    pub fn print(&self, json: bool) -> Outcome {
        if json { print_json(self) } else { Ok(writeln!(io::stdout(), "{self}")?) }
    }
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.summary)?;
        self.islands.iter().try_for_each(|islands| write!(f, "\n{islands}"))
    }
}

/// Prints a value as one line of JSON.
pub fn print_json(value: &impl Serialize) -> Outcome {
    let line = serde_json::to_string(value).map_err(io::Error::from)?;
    Ok(writeln!(io::stdout(), "{line}")?)
}
