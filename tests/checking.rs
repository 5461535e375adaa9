//! `verify` and `identify`.

mod common;

use std::fs;
use std::io::Write;

use flate2::write::GzEncoder;
use gambado_core::catalogue;

/// The trapped knight's b-file, with its indices and values moved.
fn trapped_knight(index_by: i64, value_by: i64) -> String {
    let terms = catalogue::find("A316667").unwrap().terms().unwrap().take(3000).unwrap();
    (1..).zip(terms).map(|(n, a)| format!("{} {}\n", n + index_by, a + value_by)).collect()
}

/// The exit status of `verify` on a file, and all that it says.
fn verify(name: &str, text: &str, flags: &str) -> (i32, String) {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join(name), text).unwrap();
    let output = common::run_in(folder.path(), &format!("verify {name} {flags}"));
    let said = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
    (output.status.code().unwrap(), said)
}

#[track_caller]
fn assert_says((status, said): (i32, String), expected: i32, words: &str) {
    assert!(status == expected && said.contains(words), "{status}: {said}");
}

#[test]
fn a_right_file_passes() {
    let said = "`b316667.txt` agrees with A316667: 2016 terms, n = 1 to 2016.\n";
    assert_eq!(verify("b316667.txt", &trapped_knight(0, 0), ""), (0, said.to_owned()));
    assert_says(verify("b316667.txt", "1\r\n10\r\n3", ""), 0, "line 1 has a bare term");
    assert_says(verify("b316667.txt", "2015 2467\n2016 2084\n", ""), 0, "starts at n = 2015");
}

#[test]
fn a_long_file_is_checked_to_its_last_term() {
    let mut terms = catalogue::find("A392177").unwrap().terms().unwrap().take(50_000).unwrap();
    terms[49_999] += 2;
    let text: String = terms.iter().map(|term| format!("{term}\n")).collect();
    assert_says(verify("b392177.txt", &text, ""), 1, "line 50000: it has a(50000)");
}

#[test]
fn the_sequence_comes_from_the_flag_the_name_or_a_comment() {
    let terms = "1 1\n2 10\n";
    assert_says(verify("b392177.txt", terms, "--id a316667"), 0, "A316667");
    assert_says(verify("a316667-new.csv", terms, ""), 0, "A316667");
    assert_says(verify("terms", &format!("# A316667\n{terms}"), ""), 0, "A316667");
    assert_says(verify("b392177.txt", &format!("# A316667\n{terms}"), ""), 1, "speaks of A316667");
    assert_says(verify("terms", terms, ""), 2, "--id");
    assert_says(verify("terms", &format!("# A316667\n# A316328\n{terms}"), ""), 2, "line 2");
    assert_says(verify("b000045.txt", terms, ""), 2, "not in the catalogue");
}

#[test]
fn the_first_fault_is_named() {
    for (text, words) in [
        ("# Knight\n1 1\n2 10\n3 4\n4 7\n", "line 4: it has a(3) = 4, but A316667 has 3"),
        ("1 1\n2 11\n4 6\n", "line 2: it has a(2) = 11"),
        ("1 1\n2 10\n4 7\n", "line 3: it has a(4) = 7"),
        ("1 1\n2 10\n2 10\n", "line 3 repeats the index 2"),
        ("1 999 wrong\n2 999 x\n3 3\n", "line 1: it has a(1) = 999"),
        ("2016 2084\n7 1\n100 1\n", "line 2: it has a(7) = 1"),
        ("2016 2084\n2017 1\n", "A316667 ends at n = 2016"),
        ("9223372036854775807 1\n", "ends before that"),
        ("-9223372036854775808 1\n", "starts at n = 1"),
        ("# Nothing\n", "has no terms"),
    ] {
        let (status, said) = verify("b316667.txt", text, "");
        assert!(status == 1 && said.contains(words) && !said.contains("shifted"), "{said}");
    }
}

#[test]
fn shifts_are_recognised() {
    for (index_by, value_by, claim) in [
        (-1, 0, "index is shifted by one: the file's term n is a(n+1)."),
        (1, 0, "index is shifted by one: the file's term n is a(n-1)."),
        (0, 1, "values are shifted by one: the file's term n is a(n)+1."),
        (-1, -1, "values are shifted by one: the file's term n is a(n+1)-1."),
    ] {
        let text = trapped_knight(index_by, value_by);
        let all = format!("{claim} Read that way, all 2016 terms agree.");
        assert_says(verify("b316667.txt", &text, ""), 1, &all);
        let slip = format!("{claim} Read that way, the first difference is on line 2016.");
        assert_says(verify("b316667.txt", &format!("{}0\n", text.trim_end()), ""), 1, &slip);
    }
}

