//! The `gambado` command.

use std::process::ExitCode;

use gambado_core::internal::memory::Counting;

#[global_allocator]
static ALLOCATOR: Counting = Counting;

fn main() -> ExitCode {
    ExitCode::from(gambado::run_command(std::env::args_os().collect()))
}
