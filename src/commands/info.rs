//! `info`.

use std::io::{self, Write};
use std::path::PathBuf;

use gambado_core::catalogue::{self, Entry, Length};
use serde_json::{Value, json};

use super::saved_info;
use crate::fault::Outcome;
use crate::outputs::summary::print_json;
use crate::subject;

/// The most characters in a line of prose.
const WIDTH: usize = 80;

#[derive(clap::Args)]
pub struct Args {
    /// An A-number such as A328908, or a saved run
    #[arg(value_name = "ID|FILE")]
    subject: PathBuf,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

pub fn run(args: Args) -> Outcome {
    let Some(id) = subject::a_number(&args.subject) else {
        return saved_info::print(&args.subject, args.json);
    };
    let entry = catalogue::find(id)?;
    if args.json { print_json(&object(entry)) } else { Ok(explain(entry, &mut io::stdout())?) }
}

/// An entry as JSON.
pub fn object(entry: &Entry) -> Value {
    let view = entry.view().ok();
    json!({
        "id": entry.id(),
        "title": entry.title(),
        "description": entry.description(),
        "author": entry.author(),
        "url": url(entry),
        "erratum": entry.erratum(),
        "offset": entry.offset(),
        "length": entry.length(),
        "rules": view.as_ref().map(|view| view.rules().to_string()),
        "view": view.as_ref().map(ToString::to_string),
        "command": format!("gambado {}", entry.command()),
    })
}

fn url(entry: &Entry) -> String {
    format!("https://oeis.org/{}", entry.id())
}

fn explain(entry: &Entry, out: &mut impl Write) -> io::Result<()> {
    let length = match entry.length() {
        Length::Finite => "The sequence is finite",
        Length::Infinite => "The sequence is infinite",
        _ => "It is not known whether the sequence ends",
    };
    let former: String = entry.ids().skip(1).map(|id| format!(" It was once {id}.")).collect();
    let (description, offset) = (entry.description(), entry.offset());
    writeln!(out, "{}: {}\n", entry.id(), entry.title())?;
    let prose = format!("{description} {length}, and its first term is a({offset}).{former}");
    writeln!(out, "{}\n", wrapped(&prose))?;
    if let Some(erratum) = entry.erratum() {
        writeln!(out, "{}\n", wrapped(&format!("Erratum: {erratum}")))?;
    }
    writeln!(out, "Author: {}, in the OEIS at {}\n", entry.author(), url(entry))?;
    writeln!(out, "This command gives the same terms:\ngambado {}", entry.command())
}

fn wrapped(text: &str) -> String {
    let mut lines: Vec<String> = Vec::new();
    for word in text.split_whitespace() {
        match lines.last_mut() {
            Some(line) if line.chars().count() + word.chars().count() < WIDTH => {
                line.extend([" ", word]);
            }
            _ => lines.push(word.to_owned()),
        }
    }
    lines.join("\n")
}
