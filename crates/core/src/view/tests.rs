//! Views against plain computations on a whole run, however the work is sliced.

use std::collections::HashMap;

use super::*;
use crate::board::Cell;
use crate::{ErrorKind, Goal, Rules, Run, Slice, Status, StepKind, Tuning, Wants};

/// Everything that the reference engine does up to `goal`, as one slice, and each cell's owner or value.
fn whole(rules: &Rules, goal: Goal) -> (Slice, Vec<i64>) {
    let mut run = Run::with_tuning(rules, Tuning::REFERENCE).unwrap();
    let (mut all, mut slice) = (Slice::default(), Slice::new(Wants::EVENTS | Wants::CELLS));
    let (mut marks, mut status) = (Vec::new(), Status::Running);
    while status == Status::Running {
        status = run.advance(goal, &mut slice).unwrap();
        all.steps.extend(&slice.steps);
        all.turns.extend(&slice.turns);
        marks.extend((0..slice.owners.len).map(|at| i64::from(slice.owners.owner(at))));
        marks.extend(slice.values.iter().map(|&value| i64::from(value)));
    }
    (all, marks)
}

/// Up to `most` terms of a run that stops at `goal`.
fn within(rules: &Rules, text: &str, goal: Goal, most: usize) -> Vec<i64> {
    let mut viewer = Viewer::new(&View::new(rules, text).unwrap(), goal);
    let mut run = Run::with_tuning(rules, Tuning { shuffle: 5, ..Tuning::default() }).unwrap();
    let (mut slice, mut status, mut terms) = (Slice::new(viewer.wants()), Status::Running, vec![]);
    while status == Status::Running && terms.len() < most {
        status = run.advance(goal, &mut slice).unwrap();
        viewer.feed(&slice, &run);
        if status == Status::Ended {
            viewer.end();
        }
        while terms.len() < most
            && viewer.pull(&run, most - terms.len(), &mut terms).unwrap() == Flow::Ready
        {}
    }
    terms
}

/// Checks that a view begins with `expected`, and ends there if it is `complete`, under several
/// tunings and with terms skipped at random.
fn check(rules: &Rules, text: &str, expected: impl IntoIterator<Item = i64>, complete: bool) {
    let expected: Vec<i64> = expected.into_iter().collect();
    let view = View::new(rules, text).unwrap().with_offset(0);
    for shuffle in [0, 2, 3] {
        let mut rng = fastrand::Rng::with_seed(shuffle);
        let mut terms = Terms::with_tuning(&view, Tuning { shuffle, ..Tuning::default() }).unwrap();
        let mut at = 0;
        while at < expected.len() {
            at = (at + rng.usize(..=expected.len() / 3) * shuffle as usize / 2).min(expected.len());
            let count = rng.usize(1..200).min(expected.len() - at);
            terms.skip_to(at as i64).unwrap();
            let found = terms.take(count).unwrap();
            assert_eq!(found, expected[at..at + count], "{rules} --show '{text}' --from {at}");
            at += count;
        }
        assert!(!complete || terms.take(1).unwrap().is_empty(), "{rules} --show '{text}' goes on");
    }
}

fn transformed(text: &str, input: &[i64], ended: bool) -> Vec<i64> {
    let view = if text.is_empty() { "terms".to_owned() } else { format!("terms | {text}") };
    let mut transforms = Transforms::after(&view, 1, false).unwrap().1;
    let mut terms = Vec::new();
    transforms.push(input.iter().copied());
    if ended {
        transforms.end();
    }
    while terms.len() < 12 && transforms.pull(1, &mut terms).unwrap() == Flow::Ready {}
    terms
}

#[test]
fn transforms_hold_back_what_is_not_final() {
    let input = [3, 0, 0, 4, 1, 1, 7];
    let cases: [(&str, &[i64], &[i64]); 18] = [
        ("", &input, &[]),
        ("differences", &[-3, 0, 4, -3, 0, 6], &[]),
        ("sums", &[3, 3, 3, 7, 8, 9, 16], &[]),
        ("records", &[3, 4, 7], &[]),
        ("record-positions", &[1, 4, 7], &[]),
        ("positions:1", &[5, 6], &[]),
        ("distinct", &[3, 0, 4, 1, 7], &[]),
        ("skip:1 | every:2", &[0, 4, 1], &[]),
        ("where term > 1 || position == 2 | term * position", &[3, 0, 12, 28], &[]),
        ("run-lengths", &[1, 2, 1, 2], &[1]),
        ("sorted", &[], &[0, 0, 1, 1, 3, 4, 7]),
        ("first:4 | sorted | run-lengths", &[2, 1, 1], &[]),
        ("first:0 | sorted", &[], &[]),
        ("inverse", &[1, 4], &[-1, 0, 3, -1, -1, 6]),
        ("inverse:1", &[5], &[-1, 1, 4, -1, -1, 7]),
        ("complement | first:5", &[], &[2, 5, 6, 8, 9]),
        ("records | complement | first:6", &[0, 1, 2, 5, 6], &[8]),
        ("records | complement | first:2 | complement | first:2", &[2, 3], &[]),
    ];
    for (text, early, late) in cases {
        assert_eq!(transformed(text, &input, false), early, "{text}");
        assert_eq!(transformed(text, &input, true), [early, late].concat(), "{text}");
    }
}

