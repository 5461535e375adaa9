//! The class that Python's runs hold: a plan, and the limits of the call that made it.

use std::collections::HashMap;
use std::path::PathBuf;

use gambado_core::internal::Report;
use gambado_core::{Error, Goal, Rules, Spec, parse_count};
use gambado_host::Replacement;
use gambado_picture::Painter;
use numpy::IntoPyArray;
use pyo3::prelude::*;
use pyo3::types::PyBytes;

use crate::arrays::{self, Region};
use crate::fault::Outcome;
use crate::pickled;
use crate::pictures::{self, PictureOptions};
use crate::plan::{Engine, Outputs, Plan, Saving, tuning};
use crate::terms::{Array, Show};
use crate::watch::Limits;

#[pyclass(frozen, module = "gambado._native")]
pub struct Call {
    plan: Plan,
    limits: Limits,
}

/// A report as JSON and as sentences.
type Worded = (String, String);

fn worded(report: &Report) -> Worded {
    (serde_json::json!(report).to_string(), report.to_string())
}

#[pymethods]
impl Call {
    /// `options` holds the rules' flags and at most one count. Without a count, `filling` is a
    /// picture that the run is to fill.
    #[new]
    fn new(
        process: &str,
        mut options: HashMap<String, String>,
        engine: Engine,
        limits: Limits,
        filling: Option<PictureOptions>,
    ) -> Outcome<Self> {
        let mut goals = Vec::new();
        for (name, text) in options.extract_if(|name, _| Goal::named(name, 0).is_some()) {
            goals.extend(Goal::named(&name, parse_count(&text)?));
        }
        if let Some(labels) = options.get_mut("labels") {
            *labels = gambado_host::inline_labels(labels)?;
        }
        let mut spec = Spec::new(process.parse()?);
        options.into_iter().try_for_each(|(name, value)| spec.set(&name, value))?;
        let rules = Rules::new(&spec)?;
        let filling = filling.map(|picture| picture.read()?.goal(&rules)).transpose()?;
        let goal = match goals[..] {
            [goal] => goal,
            [] => filling.unwrap_or(Goal::End),
            _ => Err(Error::usage("give just one of `moves`, `cells` and `turns`"))?,
        };
        goal.check(rules.process())?;
        Ok(Self { plan: Plan::new(rules, goal, tuning(&engine)?), limits })
    }

    /// A saved run as far as it has come, with its summary.
    #[staticmethod]
    fn open(py: Python<'_>, path: PathBuf, limits: Limits) -> Outcome<(Self, Worded)> {
        let plan = limits.watch_later(py, |_| Plan::open(path))?;
        let summary = plan.saved.as_ref().expect("it has just been opened").summary().clone();
        Ok((Self { plan, limits }, worded(&summary.into())))
    }

    /// All that a pickle needs, as text.
    fn state(&self) -> String {
        pickled::write(&self.plan, &self.limits)
    }

    /// The call that gave a `state`.
    #[staticmethod]
    fn restore(py: Python<'_>, state: &str) -> Outcome<Self> {
        let (plan, limits) = py.detach(|| pickled::read(state))?;
        Ok(Self { plan, limits })
    }

