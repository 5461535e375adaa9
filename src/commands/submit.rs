//! `submit`.

use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use gambado_core::internal::words::listed;
use gambado_core::{Error, parse_count};
use gambado_host::{Replacement, cannot_write};
use serde_json::json;

use crate::args::MemoryArgs;
use crate::fault::Outcome;
use crate::outputs::summary::print_json;
use crate::outputs::tell;
use crate::recipe::RecipeArgs;
use crate::submission::{self, FILES};
use crate::watch::Terminal;

#[derive(clap::Args)]
#[command(after_help = "\
Example:
  gambado submit --out camel -- walk --piece camel --prefer euclid --show cells")]
pub struct Args {
    /// The folder to write the draft, the b-file, the programs and the pictures in
    #[arg(long, value_name = "FOLDER")]
    out: PathBuf,
    /// The terms of the b-file [default: all of a short sequence, or else 10000, or fewer if costly]
    #[arg(long, value_name = "N", value_parser = parse_count)]
    terms: Option<u64>,
    /// Replace the files of an earlier submission in that folder
    #[arg(long)]
    force: bool,
    /// Print what was written as one JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    memory: MemoryArgs,
    #[command(flatten)]
    recipe: RecipeArgs,
}

pub fn run(args: Args) -> Outcome {
    let Some(mut recipe) = args.recipe.recipe()? else {
        Err(Error::usage(
            "give rules and a view, as in `gambado submit --out FOLDER -- walk --show cells`",
        ))?
    };
    recipe.terms = args.terms.or(recipe.terms);
    check_folder(&args.out, args.force)?;
    let made = submission::make(&recipe, &mut Terminal::new(&args.memory))?;

    // The work may have taken long.
    check_folder(&args.out, args.force)?;
    fs::create_dir_all(&args.out).map_err(|error| cannot_write(&args.out, error))?;
    let mut written = Vec::new();
    for (name, bytes) in FILES.into_iter().zip(&made.files) {
        let path = args.out.join(name);
        let fault = |error| cannot_write(&path, error);
        match bytes {
            Some(bytes) => {
                Replacement::begin(&path)?.commit(|out| out.write_all(bytes).map_err(fault))?;
                written.push(name);
            }
            // What an earlier submission left would pass for a part of this one.
            None if path.is_file() => fs::remove_file(&path).map_err(fault)?,
            None => {}
        }
    }
    made.notes.iter().for_each(|note| tell(format!("note: {note}")));
    if args.json {
        return print_json(&json!({
            "folder": args.out.to_string_lossy(),
            "files": written,
            "terms": made.terms,
            "double_check": made.agreement,
        }));
    }
    let (folder, terms) = (args.out.display(), made.terms);
    Ok(writeln!(
        io::stdout(),
        "Wrote {} in `{folder}`.\nThe b-file has {terms} terms, and the double check agrees.\n\
         The draft is for you to check and to reword before you submit it.",
        listed(written)
    )?)
}

/// Refuses a folder that cannot be one, or that has files of a submission which are to stay.
fn check_folder(folder: &Path, force: bool) -> Outcome {
    if let Some(file) = folder.ancestors().find(|path| path.exists() && !path.is_dir()) {
        Err(Error::usage(format!("`{}` is a file; name a folder", file.display())))?;
    }
    let there = FILES.into_iter().filter(|name| folder.join(name).symlink_metadata().is_ok());
    match Vec::from_iter(there) {
        there if there.is_empty() || force => Ok(()),
        there => Err(Error::usage(format!(
            "`{}` already has {}; name another folder, or give --force to replace them",
            folder.display(),
            listed(there)
        )))?,
    }
}
