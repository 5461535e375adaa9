//! The search engine against the reference, on random rules. Some of those have faults.

use fastrand::Rng;

use super::Search;
use crate::base::checkpoint::{Reader, Writer};
use crate::board::{Board, Lattice};
use crate::engine::Engine;
use crate::walk::reference::Reference;
use crate::walk::state::State;
use crate::walk::turns::{MoveSearch, TurnLoop};
use crate::walk::{WalkEngine, WalkRules};
use crate::{Goal, Result, Slice, Status, Step, Tuning, Wants};

const PIECES: &[&str] = &[
    "rook",
    "queen",
    "bishop",
    "nightrider+king",
    "rider:2,0",
    "lame:queen",
    "lame:rook+bishop",
    "ray:1,0+ray:-1,1+ray:0,-1",
    "lame:ray:1,0+rook",
    "anywhere",
    "anywhere",
    "anywhere+rook",
    "box:3",
    "box:4+rook",
    "box:3+5,1",
    "box:9",
    "knight",
    "rook/anywhere/king",
    "queen/knight",
];

const FIRST_KEYS: &[&str] = &[
    "number",
    "number",
    "taxicab",
    "euclid",
    "chebyshev",
    "distance",
    "distance",
    "number*7%11",
    "99/(number-200)",
    "-number",
];

const LATER_KEYS: &[&str] = &[
    "",
    "",
    "",
    ",-number",
    ",visits,turn",
    ",x_back(2)*y",
    ",1/(number-77)",
    ",-digit_sum(number)",
];

const TESTS: &[&str] = &[
    "1",
    "1",
    "is_prime(number)",
    "not is_prime(number + 2)",
    "not is_prime(number) and digit_sum(x * y) > 2",
    "number % 5 == 2",
    "dx != 1",
    "dy > -3 and x % 3",
    "is_composite(number) and gcd(dx, dy) == 1",
    "moves == 0 or gcd(number, from_number) > 1",
    "is_prime(number + from_number)",
    "common_digits(number, from_number, 16) == 0",
    "visited_between == 0 and label != 2",
    "crossings < 2",
    "1 + 0 / (number - 90)",
    "1 + 0 / (x - 4) and y % 2",
    "y % 2 and 1 + 0 / (x * y + 6)",
    "1 + 0 / (dx + dy - 7) and number % 3",
    "moves % 7 != x and divisors(y + 5) < 4",
];

fn pick<'a>(rng: &mut Rng, choices: &[&'a str]) -> &'a str {
    choices[rng.usize(..choices.len())]
}

/// Flags that may well be refused. Every search that they need has an end.
fn random_flags(rng: &mut Rng) -> String {
    let boards: Vec<Board> = Board::examples().collect();
    let board = if rng.u8(..3) == 0 { Board::default() } else { boards[rng.usize(..boards.len())] };
    let cells = if board.lattice() == Lattice::Cubic { 100 } else { 400 };
    let (piece, key, test) = (pick(rng, PIECES), pick(rng, FIRST_KEYS), pick(rng, TESTS));
    let mut start = rng.u64(1..cells);
    let limit = match rng.u8(..5) {
        0 => format!("{board}:{}", board.ring(cells) + 1),
        1 | 2 if ["box:3", "box:3+5,1", "box:9", "knight"].contains(&piece) => board.to_string(),
        1 if board == Board::default() && FIRST_KEYS[..7].contains(&key) => {
            format!("{board} --range 70")
        }
        _ => {
            start *= rng.choice([1, 1, 1000, 1 << 40]).unwrap().min(board.last() / cells);
            format!("{board} --range {}", rng.u8(1..if cells == 100 { 4 } else { 13 }))
        }
    };
    format!(
        "--board {limit} --start {start} --piece {piece} --prefer {key}{} --only '{test}' --labels \
         'number % 3' --visits {} --walkers {} --ride-to {} --when-trapped {}",
        pick(rng, LATER_KEYS),
        pick(rng, &["1", "1", "1", "2", "unlimited"]),
        pick(rng, &["1", "1", "1", "3"]),
        pick(rng, &["any", "any", "first"]),
        pick(rng, &["stop", "backtrack", "stop-all"]),
    )
}

