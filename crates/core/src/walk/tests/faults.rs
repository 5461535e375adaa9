//! Wrong rules, rules that fail on the way, and damaged checkpoints.

use super::*;
use crate::ErrorKind;

#[test]
fn wrong_rules_name_their_flag_and_the_way_out() {
    for (flags, flag, way_out) in [
        ("--prefer label,euclid", "prefer", "add `--labels"),
        ("--only from_label>1", "only", "add `--labels"),
        ("--labels prime", "labels", "prime-factors"),
        ("--prefer euclidean", "prefer", "did you mean `euclid`?"),
        ("--prefer ''", "prefer", "expected a number"),
        ("--prefer x,", "prefer", "expected a number"),
        ("--only x,y", "only", "expected an operator"),
        ("--piece ''", "piece", "give 1 to 64"),
        ("--piece rook --prefer -number", "prefer", "--range"),
        ("--piece anywhere --only exits>1", "only", "box:N"),
        ("--piece lame:knight --board hex", "piece", "square cells"),
        ("--range 5", "range", "drop it"),
        ("--ride-to first", "ride-to", "drop it"),
        ("--walkers 65", "walkers", "1 to 64"),
        ("--piece 'knight zebra' --walkers 1", "walkers", "2 to 64"),
        ("--start 0", "start", "give 1 to"),
        ("--start '10 000'", "start", "not one number"),
        ("--start 10 --board square:2", "start", "give 1 to 9"),
        ("--start 1,000", "start", "leave them out"),
        ("--start 1,2,3", "start", "or X,Y"),
        ("--start -1,2 --board corner", "start", "not on the board"),
        ("--labels @b000040.txt", "labels", "names a file"),
        ("--labels terms:", "labels", "at least one"),
        ("--labels moves+1", "labels", "unknown name"),
        ("--when-trapped undo --walkers 2", "when-trapped", "one walker"),
        ("--when-trapped undo --board square:9", "when-trapped", "`backtrack`"),
        ("--visits 0", "visits", "give 1 to"),
        ("--when-trapped backtrak", "when-trapped", "`backtrack`"),
    ] {
        let error = format!("walk {flags}").parse::<Rules>().unwrap_err();
        assert_eq!((error.kind(), error.flag()), (ErrorKind::Usage, Some(flag)), "{flags}");
        assert!(error.to_string().contains(way_out), "{flags}: {error}");
    }
}

#[test]
fn a_fault_stops_the_walk_only_when_its_move_is_asked_for() {
    let mut run = reference("--only '9 / (3 - moves)'");
    assert_eq!(run.finish(Goal::Moves(3)), Ok(Status::Reached));
    let message = run.finish(Goal::Moves(4)).unwrap_err().to_string();
    assert!(message.contains("move 4") && message.contains("division by zero"), "{message}");
    assert_eq!(run.position().moves, 3);
}

#[test]
fn the_sieve_neither_hides_a_fault_nor_raises_one_early() {
    let mut run = reference("--piece anywhere --prefer distance --only '1 + 0 / (number - 30)'");
    assert_eq!(run.finish(Goal::Moves(5)), Ok(Status::Reached));
    assert!(run.finish(Goal::Moves(40)).unwrap_err().to_string().contains("cell 30"));
}

#[test]
fn a_search_without_end_is_cut_into_slices() {
    for piece in ["rook", "anywhere"] {
        let mut run = reference(&format!("--piece {piece} --only number<moves"));
        for _ in 0..6 {
            assert_eq!(run.advance(Goal::End, &mut Slice::default()), Ok(Status::Running));
        }
        let mut bounded = reference(&format!("--piece {piece} --only number<moves --range 50"));
        assert_eq!((bounded.finish(Goal::End), bounded.position().moves), (Ok(Status::Ended), 0));
    }
}

#[test]
fn the_highest_number_is_never_mistaken_for_an_edge() {
    for board in crate::board::Board::all() {
        for piece in ["king", "box:3", "rook --range 3"] {
            let flags = format!("--board {board} --start {} --piece {piece}", board.max_index());
            assert_eq!(numbers(&flags, 5).len(), 6);
            let mut outward = reference(&format!("{flags} --prefer -number"));
            assert!(outward.finish(Goal::End).unwrap_err().to_string().contains("10^18"));
        }
    }
}

#[test]
fn a_damaged_checkpoint_is_refused_or_harmless() {
    let flags = "--when-trapped backtrack --only crossings==0 --walkers 2 --visits 2";
    let (mut run, mut bytes) = (reference(flags), Vec::new());
    run.finish(Goal::Moves(12)).unwrap();
    run.checkpoint(&mut bytes).unwrap();
    let restore = |mut bytes: &[u8]| Run::restore(run.rules(), Tuning::REFERENCE, &mut bytes);
    for at in 0..bytes.len() {
        assert!(restore(&bytes[..at]).is_err());
        let mut flipped = bytes.clone();
        flipped[at] ^= 1 << (at % 7);
        if let Ok(mut run) = restore(&flipped) {
            let goal = Goal::Moves(run.position().moves + 5);
            assert_ne!(run.finish(goal), Ok(Status::Running));
        }
    }
}
