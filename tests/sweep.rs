//! `sweep` and `merge`, as a user runs them.

mod common;

use std::fs;
use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::Stdio;

use common::{command, json, run_in, stderr, stderr_in, stdout, stdout_in};
use serde_json::{Value, json};
use tempfile::tempdir;

const LEAPERS: &str = "--for m=2..5 --for k=1..{m-1} -- walk --piece {k},{m} --moves 5000";

fn objects(text: &str) -> Vec<Value> {
    text.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

/// The stdout and the stderr of a call that must exit with `code`.
fn both(folder: &Path, line: &str, code: i32) -> (String, String) {
    let output = run_in(folder, line);
    let [out, err] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    assert_eq!(output.status.code(), Some(code), "{line}: {err}");
    (out, err)
}

fn write_shards(folder: &Path, of: u32) {
    for i in 0..of {
        assert_eq!(stdout_in(folder, &format!("sweep --shard {i}/{of} --out {i} {LEAPERS}")), "");
    }
}

#[test]
fn a_line_is_the_summary_of_its_case() {
    for command in ["walk --piece {p}", "place {p} wazir --turns 99", "mex {p} --cells 200"] {
        let lines = objects(&stdout(&format!("sweep --for 'p=1,2 camel' -- {command}")));
        assert_eq!(lines.len(), 2);
        for (mut line, piece) in lines.into_iter().zip(["1,2", "camel"]) {
            let keys = line.as_object_mut().unwrap();
            assert_eq!(keys.remove("case"), Some(json!({ "p": piece })));
            assert_eq!(keys.remove("capped"), command.starts_with("walk").then_some(json!(false)));
            assert_eq!(line, json(&format!("{} --json", command.replace("{p}", piece))));
        }
    }
}

#[test]
fn the_order_is_the_same_on_any_count_of_threads() {
    // Slow cases among quick ones make the threads hand batches back.
    let sweep = "--for n=1..3000 -- walk --piece ferz --moves '{n % 1000 > 997 ? 4e5 : n % 7}'";
    let alone = stdout(&format!("sweep --jobs 1 {sweep}"));
    assert!(objects(&alone).iter().zip(1..).all(|(line, n)| line["case"]["n"] == n));
    assert_eq!(alone.lines().count(), 3000);
    assert_eq!(stdout(&format!("sweep --jobs 5 {sweep}")), alone);
}

#[test]
fn a_capped_case_is_marked_and_its_term_is_minus_one() {
    let sweep = "sweep --for n=1..2 -- walk --piece 1,{n} --moves 3000";
    let capped: Vec<Value> = objects(&stdout(sweep)).iter().map(|o| o["capped"].clone()).collect();
    assert_eq!(capped, [true, false]);
    let here = Path::new(".");
    let (terms, notes) = both(here, &format!("{sweep} --show 'moves + 1'"), 0);
    assert_eq!(terms, "1 -1\n2 2016\n");
    assert!(notes.contains("n=1 rests on a cap") && notes.contains("3000 moves"), "{notes}");
    assert_eq!(stdout(&format!("{sweep} --show moves --keep-capped")), "1 3000\n2 2015\n");
    let (tally, notes) = both(here, &format!("{sweep} --tally moves"), 0);
    assert_eq!(tally, "2015 1\n");
    assert!(notes.contains("1 of 2 cases hit the cap"), "{notes}");
    assert!(both(here, "seq A307422 --from 6 --terms 1", 0).1.contains("1000600 moves"));
}

#[test]
fn a_failed_case_does_not_end_the_sweep() {
    let sweep = "sweep --for n=-1..1 -- walk --only '6/{n} != 0'";
    let here = Path::new(".");
    let (lines, notes) = both(here, sweep, 1);
    let lines = objects(&lines);
    assert!(lines[1]["error"].as_str().unwrap().contains("division by zero"));
    assert_eq!((&lines[0]["moves"], &lines[2]["moves"]), (&json!(2015), &json!(2015)));
    assert!(notes.contains("n=0") && notes.contains("1 of 3 cases failed"), "{notes}");
    assert_eq!(both(here, &format!("{sweep} --show moves"), 1).0, "-1 2015\n1 2015\n");
    assert_eq!(both(here, &format!("{sweep} --show moves --format list"), 1).0, "2015\n");
    assert_eq!(both(here, &format!("{sweep} --show 'moves | sums'"), 1).0, "-1 2015\n");
}

#[test]
fn terms_start_and_stop_where_asked() {
    let show = |options| stdout(&format!("sweep --for n=2.. {options} -- walk --start {{n}}"));
    assert_eq!(show("--show moves+1 --terms 2"), "2 880\n3 2741\n");
    assert_eq!(show("--show moves+1 --terms 1 --from 11509"), "11509 21346\n");
    assert_eq!(show("--show moves+1 --terms 1 --offset 0 --from 74"), "74 263\n");
    assert_eq!(show("--show 'moves+1 | distinct' --from 3 --terms 2 --json"), "[857,3611]\n");
    assert_eq!(show("--show moves").lines().count(), 100);
}

#[test]
fn tallies_records_and_tables() {
    let report = |options| stdout(&format!("sweep --for n=1..7 {options} -- walk --start {{n}}"));
    assert_eq!(report("--tally moves+1"), "857 2\n880 1\n2016 1\n2741 3\n");
    assert!(report("--tally moves --format csv").starts_with("value,count,first\n856,2,n=4\n"));
    let lows = objects(&report("--records -moves"));
    assert_eq!(lows.iter().map(|line| &line["case"]["n"]).collect::<Vec<_>>(), [1, 2, 4]);
    assert_eq!(
        stdout("sweep --for cells=7 --for p=1,2 --format csv -- place {p} {p} --cells {cells}"),
        "case.cells,p,cells,pieces,empty,final,error\n7,\"1,2\",7,3 4,0,7,\n"
    );
    let formula = stdout("sweep --for key=-x --format csv -- walk --prefer {key} --moves 1");
    assert!(formula.contains("\n\" -x\",1,false,true,"), "{formula}");
}

#[test]
fn wrong_calls_are_refused_before_any_work() {
    for (options, cause) in [
        ("--for n=1..3 --shard 3/3", "0/3 to 2/3"),
        ("--for n=1..3 --shard 1/3 --show moves", "gambado merge"),
        ("--for n=1.. --shard 1/3", "no end"),
        ("--for n=1.. --tally moves", "needs every case"),
        ("--for n=1.. --show moves --all", "never end"),
        ("--for n=1..3 --show move", "did you mean `moves`"),
        ("--for n=1..3 --terms 2", "--show FIELD"),
        ("--for n=1..3 --format bfile", "--show FIELD"),
        ("--for n=1..3 --jobs 0", "1 to 4096"),
        ("--for n=1..3 --out a.csv", "--format csv"),
        ("--for n=1,2,3", "comma"),
        ("--for k=1..3", "unknown variable `n`"),
    ] {
        let message = stderr(&format!("sweep {options} -- walk --start {{n}}"), 2);
        assert!(message.contains(cause), "{options}: {message}");
    }
}

#[test]
fn merged_shards_are_the_plain_sweep() {
    let plain = stdout(&format!("sweep {LEAPERS}"));
    for of in [1, 3, 12] {
        let folder = tempdir().unwrap();
        write_shards(folder.path(), of);
        let files = (0..of).rev().map(|i| i.to_string()).collect::<Vec<_>>().join(" ");
        assert_eq!(stdout_in(folder.path(), &format!("merge {files}")), plain);
        let terms = stdout_in(folder.path(), &format!("merge {files} --show last --from 2"));
        assert!(terms.starts_with("2 7081\n3 4698\n4 -1\n"), "{terms}");
    }
}

#[test]
fn merge_names_what_is_wrong_and_prints_nothing() {
    let folder = tempdir().unwrap();
    let folder = folder.path();
    write_shards(folder, 3);
    stdout_in(folder, &format!("sweep --shard 1/2 --out half {LEAPERS}"));
    stdout_in(folder, &format!("sweep --shard 1/3 --out other {LEAPERS}0"));
    let whole = fs::read_to_string(folder.join("1")).unwrap();
    let lines: Vec<&str> = whole.split_inclusive('\n').collect();
    for (name, text) in [
        ("copy", whole.clone()),
        ("torn", whole[..whole.len() - 9].to_owned()),
        ("short", lines[0].to_owned()),
        ("blank", String::new()),
        ("headless", lines[1..].concat()),
        ("gap", [lines[0], lines[2]].concat()),
        ("damaged", [lines[0], "{\n", lines[2]].concat()),
        ("long", whole.clone() + lines[1]),
        ("newer", whole.replacen(r#""version":1"#, r#""version":2"#, 1)),
    ] {
        fs::write(folder.join(name), text).unwrap();
    }
    for (files, cause) in [
        ("", "shard 1/3 is missing"),
        ("1 copy", "`1` and `copy` overlap"),
        ("half", "`half` does not match"),
        ("other", "`other` does not match"),
        ("torn", "`torn` is unfinished"),
        ("short", "`short` is unfinished"),
        ("blank", "`blank` is unfinished"),
        ("1 blank", "`blank` is unfinished"),
        ("headless", "`headless` was not written by"),
        ("gap", "line 2 of `gap` holds the case"),
        ("damaged", "line 2 of `damaged` is not"),
        ("long", "of `long` follows the last case"),
        ("newer", "`newer` is from a newer gambado"),
        ("absent", "cannot read `absent`"),
    ] {
        let (out, message) = both(folder, &format!("merge 0 2 {files}"), 1);
        assert!(out.is_empty() && message.contains(cause), "{files}: {message}");
    }
}

#[test]
fn a_sweep_goes_on_from_wherever_its_file_was_cut() {
    let folder = tempdir().unwrap();
    let (folder, file) = (folder.path(), folder.path().join("out"));
    let sweep = "sweep --for n=1..3 --out out --show pieces -- place 1,{n} --cells 99";
    let terms = stdout_in(folder, sweep);
    let whole = fs::read(&file).unwrap();
    let near_line_end =
        |&at: &usize| whole[at.saturating_sub(2)..].iter().take(4).any(|&b| b == 10);
    for cut in (0..=whole.len()).filter(|at| at % 23 == 0 || near_line_end(at)) {
        // A crash can also leave zeros where the last write should be.
        for zeros in [0, 3] {
            fs::write(&file, [&whole[..cut], &[0; 3][..zeros]].concat()).unwrap();
            assert_eq!(stdout_in(folder, sweep), terms, "cut at {cut}");
            assert_eq!(fs::read(&file).unwrap(), whole, "cut at {cut}");
        }
    }
}

#[test]
fn kept_cases_are_not_run_again_and_other_files_are_not_touched() {
    let folder = tempdir().unwrap();
    let (folder, file) = (folder.path(), folder.path().join("out"));
    let sweep = "sweep --for n=1..2 --out out --show moves -- walk --start {n}";
    stdout_in(folder, sweep);
    let first = fs::read_to_string(&file).unwrap().lines().next().unwrap().replace("2015", "77");
    fs::write(&file, &first).unwrap();
    assert_eq!(stdout_in(folder, sweep), "1 77\n2 879\n");
    for (text, cause) in [
        (first.replace("1..2", "1..3"), "holds another sweep"),
        (first.replace("0/1", "0/2"), "holds shard 0/2"),
        ("my notes".to_owned(), "was not written by"),
    ] {
        fs::write(&file, &text).unwrap();
        assert!(stderr_in(folder, sweep, 1).contains(cause), "{cause}");
        assert_eq!(fs::read_to_string(&file).unwrap(), text);
    }
}

#[test]
#[cfg(unix)]
fn ctrl_c_keeps_the_finished_cases_and_a_file_has_one_writer() {
    let folder = tempdir().unwrap();
    let sweep = "sweep --for 'n=10 1e15' --out out --json -- place knight knight --cells {n}";
    let mut child = command(folder.path(), sweep);
    let mut child = child.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
    let first = BufReader::new(child.stdout.as_mut().unwrap()).lines().next();
    let second_writer = run_in(folder.path(), sweep);
    let kill = format!("kill -INT {}", child.id());
    std::process::Command::new("sh").args(["-c", &kill]).status().unwrap();
    assert_eq!(child.wait().unwrap().code(), Some(130));
    assert!(first.unwrap().unwrap().starts_with(r#"{"case":{"n":10},"#));
    assert!(String::from_utf8_lossy(&second_writer.stderr).contains("another sweep is writing"));
    assert!(stderr_in(folder.path(), "merge out", 1).contains("has 1 of its 2 cases"));
}

#[test]
fn files_of_version_1_are_read_however_an_editor_saved_them() {
    let fixtures = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures");
    let sweep = "sweep --for n=0..2 --for 'p=knight 2,3' -- place {p} wazir --cells {1000/n}";
    let plain = both(&fixtures, sweep, 1).0;
    let sound = |text: &str| text.lines().skip(2).map(str::to_owned).collect::<Vec<_>>();
    let merge = "merge sweep-v1-0.jsonl sweep-v1-1.jsonl";
    assert_eq!(sound(&both(&fixtures, merge, 1).0), sound(&plain));
    let folder = tempdir().unwrap();
    for name in ["sweep-v1-0.jsonl", "sweep-v1-1.jsonl"] {
        let text = fs::read_to_string(fixtures.join(name)).unwrap().replace('\n', " \r\n\r\n");
        fs::write(folder.path().join(name), format!("\u{feff}{text}")).unwrap();
    }
    assert_eq!(sound(&both(folder.path(), merge, 1).0), sound(&plain));
}

#[test]
fn the_last_case_in_the_file_of_an_endless_sweep_is_not_its_end() {
    let folder = tempdir().unwrap();
    let sweep = "--for s=1.. -- walk --start {s} --moves 3000";
    stdout_in(folder.path(), &format!("sweep --out all --show moves --terms 9 {sweep}"));
    let all = fs::read_to_string(folder.path().join("all")).unwrap();
    fs::write(folder.path().join("four"), String::from_iter(all.split_inclusive('\n').take(4)))
        .unwrap();
    let show = "--show 'trapped | run-lengths' --terms 1";
    assert_eq!(stdout_in(folder.path(), &format!("merge four {show}")), "");
    assert_eq!(stdout_in(folder.path(), &format!("merge all {show}")), "1 7\n");
}

#[test]
fn a_double_check_does_not_vouch_for_cases_that_a_file_had_unchecked() {
    let folder = tempdir().unwrap();
    let folder = folder.path();
    stdout_in(folder, &format!("sweep --out plain {LEAPERS}"));
    let refusal = stderr_in(folder, &format!("sweep --out plain --double-check {LEAPERS}"), 1);
    assert!(refusal.contains("not double-checked"), "{refusal}");
    for flag in ["--double-check", "--double-check", ""] {
        stdout_in(folder, &format!("sweep --out checked {flag} {LEAPERS}"));
    }
    assert_eq!(stdout_in(folder, "merge checked"), stdout_in(folder, "merge plain"));
}

#[test]
fn what_cannot_work_in_a_sweep_is_named() {
    assert!(stderr(&format!("sweep --shard 0/2 --records moves {LEAPERS}"), 2).contains("merge"));
    assert!(stderr(&format!("sweep {LEAPERS} --islands"), 2).contains("unknown option `islands`"));
    let folder = tempdir().unwrap();
    write_shards(folder.path(), 1);
    let text = fs::read_to_string(folder.path().join("0")).unwrap();
    fs::write(folder.path().join("0"), text.replace('\n', "\r")).unwrap();
    assert!(stderr_in(folder.path(), "merge 0", 1).contains("end in CR alone"));
}

#[test]
fn a_closed_pipe_leaves_the_file_and_the_sheet_to_finish() {
    for (flags, cases) in [("--out all --show moves", 3000), ("-o all.png --size 16 --json", 99)] {
        let folder = tempdir().unwrap();
        let line = format!("sweep --for n=1..{cases} {flags} -- walk --start {{n}} --moves 1e4");
        let mut child = command(folder.path(), &line);
        let mut child = child.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
        drop(child.stdout.take());
        assert!(child.wait().unwrap().success());
        let is_drawn = folder.path().join("all.png").exists();
        assert!(is_drawn || stdout_in(folder.path(), "merge all").lines().count() == cases);
    }
}

#[test]
fn the_cap_of_an_endless_walk_is_not_its_length() {
    let sweep = "sweep --format list --for n=2..3 -- walk --board square:{n} --visits unlimited";
    assert_eq!(stdout(&format!("{sweep} --moves 99 --show moves")), "0, -1\n");
    assert_eq!(stdout(&format!("{sweep} --moves 1 --show last")), "1, 10\n");
}
