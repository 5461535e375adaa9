//! Terms as arrays.

use gambado_core::catalogue;
use gambado_core::internal::USUAL_TERMS;
use gambado_core::internal::words::split_list;
use gambado_core::view::{TermList, Terms, View, ViewSink};
use gambado_core::{Error, Goal, Result, Watcher, parse_count, parse_integer};
use numpy::{IntoPyArray, PyArray1};
use pyo3::prelude::*;

use crate::fault::Outcome;
use crate::plan::{Engine, Plan, tuning};
use crate::watch::Limits;

pub type Array<'py> = Bound<'py, PyArray1<i64>>;

/// Which terms are wanted.
#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub struct Choice {
    terms: Option<String>,
    all: bool,
    from: Option<String>,
    /// With these, each row of a table counts as a term.
    columns: Option<String>,
}

impl Choice {
    /// How many terms to leave out and how many to take, of a sequence called `what`.
    fn range(&self, what: &str, offset: i64, usual: u64, endless: bool) -> Result<(u64, u64)> {
        let (from, count) = self.rows(what, offset, usual, endless)?;
        let width = self.columns.as_deref().map_or(1, |list| split_list(list).len() as u64);
        Ok((from.abs_diff(offset).saturating_mul(width), count.saturating_mul(width)))
    }

    /// The index of the first row, and the most rows.
    fn rows(&self, what: &str, offset: i64, usual: u64, endless: bool) -> Result<(i64, u64)> {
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
    engine: Engine,
    limits: Limits,
) -> Outcome<(Array<'py>, Vec<String>)> {
    let entry = catalogue::find(id)?;
    let endless = entry.endless();
    let range = choice.range(entry.id(), entry.offset(), entry.default_count(), endless)?;
    let mut terms = match &choice.columns {
        Some(columns) => entry.table(columns, tuning(&engine)?)?,
        None => entry.terms_with(tuning(&engine)?)?,
    };
    let values = limits.watch(py, |watch| collect(&mut terms, range, watch))?;
    Ok((values.into_pyarray(py), terms.remarks()))
}

/// A view, and which of its terms are wanted.
#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub struct Show {
    view: Option<String>,
    offset: Option<String>,
    choice: Choice,
}

impl Show {
    /// Computes the terms from a saved board, or else by a run of their own.
    pub fn terms(&self, plan: &Plan, watcher: &mut dyn Watcher) -> Result<Vec<i64>> {
        if plan.is_confirmed() {
            let mut sink = self.sink(plan)?;
            return plan.replay(&mut sink, watcher).map(|_| sink.into_inner().terms);
        }
        let (view, range) = self.read(plan)?;
        let kept = plan.saved.as_ref().map(|saved| saved.kept_terms(&view)).transpose()?.flatten();
        let mut terms = kept.map_or_else(|| Terms::within(&view, plan.goal, plan.tuning), Ok)?;
        collect(&mut terms, range, watcher)
    }

    /// The sink that takes the terms from a run with other outputs.
    pub fn sink(&self, plan: &Plan) -> Result<ViewSink<TermList>> {
        let (view, (skipped, count)) = self.read(plan)?;
        Ok(ViewSink::new(&view, plan.goal, skipped, list(count)))
    }

    fn read(&self, plan: &Plan) -> Result<(View, (u64, u64))> {
        let mut view = match &self.view {
            Some(text) => View::new(&plan.rules, text)?,
            None => View::usual(&plan.rules),
        };
        if let Some(columns) = &self.choice.columns {
            view = view.with_columns(columns)?;
        }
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
    (skipped, count): (u64, u64),
    watcher: &mut dyn Watcher,
) -> Result<Vec<i64>> {
    let mut list = list(count);
    terms.skip_to(terms.index().saturating_add_unsigned(skipped))?;
    terms.drive(&mut list, watcher).map(|_| list.terms)
}

fn list(count: u64) -> TermList {
    TermList::new(usize::try_from(count).unwrap_or(usize::MAX))
}
