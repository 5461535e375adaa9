//! The `gambado` command.

mod args;
mod commands;
mod fault;
mod interrupt;
mod outputs;
mod play;
mod progress;
#[allow(dead_code)]
mod recipe;
mod selftest;
mod subject;
mod sweeps;
mod threads;
mod watch;
mod words;

use std::process::ExitCode;

use fault::Fault;
use gambado_core::ErrorKind;

fn main() -> ExitCode {
    let (message, code) = match commands::parse().and_then(|command| command.run()) {
        Ok(()) | Err(Fault::ClosedPipe) => return ExitCode::SUCCESS,
        Err(Fault::Interrupted) => ("interrupted".to_owned(), interrupt::exit_code()),
        Err(Fault::Error(error)) => {
            (format!("error: {error}"), if error.kind() == ErrorKind::Usage { 2 } else { 1 })
        }
    };
    outputs::tell(message);
    ExitCode::from(code)
}
