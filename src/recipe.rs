//! The words after `--`: rules, a view and a count, just as `walk`, `place` and `mex` take them.

use clap::Parser;
use gambado_core::internal::shell_split;
use gambado_core::view::View;
use gambado_core::{Error, Goal, Result, parse_count};

use crate::args::{GoalArgs, RuleArgs};
use crate::outputs::printer::parse_index;

/// `-- RULES [--show VIEW] [--offset I] [a count]`.
#[derive(clap::Args)]
pub struct RecipeArgs {
    /// A walk, place or mex with its view, such as `-- walk --piece camel --show cells`
    #[arg(id = "recipe", last = true, value_name = "RULES")]
    pub words: Vec<String>,
}

/// What makes a sequence.
pub struct Recipe {
    /// The view, with its rules and its offset. Without `--show` it is the usual one.
    pub view: View,
    /// Whether `--show` was given.
    pub shown: bool,
    /// The count, or else [`Goal::End`].
    pub goal: Goal,
    /// `--terms`, which is in some of the commands that `info` prints.
    pub terms: Option<u64>,
}

#[derive(Parser)]
#[command(no_binary_name = true, disable_help_subcommand = true, disable_help_flag = true)]
enum Line {
    Walk(Words<0>),
    Place(Words<1>),
    Mex(Words<2>),
}

#[derive(clap::Args)]
#[command(mut_args(|arg| match arg.is_positional() {
    true => arg,
    false => arg.allow_hyphen_values(true),
}))]
struct Words<const P: usize> {
    #[command(flatten)]
    rules: RuleArgs<P>,
    #[command(flatten)]
    goal: GoalArgs,
    #[arg(long, value_name = "VIEW")]
    show: Option<String>,
    #[arg(long, value_name = "I", value_parser = parse_index)]
    offset: Option<i64>,
    #[arg(long, value_name = "N", value_parser = parse_count)]
    terms: Option<u64>,
}

impl RecipeArgs {
    /// Reads the words, if there are any. They may be quoted as one, and may begin with `gambado`.
    pub fn recipe(&self) -> Result<Option<Recipe>> {
        let words = match &self.words[..] {
            [] => return Ok(None),
            [line] => shell_split(line)?,
            words => words.to_vec(),
        };
        let words = words.into_iter().skip_while(|word| word == "gambado");
        match Line::try_parse_from(words).map_err(refusal)? {
            Line::Walk(words) => words.recipe(),
            Line::Place(words) => words.recipe(),
            Line::Mex(words) => words.recipe(),
        }
        .map(Some)
    }
}

impl<const P: usize> Words<P> {
    fn recipe(self) -> Result<Recipe> {
        let rules = self.rules.rules()?;
        let goal = self.goal.goal(rules.process())?.unwrap_or(Goal::End);
        let view = match &self.show {
            Some(text) => View::new(&rules, text)?,
            None => View::usual(&rules),
        };
        let offset = self.offset.unwrap_or(view.offset());
        let (view, shown) = (view.with_offset(offset), self.show.is_some());
        Ok(Recipe { view, shown, goal, terms: self.terms })
    }
}

/// Clap's complaint, without its advice on a command that does not exist.
fn refusal(error: clap::Error) -> Error {
    let text = error.to_string();
    let cause = text.strip_prefix("error: ").and_then(|text| text.split("\n\n").next());
    let cause = Vec::from_iter(cause.unwrap_or("no rules").split_whitespace()).join(" ");
    Error::usage(format!(
        "after `--`: {cause}; give walk, place or mex with its rules, and then any of --show, \
         --offset and a count"
    ))
}
