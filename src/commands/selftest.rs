//! `selftest`.

use std::io::{self, Write};
use std::sync::mpsc;
use std::time::{Duration, Instant};

use gambado_core::{Error, catalogue};

use crate::fault::{Fault, Outcome};
use crate::progress::ProgressBar;
use crate::selftest::{Check, Depth};
use crate::threads;

#[derive(clap::Args)]
pub struct Args {
    /// Check only these sequences, and report on each
    #[arg(value_name = "ID")]
    ids: Vec<String>,
    /// Check the slow values too, which takes a few minutes
    #[arg(long)]
    full: bool,
}

pub fn run(args: Args) -> Outcome {
    let depth = if args.full { Depth::Full } else { Depth::Usual };
    let named = args.ids.iter().map(|id| catalogue::find(id).and_then(Check::of));
    let named: Vec<Check> = named.collect::<Result<_, _>>()?;
    let checks = if named.is_empty() { Check::all()? } else { named };
    let mut progress = ProgressBar::new("checks", 0, Some(checks.len() as u64));
    let (mut lines, mut values, mut failures) = (Vec::new(), 0, 0);
    let timed = |check| {
        let began = Instant::now();
        (check, Check::run(check, depth), began.elapsed())
    };
    threads::fan_out(&checks, timed, |results| {
        let mut done = 0;
        while done < checks.len() {
            progress.set(done as u64);
            let (check, outcome, time) = match results.recv_timeout(Duration::from_millis(200)) {
                Ok(result) => result,
                Err(mpsc::RecvTimeoutError::Timeout) => continue,
                Err(mpsc::RecvTimeoutError::Disconnected) => break,
            };
            done += 1;
            match outcome {
                Ok(count) if args.ids.is_empty() => values += count,
                Ok(count) => {
                    values += count;
                    let seconds = time.as_secs_f64();
                    lines.push(format!("{check} ok: {count} values in {seconds:.2} s"));
                }
                Err(Fault::Error(error)) => {
                    failures += 1;
                    lines.push(format!("{check} FAILED: {error}"));
                }
                Err(fault) => return Err(fault),
            }
        }
        Ok(())
    })?;
    drop(progress);
    lines.sort();
    let out = &mut io::stdout();
    let printed = lines.iter().try_for_each(|line| writeln!(out, "{line}"));
    if failures > 0 {
        let total = checks.len();
        let message = format!(
            "{failures} of {total} checks failed; do not trust this binary, and report them"
        );
        return Err(Error::failure(message).into());
    }
    printed?;
    let sequences = checks.iter().filter(|check| check.is_sequence()).count();
    let noun = if sequences == 1 { "sequence" } else { "sequences" };
    Ok(writeln!(out, "All is well: {values} known values agree, in {sequences} {noun}.")?)
}
