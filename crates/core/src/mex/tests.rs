//! The reference colouring against the bare definition, and the tuned one against the reference.

use fastrand::Rng;

use crate::board::{Board, Cell, Lattice};
use crate::{Goal, Piece, Rules, Run, Slice, Status, Summary, Tuning, Wants};

pub(crate) fn random_board(rng: &mut Rng) -> Board {
    let board = rng.choice(Board::all().collect::<Vec<_>>()).unwrap();
    match rng.u8(..6) {
        0 => format!("{board}:{}", rng.u64(1..=board.ring(3000))).parse().unwrap(),
        _ => board,
    }
}

/// A sum of leaps and rides, some one-way.
pub(crate) fn random_piece(rng: &mut Rng, board: Board) -> String {
    let term = |rng: &mut Rng| {
        let (x, y) = (rng.i64(-3..=3), [-2, -1, -1, 1, 1, 2, 3][rng.usize(..7)]);
        let (x, y) = if rng.bool() { (x, y) } else { (y, x) };
        let z = (board.lattice() == Lattice::Cubic).then(|| format!(",{}", rng.i64(-1..=1)));
        match rng.usize(..9) {
            kind @ 0..5 => {
                let kind = ["", "", "to:", "ray:", "rider:"][kind];
                format!("{kind}{x},{y}{}", z.unwrap_or_default())
            }
            named => ["rook", "bishop", "queen", "knight"][named - 5].to_owned(),
        }
    };
    (0..rng.u8(1..=3)).map(|_| term(rng)).collect::<Vec<_>>().join("+")
}

/// Whether `piece` attacks the cell at `offset` from it.
pub(crate) fn attacks(piece: &Piece, offset: Cell) -> bool {
    let rides_there = |&ride: &Cell| {
        let steps = offset.dot(ride) / ride.dot(ride);
        steps > 0 && ride * steps == offset
    };
    piece.leaps().contains(&offset) || piece.rides().iter().any(rides_there)
}

fn colour(run: &mut Run, cells: u64, values: &mut Vec<u32>) {
    let mut slice = Slice::new(Wants::CELLS);
    loop {
        let status = run.advance(Goal::Cells(cells), &mut slice).unwrap();
        assert_eq!(slice.values_start, values.len() as u64);
        values.extend(&slice.values);
        if status != Status::Running {
            return;
        }
    }
}

fn random_rules(rng: &mut Rng) -> Rules {
    let board = if rng.u8(..16) == 0 { "strip-7".parse().unwrap() } else { random_board(rng) };
    format!("mex {} --board {board}", random_piece(rng, board)).parse().unwrap()
}

fn reference(rules: &Rules, cells: u64) -> (Vec<u32>, Summary) {
    let (mut run, mut values) = (Run::with_tuning(rules, Tuning::REFERENCE).unwrap(), Vec::new());
    colour(&mut run, cells, &mut values);
    (values, run.summary())
}

/// Colours through a checkpoint, from one random engine to another.
fn compare(rules: &Rules, cells: u64, rng: &mut Rng) {
    let tuning = |rng: &mut Rng| Tuning {
        reference: cells < 10_000 && rng.u8(..8) == 0,
        shuffle: if rng.bool() { 0 } else { rng.u64(..) },
        ..Tuning::default()
    };
    let (mut run, mut values) = (Run::with_tuning(rules, tuning(rng)).unwrap(), Vec::new());
    colour(&mut run, rng.u64(..=cells), &mut values);
    let mut checkpoint = Vec::new();
    run.checkpoint(&mut checkpoint).unwrap();
    let mut restored = Run::restore(rules, tuning(rng), &mut &checkpoint[..]).unwrap();
    assert_eq!(restored.summary(), run.summary(), "{rules}");
    colour(&mut restored, cells, &mut values);
    assert!((values, restored.summary()) == reference(rules, cells), "{rules}");
}

#[test]
fn the_reference_gives_the_least_value_that_is_not_attacked() {
    let mut rng = Rng::with_seed(1);
    for _ in 0..100 {
        let rules = random_rules(&mut rng);
        let Rules::Mex(mex) = &rules else { unreachable!() };
        let mut earlier: Vec<(Cell, u32)> = Vec::new();
        for (cell, value) in mex.board.cells_from(0).zip(reference(&rules, 150).0) {
            let seen = earlier.iter().filter(|&&(other, _)| attacks(&mex.piece, other - cell));
            let seen: Vec<u32> = seen.map(|&(_, value)| value).collect();
            assert_eq!((0..).find(|value| !seen.contains(value)), Some(value), "{rules}");
            earlier.push((cell, value));
        }
    }
}

#[test]
fn tuned_matches_reference_on_every_board() {
    let mut rng = Rng::with_seed(2);
    for _ in 0..150 {
        compare(&random_rules(&mut rng), rng.u64(..4000), &mut rng);
    }
    for board in Board::examples() {
        compare(&format!("mex knight+to:-7,3 --board {board}").parse().unwrap(), 20_000, &mut rng);
    }
}

#[test]
fn tuned_matches_reference_past_the_first_block_of_values() {
    let mut rng = Rng::with_seed(3);
    compare(&"mex maharaja --board antidiagonal".parse().unwrap(), 70_000, &mut rng);
    compare(&"mex box:17".parse().unwrap(), 3000, &mut rng);
}

#[test]
fn rooks_on_a_quadrant_make_the_table_of_nim_sums() {
    let rules: Rules = "mex rook --board antidiagonal --least 1".parse().unwrap();
    let (mut run, mut values) = (Run::new(&rules).unwrap(), Vec::new());
    colour(&mut run, 1024 * 1025 / 2, &mut values);
    assert!(
        rules.board().cells_from(0).zip(values).all(|(c, value)| c.x ^ c.y == i64::from(value))
    );
    let Summary::Mex(summary) = run.summary() else { unreachable!() };
    assert_eq!((summary.largest, summary.counts[0], summary.counts[1023]), (Some(1024), 512, 1024));
}
