//! How a caller follows long work, and stops it.

use super::Run;
use crate::{Goal, Result};

/// What is asked, every few milliseconds, whether long work may go on. This is the place for a
/// progress bar, Ctrl-C, a deadline or a limit on memory.
///
/// A closure that takes a `&Progress` is a watcher, and `()` is one that never stops the work.
///
/// ```
/// use gambado_core::{Error, Goal, Progress, Reason, Run};
///
/// let mut run = Run::new(&"mex queen".parse()?)?;
/// let mut watcher = |progress: &Progress| match progress.done() {
///     0..1000 => Ok(()),
///     _ => Err(Error::stopped()),
/// };
/// let error = run.drive(Goal::End, &mut [], &mut watcher).unwrap_err();
/// assert_eq!(error.reason(), Some(Reason::Stopped));
/// # Ok::<(), gambado_core::Error>(())
/// ```
pub trait Watcher {
    /// An error stops the work, which then returns it.
    fn check(&mut self, progress: &Progress) -> Result<()>;
}

impl Watcher for () {
    fn check(&mut self, _progress: &Progress) -> Result<()> {
        Ok(())
    }
}

impl<F: FnMut(&Progress) -> Result<()>> Watcher for F {
    fn check(&mut self, progress: &Progress) -> Result<()> {
        self(progress)
    }
}

/// How far some work has come, and what it holds.
pub struct Progress<'a> {
    done: u64,
    total: Option<u64>,
    effort: u64,
    run: Option<(&'a Run, Goal)>,
    memory: &'a dyn Fn() -> u64,
}

impl<'a> Progress<'a> {
    pub(super) fn of_run(run: &'a Run, goal: Goal, memory: &'a dyn Fn() -> u64) -> Self {
        let progress = Self::new(run.done(goal), run.effort(), memory);
        Self { run: Some((run, goal)), ..progress.towards(goal.count().map(|(_, count)| count)) }
    }

    /// The progress of work that is not one run.
    #[doc(hidden)]
    pub fn new(done: u64, effort: u64, memory: &'a dyn Fn() -> u64) -> Self {
        Self { done, total: None, effort, run: None, memory }
    }

    /// The same, with a [`total`](Self::total).
    pub(crate) fn towards(self, total: Option<u64>) -> Self {
        Self { total, ..self }
    }

    /// About what [`done`](Self::done) will come to, if that can be told.
    #[doc(hidden)]
    pub fn total(&self) -> Option<u64> {
        self.total
    }

    /// The moves, cells or turns so far: what the goal counts, if there is one.
    pub fn done(&self) -> u64 {
        self.done
    }

    /// About how many bytes the work holds, with its sinks.
    pub fn memory(&self) -> u64 {
        (self.memory)()
    }

    /// The moves or cells so far, weighted by how costly the rules make them. Unlike a time, it is
    /// the same on every machine.
    #[doc(hidden)]
    pub fn effort(&self) -> u64 {
        self.effort
    }

    /// The run and its goal, if the work is one run.
    #[doc(hidden)]
    pub fn run(&self) -> Option<(&'a Run, Goal)> {
        self.run
    }
}
