//! Runs the programs that gambado writes. These tests need `python3` and `gp`, so they run only with
//! `--ignored`, as in `.ci/checks/programs`.

use std::io::Write;
use std::process::Command;
use std::sync::LazyLock;

use fastrand::Rng;
use gambado::board::{Board, Lattice};
use gambado::program::{self, Language};
use gambado::view::{Terms, View};
use gambado::{Goal, Rules, Run, Status, Tuning, catalogue};
use serde_json::Value;

const BOTH: [Language; 2] = [Language::Python, Language::Pari];

/// The most terms that a program is asked for.
const MOST: usize = 60;

/// The interpreter itself, since `python3` may be a slow wrapper round it.
static PYTHON: LazyLock<String> = LazyLock::new(|| {
    let found = Command::new("python3").args(["-c", "import sys; print(sys.executable)"]).output();
    String::from_utf8(found.unwrap().stdout).unwrap().trim().to_owned()
});

/// What a program prints when it is asked for `count` terms, with any complaint.
fn output(code: &str, language: Language, count: usize) -> String {
    let mut file = tempfile::NamedTempFile::new().unwrap();
    file.write_all(code.as_bytes()).unwrap();
    let script = match language {
        Language::Python => r#"ulimit -t 20; exec "$2" -I -S "$0" "$1""#,
        _ => r#"ulimit -t 20; echo "bfile($1)" | gp -q -f "$0""#,
    };
    let mut command = Command::new("sh");
    let run = command.args(["-c", script]).arg(file.path()).args([&count.to_string(), &*PYTHON]);
    let run = run.output().unwrap();
    String::from_utf8([run.stdout, run.stderr].concat()).unwrap()
}

fn bfile(offset: i64, terms: &[i64]) -> String {
    (offset..).zip(terms).map(|(n, term)| format!("{n} {term}\n")).collect()
}

/// The terms that a short run makes final, and the count to ask for. That is more if there are no more.
fn cheap_terms(view: &View, work: u64) -> (Vec<i64>, usize) {
    let goal = match view.rules() {
        Rules::Walk(rules) if rules.pieces()[0].leaps().is_empty() => Goal::Moves(work / 100),
        Rules::Walk(_) => Goal::Moves(work),
        _ => Goal::Cells(work / 2),
    };
    let ends =
        Run::new(view.rules()).unwrap().finish(goal).is_ok_and(|status| status == Status::Ended);
    let mut terms = Terms::within(view, goal, Tuning::default()).unwrap();
    let (mut found, mut more) = (Vec::new(), Ok(true));
    // A view may look at cells for ever without finding a term.
    for _ in 0..40 {
        if found.len() < MOST && matches!(more, Ok(true)) {
            more = terms.advance(MOST - found.len(), &mut found);
        }
    }
    let count = if ends && matches!(more, Ok(false)) { MOST } else { found.len() };
    (found, count)
}

/// Checks every case on two threads, and lists all that fail.
fn check_all<T: Sync>(cases: &[T], check: impl Fn(&T, Language) -> Option<String> + Sync) {
    let faults: Vec<String> = std::thread::scope(|scope| {
        let of = |language| {
            Vec::from_iter(
                cases
                    .iter()
                    .filter_map(|case| check(case, language))
                    .inspect(|fault| eprintln!("{fault}")),
            )
        };
        BOTH.map(|language| scope.spawn(move || of(language)))
            .map(|one| one.join().unwrap())
            .concat()
    });
    assert!(faults.is_empty(), "{} programs are wrong", faults.len());
}

fn fault(code: &str, language: Language, count: usize, due: &str) -> Option<String> {
    let found = output(code, language, count);
    let same = found.lines().zip(due.lines()).take_while(|(a, b)| a == b).count();
    let rest = |text: &str| Vec::from_iter(text.lines().skip(same).take(6)).join(" / ");
    let heading = code.lines().take_while(|line| !line.contains("Usage")).collect::<String>();
    (found != due).then(|| format!("{heading}\n    gave {}\n    for {}", rest(&found), rest(due)))
}

