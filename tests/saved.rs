//! Saved runs, the double check and the ceiling on memory, from the command line.

mod common;

use std::fs;
use std::path::Path;

use common::{stderr_in, stdout_in};
use serde_json::Value;

fn json_in(folder: &Path, line: &str) -> Value {
    serde_json::from_str(&stdout_in(folder, &format!("{line} --json"))).unwrap()
}

#[test]
fn an_extended_run_is_the_uninterrupted_one() {
    for (rules, first, last) in [
        ("place knight --players 7", "--cells 12345", "--cells 1e5"),
        ("place knight zebra", "--turns 1001", "--cells 5e4"),
        ("place knight zebra --engine reference", "--cells 100", "--turns 40001"),
        ("place queen", "--turns 50", "--turns 200"),
        ("walk", "--moves 1000", "--moves 1e9"),
        ("walk --when-trapped backtrack", "--moves 2016", "--moves 1e5"),
        ("walk --board cubic", "--moves 100", "--moves 2000"),
        ("mex knight", "--cells 777", "--cells 9999"),
    ] {
        let folder = tempfile::tempdir().unwrap();
        let folder = folder.path();
        // A resumed placement may be on another engine, and a check names its engines.
        let checked = |line: &str| {
            let mut report = json_in(folder, &format!("{line} --double-check"));
            assert_eq!(report["double_check"]["engines"].take().as_array().unwrap().len(), 2);
            report
        };
        let whole = checked(&format!("{rules} {last} --save whole"));
        assert_eq!(whole["double_check"]["agreed"], true);
        for (file, flag) in [("board", ""), ("alone", "--checkpoint-only")] {
            stdout_in(folder, &format!("{rules} {first} --save {file} {flag}"));
            assert_eq!(checked(&format!("resume {file} {last}")), whole);
        }
        assert_eq!(json_in(folder, "info board"), json_in(folder, "info whole"), "{rules}");
        assert_eq!(json_in(folder, "info alone")["saved"]["board"], false);
        let before = fs::read(folder.join("board")).unwrap();
        assert_eq!(
            stdout_in(folder, "resume board"),
            stdout_in(folder, &format!("{rules} {last}"))
        );
        assert_eq!(checked("resume board"), whole);
        assert!(fs::read(folder.join("board")).unwrap() == before, "a finished run was rewritten");
    }
}

#[test]
fn nothing_is_overwritten_unasked() {
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    stdout_in(folder, "place knight knight --cells 1000 --save run.png");
    fs::write(folder.join("notes"), "a thesis").unwrap();
    let before = fs::read(folder.join("run.png")).unwrap();
    for (line, code, words) in [
        ("walk --save run.png", 2, "already holds a saved run"),
        ("walk -o run.png", 1, "holds a saved run"),
        ("walk --save notes --force", 2, "is not a saved run"),
        ("walk --save .", 2, "is not a saved run"),
        ("walk --save no/such", 1, "its folder does not exist"),
        ("walk --piece nite --save new", 2, "unknown piece"),
        ("walk --save new --checkpoint-every 0", 2, "is not a time"),
        ("walk --save new --memory lots", 2, "is not a size"),
        ("walk --checkpoint-every 5", 2, "add --save"),
        ("resume run.png --cells 999", 2, "cannot go back"),
        ("resume run.png --moves 5000", 2, "does not count moves"),
        ("resume notes", 1, "is not a saved run"),
        ("info notes", 1, "is not a saved run"),
        ("resume new", 2, "does not exist"),
    ] {
        let stderr = stderr_in(folder, line, code);
        assert!(stderr.contains(words), "{line}: {stderr}");
    }
    assert!(fs::read(folder.join("run.png")).unwrap() == before);
    assert_eq!(fs::read_to_string(folder.join("notes")).unwrap(), "a thesis");
    assert_eq!(folder.read_dir().unwrap().count(), 2);
    stdout_in(folder, "walk --save run.png --force");
    assert_eq!(json_in(folder, "info run.png")["moves"], 2015);
}

