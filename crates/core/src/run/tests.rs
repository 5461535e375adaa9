use super::*;
use crate::{ErrorKind, Process, Reason, Wants};

fn start(rules: &str) -> Run {
    Run::new(&rules.parse().unwrap()).unwrap()
}

/// Counts its slices, and has the need `then` once it has had three.
struct Counter {
    slices: u64,
    then: Need,
}

impl Sink for Counter {
    fn wants(&self, _process: Process) -> Wants {
        Wants::NOTHING
    }

    fn take(&mut self, _slice: &Slice, _run: &Run) -> Result<()> {
        self.slices += 1;
        Ok(())
    }

    fn need(&self) -> Need {
        if self.slices >= 3 { self.then } else { Need::Whatever }
    }

    fn memory(&self) -> u64 {
        1 << 40
    }
}

#[test]
fn the_needs_of_the_sinks_decide_where_a_run_stops() {
    let count = Goal::Cells(50_000);
    for (goal, other, status) in [
        (Goal::End, Need::Whatever, Status::Running),
        (Goal::End, Need::Everything, Status::Ended),
        (count, Need::Nothing, Status::Running),
        (count, Need::Whatever, Status::Reached),
        (count, Need::Everything, Status::Reached),
    ] {
        let [mut a, mut b] = [Need::Nothing, other].map(|then| Counter { slices: 0, then });
        let mut run = start("mex knight --board square:200");
        assert_eq!(run.drive(goal, &mut [&mut a, &mut b], &mut ()), Ok(status), "{other:?}");
        assert_eq!((a.slices, a.slices == 3), (b.slices, status == Status::Running));
    }
}

#[test]
fn a_stopped_run_goes_on_where_it_was() {
    let (goal, mut whole, mut in_parts) =
        (Goal::Cells(99_999), Digest::default(), Digest::default());
    start("place knight zebra").drive(goal, &mut [&mut whole], &mut ()).unwrap();
    let (mut run, mut stops) = (start("place knight zebra"), 0);
    let stop = &mut |_: &Progress| Err(Error::stopped());
    while let Err(error) = run.drive(goal, &mut [&mut in_parts], stop) {
        assert_eq!(error.reason(), Some(Reason::Stopped));
        stops += 1;
    }
    assert!(stops > 3);
    assert_eq!(in_parts, whole);
}

#[test]
fn every_sink_gets_the_slice_that_one_fails_on() {
    let mut failing = |_: &Slice| Err(Error::because(Reason::Io, "the disk is full"));
    let mut counter = Counter { slices: 0, then: Need::Whatever };
    let outcome = start("walk").drive(Goal::End, &mut [&mut failing, &mut counter], &mut ());
    assert_eq!((outcome.unwrap_err().reason(), counter.slices), (Some(Reason::Io), 1));
}

#[test]
fn a_watcher_sees_the_memory_of_the_sinks() {
    let (mut counter, mut most) = (Counter { slices: 0, then: Need::Whatever }, 0);
    let mut watcher = |progress: &Progress| {
        most = progress.memory().max(most);
        Ok(())
    };
    start("walk").drive(Goal::End, &mut [&mut counter], &mut watcher).unwrap();
    assert!(most > 1 << 40);
}

#[test]
fn a_goal_that_is_never_reached_is_refused() {
    for rules in ["place knight", "mex queen", "walk --when-trapped backtrack"] {
        assert_eq!(start(rules).finish(Goal::End).unwrap_err().kind(), ErrorKind::Usage, "{rules}");
    }
    assert_eq!(start("place knight --board square:3").finish(Goal::End), Ok(Status::Ended));
}
