//! Long work without the GIL, which still answers Ctrl-C and stays within its memory.

use std::time::{Duration, Instant};

use gambado_core::{Goal, Run, Slice, Status, Wants};
use pyo3::exceptions::PyMemoryError;
use pyo3::prelude::*;

use crate::fault::Outcome;

/// Taking the GIL from a busy thread costs 5 ms, so it must not be done much more often.
const SIGNALS_EVERY: Duration = Duration::from_millis(50);

pub struct Watch {
    /// The most bytes that a run and its results may hold.
    memory: u64,
    /// The bytes of the results so far.
    pub kept: u64,
    last_look: Instant,
}

impl Watch {
    /// Does `work` with the GIL released.
    pub fn over<T: Send>(
        py: Python<'_>,
        memory: u64,
        work: impl FnOnce(&mut Self) -> Outcome<T> + Send,
    ) -> Outcome<T> {
        py.detach(|| work(&mut Self { memory, kept: 0, last_look: Instant::now() }))
    }

    /// Fails if work that holds `held` bytes besides its results should stop.
    pub fn check(&mut self, held: u64) -> Outcome {
        if held.saturating_add(self.kept) > self.memory {
            let message = format!(
                "this needs more than {} bytes of memory; ask for less, or give a larger `memory`",
                self.memory
            );
            return Err(PyMemoryError::new_err(message).into());
        }
        if self.last_look.elapsed() >= SIGNALS_EVERY {
            Python::attach(|py| py.check_signals())?;
            self.last_look = Instant::now();
        }
        Ok(())
    }

    /// Makes room for `more` items of a result.
    pub fn reserve<T>(&mut self, items: &mut Vec<T>, more: u64) -> Outcome {
        self.kept = self.kept.saturating_add(more.saturating_mul(size_of::<T>() as u64));
        self.check(0)?;
        Ok(items.try_reserve(usize::try_from(more).unwrap_or(usize::MAX))?)
    }

    /// Advances `run` to `goal`. `take` gets each slice, and says whether to go on.
    pub fn drive(
        &mut self,
        run: &mut Run,
        goal: Goal,
        wants: Wants,
        mut take: impl FnMut(&mut Self, &Slice, &Run, Status) -> Outcome<bool>,
    ) -> Outcome<Status> {
        let mut slice = Slice::new(wants);
        loop {
            self.check(run.memory())?;
            let status = run.advance(goal, &mut slice)?;
            if !take(self, &slice, run, status)? || status != Status::Running {
                return Ok(status);
            }
        }
    }
}
