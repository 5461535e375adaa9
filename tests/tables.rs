//! `--columns`, a board's listing, and a sweep's file before its end and past it.

mod common;

use std::fs;

use common::{run_in, stderr, stderr_in, stdout, stdout_in};

#[test]
fn cells_make_a_table() {
    for (line, table) in [
        ("walk --columns 'move,number, x,y' --terms 2", "move,number,x,y\n0,1,0,0\n1,10,2,-1\n"),
        (
            "walk --show moves --columns 'gcd(x,y),term' --from 2015 --all",
            "\"gcd(x,y)\",term\n1,2084\n",
        ),
        ("seq A316667 --columns y,x --from 2016 --json", "{\"y\":23,\"x\":10}\n"),
        ("place knight knight --cells 2 --columns number,owner", "number,owner\n0,1\n1,2\n"),
        ("cell --board strip-2:1 --first 0 --columns number,x", "number,x\n0,0\n1,1\n"),
    ] {
        assert_eq!(stdout(line), table, "{line}");
    }
    let cut = run_in(".".as_ref(), "walk --columns 'move,1/(move-1)'");
    assert_eq!((cut.status.code(), &cut.stdout[..]), (Some(1), &b"move,1/(move-1)\n0,-1\n"[..]));
}

#[test]
fn cases_make_a_table() {
    for (line, table) in [
        (
            "--for n=1..2 --columns moves,last.x -- walk --piece 1,{n} --moves 1e4",
            "n,moves,last.x\n1,,\n2,2015,10\n",
        ),
        (
            "--for 'p=1,2' --columns 'share(1),share(0),p' -- place {p} {p} --cells 10",
            "share(1),share(0),p\n0.4,0.2,\"1,2\"\n",
        ),
        (
            "--for s=-3,4 --columns -moves -- walk --start {s} --moves 0 --keep-capped",
            "s,\" -moves\"\n\"-3,4\",0\n",
        ),
        (
            "--for n=2 --columns moves+n --json -- walk --piece 1,{n}",
            "{\"n\":2,\"moves+n\":2017}\n",
        ),
    ] {
        assert_eq!(stdout(&format!("sweep {line}")), table, "{line}");
    }
}

#[test]
fn usage_errors_name_the_way_out() {
    for (line, way_out) in [
        ("walk --show 'cells | sums' --columns x", "needs cells"),
        ("walk --columns x,x", "`x` twice"),
        ("walk --columns x --format list", "`--format csv`"),
        ("sweep --for n=1 --show moves --columns x -- walk --start {n}", "keep one"),
        ("cell", "--show VIEW"),
        ("cell --show x --all", "never ends"),
        ("cell --show turns", "its sources are"),
        ("place knight --board strip-7 --cells 1e10", "at most 7000000000 cells"),
    ] {
        let message = stderr(line, 2);
        assert!(message.contains(way_out), "{line}: {message}");
    }
    assert!(!stderr("seq A316667 --show x", 2).contains("-- --show"));
    assert!(stderr("cell 5", 0).contains("--first 0") && stderr("cell 5 --first 1", 0).is_empty());
}

#[test]
fn a_file_is_read_unfinished_and_extended() {
    let folder = tempfile::tempdir().unwrap();
    let (folder, file) = (folder.path(), folder.path().join("out"));
    let sweep =
        |list| format!("sweep --for 'n={list}' --out out --show moves -- walk --start {{n}}");
    stdout_in(folder, &sweep("1..3"));
    let whole = fs::read_to_string(&file).unwrap().replace("2015", "77");
    fs::write(&file, &whole[..whole.len() - 9]).unwrap();
    assert!(stderr_in(folder, "merge out", 1).contains("--partial"));
    assert_eq!(stdout_in(folder, "merge out --partial --show moves"), "1 77\n2 879\n");
    assert_eq!(stdout_in(folder, "merge out --partial --show 'moves | sorted'"), "");

    let before = fs::read(&file).unwrap();
    assert!(stderr_in(folder, &sweep("1..9:2"), 1).contains("do not all come first"));
    assert_eq!(fs::read(&file).unwrap(), before);
    let longer = stdout_in(folder, &sweep("1..5"));
    assert_eq!(longer, stdout(&sweep("1..5")).replace("2015", "77"));
    assert_eq!(stdout_in(folder, "merge out --show moves"), longer);
}

#[test]
fn a_case_that_lacked_memory_is_tried_again() {
    let folder = tempfile::tempdir().unwrap();
    let (folder, file) = (folder.path(), folder.path().join("out"));
    let sweep = "sweep --for n=1..3 --out out -- walk --start {n}";
    stdout_in(folder, sweep);
    let whole = fs::read_to_string(&file).unwrap().replace("2015", "77");
    let failed = r#"{"case":{"n":2},"error":"the run stopped for lack of memory: it takes 2 GiB"}"#;
    fs::write(&file, whole.replace(whole.lines().nth(1).unwrap(), failed)).unwrap();
    assert!(stderr_in(folder, "merge out", 1).contains("1 of 3"));
    stdout_in(folder, sweep);
    assert_eq!(fs::read_to_string(&file).unwrap(), whole);
}
