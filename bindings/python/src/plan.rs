//! Rules with a goal. Each question about them plays the run again, so none has to be kept whole.

use std::path::PathBuf;
use std::sync::OnceLock;

use gambado_core::internal::{DoubleCheck, Report, compare_digests};
use gambado_core::view::{TermList, ViewSink};
use gambado_core::{Digest, Goal, Result, Rules, Run, Sink, Status, Tuning, Watcher};
use gambado_host::{Saver, parse_seconds};
use gambado_picture::{Painter, Picture};
use gambado_store::{Atlas, Options, Recorder, Saved};
use pyo3::prelude::*;

pub struct Plan {
    pub rules: Rules,
    pub goal: Goal,
    pub tuning: Tuning,
    /// The file that the run comes from.
    pub saved: Option<Saved>,
    pub path: Option<PathBuf>,
    /// The digest that a double check has confirmed.
    pub confirmed: OnceLock<Digest>,
}

/// The keyword `engine`, and whether a proof may be used.
pub type Engine = (String, bool);

pub fn tuning((name, proof): &Engine) -> Result<Tuning> {
    Ok(Tuning::named(name)?.with_proof(*proof))
}

/// Where and how to keep a run.
#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub struct Saving {
    save: PathBuf,
    force: bool,
    checkpoint_only: bool,
    checkpoint_every: Option<String>,
}

/// What one call makes of its run.
pub struct Outputs<'a> {
    pub saving: Option<Saving>,
    pub terms: Option<&'a mut ViewSink<TermList>>,
    pub painter: Option<Painter>,
    pub double_check: bool,
    pub islands: bool,
}

impl Plan {
    pub fn new(rules: Rules, goal: Goal, tuning: Tuning) -> Self {
        Self { rules, goal, tuning, saved: None, path: None, confirmed: OnceLock::new() }
    }

    /// A saved run, as far as it has come.
    pub fn open(path: PathBuf) -> Result<Self> {
        let saved = Saved::open(&path)?;
        let plan = Self::new(saved.rules().clone(), saved.replay_goal(), Tuning::default());
        Ok(Self { saved: Some(saved), path: std::path::absolute(path).ok(), ..plan })
    }

    /// Plays the run once for all its outputs, and checks it if that is asked for.
    pub fn play(
        &self,
        outputs: Outputs,
        watcher: &mut dyn Watcher,
    ) -> Result<(Report, Option<Picture>)> {
        let Outputs { saving, mut terms, mut painter, double_check, islands } = outputs;
        let (mut run, goal) = (Run::with_tuning(&self.rules, self.tuning)?, self.goal);
        if islands {
            // Rules that have no such report are refused before any work is done.
            run.islands()?;
        }
        let check = double_check.then(|| DoubleCheck::new(&run, Some(Digest::default())));
        let mut check = check.map(|check| check.with_islands(islands));
        let mut saver = saving.map(|saving| saving.start(&run, goal)).transpose()?;
        let sinks: [Option<&mut dyn Sink>; _] = [
            saver.as_mut().map(|saver| saver as _),
            terms.as_deref_mut().map(|terms| terms as _),
            painter.as_mut().map(|painter| painter as _),
            check.as_mut().map(|check| check as _),
        ];
        let driven = run.drive(goal, &mut Vec::from_iter(sinks.into_iter().flatten()), watcher);
        let status = match saver {
            Some(saver) => saver.finish(&run, driven)?,
            None => driven?,
        };
        let picture = painter.map(|painter| painter.finish(&run)).transpose()?;
        let Some(mut check) = check else { return Ok((Report::new(&run, islands)?, picture)) };
        terms.iter().for_each(|terms| check.cover_terms(terms));
        let report = check.confirm(run, goal, status, watcher)?;
        if let (Some(agreement), false) = (&report.double_check, status == Status::Running) {
            self.confirmed.get_or_init(|| agreement.digest);
        }
        Ok((report, picture))
    }

    /// Plays the run again for `sink`. After a double check, it fails unless this is the run that was
    /// confirmed.
    pub fn replay(&self, sink: &mut dyn Sink, watcher: &mut dyn Watcher) -> Result<Run> {
        let mut run = Run::with_tuning(&self.rules, self.tuning)?;
        let Some(&confirmed) = self.confirmed.get() else {
            return run.drive(self.goal, &mut [sink], watcher).map(|_| run);
        };
        let mut digest = Digest::default();
        // The sink may have enough before the goal.
        run.drive(self.goal, &mut [sink, &mut digest], watcher)?;
        run.drive(self.goal, &mut [&mut digest], watcher)?;
        digest.finish(&run, self.goal);
        compare_digests(confirmed, digest).map(|()| run)
    }

    pub fn is_confirmed(&self) -> bool {
        self.confirmed.get().is_some()
    }

    /// The board, if a file has it. A file holds only final cells, and a count of turns covers others.
    pub fn atlas(&self) -> Option<Atlas> {
        self.saved.as_ref()?.atlas().filter(|_| !matches!(self.goal, Goal::Turns(_)))
    }
}

impl Saving {
    fn start(self, run: &Run, goal: Goal) -> Result<Saver> {
        let interval = self.checkpoint_every.as_deref().map(parse_seconds).transpose()?;
        let mut options = Options::default();
        (options.checkpoint_only, options.replace) = (self.checkpoint_only, self.force);
        Ok(Saver::new(Recorder::create(self.save, run, goal, options)?, goal, interval))
    }
}
