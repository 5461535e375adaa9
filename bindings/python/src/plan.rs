//! Rules with a goal. Each question about them plays the run again, so none has to be kept whole.

use std::collections::HashMap;
use std::path::PathBuf;
use std::time::{Duration, Instant};

use gambado_core::{Error, Goal, Rules, Run, Spec, Status, Summary, Tuning, Wants, parse_count};
use gambado_store::{Atlas, Digest, Options, Recorder, Saved};
use pyo3::prelude::*;
use pyo3::types::PyBytes;

use crate::arrays::{self, Region};
use crate::fault::Outcome;
use crate::pictures::Look;
use crate::terms::{self, Choice};
use crate::watch::Watch;

#[pyclass(frozen, module = "gambado._native")]
pub struct Plan {
    pub rules: Rules,
    pub goal: Goal,
    pub tuning: Tuning,
    pub memory: u64,
    /// The file that the run comes from.
    pub saved: Option<Saved>,
}

/// Where and how to keep a run.
#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub struct Saving {
    save: Option<PathBuf>,
    force: bool,
    checkpoint_only: bool,
    checkpoint_every: Duration,
}

/// Reads `--engine`.
pub fn tuning(engine: &str) -> Outcome<Tuning> {
    match engine.to_lowercase().as_str() {
        "auto" => Ok(Tuning::default()),
        "reference" => Ok(Tuning::REFERENCE),
        _ => Err(Error::unknown("engine", engine, ["auto", "reference"]).into()),
    }
}

/// A summary as JSON and as sentences.
fn worded(summary: &Summary) -> (String, String) {
    (serde_json::json!(summary).to_string(), summary.to_string())
}

#[pymethods]
impl Plan {
    /// `options` holds the rules' flags and at most one count. Without a count, `filling` is a
    /// picture that the run is to fill.
    #[new]
    fn new(
        process: &str,
        mut options: HashMap<String, String>,
        engine: &str,
        memory: u64,
        filling: Option<Look>,
    ) -> Outcome<Self> {
        let mut goals = Vec::new();
        for name in ["moves", "cells", "turns"] {
            let count = options.remove(name).map(|text| parse_count(&text)).transpose()?;
            goals.extend(count.and_then(|count| Goal::named(name, count)));
        }
        let mut spec = Spec::new(process.parse()?);
        options.into_iter().try_for_each(|(name, value)| spec.set(&name, value))?;
        let rules = Rules::new(&spec)?;
        let filling = filling.map(|look| look.options()?.goal(&rules)).transpose()?;
        let goal = match goals[..] {
            [goal] => goal,
            [] => filling.unwrap_or(Goal::End),
            _ => Err(Error::usage("give just one of `moves`, `cells` and `turns`"))?,
        };
        goal.check(rules.process())?;
        Ok(Self { rules, goal, tuning: tuning(engine)?, memory, saved: None })
    }

    /// A saved run as far as it has come, with its summary as JSON and as sentences.
    #[staticmethod]
    fn open(py: Python<'_>, path: PathBuf, memory: u64) -> Outcome<(Self, String, String)> {
        let saved = py.detach(|| Saved::open(path))?;
        let goal = if saved.status() == Status::Ended { Goal::End } else { saved.reached() };
        let (rules, (json, text)) = (saved.rules().clone(), worded(saved.summary()));
        Ok((
            Self { rules, goal, tuning: Tuning::default(), memory, saved: Some(saved) },
            json,
            text,
        ))
    }

