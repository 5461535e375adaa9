//! `merge`.

use std::path::PathBuf;

use crate::fault::{Fault, Outcome};
use crate::interrupt;
use crate::progress::ProgressBar;
use crate::sweeps::entry::Entry;
use crate::sweeps::report::ReportArgs;
use crate::sweeps::shards::Shards;

/// How many entries go by between two looks at the progress bar.
const STRIDE: u64 = 1024;

#[derive(clap::Args)]
pub struct Args {
    /// The file that `sweep --out` wrote for each shard, in any order
    #[arg(value_name = "FILE", required = true)]
    files: Vec<PathBuf>,
    /// Print the cases up to the first that is lacking, of a sweep that is unfinished or still running
    #[arg(long)]
    partial: bool,
    #[command(flatten)]
    report: ReportArgs,
}

pub fn run(args: Args) -> Outcome {
    let shards = Shards::open(&args.files)?;
    let total = shards.total;
    let mut report = args.report.start(&shards.sweep, false, false)?;
    // Every line is checked before the first is printed, so that a refusal leaves no half result.
    let (mut progress, mut checked) = (ProgressBar::new("cases checked", 0, total), 0);
    let read = |shards: Shards, most, take: &mut dyn FnMut(Entry) -> Outcome| {
        if args.partial { shards.read_first(most, take) } else { shards.read(take) }
    };
    read(shards, u64::MAX, &mut |_| {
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
    } else if let Some(total) = total.filter(|&total| checked < total) {
        report.note(&format!("these are the first {checked} of the sweep's {total} cases"))?;
        report.expect_more_cases();
    }
    let mut done = 0;
    let outcome = read(Shards::open(&args.files)?, checked, &mut |entry| {
        done += 1;
        report.take(entry)?;
        if interrupt::requested() {
            return Err(Fault::Interrupted);
        }
        if done % STRIDE == 0 { report.pause(done, total) } else { Ok(()) }
    });
    report.finish(outcome)
}
