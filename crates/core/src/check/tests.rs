use super::*;
use crate::view::{TermList, View};

/// Passes slices on with one fault in them, as an engine with a bug would.
struct Faulty<'a>(&'a mut dyn Sink);

impl Sink for Faulty<'_> {
    fn wants(&self, process: Process) -> Wants {
        self.0.wants(process)
    }

    fn take(&mut self, slice: &Slice, run: &Run) -> Result<()> {
        let mut slice = slice.clone();
        slice.steps.iter_mut().filter(|step| step.index == 9).for_each(|step| step.index = 11);
        slice.values.first_mut().into_iter().for_each(|value| *value += 1);
        if slice.owners.start == 0 && slice.owners.len > 0 {
            slice.owners.planes[0][0] ^= 1;
        }
        self.0.take(&slice, run)
    }

    fn catch_up(&mut self, run: &Run, status: Status) -> Result<bool> {
        self.0.catch_up(run, status)
    }

    fn need(&self) -> Need {
        self.0.need()
    }
}

const RULES: [&str; 3] = ["walk", "place knight knight", "mex queen"];

fn start(rules: &str, tuning: Tuning) -> (Run, Goal) {
    let run = Run::with_tuning(&rules.parse().unwrap(), tuning).unwrap();
    let goal = run.rules().process().goal(1500);
    (run, goal)
}

fn assert_fails(outcome: Result<Report>, difference: &str) {
    let error = outcome.unwrap_err();
    assert_eq!(error.reason(), Some(Reason::FailedCheck));
    assert!(error.to_string().contains(difference), "{error}");
}

#[test]
fn a_wrong_cell_is_caught() {
    for rules in RULES {
        let (mut run, goal) = start(rules, Tuning::default());
        let mut check = DoubleCheck::new(&run, Some(Digest::default()));
        let status = run.drive(goal, &mut [&mut Faulty(&mut check)], &mut ()).unwrap();
        assert_fails(check.confirm(run, goal, status, &mut ()), "gave the digests");
    }
}

#[test]
fn a_wrong_term_of_a_right_run_is_caught() {
    for rules in RULES {
        let (mut run, _) = start(rules, Tuning::default());
        let mut view = ViewSink::new(&View::usual(run.rules()), Goal::End, 0, TermList::new(50));
        let mut check = DoubleCheck::new(&run, Some(Digest::default()));
        let status = run.drive(Goal::End, &mut [&mut check, &mut Faulty(&mut view)], &mut ());
        check.cover_terms(&view);
        assert_fails(check.confirm(run, Goal::End, status.unwrap(), &mut ()), "different terms");
    }
}

#[test]
fn a_wrong_checkpoint_is_caught() {
    let (mut other, goal) = start("place knight zebra", Tuning::default());
    other.finish(Goal::Cells(500)).unwrap();
    let mut bytes = Vec::new();
    other.checkpoint(&mut bytes).unwrap();
    let rules = "place zebra knight".parse().unwrap();
    let mut run = Run::restore(&rules, Tuning::default(), &mut &bytes[..]).unwrap();
    let check = DoubleCheck::new(&run, None);
    let status = run.finish(goal).unwrap();
    assert_fails(check.confirm(run, goal, status, &mut ()), "gave the summaries");
}

#[test]
fn right_terms_are_confirmed() {
    for (rules, view) in [
        ("walk", "unvisited"),
        ("walk", "cells | records"),
        ("walk --when-trapped backtrack", "cells | inverse"),
        ("place knight knight", "empty | differences"),
        ("place queen", "cells"),
        ("mex queen", "value"),
    ] {
        let (_, count) = start(rules, Tuning::default());
        for (goal, most) in [(Goal::End, 300), (count, 300), (count, usize::MAX)] {
            let (mut run, _) = start(rules, Tuning::default());
            let view = View::new(run.rules(), view).unwrap();
            if most == usize::MAX && view.endless(goal) {
                continue;
            }
            let mut view = ViewSink::new(&view, goal, 7, TermList::new(most));
            let mut check = DoubleCheck::new(&run, Some(Digest::default()));
            let status = run.drive(goal, &mut [&mut check, &mut view], &mut ()).unwrap();
            check.cover_terms(&view);
            let report = check.confirm(run, goal, status, &mut ()).unwrap();
            assert!(report.double_check.is_some(), "{rules}");
        }
    }
}

#[test]
fn every_walk_is_checked_by_another_engine() {
    for rules in [
        "walk",
        "walk --piece 1,3 --when-trapped backtrack",
        "walk --prefer exits",
        "walk --board cubic",
        "walk --piece queen",
        "walk --piece anywhere --when-trapped undo",
    ] {
        for tuning in [Tuning::default(), Tuning::REFERENCE] {
            let (run, _) = start(rules, tuning);
            assert_ne!(start(rules, second_opinion(&run)).0.engine(), run.engine(), "{rules}");
        }
    }
}

#[test]
fn the_reference_checks_a_past_that_it_may_not_have_computed() {
    for rules in RULES {
        let uses_reference =
            |run: &Run| DoubleCheck::new(run, None).tunings.contains(&Tuning::REFERENCE);
        let (mut run, goal) = start(rules, Tuning::REFERENCE);
        assert!(!uses_reference(&run));
        run.finish(goal).unwrap();
        assert!(uses_reference(&run));
    }
}

#[test]
fn the_verdict_on_a_walk_names_its_engines_and_what_they_share() {
    for (flags, engines, shared) in [
        ("", "`tiles` and `general`", "pieces and the meaning"),
        ("--labels divisors --prefer label", "`general` and `reference`", "pieces, the labels and"),
        ("--piece rook", "`search` and `reference`", "turns, the counts of visits and"),
    ] {
        let (mut run, goal) =
            (Run::new(&format!("walk {flags}").parse().unwrap()).unwrap(), Goal::Moves(30));
        let mut check = DoubleCheck::new(&run, Some(Digest::default()));
        let status = run.drive(goal, &mut [&mut check], &mut ()).unwrap();
        let verdict = check.confirm(run, goal, status, &mut ()).unwrap().to_string();
        assert!(verdict.contains(engines) && verdict.contains(shared), "{verdict}");
    }
}