    #[getter]
    fn process(&self) -> &'static str {
        self.rules.process().name()
    }

    #[getter]
    fn numbering(&self) -> (String, u64) {
        (self.rules.board().to_string(), self.rules.first())
    }

    #[getter]
    fn command(&self) -> String {
        let count = self.goal.count().map(|(flag, count)| format!(" --{flag} {count}"));
        format!("gambado {}{}", self.rules, count.unwrap_or_default())
    }

    /// Plays the run, and returns its summary as JSON and as sentences.
    fn run(&self, py: Python<'_>, saving: Saving, check: bool) -> Outcome<(String, String)> {
        if self.goal == Goal::End && self.rules.endless() {
            let count = self.rules.process().unit();
            Err(Error::usage(format!(
                "this run never ends; give it a count such as `{count}=10**6`, a view with `show`, \
                 or a picture with `output`"
            )))?;
        }
        Watch::over(py, self.memory, |watch| {
            let summary = self.play(watch, &saving)?;
            if check {
                let first = self.digest(watch, self.tuning)?;
                if first.0 != summary || first != self.digest(watch, Tuning::DOUBLE_CHECK)? {
                    Err(Error::failure(
                        "the double check failed: two computations differ; trust neither, run \
                         `gambado selftest` to try this machine, and report the call",
                    ))?;
                }
            }
            Ok(worded(&summary))
        })
    }

    fn show<'py>(
        &self,
        py: Python<'py>,
        view: &str,
        offset: Option<&str>,
        choice: Choice,
    ) -> Outcome<terms::Array<'py>> {
        terms::show(py, self, view, offset, &choice)
    }

    /// A walk's cell numbers, and who stood on each.
    fn steps<'py>(&self, py: Python<'py>) -> Outcome<(Bound<'py, PyAny>, Bound<'py, PyAny>)> {
        arrays::steps(py, self)
    }

    /// The owners or the values of the first `count` cells.
    fn cells<'py>(&self, py: Python<'py>, count: u64) -> Outcome<Bound<'py, PyAny>> {
        arrays::cells(py, self, count)
    }

    /// The least and the greatest coordinates of a walk, or else of the first `cells` cells.
    fn bounds(&self, py: Python<'_>, cells: u64) -> Outcome<Region> {
        arrays::bounds(py, self, cells)
    }

    /// What is on the cells of a region, with x changing fastest.
    fn grid<'py>(&self, py: Python<'py>, region: Region) -> Outcome<Bound<'py, PyAny>> {
        arrays::grid(py, self, region)
    }

    /// The bytes of a picture's file.
    fn picture<'py>(&self, py: Python<'py>, look: Look) -> Outcome<Bound<'py, PyBytes>> {
        let bytes = Watch::over(py, self.memory, |watch| look.draw(self, watch))?;
        Ok(PyBytes::new(py, &bytes))
    }
}

impl Plan {
    pub fn start(&self) -> Outcome<Run> {
        Ok(Run::with_tuning(&self.rules, self.tuning)?)
    }

    /// The board, if a file has it. A file holds only final cells, and a count of turns covers others.
    pub fn atlas(&self) -> Option<Atlas> {
        self.saved.as_ref()?.atlas().filter(|_| !matches!(self.goal, Goal::Turns(_)))
    }

    fn play(&self, watch: &mut Watch, saving: &Saving) -> Outcome<Summary> {
        let (mut run, goal) = (self.start()?, self.goal);
        let Some(path) = &saving.save else {
            watch.drive(&mut run, goal, Wants::NOTHING, |_, _, _, _| Ok(true))?;
            return Ok(run.summary());
        };
        let mut options = Options::default();
        (options.checkpoint_only, options.replace) = (saving.checkpoint_only, saving.force);
        let mut recorder = Recorder::create(path, &run, goal, options)?;
        let mut since = Instant::now();
        let outcome = watch.drive(&mut run, goal, recorder.wants(), |_, slice, run, status| {
            recorder.record(slice)?;
            if status == Status::Running && since.elapsed() >= saving.checkpoint_every {
                recorder.commit(run, goal, status)?;
                since = Instant::now();
            }
            Ok(true)
        });
        // After Ctrl-C too, so that `gambado resume` can go on from here.
        let kept = recorder.commit(&run, goal, *outcome.as_ref().unwrap_or(&Status::Running));
        match (outcome, kept.and(recorder.close())) {
            // A run whose rules have failed has no checkpoint, and that fault is the one to tell.
            (Err(fault), Err(_)) if run.checkpoint(&mut std::io::sink()).is_err() => Err(fault),
            (_, Err(error)) => Err(error.into()),
            (outcome, Ok(())) => outcome.map(|_| run.summary()),
        }
    }

    fn digest(&self, watch: &mut Watch, tuning: Tuning) -> Outcome<(Summary, Digest)> {
        let (mut run, mut digest) = (Run::with_tuning(&self.rules, tuning)?, Digest::default());
        watch.drive(&mut run, self.goal, self.wants(), |_, slice, _, _| {
            digest.add(slice);
            Ok(true)
        })?;
        digest.finish(&run, self.goal);
        Ok((run.summary(), digest))
    }

    /// What a slice must hold to tell the whole run.
    pub fn wants(&self) -> Wants {
        Wants::whole(self.rules.process())
    }
}
