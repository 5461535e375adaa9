//! One run from the command line, from its start or its checkpoint to its report.

use gambado_core::internal::{DoubleCheck, Report};
use gambado_core::{Digest, Goal, Rules, Run, Tuning};

use crate::args::{EngineArgs, MemoryArgs};
use crate::fault::Outcome;
use crate::outputs::Outputs;
use crate::outputs::summary::print_report;
use crate::watch::Terminal;

/// The options that `walk`, `place`, `mex` and `resume` share.
#[derive(clap::Args)]
pub struct RunArgs {
    /// Print the summary as one JSON object
    #[arg(long)]
    pub json: bool,
    #[command(flatten)]
    pub engine: EngineArgs,
    /// Compute it all again in another way, and compare the digests and the terms
    #[arg(long)]
    pub double_check: bool,
    /// Report how a walk's lowest unvisited cell grew, and the cells that it has cut off for good
    #[arg(long)]
    pub islands: bool,
    #[command(flatten)]
    pub memory: MemoryArgs,
}

impl RunArgs {
    /// Refuses, before any work is done, rules or an engine that have no report on islands.
    pub fn allow(&self, rules: &Rules, tuning: Tuning) -> Outcome {
        if self.islands {
            Run::with_tuning(rules, tuning)?.islands()?;
        }
        Ok(())
    }

    /// Drives a run, checks it if that is asked for, and prints its summary unless it has printed
    /// terms. `so_far` is the digest of what the run has behind it, if that is known.
    pub fn play(
        &self,
        mut run: Run,
        goal: Goal,
        outputs: Outputs,
        so_far: Option<Digest>,
    ) -> Outcome {
        let (watcher, shows_terms) = (&mut Terminal::new(&self.memory), outputs.shows_terms());
        let check = self.double_check.then(|| DoubleCheck::new(&run, so_far));
        let mut check = check.map(|check| check.with_islands(self.islands));
        let status = outputs.drive(&mut run, goal, check.as_mut(), watcher)?;
        let report = match check {
            Some(check) => check.confirm(run, goal, status, watcher)?,
            None if shows_terms => return Ok(()),
            None => Report::new(&run, self.islands)?,
        };
        watcher.show_progress(false);
        match &report.double_check {
            // Stdout holds the terms.
            Some(agreement) if shows_terms => crate::outputs::tell(agreement),
            _ => print_report(&report, self.json)?,
        }
        Ok(())
    }
}
