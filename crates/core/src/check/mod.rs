//! The double check: a run is computed again in another way, and all that it gave is compared.

mod proof;
mod report;
#[cfg(test)]
mod tests;

pub(crate) use proof::confirm_pattern;
pub use report::{Agreement, Report};

use crate::view::{TermSink, TermsRecord, ViewSink};
use crate::{
    Digest, Error, Goal, Need, Process, Reason, Result, Rules, Run, Sink, Slice, Status, Tuning,
    Wants, Watcher,
};

/// A sink that takes the digest of a run, and then confirms the run.
pub struct DoubleCheck {
    /// The digest of the whole run so far, unless the run came from a checkpoint alone.
    digest: Option<Digest>,
    /// The ways in which the run is computed again.
    tunings: Vec<Tuning>,
    islands: bool,
    terms: Option<TermsRecord>,
}

/// What one computation gave.
struct Computation {
    report: Report,
    digest: Digest,
    engine: &'static str,
}

impl DoubleCheck {
    /// Prepares to check `run`, which is about to be driven with this among its sinks. `so_far` is the
    /// digest of what the run has behind it, if that is known.
    pub fn new(run: &Run, so_far: Option<Digest>) -> Self {
        let mut tunings = vec![second_opinion(run)];
        // Any engine may have computed a restored run's past, so the reference has to start afresh.
        let is_afresh = run.engine() == "reference" && run.position() == Default::default();
        tunings.extend((run.tuning().reference && !is_afresh).then_some(Tuning::REFERENCE));
        Self { digest: so_far, tunings, islands: false, terms: None }
    }

    /// Also compares the reports on a walk's islands.
    #[must_use]
    pub fn with_islands(mut self, islands: bool) -> Self {
        // Not every engine finds islands, so the run's own engine looks for them again.
        if islands && self.tunings[0] != Tuning::DOUBLE_CHECK {
            self.tunings.insert(0, Tuning::DOUBLE_CHECK);
        }
        Self { islands, ..self }
    }

    /// Also compares the terms that `view` has handed on.
    pub fn cover_terms(&mut self, view: &ViewSink<impl TermSink>) {
        self.terms = Some(view.record().clone());
    }

    /// The report of `run`, if the other computations agree with it. It was driven towards `goal`,
    /// and that came to `status`.
    pub fn confirm(
        self,
        run: Run,
        goal: Goal,
        status: Status,
        watcher: &mut dyn Watcher,
    ) -> Result<Report> {
        if run.pattern().is_some() {
            return self.confirm_proof(&run, goal, watcher);
        }
        // If the terms ended the run, the size of its last slice depended on the tuning. The runs are
        // then compared at a count that takes in all of that slice.
        let goal = if status == Status::Running { covering(&run) } else { goal };
        let rules = run.rules().clone();
        let first = match self.digest {
            Some(digest) => self.compute(&mut { run }, digest, goal, None, watcher)?,
            // A checkpoint alone has no digest, so the board must be computed twice more.
            None => {
                let report = Report::new(&{ run }, self.islands)?;
                let again = self.compute_afresh(&rules, Tuning::default(), goal, watcher)?;
                Computation { report, ..again }.compare(&again)?;
                again
            }
        };
        let mut engines = [first.engine; 2];
        for &tuning in &self.tunings {
            let other = self.compute_afresh(&rules, tuning, goal, watcher)?;
            first.compare(&other)?;
            engines[1] = other.engine;
        }
        let mut report = first.report;
        let shared = match &rules {
            Rules::Walk(rules) => crate::walk::shared_parts(rules, engines),
            _ => Vec::new(),
        };
        report.double_check = Some(Agreement::new(first.digest, engines).sharing(shared));
        Ok(report)
    }

    /// Confirms `run`, which has come to `goal`, by `second`, a run of the same rules at its start.
    pub(crate) fn confirm_by(
        self,
        run: &Run,
        second: &mut Run,
        goal: Goal,
        watcher: &mut dyn Watcher,
    ) -> Result<Report> {
        if run.pattern().is_some() {
            return self.confirm_proof(run, goal, watcher);
        }
        let first = self.result(run, self.digest.unwrap_or_default(), goal)?;
        first.compare(&self.compute(second, Digest::default(), goal, None, watcher)?)?;
        Ok(first.report)
    }

