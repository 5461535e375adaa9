//! Tests of the general walk. The catalogue's tests check it against every published walk.

mod faults;
mod oracle;
mod variants;

use crate::board::Cell;
use crate::{Goal, Rules, Run, Slice, Status, Step, StepKind, Summary, Tuning, Wants};

fn rules(flags: &str) -> Rules {
    format!("walk {flags}").parse().unwrap_or_else(|error| panic!("{flags}: {error}"))
}

/// The steps from where `run` stands until it has made `moves` moves.
fn steps(run: &mut Run, moves: u64) -> Vec<Step> {
    let (mut slice, mut steps) = (Slice::new(Wants::EVENTS), Vec::new());
    loop {
        let status = run.advance(Goal::Moves(moves), &mut slice);
        let status = status.unwrap_or_else(|error| panic!("{}: {error}", run.rules()));
        steps.extend(&slice.steps);
        if status != Status::Running {
            return steps;
        }
    }
}

fn reference(flags: &str) -> Run {
    Run::with_tuning(&rules(flags), Tuning::REFERENCE).unwrap()
}

fn numbers(flags: &str, moves: u64) -> Vec<u64> {
    steps(&mut reference(flags), moves).iter().map(|step| step.index + 1).collect()
}

#[test]
fn walks_end_where_the_oeis_says() {
    for (flags, moves, last) in [
        ("", 2015, 2084),
        ("--labels prime-factors --prefer label,euclid", 369, 522),
        ("--piece king --prefer -divisors(number)", 1784, 1478),
        ("--prefer max(neighbours,7)", 23014, 25809),
        ("--only crossings==0", 36, 53),
        ("--only turn!=0", 217, 118),
        ("--piece lame:knight", 87, 90),
        ("--piece box:4 --only is_prime(number)", 308, 3331),
        ("--piece lame:rook --only is_prime(number) --ride-to first --range 1500", 133, 863),
        ("--walkers 3", 4525, 4512),
        ("--walkers 2 --when-trapped stop-all", 3758, 4242),
    ] {
        let mut run = reference(flags);
        assert_eq!(run.finish(Goal::End), Ok(Status::Ended), "{flags}");
        let Summary::Walk(walk) = run.summary() else { unreachable!() };
        assert_eq!((walk.moves, walk.last.number, walk.trapped), (moves, last, true), "{flags}");
    }
}

#[test]
fn names_have_their_documented_values() {
    let keys = "x,y,z,ring,visits,neighbours,exits,from_number,from_x,from_euclid,dx,dy,last_dx,\
                last_dy,distance,turn,moves,visited,walker,label,from_label,number_at(1,1),\
                label_at(0,0),visits_at(0,0),visits_at(2^40,0)";
    let mut run = reference(&format!("--labels divisors --prefer 'number,{keys}'"));
    run.finish(Goal::Moves(1)).unwrap();
    assert_eq!(
        run.choices().unwrap()[0].keys,
        [3, 1, 1, 0, 1, 0, 1, 7, 10, 2, 5, -1, 2, 2, -1, 5, 144, 1, 2, 1, 2, 5, 3, 1, 1, 0, 3]
    );
}

#[test]
fn a_walker_that_goes_anywhere_makes_the_ekg_sequence() {
    let flags = "--piece anywhere --only 'moves == 0 or gcd(number, from_number) > 1'";
    assert_eq!(numbers(flags, 13), [1, 2, 4, 6, 3, 9, 12, 8, 10, 5, 15, 18, 14, 7]);
}

#[test]
fn walkers_may_have_their_own_pieces_and_starts() {
    assert_eq!(numbers("--piece 'wazir ferz' --start '1 2'", 4), [1, 2, 4, 8, 3, 6]);
}

