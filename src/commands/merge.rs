//! `merge`.

use std::path::PathBuf;

use crate::fault::{Fault, Outcome};
use crate::interrupt;
use crate::progress::ProgressBar;
use crate::sweeps::report::ReportArgs;
use crate::sweeps::shards::Shards;

/// How many entries go by between two looks at the progress bar.
const STRIDE: u64 = 1024;

#[derive(clap::Args)]
pub struct Args {
    /// The file that `sweep --out` wrote for each shard, in any order
    #[arg(value_name = "FILE", required = true)]
    files: Vec<PathBuf>,
    #[command(flatten)]
    report: ReportArgs,
}

pub fn run(args: Args) -> Outcome {
    let shards = Shards::open(&args.files)?;
    let total = shards.total;
    let mut report = args.report.start(&shards.sweep, false, false)?;
    // Every line is checked before the first is printed, so that a refusal leaves no half result.
    let (mut progress, mut checked) = (ProgressBar::new("cases checked", 0, total), 0);
    shards.read(|_| {
        if interrupt::requested() {
            return Err(Fault::Interrupted);
        }
        checked += 1;
        progress.set(checked);
        Ok(())
    })?;
    drop(progress);
    if total.is_none() {
        report.note(&format!("the sweep has no end; these are its first {checked} cases"))?;
    }
    let mut done = 0;
    let outcome = Shards::open(&args.files)?.read(|entry| {
        done += 1;
        report.take(entry)?;
        if interrupt::requested() {
            return Err(Fault::Interrupted);
        }
        if done % STRIDE == 0 { report.pause(done, total) } else { Ok(()) }
    });
    report.finish(outcome)
}
