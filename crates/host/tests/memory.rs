//! Work under a limit on memory stops in time, by the allocator's count.

use std::sync::{Mutex, MutexGuard, PoisonError};

use gambado_core::internal::memory::{self, Counting};
use gambado_core::view::{TermList, View, ViewSink};
use gambado_core::{Reason, Rules, Run, Sink, Tuning};
use gambado_host::MemoryLimit;

#[global_allocator]
static ALLOCATOR: Counting = Counting;

/// The count is the whole process's, so the tests take turns.
fn turn() -> MutexGuard<'static, ()> {
    static TURN: Mutex<()> = Mutex::new(());
    TURN.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Drives a run until `allowance` stops it, and returns it with the most that it took.
fn stopped(rules: &str, tuning: Tuning, view: Option<&str>, allowance: u64) -> (Run, u64) {
    let rules: Rules = rules.parse().unwrap();
    let goal = rules.process().goal(1 << 40);
    memory::peak();
    let (before, mut limit) = (memory::held(), MemoryLimit::on_call(Some(allowance)));
    let mut run = Run::with_tuning(&rules, tuning).unwrap();
    let view = view.map(|view| View::new(&rules, view).unwrap());
    let mut sink = view.map(|view| ViewSink::new(&view, goal, 0, TermList::new(usize::MAX)));
    let mut sinks = Vec::from_iter(sink.as_mut().map(|sink| sink as &mut dyn Sink));
    let error = run.drive(goal, &mut sinks, &mut limit).unwrap_err();
    assert_eq!(error.reason(), Some(Reason::Memory), "{rules}: {error}");
    (run, memory::peak() - before)
}

#[test]
fn the_count_is_exact_across_threads() {
    let _turn = turn();
    let (before, own) = (memory::held(), memory::held_by_thread());
    let mut block = std::thread::spawn(|| vec![1u8; 30 << 20]).join().unwrap();
    block.reserve_exact(10 << 20);
    // The test harness may allocate a little meanwhile.
    assert!(memory::held().abs_diff(before + (40 << 20)) < 1 << 16);
    assert!((memory::held_by_thread() - own).abs_diff(10 << 20) < 1 << 16);
    drop(block);
    assert!(memory::held().abs_diff(before) < 1 << 16);
    assert!(memory::peak() > before + (39 << 20));
}

#[test]
fn only_what_fits_is_granted() {
    let _turn = turn();
    let (_limit, mut bytes) = (MemoryLimit::on_call(Some(8 << 20)), Vec::<u8>::new());
    memory::refusable(|| bytes.try_reserve_exact(6 << 20)).unwrap();
    assert_eq!(memory::take_growth().rise, 0);
    let error = memory::refusable(|| bytes.try_reserve_exact(9 << 20)).unwrap_err();
    assert!(error.to_string().contains("needs more than 8 MiB"), "{error}");
    assert_eq!(bytes.capacity(), 6 << 20);
    assert!(memory::admit(1 << 20).is_ok() && memory::admit(3 << 20).is_err());
}

#[test]
fn a_growing_run_stops_within_its_limit_and_has_a_checkpoint() {
    let _turn = turn();
    for (rules, tuning, allowance) in [
        ("walk --piece 1,500 --when-trapped backtrack", Tuning::REFERENCE, 5 << 20),
        ("place knight knight", Tuning::REFERENCE, 3 << 20),
    ] {
        let (run, peak) = stopped(rules, tuning, None, allowance);
        assert!((allowance / 4..allowance / 10 * 11).contains(&peak), "{rules} took {peak}");
        run.checkpoint(&mut std::io::sink()).unwrap();
    }
}

#[test]
fn a_growing_view_stops_within_its_limit() {
    let _turn = turn();
    let allowance = 10 << 20;
    for view in [
        "cells",
        "cells | distinct | where term < 0",
        "cells | 2 * term | inverse",
        "cells | first:1e12 | sorted",
        "cells | first:1e12 | cycles",
        "cells | first:1e12 | complement",
    ] {
        let rules = "walk --when-trapped backtrack";
        let (run, peak) = stopped(rules, Tuning::default(), Some(view), allowance);
        assert!((allowance / 4..allowance / 10 * 11).contains(&peak), "{view} took {peak}");
        run.checkpoint(&mut std::io::sink()).unwrap();
    }
}
