//! Terms as arrays.

use gambado_core::catalogue;
use gambado_core::internal::USUAL_TERMS;
use gambado_core::view::{Flow, Terms, View, Viewer};
use gambado_core::{Error, Goal, Result, Status, parse_count, parse_integer};
use numpy::{IntoPyArray, PyArray1};
use pyo3::prelude::*;

use crate::fault::Outcome;
use crate::plan::{self, Plan};
use crate::watch::Watch;

pub type Array<'py> = Bound<'py, PyArray1<i64>>;

/// The most terms to compute between two looks at Ctrl-C.
const BATCH: u64 = 1 << 16;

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
    memory: u64,
) -> Outcome<(Array<'py>, Vec<String>)> {
    let entry = catalogue::find(id)?;
    let endless = entry.endless();
    let range = choice.range(entry.id(), entry.offset(), entry.default_count(), endless)?;
    let mut terms = entry.terms_with(plan::tuning(engine)?)?;
    let values = Watch::over(py, memory, |watch| collect(watch, &mut terms, range))?;
    Ok((values.into_pyarray(py), terms.remarks()))
}

/// The terms of a view of a run.
pub fn show<'py>(
    py: Python<'py>,
    plan: &Plan,
    view: &str,
    offset: Option<&str>,
    choice: &Choice,
) -> Outcome<Array<'py>> {
    let mut view = View::new(&plan.rules, view)?;
    if let Some(offset) = offset {
        view = view.with_offset(parse_integer(offset)?);
    }
    let endless = view.endless(plan.goal);
    let usual = if endless || plan.goal == Goal::End { USUAL_TERMS } else { u64::MAX };
    let range = choice.range(&format!("the view `{view}`"), view.offset(), usual, endless)?;
    let values = Watch::over(py, plan.memory, |watch| match plan.goal {
        Goal::End => collect(watch, &mut Terms::with_tuning(&view, plan.tuning)?, range),
        _ => collect_within_goal(watch, plan, &view, range),
    })?;
    Ok(values.into_pyarray(py))
}

fn collect(watch: &mut Watch, terms: &mut Terms, (from, count): (i64, u64)) -> Outcome<Vec<i64>> {
    terms.skip_to(from)?;
    let mut values = Vec::new();
    loop {
        let room = room(watch, &mut values, count, terms.memory())?;
        if room == 0 || !terms.advance(room, &mut values)? {
            return Ok(values);
        }
    }
}

fn collect_within_goal(
    watch: &mut Watch,
    plan: &Plan,
    view: &View,
    (from, count): (i64, u64),
) -> Outcome<Vec<i64>> {
    let (mut viewer, mut values) = (Viewer::new(view, plan.goal), Vec::new());
    viewer.skip(from.abs_diff(view.offset()));
    watch.drive(&mut plan.start()?, plan.goal, viewer.wants(), |watch, slice, run, status| {
        viewer.feed(slice, run);
        if status == Status::Ended {
            viewer.end();
        }
        loop {
            let room = room(watch, &mut values, count, run.memory() + viewer.memory())?;
            match if room == 0 { Flow::Done } else { viewer.pull(run, room, &mut values)? } {
                Flow::Ready => {}
                flow => return Ok(flow != Flow::Done),
            }
        }
    })?;
    Ok(values)
}

/// Makes room for the next of `count` terms in all, and says for how many.
fn room(watch: &mut Watch, values: &mut Vec<i64>, count: u64, held: u64) -> Outcome<usize> {
    let room = BATCH.min(count - values.len() as u64) as usize;
    watch.kept = size_of_val(&values[..]) as u64;
    watch.check(held)?;
    values.try_reserve(room)?;
    Ok(room)
}
