//! The one loop that advances a run, with progress, Ctrl-C and the memory ceiling.

use gambado_core::{Goal, Run, Slice, Status, Wants};

use crate::fault::{Fault, Outcome};
use crate::interrupt;
use crate::memory::Ceiling;
use crate::progress::Progress;

/// Something that a run's slices go to: terms, a picture, a saved file.
pub trait Output {
    fn wants(&self) -> Wants;

    /// Takes the slice that `run` has just made.
    fn take(&mut self, slice: &Slice, run: &Run) -> Outcome;

    /// Whether it has all that it asked for. That ends a run which has no count of its own, or no
    /// other output.
    fn satisfied(&self) -> bool {
        false
    }

    /// Whether the run must go on to its goal, even when another output is satisfied.
    fn insists(&self) -> bool {
        false
    }

    /// Whether it writes to the terminal as the run goes, so that a progress bar would garble it.
    fn uses_terminal(&self) -> bool {
        false
    }

    /// Completes its work. It is called however the run stopped: with the last status, which is
    /// `Running` if an output was satisfied, or with `None` after a fault or Ctrl-C.
    fn finish(self: Box<Self>, run: &Run, status: Option<Status>) -> Outcome;
}

/// Advances `run` to `goal`, feeds the outputs, and finishes them all.
pub fn drive(
    run: &mut Run,
    goal: Goal,
    mut outputs: Vec<Box<dyn Output + '_>>,
    ceiling: &mut Ceiling,
) -> Outcome<Status> {
    let mut outcome = advance(run, goal, &mut outputs, ceiling);
    let status = outcome.as_ref().ok().copied();
    for output in outputs {
        // A checkpoint that could not be written matters more than the Ctrl-C that asked for it.
        if let (Err(fault), Ok(_) | Err(Fault::Interrupted | Fault::ClosedPipe)) =
            (output.finish(run, status), &outcome)
        {
            outcome = Err(fault);
        }
    }
    outcome
}

fn advance(
    run: &mut Run,
    goal: Goal,
    outputs: &mut [Box<dyn Output + '_>],
    ceiling: &mut Ceiling,
) -> Outcome<Status> {
    let mut slice =
        Slice::new(outputs.iter().fold(Wants::NOTHING, |all, output| all | output.wants()));
    let (unit, total) = goal
        .count()
        .map_or((run.rules().process().unit(), None), |(unit, total)| (unit, Some(total)));
    let mut progress = (!outputs.iter().any(|output| output.uses_terminal()))
        .then(|| Progress::new(unit, run.position().towards(goal), total));
    loop {
        if interrupt::requested() {
            return Err(Fault::Interrupted);
        }
        let status = run.advance(goal, &mut slice)?;
        // Every output gets the slice even if one fails, so that a checkpoint matches its board.
        let taken: Vec<Outcome> =
            outputs.iter_mut().map(|output| output.take(&slice, run)).collect();
        taken.into_iter().collect::<Outcome>()?;
        let satisfied = outputs.iter().filter(|output| output.satisfied()).count();
        let enough = satisfied > 0
            && (goal == Goal::End || satisfied == outputs.len())
            && !outputs.iter().any(|output| output.insists());
        if status != Status::Running || enough {
            return Ok(status);
        }
        ceiling.check(run)?;
        if let Some(progress) = &mut progress {
            progress.set(run.position().towards(goal));
        }
    }
}
