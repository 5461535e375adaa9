//! What a front end says of a finished run.

use std::fmt;

use serde::Serialize;

use crate::walk::Islands;
use crate::{Digest, Result, Run, Summary};

/// A run's summary, and whatever else was asked for. It displays as sentences, and serialises as the
/// object that `--json` prints.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Report {
    /// What the run has come to.
    #[serde(flatten)]
    pub summary: Summary,
    #[serde(skip_serializing_if = "Option::is_none")]
    islands: Option<Islands>,
    /// The outcome of a double check, if one was made.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub double_check: Option<Agreement>,
}

impl Report {
    /// The report of `run`, with a search for its islands if those are wanted.
    pub fn new(run: &Run, islands: bool) -> Result<Self> {
        let islands = islands.then(|| run.islands()).transpose()?;
        Ok(Self { islands, ..run.summary().into() })
    }

    /// Whether the two say the same, in all that both of them report.
    pub(super) fn agrees_with(&self, other: &Self) -> bool {
        let mut islands = self.islands.iter().zip(&other.islands);
        self.summary == other.summary && islands.all(|(own, other)| own == other)
    }
}

impl From<Summary> for Report {
    fn from(summary: Summary) -> Self {
        Self { summary, islands: None, double_check: None }
    }
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.summary)?;
        self.islands.iter().try_for_each(|islands| write!(f, "\n{islands}"))?;
        self.double_check.iter().try_for_each(|agreed| write!(f, "\n{agreed}"))
    }
}

/// The outcome of a double check that has passed.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Agreement {
    agreed: bool,
    /// The digest of the board or path, which every computation had.
    #[serde(serialize_with = "as_text")]
    pub digest: Digest,
    /// The engine of the run, and that of the last computation that it was compared with.
    engines: [&'static str; 2],
    /// The parts that those two have in common, beyond those that all engines have.
    #[serde(skip)]
    shared: Vec<&'static str>,
}

impl Agreement {
    pub(super) fn new(digest: Digest, engines: [&'static str; 2]) -> Self {
        Self { agreed: true, digest, engines, shared: Vec::new() }
    }

    pub(super) fn sharing(self, shared: Vec<&'static str>) -> Self {
        Self { shared, ..self }
    }
}

fn as_text<S: serde::Serializer>(digest: &Digest, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_str(digest)
}

impl fmt::Display for Agreement {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.engines {
            ["proof", second] => writeln!(
                f,
                "The certificate was checked, and its formulas were compared with the engine \
                 `{second}` to twice the ring that they were guessed from."
            ),
            [first, second] if first == second => writeln!(
                f,
                "The engine `{first}` ran twice, with other boundaries and instructions. That would \
                 miss a fault in its method; `--engine reference` compares two engines."
            ),
            [first, second] => writeln!(
                f,
                "The engines `{first}` and `{second}` were compared. That would miss a fault in what \
                 they share: the board, the pieces{} and the meaning of the rules.",
                self.shared.iter().flat_map(|&part| [", ", part]).collect::<String>()
            ),
        }?;
        write!(f, "The double check agrees: both computations have the digest {}.", self.digest)
    }
}
