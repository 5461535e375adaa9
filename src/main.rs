//! The `gambado` command.

mod args;
mod commands;
mod double_check;
mod drive;
mod fault;
mod files;
mod interrupt;
mod memory;
mod outputs;
mod play;
mod progress;
mod selftest;
mod subject;
mod sweeps;
mod threads;
mod words;

use std::io::Write;
use std::process::ExitCode;

use fault::Fault;
use gambado_core::ErrorKind;

fn main() -> ExitCode {
    let (message, code) = match commands::parse().run() {
        Ok(()) | Err(Fault::ClosedPipe) => return ExitCode::SUCCESS,
        Err(Fault::Interrupted) => ("interrupted".to_owned(), interrupt::exit_code()),
        Err(Fault::Error(error)) => {
            (format!("error: {error}"), if error.kind() == ErrorKind::Usage { 2 } else { 1 })
        }
    };
    // With stderr closed too, the exit code is all that can be said.
    let _ = writeln!(std::io::stderr(), "{message}");
    ExitCode::from(code)
}
