//! The entry point that the binary and the Python wheel share.

use std::ffi::OsString;

use gambado_core::ErrorKind;

use crate::fault::Fault;
use crate::{commands, interrupt, outputs};

/// Runs a command line, whose first word is the program's name, and gives its exit status. It takes
/// over the process's signals and may exit, so it must be all that the process does.
pub fn run_command(words: Vec<OsString>) -> u8 {
    let (message, code) = match commands::parse(words).and_then(|command| command.run()) {
        Ok(()) | Err(Fault::ClosedPipe) => return 0,
        Err(Fault::Interrupted) => ("interrupted".to_owned(), interrupt::exit_code()),
        Err(Fault::Error(error)) => {
            (format!("error: {error}"), if error.kind() == ErrorKind::Usage { 2 } else { 1 })
        }
    };
    outputs::tell(message);
    code
}
