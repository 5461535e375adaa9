//! `list`.

use std::io::{self, BufWriter, Write};

use gambado_core::catalogue;

use super::info;
use crate::fault::Outcome;
use crate::outputs::summary::print_json;

#[derive(clap::Args)]
pub struct Args {
    /// Words that an entry's title, description, author or command must all hold
    words: Vec<String>,
    /// Print one JSON array, with the objects of `info --json`
    #[arg(long)]
    json: bool,
}

pub fn run(args: Args) -> Outcome {
    let words = args.words.join(" ");
    let entries = catalogue::search(&words);
    if entries.is_empty() {
        let _ = writeln!(io::stderr(), "note: no sequence matches `{words}`; try fewer words");
    }
    if args.json {
        return print_json(&entries.into_iter().map(info::object).collect::<Vec<_>>());
    }
    let mut out = BufWriter::new(io::stdout().lock());
    for entry in entries {
        writeln!(out, "{}  {}", entry.id(), entry.title())?;
    }
    Ok(out.flush()?)
}