#[test]
fn a_file_that_sqlite_would_take_for_its_own_is_spared() {
    for ending in ["-wal", "-shm", "-journal"] {
        let folder = tempfile::tempdir().unwrap();
        let folder = folder.path();
        assert!(stderr_in(folder, &format!("walk --save a{ending}"), 2).contains("ends in"));
        stdout_in(folder, "walk --moves 9 --save old");
        for (name, line) in
            [("new", "walk --save new"), ("old", "info old"), ("old", "resume old --moves 99")]
        {
            let notes = folder.join(format!("{name}{ending}"));
            for text in ["a thesis", "\0\0\0\0 and more"] {
                fs::write(&notes, text).unwrap();
                assert!(stderr_in(folder, line, 1).contains("rename one of the two"), "{line}");
                assert_eq!(fs::read_to_string(&notes).unwrap(), text);
                if ending == "-shm" {
                    fs::write(folder.join(format!("{name}-wal")), "").unwrap();
                }
            }
        }
    }
}

#[test]
fn a_resumed_walk_keeps_its_engine_and_says_so() {
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    stdout_in(folder, "walk --moves 9 --save tuned");
    let resume = "resume tuned --moves 99 --engine reference";
    assert!(stderr_in(folder, resume, 0).contains("keeps its engine"));
    let check = &json_in(folder, &format!("{resume} --double-check"))["double_check"];
    let fresh = &json_in(folder, "walk --moves 99 --double-check")["double_check"];
    assert_eq!((&check["digest"], &check["engines"][1]), (&fresh["digest"], &"reference".into()));
    stdout_in(folder, "walk --moves 9 --save plain --engine reference");
    stderr_in(folder, "resume plain --moves 99 --islands", 2);
    assert_eq!(json_in(folder, "info plain")["moves"], 9);
}

#[test]
fn a_run_that_terms_ended_is_checked_and_needs_a_count_to_go_on() {
    let folder = tempfile::tempdir().unwrap();
    let (folder, line) = (folder.path(), "place knight zebra --show cells:1 --terms 500");
    let checked = common::run_in(folder, &format!("{line} --double-check --save run"));
    assert!(String::from_utf8(checked.stderr).unwrap().contains("The double check agrees"));
    assert_eq!(String::from_utf8(checked.stdout).unwrap(), stdout_in(folder, line));
    assert!(stderr_in(folder, "resume run", 2).contains("never ends"));
    assert_eq!(
        json_in(folder, "resume run --cells 1e5"),
        json_in(folder, "place knight zebra --cells 1e5")
    );
}

#[cfg(target_os = "linux")]
mod mishaps {
    use std::io::Read;
    use std::process::{Child, Command, Output, Stdio};
    use std::thread::sleep;
    use std::time::Duration;

    use gambado_store::{Area, Saved};

    use super::*;

    /// A process that is killed when the test ends, however it ends.
    struct Running(Child);

    impl Drop for Running {
        fn drop(&mut self) {
            let _ = (self.0.kill(), self.0.wait());
        }
    }

    /// Starts a run on the file `run`, and waits until that holds more than it did.
    fn start(folder: &Path, line: &str) -> Running {
        let before = done(folder);
        let mut command = common::command(folder, &format!("{line} --checkpoint-every 0.01"));
        let mut child = Running(command.stderr(Stdio::null()).spawn().unwrap());
        while done(folder) <= before {
            assert_eq!(child.0.try_wait().unwrap(), None, "{line} ended early");
            sleep(Duration::from_millis(2));
        }
        child
    }

    /// The moves or cells in the file `run`.
    fn done(folder: &Path) -> u64 {
        let saved = Saved::open(folder.join("run"));
        saved.map_or(0, |saved| saved.position().towards(gambado_core::Goal::End))
    }

