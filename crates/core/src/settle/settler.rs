//! The whole of `settle`: the search for a pattern, and then the check of its certificate.

use super::certificate::{Certificate, MAX_RING};
use super::pattern::Pattern;
use super::prover::Prover;
use super::summary::SettleSummary;
use super::verifier::Verifier;
use crate::place::PlaceRules;
use crate::{Error, Result};

/// What [`Rules::settle`](crate::Rules::settle) found.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Settlement {
    /// The figures.
    pub summary: SettleSummary,
    /// The pattern, if one is proved.
    pub pattern: Option<Pattern>,
}

/// A settlement in the making, which goes on in bounded slices.
pub(crate) enum Settler {
    /// It plays up to this ring.
    Proving(Box<Prover>, u64),
    Verifying(Box<Verifier>),
}

impl Settler {
    pub(crate) fn new(rules: &PlaceRules, last_ring: u64) -> Result<Self> {
        if !(1..=MAX_RING).contains(&last_ring) {
            let message = format!("`--rings {last_ring}` is out of range; give 1 to {MAX_RING}");
            return Err(Error::usage(message).at("rings"));
        }
        Ok(Self::Proving(Box::new(Prover::new(rules)?), last_ring))
    }

    pub(crate) fn checking(certificate: Certificate) -> Result<Self> {
        Ok(Self::Verifying(Box::new(Verifier::new(certificate)?)))
    }

    pub(crate) fn advance(&mut self) -> Result<Option<Settlement>> {
        match self {
            Self::Proving(prover, last_ring) if prover.is_exhausted(*last_ring + 1) => {
                return Ok(Some(Settlement { summary: prover.unsettled(), pattern: None }));
            }
            Self::Proving(prover, last_ring) => {
                if let Some(pattern) = prover.advance(*last_ring + 1)? {
                    *self = Self::checking(pattern.certificate())?;
                }
            }
            Self::Verifying(verifier) => {
                if let Some(pattern) = verifier.advance()? {
                    return Ok(Some(Settlement {
                        summary: pattern.summary(),
                        pattern: Some(pattern),
                    }));
                }
            }
        }
        Ok(None)
    }

    /// The cells that its present stage has played, and the most that it will.
    pub(crate) fn cells(&self) -> [u64; 2] {
        match self {
            Self::Proving(prover, last_ring) => {
                [prover.cells(), prover.board().ring_start(last_ring + 1)]
            }
            Self::Verifying(verifier) => verifier.cells(),
        }
    }

    pub(crate) fn memory(&self) -> u64 {
        match self {
            Self::Proving(prover, _) => prover.memory(),
            Self::Verifying(verifier) => verifier.memory(),
        }
    }
}
