//! The terms of a sequence, computed a slice at a time.

use std::fmt;

use super::definition::View;
use super::flow::Flow;
use super::sink::{BATCH, TermList, TermSink};
use super::viewer::Viewer;
use crate::board::MAX_INDEX;
use crate::place::Proof;
use crate::{Error, Goal, Progress, Result, Run, Slice, Status, Tuning, Watcher};

/// What computes the terms of a sequence: one run and its view, or a sweep.
pub(crate) trait Producer: Send {
    /// Leaves out the next `count` terms, as cheaply as it can. The work is left to `advance`.
    fn skip(&mut self, count: u64);

    /// Works for some milliseconds, appends up to `most` final terms to `out`, and tells whether
    /// there may be more. It does no work for terms past those. A call that fails appends nothing.
    fn advance(&mut self, most: usize, out: &mut Vec<i64>) -> Result<bool>;

    /// See [`Terms::remarks`].
    fn remarks(&mut self) -> Vec<String> {
        Vec::new()
    }

    /// See [`Terms::work`].
    fn work(&self) -> u64;

    /// While it skips, about how much work it will have done once it has given `count` terms.
    fn expected_work(&self, _count: u64) -> Option<u64> {
        None
    }

    /// See [`Terms::proof`].
    fn proof(&self) -> Option<Proof> {
        None
    }

    /// See [`Terms::effort`].
    fn effort(&self) -> u64;

    /// About how many bytes it holds.
    fn memory(&self) -> u64;
}

/// The terms of a sequence, computed in bounded slices.
///
/// ```
/// let mut terms = gambado_core::catalogue::find("A316667")?.terms()?;
/// terms.skip_to(2015)?;
/// let last: Vec<i64> = terms.iter().collect::<Result<_, _>>()?;
/// assert_eq!(last, [2467, 2084]);
/// # Ok::<(), gambado_core::Error>(())
/// ```
pub struct Terms {
    producer: Box<dyn Producer>,
    index: i64,
    done: bool,
    /// The remarks that have left the producer, and that nobody has taken yet.
    remarks: Vec<String>,
}

impl Terms {
    /// Starts a run of a view's rules.
    pub fn new(view: &View) -> Result<Self> {
        Self::with_tuning(view, Tuning::default())
    }

    /// Starts a run that is computed in a chosen way.
    pub fn with_tuning(view: &View, tuning: Tuning) -> Result<Self> {
        Self::within(view, Goal::End, tuning)
    }

    /// Starts a run that stops at `goal`. The terms are those that are final by then.
    ///
    /// ```
    /// use gambado_core::view::{Terms, View};
    /// use gambado_core::{Goal, Tuning};
    ///
    /// let view = View::new(&"place knight knight".parse()?, "empty")?;
    /// let mut terms = Terms::within(&view, Goal::Cells(15), Tuning::default())?;
    /// assert_eq!(terms.take(100)?, [7, 8, 13, 14]);
    /// # Ok::<(), gambado_core::Error>(())
    /// ```
    pub fn within(view: &View, goal: Goal, tuning: Tuning) -> Result<Self> {
        goal.check(view.rules.process())?;
        let viewer = Viewer::new(view, goal);
        let (run, slice) = (Run::with_tuning(&view.rules, tuning)?, Slice::new(viewer.wants()));
        Ok(Self::of(Box::new(OneRun { run, goal, reached: false, slice, viewer }), view.offset()))
    }

    pub(crate) fn of(producer: Box<dyn Producer>, offset: i64) -> Self {
        Self { producer, index: offset, done: false, remarks: Vec::new() }
    }

    /// The index of the next term.
    pub fn index(&self) -> i64 {
        self.index
    }

    /// Leaves out the terms before the one with `index`. Later calls do the work.
    pub fn skip_to(&mut self, index: i64) -> Result<()> {
        if index < self.index {
            let message = format!("there is no term {index}; the indices start at {}", self.index);
            return Err(Error::usage(message).at("from"));
        }
        self.producer.skip(index.abs_diff(self.index));
        self.index = index;
        Ok(())
    }

    /// Works for some milliseconds, and appends up to `most` terms to `out`, which may be none.
    /// Returns `false` once the sequence has ended.
    pub fn advance(&mut self, most: usize, out: &mut Vec<i64>) -> Result<bool> {
        if !self.done && most > 0 {
            let before = out.len();
            self.done = !self.producer.advance(most, out)?;
            self.index = self.index.saturating_add((out.len() - before) as i64);
        }
        Ok(!self.done)
    }

    /// The next `count` terms, or all that are left. It returns only when it has them.
    pub fn take(&mut self, count: usize) -> Result<Vec<i64>> {
        let mut list = TermList::new(count);
        self.drive(&mut list, &mut ())?;
        Ok(list.terms)
    }