#[test]
fn terms_are_identified_anywhere_and_shifted() {
    let found = common::json("identify 3, 6,9 4, 7 ... --terms 10 --json");
    let has = |id: &str, index: i64, shift: i64| {
        let mut found = found.as_array().unwrap().iter();
        found.any(|found| found["id"] == id && found["index"] == index && found["shift"] == shift)
    };
    assert!(has("A316667", 3, 0) && has("A316328", 2, 1), "{found}");
    assert!(common::stdout("identify 0, -1, 2, -3, 5, -4 --terms 6").starts_with("A395355 from n"));
    let news = common::stdout("identify 8675309 42 --terms 2");
    assert!(news.contains("--terms 20") && news.ends_with("oeis.org/search?q=8675309,42\n"));
    assert!(common::stderr("identify 1, 2, x", 2).contains("`x`"));
}

#[test]
fn any_rules_are_checked_against_their_own_output() {
    let rules = "walk --piece camel --prefer 'taxicab, -x' --show 'cells | x' --offset 0";
    for format in ["bfile", "list", "csv", "json", "data"] {
        for count in [1, 2, 3, 40] {
            let text = common::stdout(&format!("{rules} --terms {count} --format {format}"));
            let said = verify("terms", &text, &format!("-- {rules}"));
            assert_says(said, 0, &format!("n = 0 to {}.", count - 1));
        }
    }
    assert_says(verify("terms", "1, 10, 3, 6", "-- walk --moves 2"), 1, "ends at n = 3");
    assert_says(verify("terms", "A316667 ,1,10,3,6,\n", ""), 0, "A316667: 4 terms");
}

#[test]
fn spot_checks_have_any_indices() {
    let all = trapped_knight(0, 0);
    let spots = |text: &str| {
        let lines: Vec<&str> = text.lines().collect();
        [1999, 4, 6, 700, 7, 1200].map(|line| format!("{} checked\n", lines[line])).concat()
    };
    assert_says(verify("b316667.txt", &spots(&all), ""), 0, "6 terms among n = 5 to 2000");
    let shifted = spots(&trapped_knight(-1, 0));
    assert_says(verify("b316667.txt", &shifted, ""), 1, "a(n+1). Read that way, all 6 terms agree");
    let long = common::stdout("seq A392177 --terms 40000");
    let backwards: String = long.lines().rev().map(|line| format!("{line}\n")).collect();
    assert_says(verify("b392177.txt", &backwards, ""), 0, "40000 terms, n = 1 to 40000");
}

#[test]
fn a_verdict_is_also_json() {
    let (status, said) = verify("terms", "0 1\n1 10\n2 3\n", "--json -- walk");
    let verdict: serde_json::Value = said.lines().next().unwrap().parse().unwrap();
    let expected = serde_json::json!({
        "agrees": false, "sequence": "walk --show cells", "terms": 3, "first": 0, "last": 2,
        "difference": {"line": 1, "index": 0, "found": 1, "expected": null},
        "shift": {"index": 1, "value": 0, "line": null}, "remarks": [],
    });
    assert_eq!((status, verdict), (1, expected));
}

#[test]
fn relatives_are_named_from_the_catalogue_and_the_oeis() {
    let folder = tempfile::tempdir().unwrap();
    let path = |name: &str| folder.path().join(name);
    let mut terms = catalogue::find("A316667").unwrap().terms().unwrap().take(40).unwrap();
    terms[30] += 5;
    fs::write(path("terms.json"), format!("{terms:?}")).unwrap();
    let list = |terms: &[i64]| terms.iter().map(|term| format!("{term},")).collect::<String>();
    let stripped = format!(
        "# OEIS\nA900001 ,{huge},7,{}\nA900002 ,{}\nA900003 ,1,10,3,{huge},\n",
        list(&terms),
        list(&terms[1..36]),
        huge = "9".repeat(30)
    );
    let mut packed = GzEncoder::new(fs::File::create(path("stripped.gz")).unwrap(), <_>::default());
    packed.write_all(stripped.as_bytes()).unwrap();
    packed.finish().unwrap();

    let said = common::stdout_in(folder.path(), "identify terms.json --terms 3 --oeis stripped.gz");
    let expected = "A900001 from term 3.\n\
        It agrees with A900002 for 35 terms, without your first, which is as far as it was read.\n\
        It agrees with A316667 for 30 terms. ";
    assert!(said.starts_with(expected) && !said.contains("A900003"), "{said}");
    let said = common::stderr_in(folder.path(), "identify 1 2 --oeis terms.json", 1);
    assert!(said.contains("has no line such as"), "{said}");

    fs::write(path("spots.txt"), "a(2016) = 2084\na(2015) = 2467\na(1) = 1\na(3) = 3\n").unwrap();
    let said = common::stdout_in(folder.path(), "identify spots.txt --terms 3");
    assert!(said.starts_with("A316667 from n = 1."), "{said}");
    let said = common::stdout("identify --terms 12 -- walk --first 0");
    assert!(said.starts_with("A316328 from n = 0."), "{said}");
}
