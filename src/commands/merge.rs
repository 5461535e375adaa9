//! `merge`.

use std::ops::ControlFlow;
use std::path::PathBuf;

use gambado_core::Tuning;
use gambado_core::sweep::{Runner, Sweep};

use crate::args::MemoryArgs;
use crate::fault::{Fault, Outcome};
use crate::interrupt;
use crate::progress::ProgressBar;
use crate::sweeps::entry::Entry;
use crate::sweeps::pool::{self, JobsArgs};
use crate::sweeps::report_args::ReportArgs;
use crate::sweeps::shards::Shards;
use crate::sweeps::sheet::{Sheet, SheetArgs};
use crate::sweeps::worker::Worker;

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
    #[command(flatten)]
    sheet: SheetArgs,
    #[command(flatten)]
    jobs: JobsArgs,
    #[command(flatten)]
    memory: MemoryArgs,
}

pub fn run(args: Args) -> Outcome {
    let shards = Shards::open(&args.files)?;
    let (sweep, total) = (shards.sweep.clone(), shards.total);
    let mut report = args.report.start(&sweep, false, args.sheet.cells().is_some())?;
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
    let sheet = args.sheet.start(&sweep, Some(checked), args.report.plot_args())?;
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
    let drawn = |sheet| draw(sheet, &sweep, checked, &args);
    report.finish(outcome.and_then(|()| sheet.map_or(Ok(()), drawn)))
}

/// Draws the first cases of a sweep. Its files have no boards, so they are played again.
fn draw(mut sheet: Sheet, sweep: &Sweep, cases: u64, args: &Args) -> Outcome {
    let jobs = args.jobs.for_cases(cases);
    let worker = |_| {
        let runner = Runner::new(sweep, Tuning::default());
        let mut worker = Worker::new(sweep, runner, &args.memory, jobs == 1);
        worker.thumbnails = Some(sheet.options());
        worker
    };
    let workers = (0..jobs).map(worker).collect();
    let mut progress = ProgressBar::new("cases drawn", 0, Some(cases));
    pool::play(sweep.cases().take(cases as usize), workers, |mut entries, finished| {
        entries.iter_mut().for_each(|entry| sheet.add(entry));
        progress.set(finished);
        Ok(ControlFlow::Continue(()))
    })?;
    sheet.write()
}
