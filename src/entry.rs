//! What the binary and the Python wheel share: the command, and its way of naming a sequence.

use std::ffi::OsString;
use std::io::{self, Write};

use gambado_core::internal::shell_split;
use gambado_core::view::Terms;
use gambado_core::{Error, ErrorKind, Result, Tuning, catalogue};

use crate::fault::Fault;
use crate::recipe::RecipeArgs;
use crate::{commands, interrupt, outputs, words};

/// Runs a command line, whose first word is the program's name, and gives its exit status. It takes
/// over the process's signals and may exit, so it must be all that the process does.
pub fn run_command(words: Vec<OsString>) -> u8 {
    words::keep(&words);
    let outcome = commands::parse(words).and_then(|command| command.run());
    // Only a Rust program does this by itself when it ends.
    let (message, code) = match outcome.and(io::stdout().flush().map_err(Fault::from)) {
        Ok(()) | Err(Fault::ClosedPipe) => return 0,
        Err(Fault::Interrupted) => ("interrupted".to_owned(), interrupt::exit_code()),
        Err(Fault::Error(error)) => {
            (format!("error: {error}"), if error.kind() == ErrorKind::Usage { 2 } else { 1 })
        }
    };
    outputs::tell(message);
    code
}

/// Starts the terms of an A-number, or of a line of rules with its view.
pub fn terms_of(line: &str, tuning: Tuning) -> Result<Terms> {
    if catalogue::is_a_number(line) {
        return catalogue::find(line)?.terms_with(tuning);
    }
    let mut words = Vec::from_iter(shell_split(line)?.into_iter().map(OsString::from));
    words::inline_label_files(&mut words)?;
    let words = words.iter().map(|word| word.to_string_lossy().into_owned()).collect();
    let recipe = RecipeArgs { words }.recipe()?;
    let recipe = recipe.ok_or_else(|| Error::usage("give an A-number, or rules such as `walk`"))?;
    Terms::within(&recipe.view, recipe.goal, tuning)
}