    /// Confirms a run that has jumped to `goal`: its pattern, and then all that it gave.
    fn confirm_proof(&self, run: &Run, goal: Goal, watcher: &mut dyn Watcher) -> Result<Report> {
        let (rules, pattern) = (run.rules(), run.pattern().expect("it has jumped"));
        let confirmed = confirm_pattern(pattern, rules, watcher)?;
        let again = || Run::with_tuning(rules, Tuning::DOUBLE_CHECK);
        let played = Goal::Cells(run.played_cells());
        if let Some(digest) = self.digest {
            let second = self.compute(&mut again()?, Digest::default(), played, None, watcher)?;
            compare_digests(digest, second.digest)?;
        }
        // The second run has other formulas, since it takes them from an earlier ring.
        let mut second = again()?.with_pattern(confirmed.pattern);
        if let Some(terms) = &self.terms {
            let mut view = terms.repeat();
            second.drive(goal, &mut [&mut view], watcher)?;
            if !view.record().has_same_terms(terms) {
                return Err(disagreement("different terms"));
            }
        }
        second.drive(goal, &mut [], watcher)?;
        let mut first = self.result(run, confirmed.digest, goal)?;
        first.compare(&self.result(&second, confirmed.digest, goal)?)?;
        first.report.double_check =
            Some(Agreement::new(first.digest, [first.engine, confirmed.engine]));
        Ok(first.report)
    }

    fn compute_afresh(
        &self,
        rules: &Rules,
        tuning: Tuning,
        goal: Goal,
        watcher: &mut dyn Watcher,
    ) -> Result<Computation> {
        let run = &mut Run::with_tuning(rules, tuning)?;
        self.compute(run, Digest::default(), goal, self.terms.as_ref(), watcher)
    }

    /// Takes a run with `digest` on to `goal`. It fails unless the run also gives `terms`.
    fn compute(
        &self,
        run: &mut Run,
        mut digest: Digest,
        goal: Goal,
        terms: Option<&TermsRecord>,
        watcher: &mut dyn Watcher,
    ) -> Result<Computation> {
        let Some(terms) = terms else {
            run.drive(goal, &mut [&mut digest], watcher)?;
            return self.result(run, digest, goal);
        };
        let mut view = terms.repeat();
        let status = run.drive(goal, &mut [&mut digest, &mut view], watcher)?;
        let computation = self.result(run, digest, goal)?;
        // With other slices, a view may learn a little later that its terms are final.
        if status != Status::Ended && view.need() != Need::Nothing && goal != terms.goal() {
            run.drive(terms.goal(), &mut [&mut view], watcher)?;
        }
        match view.record().has_same_terms(terms) {
            true => Ok(computation),
            false => Err(disagreement("different terms")),
        }
    }

    fn result(&self, run: &Run, mut digest: Digest, goal: Goal) -> Result<Computation> {
        digest.finish(run, goal);
        let islands = self.islands && run.tuning() != Tuning::SECOND_ENGINE;
        Ok(Computation { report: Report::new(run, islands)?, digest, engine: run.engine() })
    }
}

impl Sink for DoubleCheck {
    fn wants(&self, process: Process) -> Wants {
        self.digest.map_or(Wants::NOTHING, |digest| digest.wants(process))
    }

    fn take(&mut self, slice: &Slice, run: &Run) -> Result<()> {
        self.digest.as_mut().map_or(Ok(()), |digest| digest.take(slice, run))
    }

    fn horizon(&self) -> Option<u64> {
        Some(u64::MAX)
    }
}

impl Computation {
    fn compare(&self, other: &Self) -> Result<()> {
        if !self.report.agrees_with(&other.report) {
            let [a, b] = [self, other].map(|one| one.report.to_string().replace('\n', " "));
            Err(disagreement(&format!("the summaries \"{a}\" and \"{b}\"")))
        } else {
            compare_digests(self.digest, other.digest)
        }
    }
}

/// Fails, as a double check does, unless two computations have the same digest.
pub fn compare_digests(first: Digest, second: Digest) -> Result<()> {
    match first == second {
        true => Ok(()),
        false => Err(disagreement(&format!("the digests {first} and {second}"))),
    }
}

/// The way to compute `run` again that has least in common with it, and is still quick enough.
pub(crate) fn second_opinion(run: &Run) -> Tuning {
    if run.engine() == "reference" { Tuning::DOUBLE_CHECK } else { Tuning::SECOND_ENGINE }
}

/// The count that takes in every move or piece so far.
fn covering(run: &Run) -> Goal {
    let position = run.position();
    match run.rules().process() {
        Process::Walk => Goal::Moves(position.moves),
        _ => Goal::Cells(position.cells + run.unsettled().map(|owners| owners.len).sum::<u64>()),
    }
}

/// The failure of a check whose two computations gave `difference`.
fn disagreement(difference: &str) -> Error {
    let message = format!(
        "the double check failed: two computations gave {difference}; trust neither, run `gambado \
         selftest` to try this machine, and report the command"
    );
    Error::because(Reason::FailedCheck, message)
}
