//! Answers from the formulas, against plain play.

use std::sync::Arc;

use super::{cases, prove, random_rules};
use crate::internal::DoubleCheck;
use crate::settle::Pattern;
use crate::view::{TermList, Terms, View, ViewSink};
use crate::{Digest, Goal, Owners, Rules, Run, Slice, Summary, Tuning};

/// The terms of a view after the first `skip`, and whether the run jumped.
fn terms(run: Run, view: &View, goal: Goal, skip: u64) -> (Vec<i64>, bool) {
    let (mut run, mut sink) = (run, ViewSink::new(view, goal, skip, TermList::new(5000)));
    run.drive(goal, &mut [&mut sink], &mut ()).unwrap();
    (sink.into_inner().terms, run.pattern().is_some())
}

fn proved_rules(seed: u64, count: u64) -> impl Iterator<Item = (Rules, Arc<Pattern>)> {
    let mut rng = fastrand::Rng::with_seed(seed);
    let texts = (0..cases(count)).map(move |_| random_rules(&mut rng));
    texts.filter_map(|text| Some((text.parse().unwrap(), Arc::new(prove(&text, 150)?))))
}

#[test]
fn views_give_the_same_terms_after_a_jump() {
    // Each view, and the power of the rings that its terms grow with.
    let views = [
        ("owner", 2),
        ("cells", 2),
        ("cells:1", 2),
        ("empty", 1),
        ("cells:1 | x,y", 2),
        ("cells:1 | differences", 1),
        ("cells | where x > y | owner", 1),
        ("cells:1 | per-ring", 1),
        ("empty | per-ring", 1),
        ("cells | where x > 2*y | per-ring", 1),
        ("cells | per-ring | differences", 1),
        ("cells | x | per-ring:max", 1),
        ("ray:1,1 | x,owner", 1),
        ("ray:1,1", 1),
        ("ray:2,1@-7,3", 1),
        ("row:200", 1),
        ("ray:1,0@-300,2", 1),
    ];
    let (mut rng, mut jumps) = (fastrand::Rng::with_seed(5), 0);
    for (rules, pattern) in proved_rules(5, 30) {
        let board = rules.board();
        for (text, power) in rng.choose_multiple(views, 6) {
            let view = View::new(&rules, text).unwrap();
            let goal = Goal::Cells(rng.u64(board.ring_start(350)..board.ring_start(450)));
            let skip = rng.u64(..500).pow(power) * rng.u64(..3).min(1);
            let played = terms(Run::new(&rules).unwrap(), &view, goal, skip);
            let tuning = Tuning { shuffle: rng.u64(..), ..Tuning::default().with_proof(true) };
            let run = Run::with_tuning(&rules, tuning).unwrap().with_pattern(pattern.clone());
            let (far, jumped) = terms(run, &view, goal, skip);
            assert!(far == played.0, "{rules} --show '{text}', {goal:?}, after {skip}");
            jumps += u64::from(jumped);
        }
    }
    assert!(jumps >= 30, "only {jumps} runs jumped");
}

#[test]
fn cells_are_read_as_a_run_hands_them_out() {
    for (rules, pattern) in proved_rules(6, 30) {
        let mut run = Run::with_tuning(&rules, Tuning { shuffle: 7, ..Tuning::default() }).unwrap();
        run.finish(Goal::Cells(pattern.first_index())).unwrap();
        let mut owners = Owners::default();
        let mut compare = |slice: &Slice| {
            pattern.read(slice.owners.start..slice.owners.start + slice.owners.len, &mut owners);
            assert!(owners == slice.owners, "{rules}");
            Ok(())
        };
        run.drive(Goal::Cells(2_000_001), &mut [&mut compare], &mut ()).unwrap();
    }
}

#[test]
fn a_far_goal_is_answered_and_double_checked() {
    let (rules, goal) = ("place knight --players 6".parse().unwrap(), Goal::Cells(10u64.pow(18)));
    let mut run = Run::with_tuning(&rules, Tuning::default().with_proof(true)).unwrap();
    let mut check = DoubleCheck::new(&run, Some(Digest::default()));
    let status = run.drive(goal, &mut [&mut check], &mut ()).unwrap();
    assert!(run.checkpoint(&mut Vec::new()).is_err());
    assert!(run.advance(goal, &mut Slice::default()).is_err());
    let report = check.confirm(run, goal, status, &mut ()).unwrap();
    let Summary::Place(summary) = &report.summary else { unreachable!() };
    assert_eq!(summary.proof.map(|proof| (proof.from_ring, proof.period)), Some((168, 12)));
    assert!(report.double_check.is_some() && summary.empty / 10u64.pow(12) == 499_999);
}

#[test]
fn the_double_check_fails_on_a_false_pattern() {
    let (rules, goal) = ("place knight --players 6".parse().unwrap(), Goal::Cells(1 << 50));
    let mut pattern = prove("place knight --players 6", 300).unwrap();
    pattern.certificate.pieces_before[0] += 1;
    let mut run = Run::new(&rules).unwrap().with_pattern(Arc::new(pattern));
    let mut check = DoubleCheck::new(&run, Some(Digest::default()));
    let status = run.drive(goal, &mut [&mut check], &mut ()).unwrap();
    let error = check.confirm(run, goal, status, &mut ()).unwrap_err();
    assert!(error.to_string().contains("double check failed"), "{error}");
}

#[test]
fn terms_past_the_last_cell_are_refused() {
    let rules = "place wazir ferz".parse().unwrap();
    for (text, from) in
        [("cells:1", 10i64.pow(18)), ("cells | per-ring", 1 << 40), ("row:0", 1 << 40)]
    {
        let mut terms = Terms::with_tuning(
            &View::new(&rules, text).unwrap(),
            Tuning::default().with_proof(true),
        )
        .unwrap();
        terms.skip_to(from).unwrap();
        assert!(terms.take(1).unwrap_err().to_string().contains("past cell 10^18"), "{text}");
    }
}

#[test]
fn a_run_keeps_every_slice_for_a_sink_that_needs_them() {
    let pattern = Arc::new(prove("place wazir ferz", 100).unwrap());
    let mut run = Run::new(&"place wazir ferz".parse().unwrap()).unwrap().with_pattern(pattern);
    run.drive(Goal::Cells(1 << 20), &mut [&mut Digest::default()], &mut ()).unwrap();
    assert!(run.pattern().is_none());
}
