use super::*;
use crate::{ErrorKind, Run, Tuning, shell_split};

fn sweep(variables: &[&str], command: &str) -> Result<Sweep> {
    Sweep::new(variables, &shell_split(command)?)
}

fn cases(variables: &[&str]) -> Vec<String> {
    let holes: String = variables.iter().map(|text| format!("{{{}}}", &text[..1])).collect();
    let sweep = sweep(variables, &format!("walk --start {holes}")).unwrap();
    let cases: Vec<String> = sweep.cases().map(|case| case.unwrap().to_string()).collect();
    assert_eq!(sweep.count(), Ok(Some(cases.len() as u64)));
    for n in 0..cases.len() + 2 {
        let nth = sweep.cases().nth(n).map(|case| case.unwrap().to_string());
        assert_eq!(nth.as_ref(), cases.get(n));
    }
    cases
}

fn terms(variables: &[&str], command: &str, field: &str) -> Result<Vec<i64>> {
    Series::terms(&sweep(variables, command)?, field, 1, Tuning::default())?.take(100)
}

#[test]
fn lists_hold_ranges_integers_and_words() {
    assert_eq!(
        cases(&["n=-1..1 1e3 2^3..9 1,2 011 'a b'"]),
        ["n=-1", "n=0", "n=1", "n=1000", "n=8", "n=9", "n=1,2", "n=011", "n='a b'"]
    );
}

#[test]
fn a_range_takes_a_step() {
    assert_eq!(
        cases(&["n=1..6:2 9..0:-4 0..20..1e1"]).join(" "),
        "n=1 n=3 n=5 n=9 n=5 n=1 n=0 n=10 n=20"
    );
    assert_eq!(cases(&["m=2..3", "k=0..3:{m}"]), ["m=2 k=0", "m=2 k=2", "m=3 k=0", "m=3 k=3"]);
    assert_eq!(cases(&["n=-9e18..9e18:9e18"])[2], "n=9000000000000000000");
    let open = sweep(&["n=1..:3"], "walk --start {n}").unwrap();
    assert_eq!((open.is_endless(), open.first_index()), (true, None));
    assert_eq!(open.cases().nth(1000).unwrap().unwrap().to_string(), "n=3001");
}

#[test]
fn the_last_variable_changes_fastest() {
    assert_eq!(cases(&["a=1..2", "b=x y"]), ["a=1 b=x", "a=1 b=y", "a=2 b=x", "a=2 b=y"]);
}

#[test]
fn a_list_may_depend_on_earlier_variables_and_be_empty() {
    assert_eq!(cases(&["m=0..3 1", "k=1..{m - 1}"]), ["m=2 k=1", "m=3 k=1", "m=3 k=2"]);
    assert_eq!(cases(&["a=-2 1", "b=1..2", "c={a^2}..{b + 2}"]).len(), 1 + 3 + 4);
}

#[test]
fn huge_products_are_counted_without_a_loop() {
    let huge = sweep(&["a=1..1e9", "b=1..1e9"], "walk --start {a*b}").unwrap();
    assert_eq!(huge.count(), Ok(Some(1_000_000_000_000_000_000)));
    assert!(sweep(&["a=1..1e9", "b=0..1e9"], "walk --start {a*b}").unwrap().count().is_err());
    assert_eq!(sweep(&["a=1.."], "walk --start {a}").unwrap().count(), Ok(None));
}

#[test]
fn usage_errors_name_their_cause() {
    for (variables, command, cause) in [
        (&["n"][..], "walk --start {n}", "does not name a variable"),
        (&["n="], "walk --start {n}", "has no value"),
        (&["n=5..1"], "walk --start {n}", "write 1..5"),
        (&["n=1..5:0"], "walk --start {n}", "a step of 0"),
        (&["n=1..5:-1"], "walk --start {n}", "write 5..1:-1"),
        (&["n=1 .. 5"], "walk --start {n}", "without spaces"),
        (&["n=1.. 5"], "walk --start {n}", "without spaces"),
        (&["n=1, 2"], "walk --start {n}", "comma"),
        (&["n=-9e18..9e18"], "walk --start {n}", "too many cases"),
        (&["n=1..3", "N=1"], "walk --start {n}", "two `--for` lists"),
        (&["n=1..3", "k=1..n"], "walk --start {k}", "in braces"),
        (&["n=1..3", "k=1.."], "walk --start {k+n}", "only the first variable"),
        (&["n=1..{k}", "k=1..3"], "walk --start {n}", "unknown variable `k`"),
        (&["n=1..3"], "walk --start {m}", "unknown variable `m`"),
        (&["n=1..3"], "walk --start {n", "do not pair up"),
        (&["n=1..3"], "walk --start {n+}", "the expression ends"),
        (&["n=1..3"], "walk", "never uses `n`"),
        (&["n=1..3"], "walk --cells {n}", "does not count cells"),
        (&["n=1..3"], "walk --moves {n} --moves=5", "second count"),
        (&["n=1..3"], "walk --start {n} --moves", "needs a value"),
        (&["n=1..3"], "walk --start {n} --piece nite", "did you mean `knight`"),
        (&["n=1..3"], "place 1,{n}", "never ends"),
        (&["p=1,2"], "walk --piece {p+1}", "not an integer"),
        (&["n=1..3", "k=1..{-n}"], "walk --start {k}", "no case"),
    ] {
        let error = sweep(variables, command).and_then(|sweep| sweep.example()).unwrap_err();
        assert!(error.to_string().contains(cause), "{variables:?} {command}: {error}");
        assert_eq!(error.kind(), ErrorKind::Usage);
    }
}

