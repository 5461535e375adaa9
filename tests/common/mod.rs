//! Runs the binary as a user would.
#![allow(dead_code, reason = "each test file uses some of these")]

use std::path::Path;
use std::process::{Command, Output};

/// The binary with the words of `line`, quoted as in a shell, to be run in `folder`.
pub fn command(folder: &Path, line: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_gambado"));
    command.current_dir(folder).args(gambado_core::internal::shell_split(line).unwrap());
    command
}

pub fn run_in(folder: &Path, line: &str) -> Output {
    command(folder, line).output().unwrap()
}

/// The stdout of a call that must succeed.
pub fn stdout_in(folder: &Path, line: &str) -> String {
    let output = run_in(folder, line);
    assert!(output.status.success(), "{line}: {}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}

/// The stderr of a call that must exit with `code`.
pub fn stderr_in(folder: &Path, line: &str, code: i32) -> String {
    let output = run_in(folder, line);
    let stderr = String::from_utf8(output.stderr).unwrap();
    assert_eq!(output.status.code(), Some(code), "{line}: {stderr}");
    stderr
}

pub fn stdout(line: &str) -> String {
    stdout_in(tempfile::tempdir().unwrap().path(), line)
}

pub fn stderr(line: &str, code: i32) -> String {
    stderr_in(tempfile::tempdir().unwrap().path(), line, code)
}

pub fn json(line: &str) -> serde_json::Value {
    serde_json::from_str(&stdout(line)).unwrap()
}
