//! The one loop that advances a run: it feeds the run's sinks, and asks a watcher whether to stop.

use super::Run;
use super::watch::{Progress, Watcher};
use crate::{Goal, Process, Result, Slice, Status, Wants};

/// Something that a run's slices go to, such as a view, a picture or a saved file.
///
/// A closure that takes a `&Slice` is a sink too. It gets a walk's steps, or else the cells.
pub trait Sink {
    /// The parts of a slice that it needs from a run of `process`.
    fn wants(&self, process: Process) -> Wants {
        Wants::whole(process)
    }

    /// Takes the slice that `run` has just made.
    fn take(&mut self, slice: &Slice, run: &Run) -> Result<()>;

    /// Does some milliseconds of any work that the last slice has left it with, and tells whether
    /// more is left. `status` is what that slice came to.
    fn catch_up(&mut self, _run: &Run, _status: Status) -> Result<bool> {
        Ok(false)
    }

    /// How much more of the run it needs.
    fn need(&self) -> Need {
        Need::Whatever
    }

    /// `None` if it needs every slice. A sink that can go on from [`Run::pattern`] gives the count of
    /// cells that it is sure to need, or `u64::MAX` for all up to the goal. If all sinks can, a run
    /// with [`Tuning::proof`](crate::Tuning::proof) may jump to its goal.
    fn horizon(&self) -> Option<u64> {
        None
    }

    /// About how many bytes it holds.
    fn memory(&self) -> u64 {
        0
    }
}

/// How much more of a run a [`Sink`] needs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Need {
    /// None. This ends a run towards [`Goal::End`], and a run whose other sinks need none either.
    Nothing,
    /// It takes what comes. It keeps a run with a count going, but not one towards [`Goal::End`].
    Whatever,
    /// All of it, whatever the other sinks say.
    Everything,
}

impl<F: FnMut(&Slice) -> Result<()>> Sink for F {
    fn take(&mut self, slice: &Slice, _run: &Run) -> Result<()> {
        self(slice)
    }
}

impl Run {
    /// Advances to `goal`, gives every slice to each of `sinks`, and asks `watcher` between slices
    /// whether to go on. The status is [`Status::Running`] if the sinks needed no more.
    ///
    /// If the watcher stops the run, every sink has had the same slices, and a later call goes on.
    ///
    /// ```
    /// use gambado_core::{Goal, Run, Slice};
    ///
    /// let mut numbers = Vec::new();
    /// let mut list = |slice: &Slice| {
    ///     numbers.extend(slice.steps.iter().map(|step| step.index + 1));
    ///     Ok(())
    /// };
    /// Run::new(&"walk".parse()?)?.drive(Goal::Moves(4), &mut [&mut list], &mut ())?;
    /// assert_eq!(numbers, [1, 10, 3, 6, 9]);
    /// # Ok::<(), gambado_core::Error>(())
    /// ```
    pub fn drive(
        &mut self,
        goal: Goal,
        sinks: &mut [&mut dyn Sink],
        watcher: &mut dyn Watcher,
    ) -> Result<Status> {
        let process = self.rules.process();
        let wants = sinks.iter().fold(Wants::NOTHING, |all, sink| all | sink.wants(process));
        let mut slice = Slice::new(wants);
        loop {
            let status = self.advance_far(goal, horizon(sinks, goal), &mut slice)?;
            // Every sink gets the slice even if one fails, so that a checkpoint matches its board.
            let mut taken = Ok(());
            for sink in sinks.iter_mut() {
                taken = taken.and(sink.take(&slice, self));
            }
            taken?;
            for behind in 0..sinks.len() {
                while sinks[behind].catch_up(self, status)? {
                    self.ask(watcher, goal, sinks)?;
                }
            }
            if status != Status::Running || have_enough(sinks, goal) {
                return Ok(status);
            }
            self.ask(watcher, goal, sinks)?;
        }
    }

    /// Advances all the way to `goal`, keeping nothing but the summary. It refuses [`Goal::End`] if
    /// the rules are [known never to end](super::Rules::endless).
    pub fn finish(&mut self, goal: Goal) -> Result<Status> {
        self.rules.check_reachable(goal)?;
        self.drive(goal, &mut [], &mut ())
    }

    fn ask(&self, watcher: &mut dyn Watcher, goal: Goal, sinks: &[&mut dyn Sink]) -> Result<()> {
        let memory = || self.memory() + sinks.iter().map(|sink| sink.memory()).sum::<u64>();
        watcher.check(&Progress::of_run(self, goal, &memory))
    }
}

/// The count of cells that a run is sure to cover, unless some sink needs every slice.
fn horizon(sinks: &[&mut dyn Sink], goal: Goal) -> Option<u64> {
    let of = |cells| if cells == u64::MAX && goal == Goal::End { 0 } else { cells };
    let least = if sinks.is_empty() { of(u64::MAX) } else { 0 };
    sinks.iter().try_fold(least, |most, sink| Some(most.max(of(sink.horizon()?))))
}

fn have_enough(sinks: &[&mut dyn Sink], goal: Goal) -> bool {
    let any = |need| sinks.iter().any(|sink| sink.need() == need);
    any(Need::Nothing) && !any(Need::Everything) && (goal == Goal::End || !any(Need::Whatever))
}
