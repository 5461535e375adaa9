//! `sweep`.

use std::ops::ControlFlow;
use std::path::{Path, PathBuf};

use gambado_core::sweep::{Runner, Sweep};
use gambado_core::{Error, Process};

use crate::args::{EngineArgs, MemoryArgs};
use crate::fault::{Fault, Outcome};
use crate::interrupt;
use crate::sweeps::file::Header;
use crate::sweeps::jobs;
use crate::sweeps::journal::{Journal, Retry};
use crate::sweeps::pool::{self, JobsArgs};
use crate::sweeps::report::Report;
use crate::sweeps::report_args::ReportArgs;
use crate::sweeps::shard::Shard;
use crate::sweeps::sheet::{Sheet, SheetArgs};
use crate::sweeps::worker::Worker;

/// No variable here is called n, since clap prints `{n}` as a line break.
const EXAMPLES: &str = "\
Examples:
  gambado sweep --for k=2..34 -- walk --piece '1,{k}'
  gambado sweep --for s=1..1e5 --tally last.number -- walk --start '{s}'
  gambado sweep --for m=2..9 --for 'k=1..{m-1}' --show moves -- walk --piece '{k},{m}'
  gambado sweep --for 'p=knight zebra camel' -o sheet.png -- place knight '{p}' --cells 1e6";

#[derive(clap::Args)]
#[command(args_override_self = true, after_help = EXAMPLES)]
pub struct Args {
    /// A variable and its values, parted by spaces: m=1..9, 'p=1,2 zebra' or 'k=1..{m-1}'. With
    /// several, the last changes fastest
    #[arg(long = "for", value_name = "NAME=LIST", required = true)]
    variables: Vec<String>,
    /// A walk, place, mex or settle, with {NAME} or arithmetic such as {2*m} where the values go. A walk is
    /// capped at 10^7 moves unless it has --moves
    #[arg(last = true, required = true)]
    command: Vec<String>,
    /// Keep the results in a file, and go on with it if it is there
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
    /// Run only share I of N even ones, counted from 0. `merge` joins their files
    #[arg(long, value_name = "I/N")]
    shard: Option<Shard>,
    #[command(flatten)]
    jobs: JobsArgs,
    #[command(flatten)]
    engine: EngineArgs,
    /// Compute each case again in another way, and compare
    #[arg(long)]
    double_check: bool,
    #[command(flatten)]
    memory: MemoryArgs,
    #[command(flatten)]
    report: ReportArgs,
    #[command(flatten)]
    sheet: SheetArgs,
}

pub fn run(args: Args) -> Outcome {
    let mut sweep = Sweep::new(&args.variables, &args.command)?;
    let counted = sweep.words().iter().any(|word| word == "--cells" || word == "--turns");
    if let Some(cells) = args
        .sheet
        .cells()
        .filter(|_| !counted && !sweep.settles() && sweep.process() != Process::Walk)
    {
        let command = [&args.command[..], &[format!("--cells={cells}")]].concat();
        sweep = Sweep::new(&args.variables, &command)?;
    }
    let shard = args.shard.unwrap_or(Shard::WHOLE);
    let total = sweep.count()?.map(|total| shard.count(total));
    if shard != Shard::WHOLE && total.is_none() {
        Err(Error::usage("shards of a sweep with no end never finish; give the range an end"))?;
    } else if let Some(flag) = args.report.needing_order().filter(|_| shard != Shard::WHOLE) {
        let message = format!("a shard has only some of the cases; give {flag} to `gambado merge`");
        Err(Error::usage(message))?;
    }
    sweep.example()?;
    let mut sheet = args.sheet.start(&sweep, total, args.report.plot_args())?;
    let kept = args.out.is_some() || sheet.is_some();
    let mut report = args.report.start(&sweep, total.is_none(), kept)?;

    // A file has no thumbnails, so for a sheet its cases are run again.
    let replays = sheet.is_none();
    let header = Header { sweep: sweep.clone(), shard, double_check: args.double_check };
    let new_worker = |double_check, alone| {
        let runner = Runner::new(&sweep, args.engine.tuning()).with_double_check(double_check);
        Worker::new(&sweep, runner, &args.memory, alone)
    };
    let mut retry =
        |case, twice| new_worker(twice, true).play(case, &mut || !interrupt::requested());
    let resume = |path| resume(path, header, &mut retry, replays.then_some(&mut report), total);
    let mut journal = args.out.as_deref().map(resume).transpose()?;
    let first = match &journal {
        _ if sheet.is_some() => 0,
        Some(journal) => journal.cases,
        None => report.dispense(),
    };

    let double_check = journal.as_ref().map_or(args.double_check, Journal::double_checks);
    let left = total.map_or(u64::MAX, |total| total.saturating_sub(first));
    let case = shard.cases(&sweep, first).next().and_then(|case| case.ok());
    let trial = Runner::new(&sweep, args.engine.tuning());
    let jobs = jobs::fitting(args.jobs.for_cases(left), trial, case);
    let worker = |_| {
        let mut worker = new_worker(double_check, jobs == 1);
        worker.thumbnails = sheet.as_ref().map(Sheet::options);
        worker.writes_lines = journal.is_some() || report.prints_lines();
        worker
    };
    let workers = (0..jobs).map(worker).collect();

    let mut place = first;
    let outcome = pool::play(shard.cases(&sweep, first), workers, |mut entries, finished| {
        for entry in &mut entries {
            if let Some(journal) = journal.as_mut().filter(|journal| journal.cases == place) {
                journal.append(entry)?;
            }
            if let Some(sheet) = &mut sheet {
                sheet.add(entry);
            }
            place += 1;
        }
        journal.as_mut().map_or(Ok(()), Journal::flush)?;
        entries.into_iter().try_for_each(|entry| report.take(entry))?;
        report.pause(first + finished, total)?;
        let enough = report.satisfied() && (!kept || total.is_none());
        Ok(if enough { ControlFlow::Break(()) } else { ControlFlow::Continue(()) })
    });
    let synced = journal.as_mut().map_or(Ok(()), Journal::sync);
    if let (Err(Fault::Interrupted), Some(journal), Ok(())) = (&outcome, &journal, &synced) {
        report.note(&format!("{} cases are kept; the same command goes on", journal.cases))?;
    }
    let outcome = synced.map_err(Fault::from).and(outcome);
    report.finish(outcome.and_then(|()| sheet.map_or(Ok(()), Sheet::write)))
}

/// Opens the file of `--out`, and reports the cases that it holds.
fn resume(
    path: &Path,
    header: Header,
    retry: Retry,
    mut report: Option<&mut Report>,
    total: Option<u64>,
) -> Outcome<Journal> {
    if path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("csv")) {
        Err(Error::usage(format!(
            "--out keeps JSON lines, which `{0}` would belie; for a table write `--format csv > {0}`",
            path.display()
        )))?;
    }
    let (mut done, mut failed) = (0u64, false);
    let journal = Journal::open(path, header, retry, |entry| {
        (done, failed) = (done + 1, failed || entry.result.is_err() && !entry.lacked_memory());
        match &mut report {
            _ if interrupt::requested() => Err(Fault::Interrupted),
            Some(report) if done.is_multiple_of(1024) => {
                report.take(entry).and_then(|()| report.pause(done, total))
            }
            Some(report) => report.take(entry),
            None => Ok(()),
        }
    })?;
    if let Some(report) = report.filter(|_| failed) {
        report.note(&format!(
            "`{}` keeps its failed cases; to try one again, delete its line and those after it",
            path.display()
        ))?;
    }
    Ok(journal)
}