#[test]
fn a_sweep_whose_early_cases_fail_is_still_sound() {
    let sweep = sweep(&["a=0..1", "s=1..1e6"], "walk --piece 0,{a} --start {s}").unwrap();
    assert!(sweep.example().is_ok());
}

#[test]
fn its_words_give_the_same_sweep() {
    let first = sweep(&["n = 1..3"], "place --cells={n}e3 knight 1,{n} --board=hex").unwrap();
    let line = "--for n=1..3 -- place knight '1,{n}' --board hex --cells '{n}e3'";
    assert_eq!(first.to_string(), line);
    assert_eq!(line.parse::<Sweep>().unwrap().to_string(), line);
}

#[test]
fn fields_read_every_process() {
    assert_eq!(terms(&["n=1..2"], "walk --start {n}", "moves + 1"), Ok(vec![2016, 880]));
    assert_eq!(terms(&["n=1"], "walk --start {n}", "lowest_unvisited.y"), Ok(vec![-15]));
    let place = "place knight knight --cells {n}";
    assert_eq!(terms(&["n=1 7"], place, "pieces(1) - 10 * pieces(2)"), Ok(vec![1, 3 - 40]));
    assert!(terms(&["n=7"], place, "pieces(3)").unwrap_err().to_string().contains("n=7"));
}

#[test]
fn fields_read_the_variables_and_the_names_of_views() {
    let field = |variable: &str, field| {
        terms(&[&format!("{variable}=2")], &format!("walk --piece 1,{{{variable}}}"), field)
            .unwrap()[0]
    };
    assert_eq!(field("n", "moves * n + {n + 1}"), 4033);
    assert_eq!(field("n", "euclid + last.ring + number_at(x, y)"), 629 + 23 + 2084);
    assert_eq!(field("x", "x + last.x"), 12);
    assert_eq!(field("moves", "moves + case.moves"), 2017);
    let error = terms(&["p=zebra"], "walk --piece {p}", "p").unwrap_err();
    assert!(error.to_string().contains("`zebra` is not an integer"));
}

#[test]
fn a_capped_case_is_minus_one_unless_the_field_asks() {
    let capped = |field| terms(&["n=2014..2016"], "walk --moves {n}", field).unwrap();
    assert_eq!(capped("moves"), [-1, 2015, 2015]);
    assert_eq!(capped("if(capped, 0, moves)"), [0, 2015, 2015]);
    let endless = "walk --when-trapped backtrack --moves {n}";
    assert_eq!(terms(&["n=2016"], endless, "retreats"), Ok(vec![1]));
}

#[test]
fn skipped_cases_are_not_run() {
    let sweep = sweep(&["m=0..", "k=0..{m - 1}"], "walk --piece {k},{m} --moves 1e5").unwrap();
    let mut terms = Series::terms(&sweep, "last", 0, Tuning::default()).unwrap();
    terms.skip_to(5).unwrap();
    assert_eq!((terms.take(1), terms.work()), (Ok(vec![4698]), 4633));
}

#[test]
fn skipping_counts_terms_and_not_cases() {
    let sweep = sweep(&["n=1..8"], "walk --start {n}").unwrap();
    for (view, from, rest) in [
        ("moves + 1 | distinct", 4, &[857, 3611][..]),
        ("moves + 1 | distinct", 99, &[]),
        ("moves + 1", 7, &[2741, 3611]),
        ("moves + 1", 99, &[]),
    ] {
        let mut terms = Series::terms(&sweep, view, 1, Tuning::default()).unwrap();
        terms.skip_to(from).unwrap();
        assert_eq!(terms.take(9).unwrap(), rest, "{view} from {from}");
    }
}

#[test]
fn transforms_know_the_indices_and_whether_they_end() {
    assert_eq!(terms(&["n=3..8"], "walk --start {n}", "moves | record-positions"), Ok(vec![3, 8]));
    assert!(terms(&["n=1.."], "walk --start {n}", "moves | sorted").is_err());
}

#[test]
fn cycles_are_listed_once_from_where_they_are_entered() {
    // 0 -> 5 -> 4 -> 5; 1 -> 9, which is outside; 2 -> 2; 3 -> 4.
    let map = "walk --moves {n == 0 ? 5 : n == 1 ? 9 : n == 2 ? 2 : n == 4 ? 5 : 4}";
    let sweep = Sweep::new(&["n=0..5"], &map.splitn(3, ' ').collect::<Vec<_>>()).unwrap();
    let mut terms = Series::terms(&sweep, "moves * capped | cycles", 1, Tuning::default()).unwrap();
    assert_eq!(terms.take(9), Ok(vec![5, 4, 2]));
}

#[test]
fn a_reused_engine_finds_what_a_fresh_reference_does() {
    let variables = ["b=square hex square:9", "p=1,2 2,3", "n=1 2 77 200"];
    let sweep = sweep(&variables, "walk --board {b} --piece {p} --start {n} --moves 3e3").unwrap();
    let mut runner = Runner::new(&sweep, Tuning::default());
    for case in sweep.cases().map(Result::unwrap) {
        let finding = runner.finish(&case).unwrap();
        let mut run = Run::with_tuning(&sweep.rules(&case).unwrap(), Tuning::REFERENCE).unwrap();
        run.finish(sweep.goal(&case).unwrap()).unwrap();
        assert_eq!(finding.summary, run.summary(), "{case}");
    }
}