#[test]
fn placements_are_viewed_alike_from_cells_and_from_turns() {
    for line in [
        "place knight zebra wazir --first 1",
        "place knight ferz --blocked-by all --board hex",
        "place queen knight --board antidiagonal",
        "place knight king --board hilbert",
        "place king rook wazir --blocked-by all --board square:20",
        "place knight king --blocked-by 00,11 --board diamond:25",
    ] {
        let rules: Rules = line.parse().unwrap();
        let (board, first) = (rules.board(), rules.first() as i64);
        let (all, owners) = whole(&rules, Goal::Cells(3000));
        let complete = board.size().is_some();
        let check = |text: &str, expected: Vec<i64>| check(&rules, text, expected, complete);
        let indices = || 0..owners.len() as u64;
        let having = |test: fn(i64) -> bool| -> Vec<i64> {
            let kept = indices().filter(|&index| test(owners[index as usize]));
            kept.map(|index| index as i64 + first).collect()
        };
        let turns: HashMap<u64, i64> = all.turns.iter().map(|turn| turn.index).zip(1..).collect();
        check("owner", owners.clone());
        check("owner + 0 * rank", owners.clone());
        check("turn", indices().map(|index| turns.get(&index).copied().unwrap_or(0)).collect());
        check("cells:2", having(|owner| owner == 2));
        check("cells:2 | number + 0 * turn", having(|owner| owner == 2));
        check("cells:2 | rank", (1..=having(|owner| owner == 2).len() as i64).collect());
        check("cells", having(|owner| owner != 0));
        check("empty", having(|owner| owner == 0));
        check("cells | complement", having(|owner| owner == 0));
        check("turns", all.turns.iter().map(|turn| turn.index as i64 + first).collect());
        let per_ring: Vec<i64> = (0..board.ring(owners.len() as u64))
            .map(|ring| board.ring_start(ring)..board.ring_start(ring + 1))
            .map(|ring| ring.filter(|&index| owners[index as usize] == 1).count() as i64)
            .collect();
        check("cells:1 | per-ring", per_ring.clone());
        check("where owner == 1 | per-ring", per_ring.clone());
        check("turns | where owner == 1 | per-ring", per_ring);
        let inward = (0..12).filter_map(|k| board.index(Cell::new(5 - k, k)));
        let inward = inward.map(|index| owners[index as usize]);
        super::tests::check(&rules, "ray:-1,1@5,0", inward, line.contains("antidiagonal"));

        let below = |terms: Vec<i64>| terms.into_iter().take_while(|&number| number < 500 + first);
        let own = |text| within(&rules, text, Goal::Cells(500), usize::MAX);
        assert!(below(having(|owner| owner == 1)).eq(own("cells:1")), "{line}");
        assert!(below(having(|owner| owner == 1)).eq(own("cells:1 | number + 0 * turn")), "{line}");
        let numbers = all.turns.iter().map(|turn| turn.index as i64 + first);
        assert!(below(numbers.collect()).eq(own("turns")), "{line}");
        let early = all.turns[..30].iter().filter(|turn| turn.player == 1);
        let early = early.map(|turn| turn.index as i64 + first);
        assert!(early.eq(within(&rules, "cells:1", Goal::Turns(30), usize::MAX)), "{line}");
    }
}

#[test]
fn a_colouring_is_read_along_any_path() {
    for line in ["mex queen", "mex knight --board hilbert", "mex king --board triangle"] {
        let rules: Rules = line.parse().unwrap();
        let (_, values) = whole(&rules, Goal::Cells(5000));
        let along = |cells: &mut dyn Iterator<Item = Cell>| -> Vec<i64> {
            let indices = cells.filter_map(|cell| rules.board().index(cell));
            indices.map_while(|index| values.get(index as usize).copied()).collect()
        };
        check(&rules, "row:3", along(&mut (0..).map(|x| Cell::new(x, 3))), false);
        let column = along(&mut (0..99).map(|y| Cell::new(9, y)));
        check(&rules, "column:9", column, line.contains("triangle"));
        check(&rules, "ray:2,1", along(&mut (0..).map(|k| Cell::new(2 * k, k))), false);
        for other in ["diamond", "hilbert", "corner:5"] {
            let mut cells = other.parse::<crate::board::Board>().unwrap().cells_from(0);
            check(&rules, &format!("board:{other}"), along(&mut cells), other == "corner:5");
        }
        let twos = (0..).zip(&values).filter(|(_, value)| **value == 2).map(|(index, _)| index);
        check(&rules, "cells:2", twos, false);
    }
}