#[test]
#[ignore = "needs python3 and gp"]
fn the_catalogue_gives_its_published_terms() {
    let lines = include_str!("../src/selftest/published.jsonl").lines();
    let mut cases = Vec::new();
    for published in lines.map(|line| serde_json::from_str::<Value>(line).unwrap()) {
        let entry = catalogue::find(published["id"].as_str().unwrap()).unwrap();
        let mut terms: Vec<i64> = serde_json::from_value(published["terms"].clone()).unwrap();
        terms.truncate(match entry.view() {
            Ok(view) => {
                let mut counts =
                    [600, 5000].into_iter().map(|work| cheap_terms(&view, work).0.len());
                counts.find(|&count| count >= 3).unwrap_or(0)
            }
            Err(_) if entry.command().starts_with("cell") => MOST,
            Err(_) => continue,
        });
        cases.push((entry, terms));
    }
    let checked = cases.iter().filter(|(_, terms)| !terms.is_empty()).count();
    println!("{checked} of the {} entries that are not sweeps are checked", cases.len());
    assert!(checked * 100 >= cases.len() * 90);
    check_all(&cases, |(entry, terms), language| {
        let code = program::of_entry(entry, language).unwrap();
        fault(&code, language, terms.len(), &bfile(entry.offset(), terms))
    });
}

fn check_views(cases: impl IntoIterator<Item = (String, String)>) -> usize {
    let view = |(rules, view): (String, String)| View::new(&rules.parse().ok()?, &view).ok();
    let views = cases.into_iter().filter_map(view);
    let views = views.filter(|view| program::of_view(view, Language::Python).is_ok());
    let cases = Vec::from_iter(views.map(|view| (cheap_terms(&view, 600), view)));
    check_all(&cases, |((terms, count), view), language| {
        let code = program::of_view(view, language).unwrap();
        fault(&code, language, *count, &bfile(view.offset(), terms))
    });
    cases.iter().filter(|((terms, _), _)| terms.len() > 1).count()
}

#[test]
#[ignore = "needs python3 and gp"]
fn every_board_has_the_right_formulas() {
    let cases = Board::examples().map(|board| {
        let hash = "(((x * 41 + y) * 41 + z) * 41 + ring) * 10000 + number";
        (format!("mex wazir --board {board} --first 1"), format!("{hash} | sums | every:5"))
    });
    assert_eq!(check_views(cases), Board::examples().count());
}

#[test]
#[ignore = "needs python3 and gp"]
fn every_function_and_operator_has_the_same_values() {
    let of_one = "abs sign is_prime is_composite is_square is_triangular is_fibonacci next_prime prime_pi \
        is_squarefree divisors divisor_sum totient mobius radical omega big_omega prime_factor_sum \
        smallest_prime_factor largest_prime_factor digit_count digit_sum digit_product digital_root \
        digit_reverse is_palindrome";
    let others = [
        "sqrt(number) + prime(number) + collatz_steps(number)",
        "min(x, y, 1) + 10 * max(x, y, -1) + 100 * gcd(x, y, 6) + 1000 * lcm(x, y, 2)",
        "bit_and(x, y, 5) + 10 * bit_or(x, y) + 100 * bit_xor(x, y)",
        "valuation(number, 4) + 10 * digit_count(x, 2) + 100 * digit_reverse(number - 1, 3)",
        "common_digits(number, x) + 10 * common_digits(number, y, 2) + 100 * knight_distance(x, y)",
        "x / (2 * y + 1) + 100 * (x % (2 * y + 1)) + 10000 * (x / 2 - -y % 3)",
        "(x and y) + 2 * (x or y) + 4 * (not x) + 8 * ((x < y) == (not y) or x and not y > 1)",
        "-x^2 + (-2)^ring - -y + if(x, y, x < y) + (x < y) * 2^2^2",
        "max(x == y, 0)",
    ];
    let views = of_one
        .split_whitespace()
        .map(|name| format!("{name}(if(number > 10, number - 10, -6 * number))"));
    let cases = Vec::from_iter(
        views.chain(others.map(String::from)).map(|view| ("mex wazir --first 1".to_owned(), view)),
    );
    assert_eq!(check_views(cases.clone()), cases.len());
}

/// One of some choices with `;` between.
fn pick<'a>(rng: &mut Rng, choices: &'a str) -> &'a str {
    rng.choice(Vec::from_iter(choices.split(';'))).unwrap().trim()
}

/// One time in `odds`, a flag with one of some values.
fn maybe(rng: &mut Rng, odds: u32, flag: &str, choices: &str) -> String {
    if rng.u32(..odds) == 0 { format!(" --{flag} '{}'", pick(rng, choices)) } else { String::new() }
}