    #[getter]
    fn process(&self) -> &'static str {
        self.plan.rules.process().name()
    }

    #[getter]
    fn numbering(&self) -> (String, u64) {
        (self.plan.rules.board().to_string(), self.plan.rules.first())
    }

    #[getter]
    fn command(&self) -> String {
        let count = self.plan.goal.count().map(|(flag, count)| format!(" --{flag} {count}"));
        format!("gambado {}{}", self.plan.rules, count.unwrap_or_default())
    }

    /// Plays the run for its report.
    fn run(
        &self,
        py: Python<'_>,
        saving: Option<Saving>,
        picture: Option<PictureOptions>,
        double_check: bool,
        islands: bool,
    ) -> Outcome<Worded> {
        self.plan.rules.check_reachable(self.plan.goal).map_err(|error| {
            error.reworded(format!(
                "this run never ends; give it a count such as `{}=10**6`, a view with `show`, or a \
                 picture with `output`",
                self.plan.rules.process().unit()
            ))
        })?;
        let outputs = Outputs { saving, terms: None, painter: None, double_check, islands };
        Ok(worded(&self.play(py, outputs, picture)?))
    }

    /// Plays the run for the terms of a view.
    fn run_for_terms<'py>(
        &self,
        py: Python<'py>,
        show: Show,
        saving: Option<Saving>,
        picture: Option<PictureOptions>,
        double_check: bool,
    ) -> Outcome<Array<'py>> {
        if saving.is_none() && picture.is_none() && !double_check {
            return Ok(self
                .limits
                .watch(py, |watch| show.terms(&self.plan, watch))?
                .into_pyarray(py));
        }
        let mut terms = show.sink(&self.plan)?;
        let outputs = Outputs {
            saving,
            terms: Some(&mut terms),
            painter: None,
            double_check,
            islands: false,
        };
        self.play(py, outputs, picture)?;
        Ok(terms.into_inner().terms.into_pyarray(py))
    }

    fn show<'py>(&self, py: Python<'py>, show: Show) -> Outcome<Array<'py>> {
        Ok(self.limits.watch_later(py, |watch| show.terms(&self.plan, watch))?.into_pyarray(py))
    }

    /// A walk's cell numbers, and who stood on each.
    fn steps<'py>(&self, py: Python<'py>) -> Outcome<(Bound<'py, PyAny>, Bound<'py, PyAny>)> {
        let (numbers, walkers) =
            self.limits.watch_later(py, |watch| arrays::steps(&self.plan, watch))?;
        Ok((numbers.into_pyarray(py).into_any(), walkers.into_pyarray(py).into_any()))
    }

    /// The owners or the values of the first `count` cells.
    fn cells<'py>(&self, py: Python<'py>, count: u64) -> Outcome<Bound<'py, PyAny>> {
        let cells = self.limits.watch_later(py, |watch| arrays::cells(&self.plan, count, watch))?;
        Ok(cells.into_array(py))
    }

    /// The least and the greatest coordinates of a walk, or else of the first `cells` cells.
    fn bounds(&self, py: Python<'_>, cells: u64) -> Outcome<Region> {
        self.limits.watch_later(py, |watch| arrays::bounds(&self.plan, cells, watch))
    }

    /// What is on the cells of a region, with x changing fastest.
    fn grid<'py>(&self, py: Python<'py>, region: Region) -> Outcome<Bound<'py, PyAny>> {
        let grid = self.limits.watch_later(py, |watch| arrays::grid(&self.plan, region, watch))?;
        Ok(grid.into_array(py))
    }

    /// The bytes of a picture's file.
    fn picture<'py>(
        &self,
        py: Python<'py>,
        options: PictureOptions,
    ) -> Outcome<Bound<'py, PyBytes>> {
        let bytes = self.limits.watch_later(py, |watch| {
            let mut bytes = Vec::new();
            let picture = pictures::draw(&self.plan, &options.read()?, watch)?;
            pictures::write(picture, &mut bytes, watch).map(|()| bytes)
        })?;
        Ok(PyBytes::new(py, &bytes))
    }

    /// Writes a picture to the file that its options name.
    fn draw(&self, py: Python<'_>, options: PictureOptions) -> Outcome {
        self.limits.watch_later(py, |watch| {
            let (file, how) = (Replacement::begin(&options.name)?, options.read()?);
            let picture = pictures::draw(&self.plan, &how, watch)?;
            file.commit(|out| pictures::write(picture, out, watch))
        })
    }
}

impl Call {
    fn play(
        &self,
        py: Python<'_>,
        mut outputs: Outputs,
        picture: Option<PictureOptions>,
    ) -> Outcome<Report> {
        let Plan { rules, goal, .. } = &self.plan;
        self.limits.watch(py, |watch| {
            let file =
                picture.as_ref().map(|picture| Replacement::begin(&picture.name)).transpose()?;
            outputs.painter =
                picture.map(|how| Painter::new(rules, *goal, &how.read()?)).transpose()?;
            let (report, picture) = self.plan.play(outputs, watch)?;
            if let Some((file, picture)) = file.zip(picture) {
                file.commit(|out| pictures::write(picture, out, watch))?;
            }
            Ok(report)
        })
    }
}