fn play(engine: &mut dyn WalkEngine, moves: u64, work: u64) -> (Vec<Step>, Result<Status>) {
    let mut slice = Slice::new(Wants::EVENTS);
    loop {
        let status = engine.advance(Goal::Moves(moves), work, &mut slice);
        if status != Ok(Status::Running) {
            return (slice.steps, status);
        }
    }
}

fn start<S: MoveSearch>(rules: &WalkRules, shuffle: u64, state: State) -> TurnLoop<S> {
    TurnLoop::new(rules, Tuning { shuffle, ..Tuning::default() }, state)
}

/// Plays on both engines, with a checkpoint and another tuning halfway. Says whether a fault came.
fn compare(flags: &str, moves: u64, rng: &mut Rng) -> Option<bool> {
    let rules = WalkRules::new(&format!("walk {flags}").parse().unwrap()).ok()?;
    let mut reference = start::<Reference>(&rules, 0, State::new(&rules));
    let mut search = start::<Search>(&rules, rng.u64(..3) * rng.u64(..99), State::new(&rules));
    for goal in [rng.u64(..moves), moves] {
        let expected = play(&mut reference, goal, 1 << 16);
        let found = play(&mut search, goal, rng.choice([1, 30, 1 << 16]).unwrap());
        let differ = found.0.iter().zip(&expected.0).position(|(a, b)| a != b);
        assert_eq!(
            (differ, found.0.len(), &found.1),
            (None, expected.0.len(), &expected.1),
            "{flags}"
        );
        if expected.1.is_err() {
            return Some(true);
        }
        assert_eq!(search.summary(), reference.summary(), "{flags}");
        let mut bytes = Vec::new();
        search.save(&mut Writer(&mut bytes)).unwrap();
        let state = State::restore(&rules, &mut Reader(&mut &bytes[8..])).unwrap();
        search = start(&rules, rng.u64(..3) * rng.u64(..99), state);
    }
    Some(false)
}

#[test]
fn random_rules_agree_with_the_reference() {
    let cases = crate::base::cases(900);
    let outcomes = (0..cases).filter_map(|seed| {
        let rng = &mut Rng::with_seed(seed);
        compare(&random_flags(rng), 60, rng)
    });
    let (faulty, sound): (Vec<bool>, _) = outcomes.partition(|&faulty| faulty);
    assert!(faulty.len() > 30 && sound.len() > 300, "{} and {}", faulty.len(), sound.len());
}

#[test]
fn searches_without_a_range_agree_with_the_reference() {
    let rng = &mut Rng::with_seed(1);
    for board in Board::examples() {
        for piece in ["queen", "anywhere", "nightrider+rook", "rook --ride-to first"] {
            let key = pick(rng, &FIRST_KEYS[..7]);
            let test = pick(rng, &["1", "number % 5 != 1", "dx != 1", "1 + 0 / (number - 60)"]);
            let flags = format!("--board {board} --piece {piece} --prefer {key} --only '{test}'");
            assert!(compare(&flags, 120, rng).is_some(), "{flags}");
        }
    }
}

#[test]
fn long_walks_agree_with_the_reference() {
    let rng = &mut Rng::with_seed(1);
    for (flags, moves) in [
        ("--piece queen", 5000),
        (
            "--piece box:5 --only is_prime(number) --start 1e9 --prefer chebyshev,-number --when-trapped backtrack",
            3000,
        ),
        ("--piece rook --prefer distance,euclid --only 'number % 3'", 5000),
        ("--piece queen --only is_prime(number)", 1500),
        ("--piece box:7 --only is_prime(number) --when-trapped backtrack", 5000),
        ("--piece anywhere --prefer distance --only is_prime(number)", 3000),
        ("--piece anywhere --prefer distance --only is_prime(number+from_number)", 10_000),
    ] {
        assert_eq!(compare(flags, moves, rng), Some(false), "{flags}");
    }
}
