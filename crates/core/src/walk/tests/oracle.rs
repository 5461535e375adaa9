//! The reference's rides and areas, against ranking every cell that the piece can reach.

use std::collections::HashMap;

use super::*;
use crate::board::{Board, Lattice};
use crate::walk::WalkRules;

/// Text for the engine, and its meaning for a cell's number, the cell, and the move to it.
type Case = (&'static str, fn(Lattice, i64, Cell, Cell) -> i64);

const KEYS: [Case; 6] = [
    ("number", |_, number, _, _| number),
    ("taxicab", |lattice, _, cell, _| lattice.taxicab(cell)),
    ("euclid", |lattice, _, cell, _| lattice.euclid(cell)),
    ("chebyshev", |lattice, _, cell, _| lattice.chebyshev(cell)),
    ("distance", |lattice, _, _, step| lattice.euclid(step)),
    ("number*7%11", |_, number, _, _| number * 7 % 11),
];

const TESTS: [Case; 4] = [
    ("1", |_, _, _, _| 1),
    ("number%5==2", |_, number, _, _| (number % 5 == 2).into()),
    ("dx!=1", |_, _, _, step| (step.x != 1).into()),
    ("dy>-3&&x%3", |_, _, cell, step| (step.y > -3 && cell.x % 3 != 0).into()),
];

/// The indices of a walk whose rides and jumps need no more than `reach` steps.
fn naive(rules: &WalkRules, keys: [Case; 2], test: Case, reach: i64, moves: usize) -> Vec<u64> {
    let (board, piece, lattice) = (rules.board, &rules.pieces[0], rules.board.lattice());
    let mut path = rules.starts.clone();
    let mut visits = HashMap::from([(board.cell(path[0]), 1)]);
    while path.len() <= moves {
        let from = board.cell(path[path.len() - 1]);
        let offer = |step: Cell| {
            let (cell, number) = (from + step, board.index(from + step)? as i64 + 1);
            let value = |(_, meaning): Case| meaning(lattice, number, cell, step);
            let open = visits.get(&cell).copied() != rules.visits && value(test) != 0;
            open.then(|| (keys.map(value), number as u64 - 1))
        };
        let mut offers: Vec<_> = piece.leaps().iter().filter_map(|&leap| offer(leap)).collect();
        for &ride in piece.rides() {
            for step in (1..=reach).map(|steps| ride * steps) {
                offers.extend(offer(step));
                let blocked = piece.slides(ride) && visits.contains_key(&(from + step));
                if blocked || rules.rides_to_first && offer(step).is_some() {
                    break;
                }
            }
        }
        if piece.goes_anywhere() {
            let depth = if lattice == Lattice::Cubic { reach } else { 0 };
            for (x, y) in (-reach..=reach).flat_map(|x| (-reach..=reach).map(move |y| (x, y))) {
                let steps = (-depth..=depth).map(|z| Cell { x, y, z });
                let within = |&step: &Cell| (1..=reach).contains(&lattice.chebyshev(step));
                offers.extend(steps.filter(within).filter_map(offer));
            }
        }
        let Some((_, index)) = offers.into_iter().min() else { break };
        *visits.entry(board.cell(index)).or_default() += 1;
        path.push(index);
    }
    path
}

#[test]
fn searches_find_the_move_that_ranking_everything_finds() {
    let mut rng = fastrand::Rng::with_seed(7);
    let pieces = ["queen", "bishop", "nightrider+king", "lame:queen", "anywhere", "box:3+rook"];
    for (board, piece, bounded) in Board::all()
        .flat_map(|board| pieces.map(|piece| (board, piece)))
        .flat_map(|(board, piece)| [true, false].map(|bounded| (board, piece, bounded)))
    {
        let keys = [(); 2].map(|()| rng.choice(KEYS).unwrap());
        let test = rng.choice(TESTS).unwrap();
        let (name, cells) =
            (board.name(), if board.lattice() == Lattice::Cubic { 100 } else { 400 });
        let (limit, reach) = if bounded {
            let board: Board = format!("{name}:{}", board.ring(cells) + 1).parse().unwrap();
            let bounds = board.bounds(u64::MAX);
            (format!("--board {board}"), Lattice::Cubic.chebyshev(bounds.max - bounds.min))
        } else {
            let range = rng.i64(1..if cells == 100 { 5 } else { 20 });
            (format!("--board {name} --range {range}"), range)
        };
        let flags = format!(
            "--piece {piece} {limit} --prefer {},{} --only {} --start {} --visits {} --ride-to {}",
            keys[0].0,
            keys[1].0,
            test.0,
            rng.u64(1..cells),
            rng.choice([1, 1, 2]).unwrap(),
            if piece != "anywhere" && rng.u8(..3) == 0 { "first" } else { "any" },
        );
        let Rules::Walk(walk) = rules(&flags) else { unreachable!() };
        let tuning = Tuning { shuffle: rng.u64(..), ..Tuning::REFERENCE };
        let mut run = Run::with_tuning(&rules(&flags), tuning).unwrap();
        let found: Vec<u64> = steps(&mut run, 150).iter().map(|step| step.index).collect();
        assert_eq!(found, naive(&walk, keys, test, reach, 150), "{flags}");
    }
}
