//! `program`.

use std::io::{self, Write};

use gambado_core::program::{self, Language};
use gambado_core::{Error, catalogue};

use crate::fault::Outcome;
use crate::recipe::RecipeArgs;

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  gambado program --language python A316667 > program.py && python3 program.py 1000
  gambado program --language pari -- walk --piece camel --show cells > program.gp
  echo 'bfile(1000)' | gp -q program.gp")]
pub struct Args {
    /// An A-number, such as A316667
    #[arg(conflicts_with = "recipe")]
    id: Option<String>,
    /// python or pari
    #[arg(long, default_value = "python")]
    language: Language,
    #[command(flatten)]
    recipe: RecipeArgs,
}

pub fn run(args: Args) -> Outcome {
    let code = match (args.id, args.recipe.recipe()?) {
        (Some(id), _) => program::of_entry(catalogue::find(&id)?, args.language)?,
        (None, Some(recipe)) => program::of_view(&recipe.view, args.language)?,
        (None, None) => Err(Error::usage(
            "give an A-number, or rules and a view, as in `gambado program -- walk --show cells`",
        ))?,
    };
    Ok(io::stdout().write_all(code.as_bytes())?)
}
