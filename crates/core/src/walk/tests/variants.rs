//! Pieces that change, looking back, undoing dead ends, one's own labels, and starts by coordinates.

use std::collections::HashSet;

use super::*;
use crate::board::Lattice;
use crate::walk::WalkSummary;
use crate::walk::undo::UNDO_DEPTH;

fn summary(run: &Run) -> WalkSummary {
    let Summary::Walk(walk) = run.summary() else { unreachable!() };
    walk
}

fn both_engines(flags: &str) -> [Run; 2] {
    [Run::new(&rules(flags)).unwrap(), reference(flags)]
}

#[test]
fn a_piece_changes_with_each_move() {
    // From the program of Abigail, github.com/Abigail.
    let expected = [1, 10, 2, 3, 4, 7, 19, 6, 5, 8, 22, 21, 20, 23, 9, 24, 25, 28, 12, 11, 27, 48];
    for mut run in both_engines("--piece knight/lame:bishop/lame:rook/lame:queen") {
        let found: Vec<u64> = steps(&mut run, 21).iter().map(|step| step.index + 1).collect();
        assert_eq!(found, expected);
    }
}

#[test]
fn a_retreat_gives_back_the_piece_and_the_earlier_cells() {
    let flags = "--piece knight/wazir/zebra --board square:5 --when-trapped backtrack \
                 --only 'abs(number_back(3) - number) > 2'";
    for mut run in both_engines(flags) {
        let mut path: Vec<Step> = Vec::new();
        for step in steps(&mut run, 1000) {
            if step.kind == StepKind::Retreat {
                path.pop();
                continue;
            }
            if let Some(from) = path.last() {
                let length = Lattice::Square.euclid(step.cell - from.cell);
                assert_eq!(length, [5, 1, 13][(path.len() - 1) % 3]);
                assert!(path[path.len().saturating_sub(4)].index.abs_diff(step.index) > 2);
            }
            path.push(step);
        }
        assert!(summary(&run).retreats > 20);
    }
}

/// The first cells of the knight's least path that is `length` moves long. This search opens a cell
/// again when it leaves it, so it does not rely on a dead end staying one.
fn least_long_path(board: crate::board::Board, length: usize) -> Vec<u64> {
    let leaps = Lattice::Square.images(Cell::new(1, 2));
    let (mut path, mut on_path, mut above) = (vec![0], HashSet::from([0]), None);
    while path.len() <= length {
        let from = board.cell(path[path.len() - 1]);
        let targets = leaps.iter().filter_map(|&leap| board.index(from + leap));
        match targets.filter(|&to| Some(to) > above && !on_path.contains(&to)).min() {
            Some(to) => {
                path.push(to);
                on_path.insert(to);
                above = None;
            }
            None => {
                above = path.pop();
                on_path.remove(&above.unwrap());
            }
        }
    }
    path
}

#[test]
fn undoing_lists_the_least_path_that_leads_on() {
    for board in ["square", "antidiagonal"] {
        let flags = format!("--board {board} --when-trapped undo");
        let board = board.parse().unwrap();
        let expected = &least_long_path(board, 7000)[..=6000];
        for mut run in both_engines(&flags) {
            let mut found = steps(&mut run, 2100);
            let mut bytes = Vec::new();
            run.checkpoint(&mut bytes).unwrap();
            let tuning = Tuning { shuffle: 5, ..Tuning::default() };
            run = Run::restore(&rules(&flags), tuning, &mut &bytes[..]).unwrap();
            found.extend(steps(&mut run, 6000));
            assert!(found.iter().map(|step| step.index).eq(expected.iter().copied()));
            let walk = summary(&run);
            let lowest = (0..).find(|index| !expected.contains(index)).unwrap();
            assert_eq!(walk.lowest_unvisited.unwrap().number, lowest + 1);
            assert_eq!(walk.highest_visited.number, expected.iter().max().unwrap() + 1);
            assert_eq!((walk.moves, walk.retreats, walk.undone > 0), (6000, 0, true));
            for index in 0..8000 {
                assert_eq!(run.visits(board.cell(index)) == 1, expected.contains(&index));
            }
        }
    }
}

#[test]
fn an_undone_move_is_explained_and_not_counted() {
    for mut run in both_engines("--when-trapped undo --prefer 'number, moves'") {
        run.finish(Goal::Moves(2014)).unwrap();
        let choices = run.choices().unwrap();
        let struck = choices.iter().find(|choice| choice.cell.number == 2084).unwrap();
        assert_eq!(struck.barred.as_deref(), Some("leads only to dead ends"));
        assert_eq!(choices[0].keys, [2668, 2014, 2668]);
    }
}

#[test]
fn a_dead_end_past_the_held_moves_is_a_failure() {
    let corridor = |length| format!("--piece to:1,0 --only 'x <= {length}' --when-trapped undo");
    for mut run in both_engines(&corridor(UNDO_DEPTH)) {
        assert_eq!(run.finish(Goal::Moves(1)), Ok(Status::Ended));
        assert_eq!((summary(&run).moves, summary(&run).undone), (0, UNDO_DEPTH as u64));
    }
    for mut run in both_engines(&corridor(UNDO_DEPTH + 3)) {
        assert_eq!(run.finish(Goal::Moves(3)), Ok(Status::Reached));
        let message = run.finish(Goal::Moves(4)).unwrap_err().to_string();
        assert!(message.contains("move 3 leads only to dead ends"), "{message}");
    }
}

#[test]
fn labels_may_be_an_expression_or_a_list() {
    let by_key = numbers("--prefer mobius(number)*x", 200);
    assert_eq!(numbers("--labels mobius(number)*x --prefer label", 200), by_key);
    let terms: Vec<String> = (1..=400).map(|n| (-(n % 7)).to_string()).collect();
    let listed = format!("--labels terms:{} --prefer label", terms.join(","));
    assert_eq!(numbers(&listed, 4), numbers("--prefer -(number%7)", 4));
    assert_eq!(rules(&listed).to_string().parse(), Ok(rules(&listed)));
    for mut run in both_engines(&listed) {
        assert!(run.finish(Goal::End).unwrap_err().to_string().contains("has 400 terms"));
    }
}

#[test]
fn a_start_may_be_given_by_its_coordinates() {
    for (coordinates, number) in [
        ("--start 10,23", "--start 2084"),
        ("--start '(-1, 0)' --first 0", "--start 5 --first 0"),
        ("--start '1,0 7' --walkers 2", "--start '2 7' --walkers 2"),
        ("--start 0,0,0 --board cubic", "--board cubic"),
    ] {
        assert_eq!(rules(coordinates), rules(number));
    }
}

#[test]
fn a_summary_says_where_each_of_several_walkers_ended() {
    for mut run in both_engines("--walkers 3") {
        let steps = steps(&mut run, 10_000);
        let last = |walker| steps.iter().rfind(|step| step.walker == walker).unwrap().cell;
        let walk = summary(&run);
        assert!(walk.walkers.iter().map(|spot| spot.cell()).eq([1, 2, 3].map(last)));
        assert!(walk.to_string().contains(&format!("Walker 2 ended on cell {}.", walk.walkers[1])));
    }
    let single = serde_json::to_string(&summary(&reference(""))).unwrap();
    assert!(!single.contains("walkers") && !single.contains("undone"));
    assert_eq!(serde_json::from_str::<WalkSummary>(&single).unwrap(), summary(&reference("")));
}
