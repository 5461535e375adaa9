//! Lines on stderr.

use std::fmt::Display;
use std::io::{self, Write};

/// Writes a line to stderr. If that is closed there is nobody to tell, which is no fault.
pub fn tell(line: impl Display) {
    let _ = writeln!(io::stderr(), "{line}");
}

/// Writes each of some notes to stderr.
pub fn tell_notes(notes: impl IntoIterator<Item = String>) {
    notes.into_iter().for_each(|note| tell(format!("note: {note}")));
}
