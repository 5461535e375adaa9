//! Terms as arrays.

use gambado_core::catalogue;
use gambado_core::internal::USUAL_TERMS;
use gambado_core::view::{TermList, Terms, View, ViewSink};
use gambado_core::{Error, Goal, Result, Tuning, Watcher, parse_count, parse_integer};
use numpy::{IntoPyArray, PyArray1};
use pyo3::prelude::*;

use crate::fault::Outcome;
use crate::plan::Plan;
use crate::watch::Limits;

pub type Array<'py> = Bound<'py, PyArray1<i64>>;

/// Which terms are wanted.
#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub struct Choice {
    terms: Option<String>,
    all: bool,
    from: Option<String>,
}

impl Choice {
    /// The index of the first term and the most terms, for a sequence called `what`.
    fn range(&self, what: &str, offset: i64, usual: u64, endless: bool) -> Result<(i64, u64)> {
        let from = self.from.as_deref().map_or(Ok(offset), parse_integer)?;
        Err(Error::usage(match (&self.terms, self.all) {
            _ if from < offset => {
                format!("`from_={from}` is before the first term; give {offset} or more")
            }
            (Some(_), true) => "give either `terms` or `all`, not both".to_owned(),
            (None, true) if endless => {
                format!("{what} is from a run that never ends; give `terms` in place of `all`")
            }
            (None, all) => return Ok((from, if all { u64::MAX } else { usual })),
            (Some(terms), false) => return Ok((from, parse_count(terms)?)),
        }))
    }
}

/// The terms of a catalogued sequence, and any remarks on them.
#[pyfunction]
pub fn seq<'py>(
    py: Python<'py>,
    id: &str,
    choice: Choice,
    engine: &str,
    limits: Limits,
) -> Outcome<(Array<'py>, Vec<String>)> {
    let entry = catalogue::find(id)?;
    let endless = entry.endless();
    let range = choice.range(entry.id(), entry.offset(), entry.default_count(), endless)?;
    let mut terms = entry.terms_with(Tuning::named(engine)?)?;
    let values = limits.watch(py, |watch| collect(&mut terms, range, watch))?;
    Ok((values.into_pyarray(py), terms.remarks()))
}

/// A view, and which of its terms are wanted.
#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub struct Show {
    view: String,
    offset: Option<String>,
    choice: Choice,
}

impl Show {
    /// Computes the terms by a run of their own.
    pub fn terms(&self, plan: &Plan, watcher: &mut dyn Watcher) -> Result<Vec<i64>> {
        if plan.is_confirmed() {
            let mut sink = self.sink(plan)?;
            return plan.replay(&mut sink, watcher).map(|_| sink.into_inner().terms);
        }
        let (view, range) = self.read(plan)?;
        collect(&mut Terms::within(&view, plan.goal, plan.tuning)?, range, watcher)
    }

    /// The sink that takes the terms from a run with other outputs.
    pub fn sink(&self, plan: &Plan) -> Result<ViewSink<TermList>> {
        let (view, (from, count)) = self.read(plan)?;
        Ok(ViewSink::new(&view, plan.goal, from.abs_diff(view.offset()), list(count)))
    }

    fn read(&self, plan: &Plan) -> Result<(View, (i64, u64))> {
        let mut view = View::new(&plan.rules, &self.view)?;
        if let Some(offset) = &self.offset {
            view = view.with_offset(parse_integer(offset)?);
        }
        let endless = view.endless(plan.goal);
        let usual = if endless || plan.goal == Goal::End { USUAL_TERMS } else { u64::MAX };
        let range =
            self.choice.range(&format!("the view `{view}`"), view.offset(), usual, endless)?;
        Ok((view, range))
    }
}

fn collect(
    terms: &mut Terms,
    (from, count): (i64, u64),
    watcher: &mut dyn Watcher,
) -> Result<Vec<i64>> {
    let mut list = list(count);
    terms.skip_to(from)?;
    terms.drive(&mut list, watcher).map(|_| list.terms)
}

fn list(count: u64) -> TermList {
    TermList::new(usize::try_from(count).unwrap_or(usize::MAX))
}
