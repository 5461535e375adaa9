//! What `info`, `draw` and `explore` are given: an A-number or a file.

use std::path::Path;

use gambado_core::catalogue;
use gambado_store::Saved;

/// The A-number that `subject` stands for, unless a saved run has that name.
pub fn a_number(subject: &Path) -> Option<&str> {
    let word = subject.to_str()?;
    // A word of digits alone is more likely an A-number without its A than a file that is missing.
    let digits = word.bytes().all(|b| b.is_ascii_digit()) && !subject.exists();
    (digits || catalogue::is_a_number(word) && !Saved::recognises(subject)).then_some(word)
}
