//! `resume`.

use std::path::PathBuf;

use gambado_core::{Error, Goal, Position, Process, Result, Status, Tuning};
use gambado_store::{Recorder, Saved};

use crate::args::GoalArgs;
use crate::fault::Outcome;
use crate::interrupt;
use crate::outputs::save::IntervalArgs;
use crate::outputs::summary::print_report;
use crate::outputs::{Outputs, tell};
use crate::play::RunArgs;

#[derive(clap::Args)]
pub struct Args {
    /// A file that --save made. Without a count, the run goes on to the one that it had
    file: PathBuf,
    #[command(flatten)]
    run: RunArgs,
    #[command(flatten)]
    interval: IntervalArgs,
    #[command(flatten)]
    goal: GoalArgs,
}

pub fn run(args: Args) -> Outcome {
    interrupt::listen();
    let (how, tuning) = (&args.run, args.run.engine.tuning());
    let saved = Saved::open(&args.file)?;
    let goal = args.goal.goal(saved.rules().process())?.unwrap_or(saved.goal());
    check_ahead(goal, saved.position())?;
    saved.rules().check_reachable(goal)?;
    // A walk goes on with the engine that saved it.
    let (walk, by_reference) =
        (saved.rules().process() == Process::Walk, saved.engine() == "reference");
    how.allow(saved.rules(), if by_reference { Tuning::REFERENCE } else { tuning })?;
    if walk && tuning.reference && !by_reference && !how.double_check {
        let note = "a walk keeps its engine; --double-check would compare it with the reference";
        tell(format!("note: {note}"));
    }
    let extended = goal != saved.goal();
    if !extended && saved.status() != Status::Running {
        if saved.has_log() {
            let folded = Recorder::resume(&args.file, tuning).and_then(|(file, _)| file.close());
            folded.unwrap_or_else(|error| tell(format!("note: its log stays beside it: {error}")));
        }
        // There is nothing to write, so the file may as well be read-only.
        if !how.double_check && !how.islands {
            return print_report(&saved.summary().clone().into(), how.json);
        }
        let run = saved.restore(tuning)?;
        if run.position() == saved.position() {
            return how.play(run, goal, Outputs::default(), saved.digest());
        }
    }
    drop(saved);
    let (mut recorder, run) = Recorder::resume(&args.file, tuning)?;
    // Another process may have taken it further before this one had the lock.
    check_ahead(goal, run.position())?;
    if extended {
        // So that the new count outlives a crash before the first checkpoint.
        recorder.commit(&run, goal, Status::Running)?;
    }
    let so_far = recorder.digest();
    let save = Some(args.interval.saver(recorder, &args.file, goal));
    how.play(run, goal, Outputs { save, ..Outputs::default() }, so_far)
}

/// Refuses a goal that the run has passed.
fn check_ahead(goal: Goal, position: Position) -> Result<()> {
    let done = position.towards(goal);
    match goal.count() {
        Some((unit, count)) if count < done => Err(Error::usage(format!(
            "`--{unit} {count}` lies behind the saved run, which is at {done} {unit} and cannot go \
             back; give at least that, or start a new run"
        ))),
        _ => Ok(()),
    }
}
