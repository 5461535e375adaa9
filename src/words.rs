//! The words of the command line, put right before clap reads them.

use std::ffi::OsString;
use std::sync::OnceLock;

use clap::{Arg, Command};
use gambado_host::inline_labels;

/// The option of `command` that `word` names, as in `--size` or `-o`.
fn option<'a>(command: &'a Command, word: &str) -> Option<&'a Arg> {
    command.get_arguments().find(|arg| {
        arg.get_long().is_some_and(|long| word == format!("--{long}"))
            || arg.get_short().is_some_and(|short| word == format!("-{short}"))
    })
}

/// Moves a subcommand's own options from after `--` to before it, so that one can be added to the end
/// of a command line, and `-o` can stand where it does for a single run.
pub fn hoist_options(subcommand: &Command, words: &mut Vec<OsString>) {
    let Some(dashes) = words.iter().position(|word| word == "--") else { return };
    let mut rest = words.split_off(dashes).into_iter();
    let mut command = Vec::from_iter(rest.next());
    while let Some(word) = rest.next() {
        let text = word.to_string_lossy();
        let name = text.split('=').next().unwrap_or_default();
        let own = option(subcommand, name);
        let takes_value = own.map_or(name.starts_with("--"), |arg| arg.get_action().takes_values());
        let value = if takes_value && name == text { rest.next() } else { None };
        let side = if own.is_some() { &mut *words } else { &mut command };
        side.extend([word].into_iter().chain(value));
    }
    words.append(&mut command);
}

/// Puts a space before bare words such as `-3,4`, which clap would take for flags. Whatever reads
/// such a word trims it.
pub fn shield_negatives(subcommand: &Command, words: &mut [OsString]) {
    let mut is_value = false;
    for word in words.iter_mut().take_while(|word| *word != "--") {
        let text = word.to_string_lossy().into_owned();
        let negative = text
            .strip_prefix('-')
            .is_some_and(|rest| rest.starts_with(|c: char| c.is_ascii_digit()));
        if negative && !is_value {
            *word = format!(" {text}").into();
        }
        is_value = !is_value
            && option(subcommand, &text).is_some_and(|arg| arg.get_action().takes_values());
    }
}

/// Replaces the `@FILE` of `--labels` by the file's terms, in the rules of any command.
pub fn inline_label_files(words: &mut [OsString]) -> gambado_core::Result<()> {
    let mut follows_flag = false;
    for word in words {
        let text = word.to_string_lossy().into_owned();
        if follows_flag {
            *word = inline_labels(&text)?.into();
        } else if let Some(value) = text.strip_prefix("--labels=") {
            *word = format!("--labels={}", inline_labels(value)?).into();
        }
        follows_flag = text == "--labels";
    }
    Ok(())
}

/// The command line as it was typed. Under Python, the process's own begins with other words.
static TYPED: OnceLock<String> = OnceLock::new();

/// Keeps the words of the command line for [`command_line`].
pub fn keep(words: &[OsString]) {
    let words = words.iter().skip(1).map(|word| word.to_string_lossy().into_owned());
    TYPED.get_or_init(|| format!("gambado {}", gambado_core::shell_join(&Vec::from_iter(words))));
}

/// The command that this process was started with, for a file's metadata.
pub fn command_line() -> String {
    TYPED.get().cloned().unwrap_or_default()
}
