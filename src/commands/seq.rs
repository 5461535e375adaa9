//! `seq`.

use gambado_core::catalogue::{self, Length};

use crate::args::{EngineArgs, MemoryArgs};
use crate::fault::Outcome;
use crate::outputs::printer::{Printer, TermsArgs};
use crate::outputs::terms::{never_ends, print};

#[derive(clap::Args)]
pub struct Args {
    /// An A-number, such as A316667
    id: String,
    /// The same as --format json
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    engine: EngineArgs,
    #[command(flatten)]
    memory: MemoryArgs,
    #[command(flatten)]
    terms: TermsArgs,
}

pub fn run(args: Args) -> Outcome {
    let entry = catalogue::find(&args.id)?;
    if args.terms.all && entry.length() == Length::Infinite {
        return Err(never_ends(entry.id()).into());
    }
    if args.terms.all && entry.endless() {
        return Err(never_ends(&format!("the run behind {}", entry.id())).into());
    }
    let usual = Some(entry.default_count());
    let mut printer = Printer::new(&args.terms, entry.offset(), usual, args.json)?;
    if args.terms.all && entry.length() == Length::Unknown {
        printer.remark(&format!("{} is not known to end; Ctrl-C stops it", entry.id()))?;
    }
    let terms = match &args.terms.columns {
        Some(columns) => entry.table(columns, args.engine.tuning())?,
        None => entry.terms_with(args.engine.tuning())?,
    };
    let unit = if entry.command().starts_with("cell") { "cells" } else { "moves" };
    printer.unit = Some(entry.rules().map_or(unit, |rules| rules.process().unit()));
    print(terms, printer, &args.memory)
}
