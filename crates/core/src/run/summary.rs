//! What a run has come to.

use std::fmt;

use serde::{Deserialize, Deserializer, Serialize};

use crate::Process;
use crate::mex::MexSummary;
use crate::place::PlaceSummary;
use crate::settle::SettleSummary;
use crate::walk::WalkSummary;

/// What a run has come to. It displays as short sentences, and serialises as one JSON object.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(untagged)]
#[non_exhaustive]
#[allow(clippy::large_enum_variant, reason = "callers match on the variants, unboxed")]
pub enum Summary {
    /// Of a walk.
    Walk(WalkSummary),
    /// Of a placement.
    Place(PlaceSummary),
    /// Of a mex colouring.
    Mex(MexSummary),
    /// Of a case of a sweep whose command is `settle`.
    Settle(Box<SettleSummary>),
}

impl Summary {
    /// The summary of a walk, if it is one.
    pub fn as_walk(&self) -> Option<&WalkSummary> {
        if let Self::Walk(summary) = self { Some(summary) } else { None }
    }

    /// The summary of a placement, if it is one.
    pub fn as_place(&self) -> Option<&PlaceSummary> {
        if let Self::Place(summary) = self { Some(summary) } else { None }
    }

    /// The summary of a mex colouring, if it is one.
    pub fn as_mex(&self) -> Option<&MexSummary> {
        if let Self::Mex(summary) = self { Some(summary) } else { None }
    }

    /// Reads the JSON of a summary, which does not name its process.
    #[doc(hidden)]
    pub fn read<'a, D: Deserializer<'a>>(process: Process, json: D) -> Result<Self, D::Error> {
        match process {
            Process::Walk => Deserialize::deserialize(json).map(Self::Walk),
            Process::Place => Deserialize::deserialize(json).map(Self::Place),
            Process::Mex => Deserialize::deserialize(json).map(Self::Mex),
        }
    }
}

impl fmt::Display for Summary {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Walk(summary) => summary.fmt(f),
            Self::Place(summary) => summary.fmt(f),
            Self::Mex(summary) => summary.fmt(f),
            Self::Settle(summary) => summary.fmt(f),
        }
    }
}
