//! `seq`.

use std::path::PathBuf;

use gambado_core::catalogue::{self, Length};
use gambado_store::Saved;

use crate::args::{EngineArgs, MemoryArgs};
use crate::fault::Outcome;
use crate::outputs::printer::Printer;
use crate::outputs::terms::{ShowArgs, never_ends, print};
use crate::subject::a_number;

#[derive(clap::Args)]
#[command(mut_arg("show", |arg| arg.help("The view of a saved run, such as `cells:1` [default: its cells, owners or values]")))]
pub struct Args {
    /// An A-number, such as A316667, or a file that --save made
    #[arg(value_name = "A-NUMBER|FILE")]
    subject: PathBuf,
    /// The same as --format json
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    engine: EngineArgs,
    #[command(flatten)]
    memory: MemoryArgs,
    #[command(flatten)]
    show: ShowArgs,
}

pub fn run(args: Args) -> Outcome {
    let Some(id) = a_number(&args.subject) else {
        // A word that is no file is more likely meant for the catalogue, which says how to search it.
        if !args.subject.exists() && args.subject.extension().is_none() {
            catalogue::find(&args.subject.to_string_lossy())?;
        }
        let saved = Saved::open(&args.subject)?;
        return args.show.of_saved(&saved, args.json, args.engine.tuning(), &args.memory);
    };
    let entry = catalogue::find(id)?;
    let wanted = args.show.of_entry(entry.id())?;
    if wanted.all && entry.length() == Length::Infinite {
        return Err(never_ends(entry.id()).into());
    }
    if wanted.all && entry.endless() {
        return Err(never_ends(&format!("the run behind {}", entry.id())).into());
    }
    let usual = Some(entry.default_count());
    let mut printer = Printer::new(wanted, entry.offset(), usual, args.json)?;
    if wanted.all && entry.length() == Length::Unknown {
        printer.remark(&format!("{} is not known to end; Ctrl-C stops it", entry.id()))?;
    }
    let terms = match &wanted.columns {
        Some(columns) => entry.table(columns, args.engine.tuning())?,
        None => entry.terms_with(args.engine.tuning())?,
    };
    let unit = if entry.command().starts_with("cell") { "cells" } else { "moves" };
    printer.subject = Some(format!("{}: {}", entry.id(), entry.title()));
    printer.unit = Some(entry.rules().map_or(unit, |rules| rules.process().unit()));
    print(terms, printer, &args.memory)
}