fn random_case(rng: &mut Rng) -> (String, String) {
    let board =
        rng.choice(Vec::from_iter(Board::examples())).filter(|_| rng.bool()).unwrap_or_default();
    let board = if rng.u32(..8) == 0 && board.lattice() == Lattice::Square {
        "hex".parse().unwrap()
    } else {
        board
    };
    let pieces = "knight; king; 1,3+0,1; queen; rook+knight; to:1,2+to:-1,0+to:0,-1; knight/king; ray:1,1+wazir";
    let (mut rules, source, fields) = match rng.u32(..5) {
        0 => {
            let players = Vec::from_iter((0..rng.u32(1..4)).map(|_| pick(rng, pieces)));
            let mut rules = format!("place {}", players.join(" "));
            rules += &maybe(rng, 3, "blocked-by", "all; previous; next; 01,00; 110,001,000");
            rules += &maybe(rng, 3, "turn-order", "2,1,1; 3,1,2,1");
            rules += &maybe(rng, 4, "only", "number % 3; x != 1 or y > 0; number_at(x + 1, y) % 2");
            (
                rules,
                "board; cells; cells:1; empty; turns; ray:1,1; row:1; board:diamond",
                "owner; turn; rank; record",
            )
        }
        1 => {
            let rules = format!("mex {}{}", pick(rng, pieces), maybe(rng, 2, "least", "1"));
            (rules, "board; cells:1; ray:-1,1@3,0; column:1; board:corner", "value; record")
        }
        _ => {
            let special = "lame:knight; mao+ferz; lame:queen; anywhere; knight/lame:rook; knight zebra; nightrider";
            let piece = if rng.bool() { pick(rng, pieces) } else { pick(rng, special) };
            let mut rules = format!(
                "walk --piece '{piece}' --labels '{}'",
                pick(rng, "digits; divisors; prime-factors; x * y % 5")
            );
            rules += &maybe(
                rng,
                2,
                "prefer",
                "euclid,-number; distance; taxicab,turn; chebyshev,label; exits; \
                -neighbours,ring; visits,abs(dx - last_dy); label_at(y, x),x; (number + moves) % 7; crossings; \
                abs(x - x_back(2)) + number_back(1) % 3; (visited + walker + from_number + number) % 4",
            );
            rules += &maybe(
                rng,
                3,
                "only",
                "turn != 0; visited_between == 0 or move % 2; visits_at(x + 1, y) < 1; \
                gcd(number, from_number) == 1; crossings < 2",
            );
            rules += &maybe(rng, 4, "visits", "2; unlimited");
            rules += &maybe(rng, 3, "when-trapped", "backtrack; stop-all");
            rules += &maybe(rng, 4, "walkers", "2; 3");
            rules += &maybe(rng, 4, "start", "7; 2 9; 3 5 3");
            rules += &maybe(rng, 6, "ride-to", "first");
            if rules.contains("--only") && !piece.starts_with(['k', '1', 't', 'm'])
                || rng.u32(..4) == 0
            {
                rules += " --range 4";
            }
            let sources =
                "cells; cells; moves; retreats; cells:2; unvisited; ray:1,1; ray:-1,0@4,1";
            (
                rules,
                sources,
                "move; walker; from; dx,dy; distance; turn; last_dy; retreat; record; label; from_ring",
            )
        }
    };
    rules += &format!(" --board {board}{}", pick(rng, ";;;:4"));
    rules += &maybe(rng, 3, "first", "0; 1");
    let mut view = vec![pick(rng, source)];
    let stages = [
        fields,
        "x - y; where number % 2; term + ring; where term > 1; coordinates; by ring; per-ring; per-ring:sum; per-ring:max",
        "differences; sums; run-lengths; records; record-positions; positions:1; distinct; inverse; complement; \
         first:9 | sorted; first:20 | cycles; skip:2; every:3; term * position; where position % 3; first:7 | inverse:2; \
         differences | differences; first:8 | complement; first:12 | run-lengths",
    ];
    for stage in stages {
        view.extend(rng.bool().then(|| pick(rng, stage)));
    }
    (rules, view.join(" | "))
}

#[test]
#[ignore = "needs python3 and gp"]
fn random_rules_and_views_give_gambados_terms() {
    let seed = std::env::var("GAMBADO_SEED").map_or(1, |seed| seed.parse().unwrap());
    let mut rng = Rng::with_seed(seed);
    let chosen = [
        (
            "walk --when-trapped undo --board antidiagonal --prefer 'number + moves % 2 * x'",
            "moves | move,from,number | skip:1500",
        ),
        (
            "walk --piece king --labels terms:3,1,4,1,5,9,2,6,5 --only 'number < 10' --prefer label",
            "label",
        ),
        ("walk --piece camel --start 1,0", "unvisited"),
    ];
    let chosen = chosen.map(|(rules, view)| (rules.to_owned(), view.to_owned()));
    let checked = check_views((0..300).map(|_| random_case(&mut rng)).chain(chosen));
    assert!(checked > 80, "only {checked} cases have terms");
}