    /// The remaining terms, one at a time. It ends after an error. No term is computed before it is
    /// asked for, so [`take`](Self::take) is quicker for many.
    pub fn iter(&mut self) -> impl Iterator<Item = Result<i64>> {
        let mut terms = Some(self);
        std::iter::from_fn(move || match terms.as_deref_mut()?.take(1) {
            Ok(next) => next.first().copied().map(Ok),
            Err(error) => {
                terms = None;
                Some(Err(error))
            }
        })
    }

    /// Hands terms to `sink` until it has no room or the sequence ends, and asks `watcher` on the way
    /// whether to go on. Returns `false` once the sequence has ended.
    #[doc(hidden)]
    pub fn drive(&mut self, sink: &mut dyn TermSink, watcher: &mut dyn Watcher) -> Result<bool> {
        let mut batch = Vec::new();
        while !self.done && sink.room() > 0 {
            batch.clear();
            self.advance(sink.room().min(BATCH), &mut batch)?;
            self.remarks.append(&mut self.producer.remarks());
            let (work, effort) = (self.work(), self.effort());
            let total = self.producer.expected_work(sink.wanted().unwrap_or(0));
            sink.take(&batch, &Progress::new(work, effort, &|| self.memory()).towards(total))?;
            sink.take_remarks(&mut self.remarks)?;
            if !self.done && sink.room() > 0 {
                watcher.check(&Progress::new(work, effort, &|| self.memory() + sink.memory()))?;
            }
        }
        Ok(!self.done)
    }

    /// Sentences for people about the terms since the last call, such as that one rests on a cap.
    pub fn remarks(&mut self) -> Vec<String> {
        self.remarks.append(&mut self.producer.remarks());
        std::mem::take(&mut self.remarks)
    }

    /// The proved pattern that the latest terms rest on, if they do. See [`Tuning::proof`].
    pub fn proof(&self) -> Option<Proof> {
        self.producer.proof()
    }

    /// The moves made or the cells covered so far, in all.
    pub fn work(&self) -> u64 {
        self.producer.work()
    }

    /// The same, weighted by how costly the rules make a move. Unlike a time, it is the same on every
    /// machine.
    #[doc(hidden)]
    pub fn effort(&self) -> u64 {
        self.producer.effort()
    }

    /// About how many bytes it holds.
    pub fn memory(&self) -> u64 {
        self.producer.memory()
    }
}

impl fmt::Debug for Terms {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Terms").field("index", &self.index).finish_non_exhaustive()
    }
}

struct OneRun {
    run: Run,
    goal: Goal,
    /// Whether the run has come to that goal, though it could go on.
    reached: bool,
    slice: Slice,
    viewer: Viewer,
}

impl OneRun {
    /// Gives the viewer its next slice, or walks on without listing steps that it would only skip.
    fn run_on(&mut self, wanted: usize) -> Result<()> {
        let moves = self.run.position().moves;
        let status = match self.viewer.dispensable_moves() {
            count if count > 0 && moves > 0 => {
                let most = self.goal.count().map_or(MAX_INDEX, |(_, most)| most);
                let goal = Goal::Moves(moves.saturating_add(count).min(most));
                let status = self.run.advance(goal, &mut Slice::default())?;
                self.viewer.miss_moves(self.run.position().moves - moves);
                if status == Status::Reached && goal != self.goal {
                    Status::Running
                } else {
                    status
                }
            }
            _ => {
                let horizon = self.viewer.horizon(wanted as u64);
                let status = self.run.advance_far(self.goal, horizon, &mut self.slice)?;
                self.viewer.feed(&self.slice, &self.run);
                status
            }
        };
        self.reached = status == Status::Reached;
        if status == Status::Ended {
            self.viewer.end();
        }
        Ok(())
    }
}

impl Producer for OneRun {
    fn skip(&mut self, count: u64) {
        self.viewer.skip(count);
    }

    fn advance(&mut self, most: usize, out: &mut Vec<i64>) -> Result<bool> {
        let before = out.len();
        let flow = self.viewer.pull(&self.run, most, out)?;
        if flow == Flow::Waiting && out.len() == before {
            if self.reached {
                return Ok(false);
            }
            self.run_on(most.min(BATCH))?;
        }
        Ok(flow != Flow::Done)
    }

    fn work(&self) -> u64 {
        self.run.done(Goal::End)
    }

    fn expected_work(&self, count: u64) -> Option<u64> {
        self.viewer.expected_work(&self.run, count)
    }

    fn proof(&self) -> Option<Proof> {
        self.run.pattern().map(|pattern| pattern.proof())
    }

    fn effort(&self) -> u64 {
        self.run.effort()
    }

    fn memory(&self) -> u64 {
        self.run.memory() + self.viewer.memory()
    }
}
