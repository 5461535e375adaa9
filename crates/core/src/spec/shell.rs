//! Words as a POSIX shell quotes them.

use crate::{Error, Result};

/// Joins words into a line that a POSIX shell splits into the same words.
///
/// ```
/// assert_eq!(gambado_core::shell_join(&["--show", "x | records"]), "--show 'x | records'");
/// ```
pub fn shell_join(words: &[impl AsRef<str>]) -> String {
    let plain = |c: char| c.is_ascii_alphanumeric() || "-_,.:+=/".contains(c);
    let quote = |word: &str| match !word.is_empty() && word.chars().all(plain) {
        true => word.to_owned(),
        false => format!("'{}'", word.replace('\'', r"'\''")),
    };
    words.iter().map(|word| quote(word.as_ref())).collect::<Vec<_>>().join(" ")
}

/// Splits a line into words as a POSIX shell would, with no expansion.
pub fn shell_split(line: &str) -> Result<Vec<String>> {
    shell_words::split(line).map_err(|_| Error::usage(format!("a quote is not closed in `{line}`")))
}
