//! `resume`.

use std::io::{self, Write};
use std::path::PathBuf;

use gambado_core::{Error, Goal, Position, Result, Status};
use gambado_store::{Recorder, Saved};

use super::process::RunArgs;
use crate::args::GoalArgs;
use crate::fault::Outcome;
use crate::interrupt;
use crate::memory::Ceiling;
use crate::outputs::save::IntervalArgs;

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
    let RunArgs { json, check, memory, .. } = &args.run;
    let saved = Saved::open(&args.file)?;
    let goal = args.goal.goal(saved.rules().process())?.unwrap_or(saved.goal());
    check_ahead(goal, saved.position())?;
    if goal == Goal::End && saved.rules().endless() {
        return Err(super::process::endless(saved.rules(), "").into());
    }
    check.allow(saved.rules(), args.run.tuning())?;
    let mut ceiling = Ceiling::new(memory)?;
    let extended = goal != saved.goal();
    if !extended && saved.status() != Status::Running {
        // There is nothing to write, so the file may as well be read-only.
        if !check.double_check && !check.islands {
            let summary = if *json { saved.summary_json() } else { saved.summary_text() };
            return Ok(writeln!(io::stdout(), "{summary}")?);
        }
        let run = saved.restore(args.run.tuning())?;
        if run.position() == saved.position() {
            return check.drive(run, goal, Vec::new(), saved.digest(), &mut ceiling)?.print(*json);
        }
    }
    drop(saved);
    let (mut recorder, run) = Recorder::resume(&args.file, args.run.tuning())?;
    // Another process may have taken it further before this one had the lock.
    check_ahead(goal, run.position())?;
    if extended {
        // So that the new count outlives a crash before the first checkpoint.
        recorder.commit(&run, goal, Status::Running)?;
    }
    let so_far = recorder.digest();
    let saver = args.interval.saver(recorder, &args.file, goal);
    check.drive(run, goal, vec![saver], so_far, &mut ceiling)?.print(*json)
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