#[test]
fn a_placement_is_read_in_the_order_of_another_board() {
    for line in ["place knight --players 5", "place queen knight", "place king --board corner"] {
        let rules: Rules = line.parse().unwrap();
        let owners = within(&rules, "owner", Goal::Cells(9000), usize::MAX);
        for other in ["diamond", "antidiagonal", "strip-3", "corner:5"] {
            let cells = other.parse::<crate::board::Board>().unwrap().cells_from(0);
            let indices = cells.filter_map(|cell| rules.board().index(cell));
            let expected: Vec<_> =
                indices.map_while(|at| owners.get(at as usize).copied()).collect();
            for text in ["owner", "owner + 0 * turn"] {
                let view = format!("board:{other} | {text}");
                let terms = within(&rules, &view, Goal::Cells(9000), usize::MAX);
                assert!(terms == expected, "{line} --show '{view}'");
            }
        }
    }
}

#[test]
fn rings_have_sums_and_extremes() {
    let rules: Rules = "mex queen --board wedge".parse().unwrap();
    let (_, values) = whole(&rules, Goal::Cells(10_000));
    let rings = || (0..100).map(|k| values[k * k..(k + 1) * (k + 1)].iter().copied());
    check(&rules, "value | per-ring:sum", rings().map(Iterator::sum), false);
    check(&rules, "value | per-ring:max", rings().filter_map(Iterator::max), false);
    let least = rings().map(|ring| ring.filter(|&value| value > 9).min().unwrap_or(-1));
    check(&rules, "where value > 9 | per-ring:min", least, false);
}

#[test]
fn a_board_is_listed_without_a_run() {
    let terms =
        |board: &str, text: &str| Listing::new(board.parse().unwrap(), 1, text).unwrap().terms();
    for (board, text, expected) in [
        ("square:2", "x", &[0, 1, 1, 0, -1, -1, -1, 0, 1][..]),
        ("square:2", "number_at(x, y - 1)", &[8, 9, 2, 1, 6, 7, -1, -1, -1]),
        ("square:4", "ray:1,1", &[1, 3, 13, 31]),
        ("corner:2", "board:corner-zigzag | coordinates", &[0, 0, 1, 0, 1, 1, 0, 1]),
        ("wedge:3", "per-ring:sum", &[1, 9, 35]),
        ("wedge", "row:2", &[7, 6, 5]),
        ("strip-5", "row:1", &[10, 9, 8, 7, 6]),
        ("strip-5", "ray:1,1@-2,0", &[11, 19, 23, 27, 35]),
        ("strip-2", "column:1 | first:4", &[2, 3, 6, 7]),
    ] {
        assert_eq!(terms(board, text).take(99).unwrap(), expected, "{board} {text}");
    }
    let mut far = terms("square", "y");
    far.skip_to(10i64.pow(18)).unwrap();
    assert_eq!(far.take(1).unwrap(), [500_000_000]);
}

#[test]
fn a_walk_is_viewed_step_by_step() {
    for line in
        ["walk", "walk --piece camel --start 7", "walk --board hex:12 --when-trapped backtrack"]
    {
        let rules: Rules = line.parse().unwrap();
        let steps = whole(&rules, Goal::End).0.steps;
        let numbers = || steps.iter().map(|step| step.index as i64 + 1);
        let moves = || steps.iter().zip(&steps[1..]);
        check(&rules, "cells", numbers(), true);
        check(&rules, "move", 0..steps.len() as i64, true);
        check(&rules, "dx", [0].into_iter().chain(moves().map(|(a, b)| b.cell.x - a.cell.x)), true);
        check(
            &rules,
            "coordinates",
            steps.iter().flat_map(|step| [step.cell.x, step.cell.y]),
            true,
        );
        let retreats = moves().filter(|(_, to)| to.kind == StepKind::Retreat);
        check(&rules, "retreats", retreats.map(|(from, _)| from.index as i64 + 1), true);
        let arrivals: HashMap<i64, i64> =
            numbers().enumerate().rev().map(|(at, number)| (number, at as i64)).collect();
        let size = rules.board().size();
        let unvisited = (1..=size.unwrap_or(20_000) as i64).filter(|n| !arrivals.contains_key(n));
        check(&rules, "unvisited", unvisited.clone(), size.is_some());
        check(&rules, "cells | complement", unvisited.clone(), size.is_some());
        check(&rules, "number | complement", unvisited, size.is_some());
        let arrival = |number: i64| arrivals.get(&number).copied();
        let inverse = (1..=numbers().max().unwrap()).map(|n| arrival(n).map_or(-1, |at| at + 1));
        check(&rules, "cells | inverse", inverse, true);
        let ray = (0..99).filter_map(|x| rules.board().index(Cell::new(x, 0)));
        let ray = ray.map(|index| arrival(index as i64 + 1).unwrap_or(-1));
        check(&rules, "ray:1,0", ray, size.is_some());
    }
}

