//! Terms that are computed as they are asked for.

use std::sync::{Mutex, PoisonError};

use gambado_core::view::{TermSink, Terms};
use gambado_core::{Progress, Result, Tuning, parse_integer};
use pyo3::prelude::*;

use crate::fault::Outcome;
use crate::watch::Limits;

/// The most terms that Python is handed at once.
const BATCH: usize = 1 << 12;

#[pyclass(frozen, module = "gambado._native")]
pub struct Stream {
    terms: Mutex<Terms>,
    limits: Limits,
}

#[pymethods]
impl Stream {
    /// `line` is an A-number, or rules with their view. `start` is the index of the first term.
    #[new]
    fn new(line: &str, start: Option<&str>, proof: bool, limits: Limits) -> Outcome<Self> {
        let mut terms = gambado::terms_of(line, Tuning::default().with_proof(proof))?;
        start.map_or(Ok(()), |index| terms.skip_to(parse_integer(index)?))?;
        Ok(Self { terms: Mutex::new(terms), limits })
    }

    /// The next terms as soon as there are any, or none at the end.
    fn more(&self, py: Python<'_>) -> Outcome<Vec<i64>> {
        self.limits.watch(py, |watch| {
            let mut terms = self.terms.lock().unwrap_or_else(PoisonError::into_inner);
            let mut first = FirstTerms(Vec::new());
            terms.drive(&mut first, watch)?;
            watch.notes = terms.remarks();
            Ok(first.0)
        })
    }
}

/// Takes the terms of the first slice of work that has any.
struct FirstTerms(Vec<i64>);

impl TermSink for FirstTerms {
    fn room(&self) -> usize {
        if self.0.is_empty() { BATCH } else { 0 }
    }

    fn take(&mut self, terms: &[i64], _progress: &Progress) -> Result<()> {
        self.0.extend(terms);
        Ok(())
    }
}
