//! `settle`.

use std::io::{self, Write};
use std::path::PathBuf;

use gambado_core::settle::{DEFAULT_RINGS, Pattern, SettleSummary};
use gambado_core::{Process, parse_count};
use gambado_host::{Replacement, read_certificate, write_certificate};

use crate::args::{MemoryArgs, RuleArgs};
use crate::fault::Outcome;
use crate::outputs::summary::print_json;
use crate::outputs::tell;
use crate::watch::Terminal;

const EXAMPLES: &str = "\
Examples:
  gambado settle knight knight
  gambado settle knight --players 4 --certificate four.json
  gambado settle --check four.json";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES, mut_arg("pieces", |arg| arg.required(false).required_unless_present("check")))]
pub struct Args {
    #[command(flatten)]
    rules: RuleArgs<1>,
    /// Play up to ring N at most
    #[arg(long, value_name = "N", value_parser = parse_count, default_value_t = DEFAULT_RINGS)]
    rings: u64,
    /// Write the proof's data to a file
    #[arg(long, value_name = "FILE")]
    certificate: Option<PathBuf>,
    /// Verify a certificate, which has its own rules
    #[arg(long, value_name = "FILE", conflicts_with_all = ["rings", "certificate"])]
    #[arg(conflicts_with_all = Process::Place.flags().map(|flag| flag.name))]
    check: Option<PathBuf>,
    /// Print the result as one JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    memory: MemoryArgs,
}

pub fn run(args: Args) -> Outcome {
    let watcher = &mut Terminal::new(&args.memory);
    if let Some(path) = &args.check {
        let pattern = Pattern::check(read_certificate(path)?, watcher)?;
        watcher.show_progress(false);
        if !args.json {
            writeln!(io::stdout(), "The certificate is valid for `{}`.", pattern.rules())?;
        }
        return print(&pattern.summary(), args.json);
    }
    let rules = args.rules.rules()?;
    let file = args.certificate.as_deref().map(Replacement::begin).transpose()?;
    let settlement = rules.settle(args.rings, watcher)?;
    watcher.show_progress(false);
    match (file, &settlement.pattern) {
        (Some(file), Some(pattern)) => write_certificate(file, &pattern.certificate())?,
        (Some(_), None) => tell("note: without a proof there is no certificate to write"),
        (None, _) => {}
    }
    print(&settlement.summary, args.json)
}

fn print(summary: &SettleSummary, json: bool) -> Outcome {
    if json { print_json(summary) } else { Ok(writeln!(io::stdout(), "{summary}")?) }
}