    /// Runs `line` after a shell command.
    fn under(folder: &Path, limit: &str, line: &str) -> Output {
        let script = format!("{limit} && exec \"$0\" {line}");
        let words = ["-c", &script, env!("CARGO_BIN_EXE_gambado")];
        Command::new("sh").args(words).current_dir(folder).output().unwrap()
    }

    fn assert_stopped(output: &Output, words: &str) {
        let stderr = String::from_utf8_lossy(&output.stderr);
        assert!(output.status.code() == Some(1) && stderr.contains(words), "{output:?}");
        assert!(output.stdout.is_empty());
    }

    /// Takes the file `run` a little further, and compares it with an uninterrupted run's.
    fn assert_sound(folder: &Path, rules: &str) {
        let unit = if rules.starts_with("walk") { "moves" } else { "cells" };
        let count = format!("--{unit} {}", done(folder) + 10_000);
        let whole = json_in(folder, &format!("{rules} {count} --save whole"));
        assert_eq!(json_in(folder, &format!("resume run {count}")), whole);
        assert_eq!(json_in(folder, "info run"), json_in(folder, "info whole"));
        let [ours, theirs] = ["run", "whole"].map(|name| {
            let atlas = Saved::open(folder.join(name)).unwrap().atlas()?;
            let around = Area::new(-128, -128, 256, 256);
            Some((atlas.extent(), [3, 7].map(|level| atlas.blocks(level, around).unwrap())))
        });
        assert!(ours == theirs, "the boards of `{rules}` differ");
    }

    #[test]
    fn kills_at_any_moment_lose_no_commit() {
        for (rules, count) in [
            ("place knight --players 7", "--cells 1e15"),
            ("walk --when-trapped backtrack", "--moves 1e15"),
        ] {
            let folder = tempfile::tempdir().unwrap();
            let folder = folder.path();
            let mut line = format!("{rules} {count} --save run");
            for delay in [0, 7, 1, 19, 4, 31, 12] {
                let child = start(folder, &line);
                sleep(Duration::from_millis(delay));
                let seen = done(folder);
                drop(child);
                assert!(done(folder) >= seen);
                assert_eq!(json_in(folder, "info run")["saved"]["finished"], false);
                line = "resume run".to_owned();
            }
            assert_sound(folder, rules);
        }
    }

    #[test]
    fn signals_write_a_checkpoint() {
        // The tests may themselves be run under `nohup`.
        let hangs_up = !Command::new("sh").args(["-c", "kill -HUP $$"]).status().unwrap().success();
        let hang_up = hangs_up.then_some(("HUP", 129));
        for (signal, code) in
            [("INT", 130), ("TERM", 143), ("XCPU", 152)].into_iter().chain(hang_up)
        {
            let folder = tempfile::tempdir().unwrap();
            let (folder, rules) = (folder.path(), "place knight zebra");
            let line = format!("{rules} --cells 1e15 --show cells:1 --terms 1e14 --save run");
            let mut command = common::command(folder, &format!("{line} --checkpoint-every 1e6"));
            command.stdout(Stdio::piped()).stderr(Stdio::null());
            let mut child = Running(command.spawn().unwrap());
            let mut terms = child.0.stdout.take().unwrap();
            terms.read_exact(&mut [0; 100]).unwrap();
            assert_eq!(done(folder), 0);
            let kill = format!("kill -{signal} {}", child.0.id());
            assert!(Command::new("sh").args(["-c", &kill]).status().unwrap().success());
            terms.read_to_end(&mut Vec::new()).unwrap();
            assert_eq!(child.0.wait().unwrap().code(), Some(code));
            assert!(done(folder) > 0);
            assert_eq!(folder.read_dir().unwrap().count(), 1);
            assert_sound(folder, rules);
        }
    }

    #[test]
    fn a_run_under_nohup_outlives_its_terminal() {
        let script = "(sleep 0.1; kill -HUP $$) &\ntrue";
        let folder = tempfile::tempdir().unwrap();
        let line = "walk --when-trapped backtrack --moves 2e7 --save run";
        assert!(under(folder.path(), &format!("trap '' HUP; {script}"), line).status.success());
        assert_eq!(done(folder.path()), 20_000_000);
    }

