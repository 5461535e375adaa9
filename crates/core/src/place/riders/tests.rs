//! Both engines against the bare definition, and the tuned one against the reference.

use fastrand::Rng;

use crate::board::{Board, Cell};
use crate::mex::tests::{attacks, random_board, random_piece};
use crate::{Goal, Rules, Run, Slice, Status, Tuning, Wants};

fn random_rules(rng: &mut Rng, most_players: usize) -> Rules {
    let board = random_board(rng);
    let players = rng.usize(1..=most_players);
    let listed = if rng.bool() { 1 } else { players };
    let mut pieces: Vec<String> = (0..listed).map(|_| random_piece(rng, board)).collect();
    pieces[0] += ["+rook", "+bishop", "+ray:1,0"][rng.usize(..3)];
    let row = |rng: &mut Rng| (0..players).map(|_| rng.digit(2)).collect::<String>();
    let enemies = match rng.u8(..5) {
        0 | 1 => "all".to_owned(),
        2 => "others".to_owned(),
        _ => (0..players).map(|_| row(rng)).collect::<Vec<_>>().join(","),
    };
    let pieces = pieces.join(" ");
    let line = format!("place {pieces} --players {players} --blocked-by {enemies} --board {board}");
    line.parse().unwrap()
}

/// The turns that `run` makes on the way to `turns`, as pairs of a player and an index.
fn play(run: &mut Run, turns: u64) -> Vec<(u8, u64)> {
    let (mut slice, mut made) = (Slice::new(Wants::EVENTS), Vec::new());
    loop {
        let status = run.advance(Goal::Turns(turns), &mut slice).unwrap();
        made.extend(slice.turns.iter().map(|turn| (turn.player, turn.index)));
        if status != Status::Running {
            return made;
        }
    }
}

/// Tries every cell against every piece.
fn by_definition(rules: &Rules, turns: usize) -> Vec<(u8, u64)> {
    let Rules::Place(rules) = rules else { unreachable!() };
    let players = rules.pieces.len() as u8;
    let mut cells: Vec<_> = (0..players).map(|_| (0..).zip(rules.board.cells_from(0))).collect();
    let mut placed: Vec<(u8, u64, Cell)> = Vec::new();
    for player in (1..=players).cycle().take(turns * usize::from(players)) {
        let free = cells[usize::from(player) - 1].find(|&(_, cell)| {
            !placed.iter().any(|&(other, _, from)| {
                let piece = &rules.pieces[usize::from(other) - 1];
                from == cell || (rules.blocked_by(player, other) && attacks(piece, cell - from))
            })
        });
        placed.extend(free.map(|(index, cell)| (player, index, cell)));
        if placed.len() == turns {
            break;
        }
    }
    placed.into_iter().map(|(player, index, _)| (player, index)).collect()
}

/// Plays through a checkpoint, from one random engine to another.
fn play_with_a_break(rules: &Rules, turns: u64, rng: &mut Rng) -> Vec<(u8, u64)> {
    let tuning = |rng: &mut Rng| Tuning {
        reference: rng.u8(..6) == 0,
        shuffle: if rng.bool() { 0 } else { rng.u64(..) },
        ..Tuning::default()
    };
    let mut run = Run::with_tuning(rules, tuning(rng)).unwrap();
    let mut made = play(&mut run, rng.u64(..=turns));
    let mut checkpoint = Vec::new();
    run.checkpoint(&mut checkpoint).unwrap();
    let mut restored = Run::restore(rules, tuning(rng), &mut &checkpoint[..]).unwrap();
    assert_eq!(restored.summary(), run.summary(), "{rules}");
    assert!(restored.unsettled().eq(run.unsettled()), "{rules}");
    made.extend(play(&mut restored, turns));
    made
}

#[test]
fn riders_are_placed_as_the_definition_says() {
    let mut rng = Rng::with_seed(1);
    for _ in 0..200 {
        let rules = random_rules(&mut rng, 4);
        assert_eq!(play_with_a_break(&rules, 50, &mut rng), by_definition(&rules, 50), "{rules}");
    }
}

#[test]
fn the_sieve_matches_the_reference() {
    let mut rng = Rng::with_seed(2);
    let random: Vec<_> = (0..60).map(|_| (random_rules(&mut rng, 5), 400)).collect();
    // These have runs longer than a block, and line bits that are all ones for many words.
    let long = Board::all().map(|board| format!("place queen --board {board}"));
    let long = long.map(|line| (line.parse().unwrap(), 900));
    for (rules, turns) in random.into_iter().chain(long) {
        let expected = play(&mut Run::with_tuning(&rules, Tuning::REFERENCE).unwrap(), turns);
        assert!(play_with_a_break(&rules, turns, &mut rng) == expected, "{rules}");
    }
}

#[test]
fn slices_hold_the_cells_of_the_turns() {
    let rules: Rules = "place queen knight+rook".parse().unwrap();
    let mut expected = play(&mut Run::new(&rules).unwrap(), 20_000);
    expected.retain(|&(_, index)| index < 10_000);
    expected.sort_by_key(|&(_, index)| index);
    let (mut run, mut slice) = (Run::new(&rules).unwrap(), Slice::new(Wants::CELLS));
    let mut found = Vec::new();
    while run.position().cells < 10_000 {
        run.advance(Goal::Cells(10_000), &mut slice).unwrap();
        let owners = &slice.owners;
        let cells = (0..owners.len).map(|offset| (owners.owner(offset), owners.start + offset));
        found.extend(cells.filter(|&(owner, _)| owner != 0));
    }
    assert_eq!(found, expected);
}

#[test]
fn a_player_who_is_shut_out_of_a_strip_passes() {
    for pieces in ["queen", "rook knight", "rider:0,2+rider:1,3 rider:0,3"] {
        let turns_on = |board: &str| {
            let rules = format!("place {pieces} --board {board}").parse().unwrap();
            play(&mut Run::new(&rules).unwrap(), 50)
        };
        let bounded = format!("place {pieces} --board strip-5:150").parse().unwrap();
        assert_eq!(turns_on("strip-5"), by_definition(&bounded, 50), "{pieces}");
    }
}
