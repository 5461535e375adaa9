//! `verify`: a file of terms against a new computation.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use gambado_core::catalogue::{self, Entry};
use gambado_core::{Error, Result, bfile};

use crate::args::MemoryArgs;
use crate::checking::{Input, Sequence, Verdict};
use crate::fault::Outcome;
use crate::outputs::summary::print_json;
use crate::recipe::RecipeArgs;

const EXAMPLES: &str = "\
Examples:
  gambado verify b316667.txt
  gambado verify terms.csv -- walk --piece camel --show cells
  echo 'a(2016) = 2084' | gambado verify - --id A316667";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// A b-file, a table or a list of terms, or - for standard input
    file: PathBuf,
    /// Its sequence [default: the A-number in the file's name, or else in its comments]
    #[arg(long, value_name = "A-NUMBER", conflicts_with = "recipe")]
    id: Option<String>,
    /// Print the verdict as one JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    memory: MemoryArgs,
    #[command(flatten)]
    recipe: RecipeArgs,
}

pub fn run(args: Args) -> Outcome {
    let given = match args.recipe.recipe()? {
        Some(recipe) => Some(Sequence::Given(Box::new(recipe))),
        None => args.id.as_deref().map(catalogue::find).transpose()?.map(Sequence::Catalogued),
    };
    let (mut input, mut remarks) = (Input::open(&args.file)?, Vec::new());
    let sequence = match given {
        Some(sequence) => sequence,
        None => {
            let mentioned = input.reader.a_numbers();
            Sequence::Catalogued(sequence_of(&args.file, &input.name, mentioned, &mut remarks)?)
        }
    };
    let verdict = Verdict::new(&mut input, &sequence, remarks, args.memory.limit())?;
    let printed = match args.json {
        true => print_json(&verdict),
        false => writeln!(io::stdout(), "{verdict}").map_err(Into::into),
    };
    // The exit status must tell of a mismatch even if nobody reads the verdict.
    let Some(difference) = verdict.difference else { return printed };
    let (file, sequence, line) = (input.name, sequence.noun(), difference.line);
    Err(Error::failure(format!("{file} differs from {sequence} at line {line}")).into())
}

/// The sequence that a file's name gives, or else the A-numbers that are `mentioned` in it.
fn sequence_of(
    path: &Path,
    name: &str,
    mentioned: &[(String, u64)],
    remarks: &mut Vec<String>,
) -> Result<&'static Entry> {
    let file_name = path.file_name().unwrap_or_default().to_string_lossy();
    let mut named: Vec<String> = bfile::a_numbers(&file_name).collect();
    named.dedup();
    let doubt = match (&named[..], mentioned) {
        ([id], _) => {
            let entry = catalogue::find(id)?;
            let confirmed = mentioned.iter().any(|(other, _)| entry.ids().any(|id| id == other));
            if let Some((other, line)) = mentioned.first().filter(|_| !confirmed) {
                remarks.push(format!(
                    "line {line} speaks of {other}, but the file's name gives {id}; --id chooses"
                ));
            }
            return Ok(entry);
        }
        ([], [(id, _)]) => return catalogue::find(id),
        ([], []) => "has no A-number in its name or its comments".to_owned(),
        ([], [(a, line_a), (b, line_b), ..]) => {
            format!("speaks of {a} on line {line_a} and of {b} on line {line_b}")
        }
        ([a, b, ..], _) => format!("has both {a} and {b} in its name"),
    };
    Err(Error::usage(format!(
        "{name} {doubt}; say which sequence it is with --id, or give its rules after `--`"
    )))
}
