//! The `gambado` command.

use std::process::ExitCode;

fn main() -> ExitCode {
    ExitCode::from(gambado::run_command(std::env::args_os().collect()))
}
