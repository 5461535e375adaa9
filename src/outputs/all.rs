//! The outputs of one run, which are fed together and all finished.

use gambado_core::internal::DoubleCheck;
use gambado_core::{Goal, Process, Run, Sink, Status};
use gambado_picture::plot::SharePlot;

use super::picture::Drawing;
use super::plot::PlotFile;
use super::save::Saving;
use super::tell;
use super::terms::Showing;
use crate::fault::{Fault, Outcome};
use crate::watch::Terminal;

#[derive(Default)]
pub struct Outputs {
    pub save: Option<Saving>,
    pub terms: Option<Showing>,
    pub picture: Option<Drawing>,
    pub shares: Option<(SharePlot, PlotFile)>,
}

impl Outputs {
    /// Whether stdout has terms, in place of the summary.
    pub fn shows_terms(&self) -> bool {
        self.terms.as_ref().is_some_and(|terms| terms.prints)
    }

    /// Drives `run` to `goal`, and finishes every output however the run stops.
    pub fn drive(
        mut self,
        run: &mut Run,
        goal: Goal,
        mut check: Option<&mut DoubleCheck>,
        watcher: &mut Terminal,
    ) -> Outcome<Status> {
        watcher.show_progress(!self.terms.as_ref().is_some_and(|terms| terms.shows_progress));
        let sinks: [Option<&mut dyn Sink>; _] = [
            self.save.as_mut().map(|save| &mut save.saver as _),
            self.terms.as_mut().map(|terms| &mut terms.view as _),
            self.picture.as_mut().map(|picture| &mut picture.painter as _),
            self.shares.as_mut().map(|(shares, _)| shares as _),
            check.as_deref_mut().map(|check| check as _),
        ];
        let driven = run.drive(goal, &mut Vec::from_iter(sinks.into_iter().flatten()), watcher);
        watcher.show_progress(true);
        let (status, mut outcome) = (driven.clone().ok(), driven.map_err(Fault::from));
        if let (Some(check), Some(terms)) = (check, &self.terms) {
            check.cover_terms(&terms.view);
        }
        let shows_nothing = self.save.is_none() && !self.shows_terms();
        if let (Err(Fault::Interrupted), Process::Walk, true) =
            (&outcome, run.rules().process(), shows_nothing)
        {
            tell(format!("The walk had made {} moves, and was not trapped.", run.position().moves));
        }
        let proof = run.pattern().filter(|_| self.terms.is_some()).map(|pattern| pattern.proof());
        let shares = self.shares.filter(|_| status.is_some());
        let finished = [
            self.save.map(|save| save.finish(run, status)),
            self.terms.map(|terms| terms.finish(status)),
            // A run that stopped short leaves any older picture as it was.
            self.picture.filter(|_| status.is_some()).map(|picture| picture.finish(run)),
            shares.map(|(shares, file)| Ok(file.write(&shares.finish())?)),
        ];
        for fault in finished.into_iter().flatten().filter_map(Result::err) {
            // A checkpoint that could not be written matters more than the Ctrl-C that asked for it.
            if !matches!(outcome, Err(Fault::Error(_))) {
                outcome = Err(fault);
            }
        }
        // Terms have no summary to say so.
        proof.filter(|_| outcome.is_ok()).into_iter().for_each(tell);
        outcome
    }
}
