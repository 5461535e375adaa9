//! `submit`, `program` and `info -- RULES`.

mod common;

use std::fs;

use common::{stderr_in, stdout, stdout_in};

const WALK: &str = "walk --prefer 'ring,digit_sum(number, 3)'";

/// The text under a heading of a draft.
fn field<'a>(draft: &'a str, heading: &str) -> &'a str {
    let (_, rest) = draft.split_once(&format!("\n{heading}\n")).expect(heading);
    rest.split("\n\n").next().unwrap().trim_end()
}

#[test]
fn a_finite_walk_gets_a_whole_submission() {
    let folder = tempfile::tempdir().unwrap();
    stdout_in(folder.path(), &format!("submit --out new/entry -- {WALK} --show cells"));
    let read = |name: &str| fs::read(folder.path().join("new/entry").join(name)).unwrap();
    let text = |name| String::from_utf8(read(name)).unwrap();

    assert_eq!(text("b-file.txt"), stdout(&format!("{WALK} --show cells --all")));
    assert_eq!(text("program.py"), stdout(&format!("program --language python -- {WALK}")));
    assert_eq!(text("program.gp"), stdout(&format!("program --language PARI -- {WALK}")));
    assert!(["picture.png", "plot.png"].iter().all(|name| read(name).starts_with(b"\x89PNG")));

    let draft = text("draft.txt");
    assert!(draft.starts_with("DRAFT") && draft.is_ascii(), "{draft}");
    assert_eq!(field(&draft, "DATA"), stdout(&format!("{WALK} --show cells --format data")).trim());
    assert_eq!(field(&draft, "OFFSET"), "1,2");
    assert_eq!(field(&draft, "KEYWORD"), "nonn,base,fini,full,walk");
    assert!(field(&draft, "COMMENTS").contains("trapped after 430 moves"), "{draft}");
    assert!(field(&draft, "EXAMPLE").contains("5---4---3"), "{draft}");
    assert!(field(&draft, "CROSSREFS").contains(" (agrees for "), "{draft}");

    let (_, check) = draft.split_once("This checks the b-file: gambado ").unwrap();
    stdout_in(&folder.path().join("new/entry"), check.lines().next().unwrap());
}

#[test]
fn nothing_is_overwritten_unasked() {
    let folder = tempfile::tempdir().unwrap();
    let draft = folder.path().join("draft.txt");
    fs::write(&draft, "mine").unwrap();
    let line = "submit --out . --terms 30 -- place queen --board strip-5:9 --show 'board | -owner'";
    assert!(stderr_in(folder.path(), line, 2).contains("--force"));
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
    assert_eq!(fs::read_to_string(&draft).unwrap(), "mine");
    assert!(stderr_in(folder.path(), "submit --out draft.txt/a -- walk", 2).contains("is a file"));

    stdout_in(folder.path(), &line.replace("--out", "--force --out"));
    let draft = fs::read_to_string(&draft).unwrap();
    assert_eq!((field(&draft, "OFFSET"), field(&draft, "KEYWORD")), ("0,1", "sign,fini"));
}

#[test]
fn rules_without_a_view_are_described_alone() {
    let info = common::json("info --json -- place knight --players 2");
    assert!(info["view"].is_null() && info["same_rules"][0] == "A392177", "{info}");
    assert!(common::stderr("info walk --piece camel", 2).contains("put `--` before `walk`"));
}
