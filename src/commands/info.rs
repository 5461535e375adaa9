//! `info`.

use std::io::{self, Write};
use std::path::PathBuf;

use gambado_core::Error;
use gambado_core::catalogue::{self, Entry, Length};
use gambado_core::describe::Description;
use gambado_core::internal::words;
use serde_json::{Value, json};

use super::saved_info;
use crate::fault::Outcome;
use crate::outputs::summary::print_json;
use crate::recipe::{Recipe, RecipeArgs};
use crate::subject;

/// The most characters in a line of prose.
const WIDTH: usize = 80;

#[derive(clap::Args)]
pub struct Args {
    /// An A-number such as A328908, or a saved run
    #[arg(value_name = "ID|FILE", conflicts_with = "recipe")]
    subject: Option<PathBuf>,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    recipe: RecipeArgs,
}

pub fn run(args: Args) -> Outcome {
    let subject = match (args.subject, args.recipe.recipe()?) {
        (Some(subject), _) => subject,
        (None, Some(recipe)) => return describe(&recipe, args.json),
        (None, None) => Err(Error::usage(
            "give an A-number, a saved run, or rules as in `gambado info -- walk --piece camel`",
        ))?,
    };
    let Some(id) = subject::a_number(&subject) else {
        return saved_info::print(&subject, args.json);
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
    words::wrapped(text, WIDTH).join("\n")
}

/// Prints rules in words, with their view if one was given.
fn describe(Recipe { view, shown, .. }: &Recipe, as_json: bool) -> Outcome {
    let words =
        if *shown { Description::of_view(view) } else { Description::of_rules(view.rules()) };
    let catalogued = Vec::from_iter(catalogue::with_rules(view.rules()).into_iter().map(Entry::id));
    if as_json {
        return print_json(&json!({
            "title": words.name,
            "description": words.paragraphs.join(" "),
            "offset": shown.then(|| view.offset()),
            "rules": view.rules().to_string(),
            "view": shown.then(|| view.to_string()),
            "same_rules": catalogued,
        }));
    }
    let known = (!catalogued.is_empty())
        .then(|| format!("In the catalogue, these rules give {}.", words::listed(catalogued)));
    let paragraphs = [words.name].into_iter().chain(words.paragraphs).chain(known);
    let text = Vec::from_iter(paragraphs.map(|paragraph| wrapped(&paragraph))).join("\n\n");
    Ok(writeln!(io::stdout(), "{text}")?)
}
