//! The tuned placement against the reference, on random rules.

mod variants;

use std::sync::LazyLock;

use fastrand::Rng;

use crate::base::cases;
use crate::base::cpu::Width;
use crate::board::{Board, Lattice};
use crate::{Goal, Result, Rules, Run, Slice, Status, Summary, Tuning, Turn, Wants};

static WIDTHS: LazyLock<Vec<Width>> = LazyLock::new(|| Width::testable("placements"));

/// What a run has handed out.
#[derive(Debug, Default, PartialEq)]
struct Record {
    owners: Vec<u8>,
    turns: Vec<Turn>,
}

impl Record {
    fn extend(&mut self, run: &mut Run, goal: Goal) {
        self.try_extend(run, goal).unwrap();
    }

    fn try_extend(&mut self, run: &mut Run, goal: Goal) -> Result<()> {
        let mut slice = Slice::new(Wants::CELLS | Wants::EVENTS);
        loop {
            let status = run.advance(goal, &mut slice)?;
            assert_eq!(slice.owners.start, self.owners.len() as u64);
            let start = self.owners.len();
            self.owners.resize(start + slice.owners.len as usize, 0);
            for (player, plane) in (1..).zip(&slice.owners.planes) {
                for offset in crate::base::bits::ones(plane) {
                    assert_eq!(
                        std::mem::replace(&mut self.owners[start + offset as usize], player),
                        0
                    );
                }
            }
            self.turns.extend(&slice.turns);
            if status != Status::Running {
                return Ok(());
            }
        }
    }
}

fn random_rules(rng: &mut Rng, boards: &[Board], most_players: usize) -> Rules {
    let board = boards[rng.usize(..boards.len())];
    let reach = if board.lattice() == Lattice::Cubic { 3 } else { [3, 3, 5, 20][rng.usize(..4)] };
    let term = |rng: &mut Rng| match rng.u8(..8) {
        0 => format!("to:{},{}", rng.i64(-reach..=reach), [-2, -1, 1, 2][rng.usize(..4)]),
        1..=3 => "knight".to_owned(),
        _ => format!("{},{}", rng.i64(0..=reach), rng.i64(1..=reach)),
    };
    let piece = |rng: &mut Rng| match rng.u8(..4) {
        0 => format!("{}+{}", term(rng), term(rng)),
        _ => term(rng),
    };
    let players = rng.usize(1..=most_players);
    let listed = if rng.bool() { 1 } else { players };
    let pieces: Vec<String> = (0..listed).map(|_| piece(rng)).collect();
    let row = |rng: &mut Rng| {
        (0..players).map(|_| if rng.bool() { '1' } else { '0' }).collect::<String>()
    };
    let enemies = match rng.u8(..6) {
        0 => "all".to_owned(),
        1 => "previous".to_owned(),
        2 | 3 => "others".to_owned(),
        _ => (0..players).map(|_| row(rng)).collect::<Vec<_>>().join(","),
    };
    let bound = match rng.u8(..6) {
        0 => format!(":{}", rng.u64(1..=board.ring(30_000).max(1))),
        _ => String::new(),
    };
    let pieces = pieces.join(" ");
    format!("place {pieces} --players {players} --blocked-by {enemies} --board {board}{bound}")
        .parse()
        .unwrap()
}

/// Plays to a count of turns on both engines, through a checkpoint, and compares everything.
fn compare(rules: &Rules, turns: u64, rng: &mut Rng) {
    let mut reference = Run::with_tuning(rules, Tuning::REFERENCE).unwrap();
    let mut expected = Record::default();
    expected.extend(&mut reference, Goal::Turns(turns));

    let tuning = |rng: &mut Rng| rng.choice(&*WIDTHS).unwrap().tuning(rng);
    let first = if rng.u8(..8) == 0 { Tuning::REFERENCE } else { tuning(rng) };
    let second = if !first.reference && rng.u8(..8) == 0 { Tuning::REFERENCE } else { tuning(rng) };
    let mut run = Run::with_tuning(rules, first).unwrap();
    let mut found = Record::default();
    found.extend(&mut run, Goal::Turns(rng.u64(..=turns)));
    let mut checkpoint = Vec::new();
    run.checkpoint(&mut checkpoint).unwrap();
    let mut restored = Run::restore(rules, second, &mut &checkpoint[..]).unwrap();
    assert_eq!(restored.summary(), run.summary(), "{rules}");
    found.extend(&mut restored, Goal::Turns(turns));

    let context = format!("{rules} --turns {turns} under {first:?}, {second:?}");
    assert!(found == expected, "{context}");
    assert_eq!(restored.summary(), reference.summary(), "{context}");
    assert!(restored.unsettled().eq(reference.unsettled()), "{context}");
}

#[test]
fn tuned_matches_reference_on_every_board() {
    let (mut rng, boards) = (Rng::with_seed(1), Board::examples().collect::<Vec<_>>());
    for _ in 0..cases(200) {
        compare(&random_rules(&mut rng, &boards, 8), rng.u64(..30_000), &mut rng);
    }
}

#[test]
fn tuned_matches_reference_where_batches_are_long() {
    let (mut rng, boards) = (Rng::with_seed(2), Board::all().collect::<Vec<_>>());
    for case in 0..cases(16) {
        let boards = if case % 2 == 0 { &boards[..] } else { &boards[..1] };
        compare(&random_rules(&mut rng, boards, 7), 500_000, &mut rng);
    }
}

/// A spiral's rings are as long as these rows only after 10^9 cells.
#[test]
fn tuned_matches_reference_where_lookaheads_have_many_pages() {
    let mut rng = Rng::with_seed(5);
    for _ in 0..cases(6) {
        compare(&random_rules(&mut rng, &["strip-100000".parse().unwrap()], 4), 500_000, &mut rng);
    }
}

#[test]
fn tuned_matches_reference_with_many_players() {
    let mut rng = Rng::with_seed(3);
    for _ in 0..cases(8) {
        compare(&random_rules(&mut rng, &[Board::default()], 64), 30_000, &mut rng);
    }
    compare(&"place knight --players 64 --blocked-by previous".parse().unwrap(), 50_000, &mut rng);
}

#[test]
fn large_boxes_and_the_longest_leaps_take_little_memory() {
    for rules in ["box:49 box:49", "9999,10000 1,10000 --board cubic", "10000,10000 --players 64"] {
        let mut run = Run::new(&format!("place {rules}").parse().unwrap()).unwrap();
        run.finish(Goal::Cells(300)).unwrap();
        assert!(run.memory() < 50 << 20, "{rules}");
    }
}

#[test]
fn a_count_of_cells_gives_the_pieces_on_just_those_cells() {
    let mut rng = Rng::with_seed(4);
    for _ in 0..cases(20) {
        let (rules, cells) = (random_rules(&mut rng, &[Board::default()], 5), rng.u64(..40_000));
        let mut record = Record::default();
        record
            .extend(&mut Run::with_tuning(&rules, Tuning::REFERENCE).unwrap(), Goal::Cells(cells));
        let mut run = Run::new(&rules).unwrap();
        run.finish(Goal::Cells(cells)).unwrap();
        let Summary::Place(summary) = run.summary() else { unreachable!() };
        assert_eq!(summary.cells, cells.min(rules.board().size().unwrap_or(cells)));
        for (player, &pieces) in (1..).zip(&summary.pieces) {
            assert_eq!(
                record.owners.iter().filter(|&&owner| owner == player).count() as u64,
                pieces,
                "{rules}"
            );
        }
    }
}
