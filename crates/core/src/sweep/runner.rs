//! Plays out one case after another on the same engine.

use super::{Case, Sweep};
use crate::{Error, Goal, Result, Run, Slice, Status, Summary, Tuning};

/// What a case came to.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Finding {
    /// The summary of its run.
    pub summary: Summary,
    /// Whether it is a walk that was still going when it had made its most moves.
    pub capped: bool,
}

impl From<Summary> for Finding {
    fn from(summary: Summary) -> Self {
        Self { capped: matches!(&summary, Summary::Walk(walk) if !walk.trapped), summary }
    }
}

/// Plays out the cases of a sweep, and keeps the engine's tables from one to the next.
///
/// ```
/// use gambado_core::sweep::{Runner, Sweep};
///
/// let sweep: Sweep = "--for n=1..2 -- walk --start {n} --moves 1000".parse()?;
/// let mut runner = Runner::new(&sweep, Default::default());
/// let mut capped = Vec::new();
/// for case in sweep.cases() {
///     capped.push(runner.finish(&case?)?.capped);
/// }
/// assert_eq!(capped, [true, false]);
/// # Ok::<(), gambado_core::Error>(())
/// ```
pub struct Runner {
    sweep: Sweep,
    tuning: Tuning,
    run: Option<Run>,
    /// The goal of the case that was begun.
    goal: Option<Goal>,
}

impl Runner {
    /// A runner that has begun no case.
    pub fn new(sweep: &Sweep, tuning: Tuning) -> Self {
        Self { sweep: sweep.clone(), tuning, run: None, goal: None }
    }

    /// Drops the last case and starts on this one.
    pub fn begin(&mut self, case: &Case) -> Result<()> {
        self.goal = None;
        let (rules, goal) = (self.sweep.rules(case)?, self.sweep.goal(case)?);
        match &mut self.run {
            Some(run) => run.restart(&rules)?,
            None => self.run = Some(Run::with_tuning(&rules, self.tuning)?),
        }
        self.goal = Some(goal);
        Ok(())
    }

    /// Works on the case for some milliseconds, as [`Run::advance`] does. The last slice comes with
    /// the finding.
    pub fn advance(&mut self, slice: &mut Slice) -> Result<Option<Finding>> {
        let (Some(run), Some(goal)) = (&mut self.run, self.goal) else {
            return Err(Error::usage("no case is begun; call `begin` first"));
        };
        Ok((run.advance(goal, slice)? != Status::Running).then(|| run.summary().into()))
    }

    /// Begins a case and advances it all the way.
    pub fn finish(&mut self, case: &Case) -> Result<Finding> {
        self.begin(case)?;
        loop {
            if let Some(finding) = self.advance(&mut Slice::default())? {
                return Ok(finding);
            }
        }
    }

    /// Drops the case, and frees the engine's memory.
    pub fn clear(&mut self) {
        (self.run, self.goal) = (None, None);
    }

    /// The run of the case that was begun.
    pub fn run(&self) -> Option<&Run> {
        self.goal.and(self.run.as_ref())
    }
}