#[test]
fn a_cell_is_unvisited_only_once_that_is_sure() {
    let unvisited = |line: &str| within(&line.parse().unwrap(), "unvisited", Goal::Moves(1000), 4);
    assert!(unvisited("walk").is_empty());
    assert_eq!(unvisited("walk --piece ferz"), [2, 4, 6, 8]);
    assert_eq!(unvisited("walk --piece to:1,0+to:-1,0"), [3, 4, 5]);
}

#[test]
fn the_terms_before_a_fault_are_handed_out() {
    for (text, before) in
        [("10 / (number - 3)", 2), ("cells | first:9 | 10 / (term - 3)", 2), ("2^62 | sums", 1)]
    {
        let view = View::new(&"walk".parse().unwrap(), text).unwrap();
        assert_eq!(Terms::new(&view).unwrap().take(before).unwrap().len(), before, "{text}");
        let fault = Terms::new(&view).unwrap().take(before + 1).unwrap_err();
        assert_eq!(fault.kind(), ErrorKind::Failure, "{text}");
    }
}

#[test]
fn a_call_returns_even_if_no_term_ever_comes() {
    for text in ["unvisited | where x > 10^9", "number | complement | where term < 0"] {
        let mut terms = Terms::new(&View::new(&"walk".parse().unwrap(), text).unwrap()).unwrap();
        let mut values = Vec::new();
        assert!((0..50).all(|_| terms.advance(1, &mut values).unwrap()) && values.is_empty());
    }
}

#[test]
fn a_wrong_view_names_the_way_out() {
    for (rules, text, way_out) in [
        ("place knight knight", "", "empty stage"),
        ("place knight knight", "empty |", "empty stage"),
        ("place knight knight", "emty", "did you mean `empty`"),
        ("place knight knight", "empty | diferences", "did you mean `differences`"),
        ("place knight knight", "sums | runlengths", "did you mean `run-lengths`"),
        ("place knight knight", "empty differences", "put `|` between"),
        ("place knight knight", "cells:3", "from 0 to 2"),
        ("place knight knight", "unvisited", "its sources are"),
        ("place knight knight", "owner | empty", "put it first"),
        ("place knight knight", "empty | sums | x", "nearer the source"),
        ("place knight knight", "owner | complement", "`first:N`"),
        ("place knight knight", "owner | every:0", "1 or more"),
        ("place knight knight", "owner | skip", "`skip:4`"),
        ("place knight knight", "ray:0,0", "does not move"),
        ("place knight knight", "ray:1", "`ray:1,0`"),
        ("place knight knight", "ray:1,0 | per-ring", "cannot finish a ring"),
        ("place knight knight", "board:hex", "has other cells"),
        ("place knight knight", "é", "unknown name"),
        ("mex queen --board corner", "row:-1", "no cell on the board"),
        ("mex queen --least 1", "cells:0", "from 1"),
        ("place knight knight", "owner | per-ring:mean", "takes `:sum`"),
        ("place knight knight", "from_number", "choose from"),
        ("walk", "label", "--labels"),
        ("walk", "from_label", "--labels"),
        ("walk", "cells | sums | from_x", "nearer the source"),
    ] {
        let error = View::new(&rules.parse().unwrap(), text).unwrap_err();
        assert_eq!((error.kind(), error.flag()), (ErrorKind::Usage, Some("show")), "{text}");
        assert!(error.to_string().contains(way_out), "{text}: {error}");
    }
}

#[test]
fn a_view_has_the_turn_that_the_rules_see() {
    let terms = |rules: &str, view, skip| {
        let mut terms = Terms::new(&View::new(&rules.parse().unwrap(), view).unwrap()).unwrap();
        terms.skip_to(skip).unwrap();
        terms.take(6).unwrap()
    };
    let left = "walk --piece wazir --prefer turn --only 'turn != 0 and last_dx != 2'";
    assert_eq!(terms(left, "turn", 1), [-1, -1, 90, 90, 270, 90]);
    assert_eq!(terms("walk", "last_dx", 1001), terms("walk", "dx", 1000));
}
