//! Lines on stderr.

use std::fmt::Display;
use std::io::{self, Write};

/// Writes a line to stderr. If that is closed there is nobody to tell, which is no fault.
pub fn tell(line: impl Display) {
    let _ = writeln!(io::stderr(), "{line}");
}
