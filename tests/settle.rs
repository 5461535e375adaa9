//! `settle`, its certificates, and the answers that rest on them.

mod common;

use std::fs;

use common::{json, run_in, stderr, stderr_in, stdout, stdout_in};
use serde_json::json;

/// It is kept as it was first written, and is never made again.
const KEPT: &str = include_str!("fixtures/certificate-v1.json");

#[test]
fn a_kept_certificate_is_still_valid() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("kept.json"), KEPT).unwrap();
    let checked = stdout_in(folder.path(), "settle --check kept.json --json");
    fs::write(folder.path().join("marked.json"), format!("\u{feff}{KEPT}")).unwrap();
    assert_eq!(checked, stdout_in(folder.path(), "settle --check marked.json --json"));
    assert_eq!(checked, stdout("settle knight --players 6 --json"));
    assert!(checked.starts_with(r#"{"settled":true,"from_ring":168,"period":12,"#));
}

#[test]
fn a_wrong_damaged_or_huge_certificate_is_refused() {
    let folder = tempfile::tempdir().unwrap();
    let files = [
        (KEPT.replace("place knight", "place zebra"), "proves nothing"),
        (KEPT.replace("\"period\":12", "\"period\":24"), "proves nothing"),
        (KEPT.replace("\"version\":1", "\"version\":2,\"more\":0"), "upgrade"),
        (KEPT.replace("gambado-certificate", "other"), "no certificate"),
        (KEPT[..KEPT.len() / 2].into(), "not a whole certificate"),
        (String::new(), "not a whole certificate"),
        ("[".repeat(100_000), "not a whole certificate"),
        (" ".repeat(65 << 20), "at most 64 MiB"),
    ];
    for (text, expected) in files {
        fs::write(folder.path().join("bad.json"), text).unwrap();
        let message = stderr_in(folder.path(), "settle --check bad.json", 1);
        assert!(message.contains(expected), "{message}");
    }
    assert!(stderr("settle --check missing.json", 1).contains("missing.json"));
}

#[test]
fn not_settling_is_a_result_and_writes_no_certificate() {
    let folder = tempfile::tempdir().unwrap();
    let printed =
        stdout_in(folder.path(), "settle knight knight --rings 3000 --certificate c.json");
    assert!(printed.starts_with("Not settled by ring 3000"), "{printed}");
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 0);
}

#[test]
fn wrong_calls_are_refused() {
    for (line, expected) in [
        ("settle queen", "one leaper"),
        ("settle knight --board cubic", "choose from square"),
        ("settle knight --rings 1e9", "1 to 100000"),
        ("settle", "PIECE"),
        ("settle knight --check c.json", "cannot be used with"),
        ("sweep --for k=1..2 -o s.png -- settle 1,{k}", "draws nothing"),
        ("sweep --for k=1..2 -- settle 1,{k} --cells 9", "cells"),
    ] {
        let message = stderr(line, 2);
        assert!(message.contains(expected), "{line}: {message}");
    }
}

#[test]
fn a_sweep_of_settle_is_kept_and_read_back() {
    let folder = tempfile::tempdir().unwrap();
    let sweep = "sweep --for 'p=wazir zebra' --out s.jsonl --show from_ring --format list \
                 -- settle knight {p} --rings 400";
    for _ in 0..2 {
        assert_eq!(stdout_in(folder.path(), sweep), "12, -1\n");
    }
}

#[test]
fn far_answers_say_that_they_rest_on_a_proof() {
    let summary = json("place knight --players 6 --cells 1e18 --double-check --json");
    assert_eq!(summary["proof"], json!({"from_ring": 168, "period": 12}));
    assert_eq!(summary["double_check"]["engines"], json!(["proof", "bit-planes"]));
    let line = "place knight wazir --show 'cells:1 | per-ring' --from 4e8 --terms 2 --double-check";
    let output = run_in(tempfile::tempdir().unwrap().path(), line);
    let notes = String::from_utf8(output.stderr).unwrap();
    assert!(output.status.success() && notes.contains("rests on a proof"), "{notes}");
}

#[test]
fn a_far_answer_is_that_of_plain_play() {
    let line = "place ferz ferz --cells 4e9 --json";
    let (mut far, played) = (json(line), json(&format!("{line} --no-proof")));
    assert!(far.as_object_mut().unwrap().remove("proof").is_some());
    assert_eq!(far, played);
}
