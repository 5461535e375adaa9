//! A run kept in a file.

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use gambado_core::{
    Error, Goal, Position, Result, Rules, Run, Slice, Status, Wants, parse_count, shell_join,
};
use gambado_store::{Options, Recorder};

use crate::drive::Output;
use crate::fault::Outcome;
use crate::interrupt;

const USUAL_INTERVAL: Duration = Duration::from_secs(60);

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

fn parse_seconds(text: &str) -> Result<Duration> {
    let seconds = parse_count(text).map(|count| count as f64).or(text.trim().parse());
    let time = seconds.ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    time.filter(|time| !time.is_zero()).ok_or_else(|| {
        Error::usage(format!("`{text}` is not a time; give seconds above 0, such as 60 or 0.5"))
    })
}

impl SaveArgs {
    /// The saver, if `--save` was given.
    pub fn output(&self, run: &Run, goal: Goal) -> Outcome<Option<Box<dyn Output>>> {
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
            let _ = writeln!(io::stderr(), "`{board}` is no plane, so only a checkpoint is saved.");
        }
        Ok(Some(self.interval.saver(recorder, path, goal)))
    }
}

impl IntervalArgs {
    /// The output that feeds `recorder`, which writes to `path`.
    pub fn saver(&self, recorder: Recorder, path: &Path, goal: Goal) -> Box<dyn Output> {
        let interval = self.checkpoint_every.unwrap_or(USUAL_INTERVAL);
        // A checkpoint begins a little early, since it needs time to reach the disk.
        let interval = interval - (interval / 10).min(Duration::from_secs(5));
        Box::new(Saver { recorder, path: path.to_owned(), goal, interval, since: Instant::now() })
    }
}

struct Saver {
    recorder: Recorder,
    path: PathBuf,
    goal: Goal,
    interval: Duration,
    /// When the run went on from its last checkpoint.
    since: Instant,
}

impl Output for Saver {
    fn wants(&self) -> Wants {
        self.recorder.wants()
    }

    fn take(&mut self, slice: &Slice, run: &Run) -> Outcome {
        self.recorder.record(slice).map_err(reassure)?;
        if self.since.elapsed() >= self.interval {
            self.recorder.commit(run, self.goal, Status::Running).map_err(reassure)?;
            self.since = Instant::now();
        }
        Ok(())
    }

    fn finish(mut self: Box<Self>, run: &Run, status: Option<Status>) -> Outcome {
        let committed = self.recorder.commit(run, self.goal, status.unwrap_or(Status::Running));
        committed.and(self.recorder.close()).map_err(reassure)?;
        if status.is_none() {
            let place = progress(run.rules(), run.position(), self.goal);
            let command = resume_command(&self.path, run.rules(), self.goal);
            // The file is safe whether or not anyone hears of it.
            let _ = writeln!(io::stderr(), "Saved at {place}. To go on: {command}");
        }
        Ok(())
    }
}

fn reassure(error: Error) -> Error {
    Error::failure(format!("{error}; `gambado resume` can go on from its last checkpoint"))
}

/// The command that continues the run in `path`.
pub fn resume_command(path: &Path, rules: &Rules, goal: Goal) -> String {
    let name = path.to_string_lossy();
    let name = if name.starts_with('-') { format!("./{name}") } else { name.into_owned() };
    let command = shell_join(&["gambado", "resume", &name]);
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
