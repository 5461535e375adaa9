//! `identify`: the sequences that have some terms, or that begin like them.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use gambado_core::bfile::parse_list;
use gambado_core::{Error, Result, parse_count};

use crate::checking::{self, DEPTH, Input, NEAREST, Query, Relative, Sequence};
use crate::fault::Outcome;
use crate::outputs::summary::print_json;
use crate::outputs::tell;
use crate::recipe::RecipeArgs;

/// The most matches that are printed as sentences.
const MOST_PRINTED: usize = 50;

const EXAMPLES: &str = "\
Examples:
  gambado identify 1, 10, 3, 6, 9
  gambado identify terms.txt --oeis stripped.gz
  gambado identify -- walk --prefer 'x*x + 2*y*y' --show cells";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// Consecutive terms, with commas or spaces between them; a file of terms; or - for standard input
    #[arg(
        value_name = "TERMS|FILE",
        required_unless_present = "recipe",
        conflicts_with = "recipe"
    )]
    query: Vec<String>,
    /// Search the first N terms of each catalogued sequence, or fewer where they are costly
    #[arg(long, value_name = "N", default_value_t = DEPTH, value_parser = parse_count)]
    terms: u64,
    /// Also search a copy of https://oeis.org/stripped.gz
    #[arg(long, value_name = "FILE")]
    oeis: Option<PathBuf>,
    /// Name the N nearest sequences that agree only for a while [default: 5, or none with --json]
    #[arg(long, value_name = "N", value_parser = parse_count)]
    nearest: Option<u64>,
    /// Print the sequences as a JSON array
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    recipe: RecipeArgs,
}

pub fn run(args: Args) -> Outcome {
    let query = args.query()?.ok_or_else(|| {
        Error::usage("there are no terms; give some, as in `identify 1, 10, 3, 6, 9`")
    })?;
    // The file comes first, so that a wrong name is refused at once.
    let elsewhere =
        args.oeis.as_ref().map(|path| checking::in_stripped(&query, path)).transpose()?;
    let mut found = checking::in_catalogue(&query, args.terms)?;
    found.extend(elsewhere.into_iter().flatten());
    let usual = if args.json { 0 } else { NEAREST };
    let nearest = args.nearest.map_or(usual, |count| usize::try_from(count).unwrap_or(usize::MAX));
    let found = checking::rank(found, nearest);
    if args.json { print_json(&found) } else { args.print(&query, &found) }
}

impl Args {
    fn query(&self) -> Result<Option<Query>> {
        // Terms may stand after `--` too, which is the usual way to give a negative one.
        let words = [&self.query[..], &self.recipe.words].concat();
        let refusal = match parse_list(&words.join(" ")) {
            Ok(terms) if !terms.is_empty() => return Ok(Query::list(&terms)),
            Ok(_) => None,
            Err(refusal) => Some(refusal),
        };
        if let Some(recipe) = self.recipe.recipe()? {
            let sequence = Sequence::Given(Box::new(recipe));
            return Ok(Query::list(&checking::first_terms(&sequence, self.terms)?));
        }
        match &words[..] {
            [word] if word == "-" || Path::new(word).exists() => read(Path::new(word)),
            [word] if !word.contains(',') && refusal.is_some() => Err(Error::usage(format!(
                "`{word}` is neither a list of integers nor a file; check it"
            ))),
            _ => refusal.map_or(Ok(None), Err),
        }
    }

    fn print(&self, query: &Query, found: &[Relative]) -> Outcome {
        let mut out = io::stdout().lock();
        let (matches, nearest) = found.split_at(found.partition_point(|found| found.whole));
        matches.iter().take(MOST_PRINTED).try_for_each(|found| writeln!(out, "{found}"))?;
        if let Some(more @ 1..) = matches.len().checked_sub(MOST_PRINTED) {
            writeln!(out, "And {more} more; give more terms, or list them all with --json.")?;
        } else if matches.is_empty() {
            let file = self.oeis.as_ref().map(|path| format!(", nor any in `{}`", path.display()));
            writeln!(
                out,
                "No catalogued sequence has these terms among its first {}{}. `--terms {}` searches \
                 deeper.",
                self.terms,
                file.unwrap_or_default(),
                self.terms.saturating_mul(10)
            )?;
        }
        nearest.iter().try_for_each(|found| writeln!(out, "{found}"))?;
        Ok(writeln!(out, "Search the OEIS: {}", checking::search_url(&query.longest_run()))?)
    }
}

fn read(path: &Path) -> Result<Option<Query>> {
    let mut input = Input::open(path)?;
    let indexed = input.first.index.is_some();
    let terms = input.terms(1).map(|term| term.map(|(index, term)| (index, term.value)));
    let mut terms = terms.take(Query::MOST + 1).collect::<Result<Vec<_>>>()?;
    if terms.drain(terms.len().min(Query::MOST)..).count() > 0 {
        tell(format!("note: only the first {} terms are looked for", Query::MOST));
    }
    Ok(Query::new(terms, indexed))
}
