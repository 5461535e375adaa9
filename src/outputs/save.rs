//! A run kept in a file.

use std::path::{Path, PathBuf};
use std::time::Duration;

use gambado_core::{Error, Goal, Position, Rules, Run, Status, shell_join};
use gambado_host::{Saver, parse_seconds};
use gambado_store::{Options, Recorder};

use super::tell;
use crate::fault::Outcome;
use crate::interrupt;

/// `--save`, and how often.
#[derive(clap::Args)]
#[command(next_help_heading = "Saving")]
pub struct SaveArgs {
    /// Keep the run and its board in FILE, for `resume`, `info`, `draw` and `explore`
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
    /// Keep only what `resume` needs, and no board
    #[arg(long, requires = "save")]
    checkpoint_only: bool,
    /// Let --save replace a saved run
    #[arg(long, requires = "save")]
    force: bool,
    #[command(flatten)]
    interval: IntervalArgs,
}

/// How often to write a checkpoint.
#[derive(clap::Args)]
pub struct IntervalArgs {
    /// The most work that a crash may lose [default: 60]
    #[arg(long, value_name = "SECONDS", value_parser = parse_seconds)]
    checkpoint_every: Option<Duration>,
}

impl SaveArgs {
    /// The saver, if `--save` was given.
    pub fn output(&self, run: &Run, goal: Goal) -> Outcome<Option<Saving>> {
        let Some(path) = &self.save else {
            return match self.interval.checkpoint_every {
                None => Ok(None),
                Some(_) => Err(Error::usage("--checkpoint-every needs a file; add --save FILE"))?,
            };
        };
        let mut options = Options::default();
        (options.checkpoint_only, options.replace) = (self.checkpoint_only, self.force);
        interrupt::listen();
        let recorder = Recorder::create(path, run, goal, options)?;
        if !self.checkpoint_only && recorder.digest().is_none() {
            let board = run.rules().board();
            tell(format!("`{board}` is no plane, so only a checkpoint is saved."));
        }
        Ok(Some(self.interval.saver(recorder, path, goal)))
    }
}

impl IntervalArgs {
    /// The output that feeds `recorder`, which writes to `path`.
    pub fn saver(&self, recorder: Recorder, path: &Path, goal: Goal) -> Saving {
        Saving {
            saver: Saver::new(recorder, goal, self.checkpoint_every),
            path: path.to_owned(),
            goal,
        }
    }
}

pub struct Saving {
    pub saver: Saver,
    path: PathBuf,
    goal: Goal,
}

impl Saving {
    /// Writes the last checkpoint. Without a `status` the run has stopped short, and it says how to
    /// go on.
    pub fn finish(self, run: &Run, status: Option<Status>) -> Outcome {
        self.saver.commit(run, status)?;
        if status.is_none() {
            let place = progress(run.rules(), run.position(), self.goal);
            let command = resume_command(&self.path, run.rules(), self.goal);
            tell(format!("Saved at {place}. To go on: {command}"));
        }
        Ok(())
    }
}

/// The command that continues the run in `path`.
pub fn resume_command(path: &Path, rules: &Rules, goal: Goal) -> String {
    let name = path.to_string_lossy();
    let name = if name.starts_with('-') { format!("./{name}") } else { name.into_owned() };
    // cmd.exe knows only double quotes, which no name on Windows can hold.
    let command = match cfg!(windows) {
        true => format!("gambado resume \"{name}\""),
        false => shell_join(&["gambado", "resume", &name]),
    };
    match goal == Goal::End && rules.endless() {
        true => format!("{command} --{} N", rules.process().unit()),
        false => command,
    }
}

/// How far a run has come, such as "250 of 1000 cells (25.0%)".
pub fn progress(rules: &Rules, position: Position, goal: Goal) -> String {
    let done = position.towards(goal);
    match goal.count() {
        Some((unit, total)) => {
            // Rounding down keeps an unfinished run under 100%.
            let tenths = u128::from(done) * 1000 / u128::from(total.max(1));
            format!("{done} of {total} {unit} ({}.{}%)", tenths / 10, tenths % 10)
        }
        None => format!("{done} {}", rules.process().unit()),
    }
}
