//! Checkpoints at intervals.

use std::time::{Duration, Instant};

use gambado_core::internal::memory::suspend_last_resort;
use gambado_core::{Error, Goal, Process, Reason, Result, Run, Sink, Slice, Status, Wants};
use gambado_store::Recorder;

const USUAL_INTERVAL: Duration = Duration::from_secs(60);

/// A sink that records a run in a file, and commits it often enough that a crash loses little.
pub struct Saver {
    recorder: Recorder,
    goal: Goal,
    interval: Duration,
    /// When the run went on from its last checkpoint.
    since: Instant,
}

impl Saver {
    /// Saves a run towards `goal`. `interval` is the most work that a crash may lose, if that is not
    /// a minute.
    pub fn new(recorder: Recorder, goal: Goal, interval: Option<Duration>) -> Self {
        let interval = interval.unwrap_or(USUAL_INTERVAL);
        // A checkpoint begins a little early, since it needs time to reach the disk.
        let interval = interval - (interval / 10).min(Duration::from_secs(5));
        Self { recorder, goal, interval, since: Instant::now() }
    }

    /// Writes the last checkpoint of a run whose driving came to `driven`, and passes that on. A
    /// checkpoint that cannot be written matters more than a request to stop, and less than a fault.
    pub fn finish(self, run: &Run, driven: Result<Status>) -> Result<Status> {
        match (self.commit(run, driven.as_ref().ok().copied()), driven) {
            (_, Err(fault)) if fault.reason() != Some(Reason::Stopped) => Err(fault),
            (committed, driven) => committed.and(driven),
        }
    }

    /// Writes the last checkpoint. `status` is `None` if the run has stopped short.
    pub fn commit(mut self, run: &Run, status: Option<Status>) -> Result<()> {
        suspend_last_resort();
        let committed = self.recorder.commit(run, self.goal, status.unwrap_or(Status::Running));
        committed.and(self.recorder.close()).map_err(reassure)
    }
}

impl Sink for Saver {
    fn wants(&self, _process: Process) -> Wants {
        self.recorder.wants()
    }

    fn take(&mut self, slice: &Slice, run: &Run) -> Result<()> {
        self.recorder.record(slice).map_err(reassure)?;
        if self.since.elapsed() >= self.interval {
            suspend_last_resort();
            self.recorder.commit(run, self.goal, Status::Running).map_err(reassure)?;
            self.since = Instant::now();
        }
        Ok(())
    }
}

fn reassure(error: Error) -> Error {
    error.reworded(format!("{error}; `gambado resume` can go on from its last checkpoint"))
}
