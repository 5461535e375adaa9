//! Plays out one case after another on the same engine.

use super::{Case, Sweep};
use crate::check::{DoubleCheck, confirm_pattern, second_opinion};
use crate::settle::{Settlement, Settler};
use crate::{
    Digest, Error, Goal, Result, Rules, Run, Sink, Slice, Status, Summary, Tuning, Watcher,
};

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

impl From<Settlement> for Finding {
    fn from(settlement: Settlement) -> Self {
        Summary::Settle(Box::new(settlement.summary.brief())).into()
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
    /// That case, if the command is `settle`.
    settler: Option<Settler>,
    double_check: bool,
    /// The second computation of the last case that was checked.
    second: Option<Run>,
}

impl Runner {
    /// A runner that has begun no case.
    pub fn new(sweep: &Sweep, tuning: Tuning) -> Self {
        Self {
            sweep: sweep.clone(),
            tuning,
            run: None,
            goal: None,
            settler: None,
            double_check: false,
            second: None,
        }
    }

    /// Makes [`drive`](Self::drive) compute each case twice, and fail unless the two agree.
    #[doc(hidden)]
    #[must_use]
    pub fn with_double_check(self, double_check: bool) -> Self {
        Self { double_check, ..self }
    }

    /// Drops the last case and starts on this one.
    pub fn begin(&mut self, case: &Case) -> Result<()> {
        (self.goal, self.settler) = (None, None);
        if self.sweep.settles() {
            let rings = self.sweep.command.rings(case.values())?;
            self.settler = Some(self.sweep.rules(case)?.settler(rings)?);
            return Ok(());
        }
        let (rules, goal) = (self.sweep.rules(case)?, self.sweep.goal(case)?);
        restart(&mut self.run, &rules, self.tuning)?;
        self.goal = Some(goal);
        Ok(())
    }

    /// Works on the case for some milliseconds, as [`Run::advance`] does. The last slice comes with
    /// the finding.
    pub fn advance(&mut self, slice: &mut Slice) -> Result<Option<Finding>> {
        if let Some(settler) = &mut self.settler {
            return Ok(settler.advance()?.map(Finding::from));
        }
        let (Some(run), Some(goal)) = (&mut self.run, self.goal) else {
            return Err(Error::usage("no case is begun; call `begin` first"));
        };
        Ok((run.advance(goal, slice)? != Status::Running).then(|| run.summary().into()))
    }

    /// Begins a case and advances it all the way.
    pub fn finish(&mut self, case: &Case) -> Result<Finding> {
        self.drive(case, None, &mut ())
    }

    /// The same, by [`Run::drive`].
    #[doc(hidden)]
    pub fn drive(
        &mut self,
        case: &Case,
        sink: Option<&mut dyn Sink>,
        watcher: &mut dyn Watcher,
    ) -> Result<Finding> {
        self.begin(case)?;
        if let Some(settler) = self.settler.take() {
            let settlement = settler.finish(watcher)?;
            if let Some(pattern) = settlement.pattern.as_ref().filter(|_| self.double_check) {
                confirm_pattern(pattern, &self.sweep.rules(case)?, watcher)?;
            }
            return Ok(settlement.into());
        }
        let (Some(run), Some(goal)) = (&mut self.run, self.goal) else {
            unreachable!("it is begun")
        };
        let mut check = self.double_check.then(|| DoubleCheck::new(run, Some(Digest::default())));
        let sinks = [sink.map(|sink| sink as _), check.as_mut().map(|check| check as _)];
        run.drive(goal, &mut Vec::from_iter(sinks.into_iter().flatten()), watcher)?;
        let Some(check) = check else { return Ok(run.summary().into()) };
        let second = restart(&mut self.second, run.rules(), second_opinion(run))?;
        Ok(check.confirm_by(run, second, goal, watcher)?.summary.into())
    }

    /// Drops the case, and frees the engine's memory.
    pub fn clear(&mut self) {
        (self.run, self.second, self.goal, self.settler) = (None, None, None, None);
    }

    /// The run of the case that was begun.
    pub fn run(&self) -> Option<&Run> {
        self.goal.and(self.run.as_ref())
    }
}

/// Starts a run of `rules` in `slot`, with the tables of the one that is there if they still apply.
fn restart<'a>(slot: &'a mut Option<Run>, rules: &Rules, tuning: Tuning) -> Result<&'a mut Run> {
    match slot.take().filter(|run| run.tuning() == tuning) {
        Some(run) => {
            let run = slot.insert(run);
            run.restart(rules).map(|()| run)
        }
        None => Ok(slot.insert(Run::with_tuning(rules, tuning)?)),
    }
}