#[test]
fn rules_read_back_from_their_usual_spelling() {
    let long = format!("--only {}1", "1+".repeat(4000));
    for (flags, usual) in [
        ("--prefer NUMBER --visits 1 --when-trapped stop-all", ""),
        ("--prefer 'taxicab, (euclid), number'", "--prefer taxicab,euclid"),
        ("--piece '2,1 knight' --start '5 5'", "--start 5 --walkers 2"),
        ("--only isprime(x)&&y>0", "--only 'is_prime(x) and y > 0'"),
        (
            "--range 1e3 --piece Rook --visits Unlimited",
            "--piece rook --visits unlimited --range 1000",
        ),
        (&long, &long),
    ] {
        assert_eq!(rules(flags).to_string(), format!("walk {usual}").trim());
        assert_eq!(rules(usual), rules(flags));
    }
}

#[test]
fn norms_alone_are_plain_however_they_are_spelled() {
    let plain = |flags| matches!(rules(flags), Rules::Walk(walk) if walk.norm_rules().is_some());
    assert!(plain("--prefer '(TAXICAB), number, euclid' --labels digits --visits 3"));
    for flags in ["--only 1", "--prefer x", "--walkers 2", "--piece mao", "--visits unlimited"] {
        assert!(!plain(flags), "{flags}");
    }
}

#[test]
fn a_checkpoint_at_any_slice_changes_nothing() {
    for flags in [
        "--when-trapped backtrack --only 'crossings == 0 and turn != 0' --walkers 2",
        "--walkers 5 --when-trapped stop-all --board square:6",
        "--visits 3 --prefer visits,-visited%3*x --board cubic",
        "--piece queen+box:3 --only is_prime(number)",
        "--piece anywhere --prefer distance --labels divisors --only label>3",
    ] {
        let mut whole = reference(flags);
        let expected = steps(&mut whole, 300);
        let (mut run, mut found) = (reference(flags), Vec::new());
        for goal in (0..=300).step_by(25) {
            for pause in [true, false] {
                let mut bytes = Vec::new();
                run.checkpoint(&mut bytes).unwrap();
                let tuning = Tuning { shuffle: goal + 2, ..Tuning::REFERENCE };
                run = Run::restore(&rules(flags), tuning, &mut &bytes[..]).unwrap();
                let mut slice = Slice::new(Wants::EVENTS);
                if pause {
                    run.advance(Goal::Moves(goal), &mut slice).unwrap();
                }
                found.extend(if pause { slice.steps } else { steps(&mut run, goal) });
            }
        }
        assert_eq!((found, run.summary()), (expected, whole.summary()), "{flags}");
    }
}

#[test]
fn choices_agree_with_the_walk_on_either_engine() {
    for flags in [
        "--prefer taxicab,euclid --visits 2",
        "--board antidiagonal --piece king",
        "--piece lame:queen --only is_prime(number) --ride-to first --range 99",
        "--piece anywhere --prefer distance --only is_prime(number)",
        "--piece 'mao zebra' --prefer -y",
    ] {
        let (mut run, mut other) = (Run::new(&rules(flags)).unwrap(), reference(flags));
        steps(&mut run, 0);
        for moves in 0..40 {
            other.finish(Goal::Moves(moves)).unwrap();
            let choices = run.choices().unwrap();
            assert_eq!(choices, other.choices().unwrap(), "{flags}");
            assert!(choices[0].barred.is_none());
            assert_eq!(steps(&mut run, moves + 1)[0].cell, choices[0].cell.cell(), "{flags}");
        }
    }
    let mut trapped = reference("--piece lame:knight --only number!=63");
    trapped.finish(Goal::End).unwrap();
    let choices = trapped.choices().unwrap();
    assert!(choices.len() == 8 && choices.iter().all(|choice| choice.barred.is_some()));
}

#[test]
fn a_retreat_lists_the_cell_again_and_uses_no_visit() {
    let mut run = reference("--when-trapped backtrack");
    let steps = steps(&mut run, 2017);
    let kinds: Vec<_> = steps[2015..].iter().map(|step| (step.index, step.kind)).collect();
    let (forward, retreat) = (StepKind::Forward, StepKind::Retreat);
    assert_eq!(kinds, [(2083, forward), (2466, retreat), (2667, forward)]);
    assert_eq!((run.visits(steps[2016].cell), run.visits(Cell::new(1 << 35, 0))), (1, 0));
}