    #[test]
    fn ctrl_c_tells_how_far_an_unsaved_walk_has_come() {
        let folder = tempfile::tempdir().unwrap();
        // The draft of the picture shows that the handlers are in place.
        let mut command = common::command(folder.path(), "walk --piece wazir -o walk.png");
        let mut child = Running(command.stderr(Stdio::piped()).spawn().unwrap());
        while folder.path().read_dir().unwrap().next().is_none() {
            sleep(Duration::from_millis(2));
        }
        let kill = format!("kill -INT {}", child.0.id());
        assert!(Command::new("sh").args(["-c", &kill]).status().unwrap().success());
        let stderr = std::io::read_to_string(child.0.stderr.take().unwrap()).unwrap();
        assert!(stderr.starts_with("The walk had made "), "{stderr}");
    }

    #[test]
    fn a_second_writer_is_refused() {
        let folder = tempfile::tempdir().unwrap();
        let (folder, rules) = (folder.path(), "place knight zebra");
        let child = start(folder, &format!("{rules} --engine reference --cells 1e15 --save run"));
        for rival in ["resume run", "walk --save run --force"] {
            assert!(stderr_in(folder, rival, 1).contains("another process is writing it"));
        }
        drop(child);
        assert_sound(folder, rules);
    }

    #[test]
    fn a_picture_is_written_through_a_symbolic_link() {
        let folder = tempfile::tempdir().unwrap();
        let folder = folder.path();
        std::os::unix::fs::symlink("target.png", folder.join("link.png")).unwrap();
        stdout_in(folder, "walk --moves 9 --size 64 -o link.png");
        assert!(folder.join("link.png").is_symlink() && folder.join("target.png").is_file());
    }

    #[test]
    fn a_full_disk_keeps_the_last_commit() {
        let folder = tempfile::tempdir().unwrap();
        let (folder, rules) = (folder.path(), "place knight --players 7");
        let line = format!("{rules} --cells 1e6 --save run");
        assert_stopped(&under(folder, "ulimit -f 8", &line), "cannot write `run`");
        assert_eq!(folder.read_dir().unwrap().count(), 0);
        stdout_in(folder, &line);
        for blocks in [1, 400, 1000] {
            let (before, line) = (done(folder), "resume run --cells 1e15 --checkpoint-every 0.01");
            assert_stopped(&under(folder, &format!("ulimit -f {blocks}"), line), "`run`");
            assert!(done(folder) >= before);
        }
        assert_sound(folder, rules);
    }

    #[test]
    fn a_lack_of_memory_stops_a_run_with_its_checkpoint() {
        let rules = "walk --when-trapped backtrack --checkpoint-only";
        for (limit, flag, words) in [
            ("true", "--memory 30M", "the limit of --memory"),
            ("ulimit -v 80000", "", "ulimit -v"),
            ("ulimit -d 40000", "", "ulimit -d"),
        ] {
            let folder = tempfile::tempdir().unwrap();
            let line = format!("{rules} --engine reference --moves 1e15 --save run {flag}");
            assert_stopped(&under(folder.path(), limit, &line), words);
            assert!(done(folder.path()) > 0);
            assert_sound(folder.path(), rules);
        }
    }

    #[test]
    fn a_picture_that_would_not_fit_is_refused_and_leaves_nothing() {
        for (limit, line) in [
            ("ulimit -v 200000", "walk -o a.png --size 16000"),
            ("ulimit -v 120000", "walk -o a.gif --size 4000 --frames 2"),
            ("true", "mex king --cells 99 -o a.png --size 8000 --memory 30M"),
        ] {
            let folder = tempfile::tempdir().unwrap();
            assert_stopped(&under(folder.path(), limit, line), "lower --size");
            assert_eq!(folder.path().read_dir().unwrap().count(), 0);
        }
    }
}
