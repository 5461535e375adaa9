//! `--memory` bounds the peak of the whole process, as the system counts it.
#![cfg(target_os = "linux")]

mod common;

use std::path::Path;
use std::process::{Command, Stdio};

/// Runs `line` under `--memory`, and asserts that its peak is within a tenth of that. Returns its exit
/// status and its stderr.
#[allow(clippy::zombie_processes, reason = "`wait4` reaps it")]
fn within(folder: &Path, mebibytes: i64, line: &str) -> (i32, String) {
    let (name, rest) = line.split_once(' ').unwrap();
    let mut command = common::command(folder, &format!("{name} --memory {mebibytes}M {rest}"));
    let mut child = command.stdout(Stdio::null()).stderr(Stdio::piped()).spawn().unwrap();
    let stderr = std::io::read_to_string(child.stderr.take().unwrap()).unwrap();
    // SAFETY: zeros are a valid `rusage`, and both pointers are to locals.
    let (status, usage) = unsafe {
        let (mut status, mut usage) = (0, std::mem::zeroed());
        libc::wait4(child.id() as i32, &mut status, 0, &mut usage);
        (status, usage)
    };
    let peak = usage.ru_maxrss >> 10;
    assert!(libc::WIFEXITED(status), "{line} was killed: {stderr}");
    assert!(peak <= mebibytes * 11 / 10, "{line} took {peak} MiB");
    (libc::WEXITSTATUS(status), stderr)
}

#[test]
fn a_run_with_a_growing_view_stops_in_time_with_a_checkpoint() {
    for view in ["cells | distinct | where term < 0", "cells | 2 * term | inverse"] {
        let folder = tempfile::tempdir().unwrap();
        let rules = "walk --when-trapped backtrack --moves 1e9";
        let line = format!("{rules} --show '{view}' --save run --checkpoint-only");
        let (status, stderr) = within(folder.path(), 50, &line);
        assert!(status == 1 && stderr.contains("the limit of --memory"), "{stderr}");
        assert!(stderr.contains("Saved at ") && !stderr.contains("Saved at 0 "), "{stderr}");
    }
}

#[test]
fn what_is_large_from_the_start_fits_or_is_refused_and_leaves_nothing() {
    for line in [
        "place box:49 --players 64 --cells 1",
        "place to:10000,9999 --players 64 --cells 1e4 -o board.png",
        "walk --piece to:10000,1 --moves 4e4",
        "walk --piece to:10000,1 --board cubic --moves 40",
        "mex king --cells 99 -o board.gif --size 4000",
    ] {
        let folder = tempfile::tempdir().unwrap();
        let (status, stderr) = within(folder.path(), 60, line);
        let is_empty = folder.path().read_dir().unwrap().next().is_none();
        let refused = status == 1 && stderr.contains("lack of memory") && is_empty;
        assert!(status == 0 || refused, "{line}: {stderr}");
    }
}

#[test]
fn many_jobs_share_the_limit_and_none_fails() {
    let folder = tempfile::tempdir().unwrap();
    let line = "sweep --jobs 32 --for n=1..32 -- place knight knight --cells '{1e5+n}'";
    let (status, stderr) = within(folder.path(), 60, line);
    assert_eq!(status, 0, "{stderr}");

    // The variable stands in for a machine with many cores.
    let script = format!("ulimit -v 900000 && MALLOC_ARENA_MAX=512 exec \"$0\" {line}");
    let output = Command::new("sh").args(["-c", &script, env!("CARGO_BIN_EXE_gambado")]).output();
    assert!(output.as_ref().unwrap().status.success(), "{output:?}");
}

#[test]
fn a_case_that_attacks_too_far_fails_alone() {
    let line = "sweep --for 'n=1 10000 2' --jobs 1 --memory 40M --json -- place '{n},9' knight \
                --only 'number % 2' --cells 1000";
    let output = common::run_in(tempfile::tempdir().unwrap().path(), line);
    let cases = String::from_utf8(output.stdout).unwrap();
    let failed = Vec::from_iter(cases.lines().map(|case| case.contains("lack of memory")));
    assert_eq!(failed, [false, true, false], "{cases}");
}
