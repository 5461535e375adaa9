//! A run's summary on stdout.

use std::fmt;
use std::io::{self, Write};

use gambado_core::walk::Islands;
use gambado_core::{Result, Run, Summary};
use gambado_store::Digest;
use serde::Serialize;

use crate::fault::Outcome;

/// What a run has come to: its summary, and whatever else was asked for.
#[derive(Clone, PartialEq, Serialize)]
pub struct Report {
    #[serde(flatten)]
    summary: Summary,
    #[serde(skip_serializing_if = "Option::is_none")]
    islands: Option<Islands>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub double_check: Option<Agreement>,
}

/// The outcome of a double check that has passed.
#[derive(Clone, PartialEq, Serialize)]
pub struct Agreement {
    agreed: bool,
    digest: String,
}

impl Agreement {
    pub fn on(digest: Digest) -> Self {
        Self { agreed: true, digest: digest.to_string() }
    }
}

impl fmt::Display for Agreement {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "The double check agrees: both computations have the digest {}.", self.digest)
    }
}

impl Report {
    pub fn new(run: &Run, islands: bool) -> Result<Self> {
        let islands = islands.then(|| run.islands()).transpose()?;
        Ok(Self { summary: run.summary(), islands, double_check: None })
    }

    /// Prints sentences, or one JSON object.
    pub fn print(&self, json: bool) -> Outcome {
        if json { print_json(self) } else { Ok(writeln!(io::stdout(), "{self}")?) }
    }
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.summary)?;
        self.islands.iter().try_for_each(|islands| write!(f, "\n{islands}"))?;
        self.double_check.iter().try_for_each(|agreed| write!(f, "\n{agreed}"))
    }
}

/// Prints a value as one line of JSON.
pub fn print_json(value: &impl Serialize) -> Outcome {
    let line = serde_json::to_string(value).map_err(io::Error::from)?;
    Ok(writeln!(io::stdout(), "{line}")?)
}
