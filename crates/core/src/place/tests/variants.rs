//! Changing pieces, turn orders, `--only` and matrices, on every engine.

use fastrand::Rng;

use super::{Record, cases};
use crate::board::{Board, Cell};
use crate::mex::tests::{attacks, random_board, random_piece};
use crate::{Goal, Piece, Rules, Run, Slice, Status, Tuning, Turn, Wants};

/// A test as a user writes it, and the same in Rust.
type Test = (&'static str, fn(u64, Cell) -> bool);

const TESTS: [Test; 3] = [
    ("number % 3 != 1", |number, _| number % 3 != 1),
    ("(x + 2*y) % 4 != 0 or number % 7 == 0", |n, c| (c.x + 2 * c.y) % 4 != 0 || n % 7 == 0),
    ("number % 200 < 30", |number, _| number % 200 < 30),
];

struct Case {
    rules: Rules,
    cycles: Vec<Vec<Piece>>,
    order: Vec<usize>,
    test: Option<Test>,
}

fn random_case(rng: &mut Rng, riders: bool) -> Case {
    // Riders can shut every player out of a strip, and then all its cells are final at once.
    let strip = if riders { "strip-7:300" } else { "strip-7" };
    let board = if rng.u8(..12) == 0 { strip.parse().unwrap() } else { random_board(rng) };
    let players = rng.usize(1..=4);
    let piece = |rng: &mut Rng| loop {
        let piece = Piece::parse(&random_piece(rng, board), board.lattice()).unwrap();
        if riders || piece.is_leaper() {
            break piece;
        }
    };
    let longest = [1, 2, 2, 5][rng.usize(..4)];
    let cycle = |rng: &mut Rng| (0..rng.usize(1..=longest)).map(|_| piece(rng)).collect();
    let cycles: Vec<Vec<Piece>> = (0..players).map(|_| cycle(rng)).collect();
    let mut order: Vec<usize> = (0..players).collect();
    if rng.bool() {
        order.extend((0..rng.usize(..5)).map(|_| rng.usize(..players)));
        rng.shuffle(&mut order);
    }
    let test = TESTS.get(rng.usize(..3 * TESTS.len())).copied();

    let joined = |parts: Vec<String>, joint: &str| parts.join(joint);
    let pieces =
        cycles.iter().map(|cycle| joined(cycle.iter().map(Piece::to_string).collect(), "/"));
    let mut row = || (0..players).map(|_| rng.digit(2)).collect::<String>();
    let line = format!(
        "place {} --board {board} --blocked-by '{}' --turn-order {} {}",
        joined(pieces.collect(), " "),
        joined((0..players).map(|_| row()).collect(), " "),
        joined(order.iter().map(|player| (player + 1).to_string()).collect(), ","),
        test.map(|(text, _)| format!("--only '{text}'")).unwrap_or_default(),
    );
    // The rules must survive being written out, as a saved run does it.
    let rules = line.parse::<Rules>().unwrap().to_string().parse().unwrap();
    Case { rules, cycles, order, test }
}

/// Tries every cell against every piece.
fn by_definition(Case { rules, cycles, order, test }: &Case, turns: usize) -> Vec<Turn> {
    let Rules::Place(rules) = rules else { unreachable!() };
    let mut cells: Vec<_> = cycles.iter().map(|_| (0..).zip(rules.board.cells_from(0))).collect();
    let mut pieces: Vec<_> = cycles.iter().map(|cycle| cycle.iter().cycle()).collect();
    let mut placed: Vec<(u8, u64, Cell, &Piece)> = Vec::new();
    for &p in order.iter().cycle().take(turns * order.len()) {
        let free = cells[p].find(|&(index, cell)| {
            let blocks = |&(enemy, _, from, piece): &(u8, u64, Cell, &Piece)| {
                from == cell
                    || (rules.blocked_by(p as u8 + 1, enemy) && attacks(piece, cell - from))
            };
            test.is_none_or(|(_, passes)| passes(index, cell)) && !placed.iter().any(blocks)
        });
        placed.extend(
            free.map(|(index, cell)| (p as u8 + 1, index, cell, pieces[p].next().unwrap())),
        );
        if placed.len() == turns {
            break;
        }
    }
    placed.into_iter().map(|(player, index, ..)| Turn { player, index }).collect()
}

/// Plays through a checkpoint, from one random engine to another.
fn play_with_a_break(rules: &Rules, turns: u64, rng: &mut Rng) -> (Record, Run) {
    let tuning = |rng: &mut Rng| Tuning {
        reference: rng.u8(..6) == 0,
        second_engine: rng.u8(..6) == 0,
        shuffle: if rng.bool() { 0 } else { rng.u64(..) },
        ..Tuning::default()
    };
    let (mut run, mut record) = (Run::with_tuning(rules, tuning(rng)).unwrap(), Record::default());
    record.extend(&mut run, Goal::Turns(rng.u64(..=turns)));
    let mut checkpoint = Vec::new();
    run.checkpoint(&mut checkpoint).unwrap();
    let mut restored = Run::restore(rules, tuning(rng), &mut &checkpoint[..]).unwrap();
    assert_eq!(restored.summary(), run.summary(), "{rules}");
    record.extend(&mut restored, Goal::Turns(turns));
    (record, restored)
}

#[test]
fn every_engine_plays_as_the_definition_says() {
    let mut rng = Rng::with_seed(1);
    for case in 0..cases(300) {
        let (turns, case) = ([40, 200][case as usize % 2], random_case(&mut rng, case % 2 == 0));
        let (record, _) = play_with_a_break(&case.rules, turns as u64, &mut rng);
        assert_eq!(record.turns, by_definition(&case, turns), "{}", case.rules);
    }
}

#[test]
fn the_tuned_engines_match_the_reference() {
    let mut rng = Rng::with_seed(2);
    for case in 0..cases(90) {
        let riders = case % 6 == 0;
        let (rules, turns) =
            (random_case(&mut rng, riders).rules, if riders { 200 } else { 25_000 });
        let mut reference = Run::with_tuning(&rules, Tuning::REFERENCE).unwrap();
        let mut expected = Record::default();
        expected.extend(&mut reference, Goal::Turns(turns));
        let (record, run) = play_with_a_break(&rules, turns, &mut rng);
        assert!(record == expected, "{rules}");
        assert_eq!(run.summary(), reference.summary(), "{rules}");
        assert!(run.unsettled().eq(reference.unsettled()), "{rules}");
    }
}

#[test]
fn each_kind_of_rule_has_a_tuned_engine_and_another_for_its_double_check() {
    let long = "wazir/ferz wazir/ferz/knight wazir/ferz/knight/camel/zebra";
    for (rules, engines) in [
        ("knight/zebra knight --turn-order 1,2,2", ["bit-planes", "general"]),
        ("knight knight --only x>0", ["general", "reference"]),
        (long, ["general", "reference"]),
    ] {
        let rules: Rules = format!("place {rules}").parse().unwrap();
        let engine = |tuning| Run::with_tuning(&rules, tuning).unwrap().engine();
        assert_eq!([Tuning::default(), Tuning::SECOND_ENGINE].map(engine), engines);
    }
}

#[test]
fn a_fault_in_the_test_comes_after_the_cells_before_it() {
    for piece in ["knight", "wazir+ray:1,0"] {
        let line = format!("place {piece} --blocked-by 0 --only '1000 / (900 - number)'");
        for tuning in [Tuning::default(), Tuning::REFERENCE] {
            let mut run = Run::with_tuning(&line.parse().unwrap(), tuning).unwrap();
            let mut record = Record::default();
            record.extend(&mut run, Goal::Cells(900));
            let mut run = Run::with_tuning(run.rules(), tuning).unwrap();
            let mut faulty = Record::default();
            let fault = faulty.try_extend(&mut run, Goal::Cells(901)).unwrap_err().to_string();
            assert!(fault.contains("on cell 900: division by zero"), "{fault}");
            assert_eq!((faulty.owners.len(), faulty), (900, record));
        }
    }
}

#[test]
fn a_test_that_bars_all_later_cells_ends_a_bounded_game_and_fails_an_unbounded_one() {
    let run = |board: &str| {
        let line = format!("place knight knight --only 'number < 5' --board {board}");
        let mut run = Run::new(&line.parse().unwrap()).unwrap();
        run.finish(Goal::Cells(100)).map(|_| run.summary().as_place().unwrap().pieces.clone())
    };
    assert_eq!(run("square:9"), Ok(vec![2, 3]));
    let fault = run(Board::default().name()).unwrap_err().to_string();
    assert!(
        fault.contains("player 1 found no free cell") && fault.contains("square:100"),
        "{fault}"
    );
}

#[test]
fn barred_rows_of_a_strip_do_not_shut_a_rider_out() {
    let rules = "place rook --board strip-3 --only 'y % 50 == 0'".parse().unwrap();
    let (mut run, mut slice) = (Run::new(&rules).unwrap(), Slice::new(Wants::EVENTS));
    let mut cells = Vec::new();
    while cells.len() < 3 && run.advance(Goal::Turns(3), &mut slice).is_ok() {
        cells.extend(slice.turns.iter().map(|turn| turn.index));
    }
    assert_eq!(cells, [0, 151, 302]);
    assert_eq!(run.finish(Goal::Turns(4)), Ok(Status::Ended));
}

#[test]
fn rules_are_read_as_people_write_them() {
    for (given, usual) in [
        ("--blocked-by '010 001 100'", "--blocked-by next"),
        ("--blocked-by '0 1 1; 1 0 0; 1 0 0'", "--blocked-by 011,100,100"),
        ("--blocked-by '[[0,0,1], [1,0,0], [0,1,0]]'", "--blocked-by previous"),
        ("--turn-order '1 2 3, 1 2 3'", ""),
        ("--turn-order 2,1,3,3,2,1,3,3", "--turn-order 2,1,3,3"),
    ] {
        let rules: Rules = format!("place knight/knight --players 3 {given}").parse().unwrap();
        assert_eq!(rules.to_string(), format!("place knight --players 3 {usual}").trim());
    }
    for (given, cause) in [
        ("--blocked-by 01,1101,110", "player 2 blocks player 1"),
        ("--blocked-by 011 101 110", "`101` looks like a row"),
        ("--turn-order 1,2", "gives player 3 no turn"),
        ("--turn-order 123", "`123` in `--turn-order` is not a player"),
        ("--turn-order 0,1,2", "`0` in `--turn-order` is not a player"),
        ("--only visits==0", "visits"),
    ] {
        let error = format!("place knight --players 3 {given}").parse::<Rules>().unwrap_err();
        assert!(error.to_string().contains(cause), "{error}");
    }
}

#[test]
fn the_summary_of_a_lopsided_game_says_who_blocks_whom() {
    let last_line = |matrix: &str| {
        let rules = format!("place knight --players 3 --blocked-by {matrix}").parse().unwrap();
        Run::new(&rules).unwrap().summary().to_string().lines().last().unwrap().to_owned()
    };
    assert_eq!(
        last_line("011,000,010"),
        "Players 2 and 3 block player 1; nobody blocks player 2; player 2 blocks player 3."
    );
    assert!(last_line("011,100,100").contains("cells are empty"));
}
