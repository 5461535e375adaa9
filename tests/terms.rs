//! `seq`, `--show`, `list`, `info` and `selftest`, as users call them.

mod common;

use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::Stdio;

use common::{command, json, stderr, stdout};
use gambado_core::catalogue;
use serde_json::json;

#[test]
fn terms_come_in_every_format() {
    for (options, expected) in [
        ("", "2 10\n3 3\n"),
        ("--format list", "10, 3\n"),
        ("--format data", "10, 3\n"),
        ("--format CSV", "n,value\n2,10\n3,3\n"),
        ("--format json", "[10,3]\n"),
        ("--json", "[10,3]\n"),
    ] {
        for call in ["seq a316667", "walk --show cells"] {
            assert_eq!(stdout(&format!("{call} --from 2 --terms 2 {options}")), expected);
        }
    }
    assert_eq!(stdout("seq A316667 --terms 0 --json"), "[]\n");
    assert_eq!(stdout("walk --show x --offset -1 --terms 2"), "-1 0\n0 2\n");
}

#[test]
fn the_data_line_is_as_long_as_the_oeis_allows() {
    let (data, list) = (stdout("seq A396167 --format data"), stdout("seq A396167 --format list"));
    let data = data.trim_end();
    let next = list.strip_prefix(data).unwrap().split(", ").nth(1).unwrap();
    assert!(data.len() <= 260 && data.len() + ", ".len() + next.len() > 260, "{data}");
}

#[test]
fn the_count_of_terms_is_100_unless_something_says_otherwise() {
    for (call, count) in [
        ("seq A316667", 100),
        ("seq A316667 --all", 2016),
        ("seq A316667 --all --from 2000", 17),
        ("place knight knight --show owner", 100),
        ("place knight knight --show owner --cells 500", 500),
        ("place knight knight --show owner --cells 1e15 --terms 7", 7),
        ("place knight knight --show 'owner | first:300' --all", 300),
        ("place knight knight --board square:9 --show owner --all", 289),
        ("walk --moves 5000 --show unvisited", 100),
    ] {
        assert_eq!(stdout(call).lines().count(), count, "{call}");
    }
}

#[test]
fn a_note_says_why_there_are_fewer_terms_than_were_asked_for() {
    assert!(stderr("seq A316667 --terms 3000", 0).contains("term 2016 is the last"));
    assert!(stderr("seq A316667 --from 3000", 0).contains("there is no term 3000"));
    assert!(stderr("walk --moves 9 --show unvisited", 0).contains("within --moves 9"));
    assert_eq!(stderr("seq A316667 --terms 2016", 0), "");
    assert_eq!(stderr("seq A316667 --all", 0), "");
}

#[test]
fn a_note_names_the_cap_that_a_term_rests_on() {
    assert!(stderr("seq A307422 --terms 6", 0).contains("cap"));
    assert_eq!(stderr("seq A307422 --terms 5", 0), "");
}

#[test]
fn wrong_calls_print_no_terms() {
    for (call, way_out) in [
        ("seq A392177 --all", "--terms"),
        ("seq A307192 --all", "--terms"),
        ("walk --show unvisited --all", "--terms"),
        ("mex queen --show value --all", "--terms"),
        ("seq A316667 --all --terms 5", "--all"),
        ("seq A316667 --from 0", "give 1 or more"),
        ("seq A316667 --from 9e18", "limit"),
        ("seq A316667 --json --format csv", "keep one"),
        ("seq A000045", "gambado list"),
        ("info 316667", "A316667"),
        ("selftest A000045", "gambado list"),
        ("walk --terms 5", "--show cells"),
        ("walk --show cels", "did you mean `cells`"),
    ] {
        let output = common::run_in(Path::new("."), call);
        assert_eq!((output.status.code(), output.stdout.len()), (Some(2), 0), "{call}");
        assert!(String::from_utf8(output.stderr).unwrap().contains(way_out), "{call}");
    }
}

#[test]
fn a_closed_pipe_is_a_success() {
    for call in ["seq A392177 --terms 1e15", "walk --show unvisited --terms 1e15"] {
        let mut command = command(Path::new("."), call);
        let mut child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
        let first = BufReader::new(child.stdout.take().unwrap()).lines().next().unwrap().unwrap();
        let output = child.wait_with_output().unwrap();
        assert!(first.starts_with("1 ") && output.status.success() && output.stderr.is_empty());
    }
}

#[test]
fn the_command_of_every_entry_gives_its_terms() {
    let objects = json("list --json");
    assert_eq!(objects.as_array().unwrap().len(), catalogue::entries().len());
    for (object, entry) in objects.as_array().unwrap().iter().zip(catalogue::entries()) {
        // These two take 10^8 moves to their first term, so .ci/checks/catalogue runs them.
        if ["A306291", "A306308"].contains(&entry.id()) {
            continue;
        }
        let count = if entry.is_swept() { 2 } else { 8 };
        let terms = entry.terms().unwrap().take(count).unwrap();
        let lines = (entry.offset()..).zip(terms).map(|(n, term)| format!("{n} {term}\n"));
        let call = object["command"].as_str().unwrap().strip_prefix("gambado ").unwrap();
        let call = call.replace(&format!(" --terms {}", entry.default_count()), "");
        let call = call.replacen(" --offset ", &format!(" --terms {count} --offset "), 1);
        assert_eq!(stdout(&call), lines.collect::<String>(), "{}: {call}", entry.id());
    }
}

#[test]
fn info_gives_the_author_the_erratum_and_the_command() {
    let (text, object) = (stdout("info a65188"), json("info A065188 --json"));
    assert_eq!(json("list A065188 greedy --json"), json!([object]));
    assert!(text.contains("Antti Karttunen") && text.contains("Erratum: "), "{text}");
    let command = text.lines().last().unwrap();
    assert_eq!(command, object["command"]);
    assert_eq!(stdout(command.strip_prefix("gambado ").unwrap()), stdout("seq A065188"));
}

#[test]
fn a_former_a_number_still_works() {
    assert_eq!(stdout("seq A395645"), stdout("seq A400005"));
    assert!(stdout("list A395645").starts_with("A400005  "));
}

#[test]
fn selftest_reports_on_the_sequences_that_it_is_given() {
    assert!(stdout("selftest A316667").starts_with("A316667 ok: 2016 values"));
}

#[test]
fn a_closed_pipe_leaves_the_other_outputs_to_finish() {
    let folder = tempfile::tempdir().unwrap();
    let call = "place knight knight --cells 1e6 --show cells:1 -o board.png --save run";
    let mut child = command(folder.path(), call).stdout(Stdio::piped()).spawn().unwrap();
    drop(child.stdout.take());
    assert!(child.wait().unwrap().success());
    assert!(folder.path().join("board.png").exists());
    assert!(common::stdout_in(folder.path(), "info run").contains("It is finished"));
}

#[test]
fn an_unvisited_cell_has_no_move() {
    assert_eq!(stdout("walk --show 'unvisited | move' --terms 2 --format list"), "-1, -1\n");
}
