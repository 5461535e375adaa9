//! A view of a run that is fed slice by slice.

use super::definition::View;
use super::evaluator::Evaluator;
use super::flow::Flow;
use super::names::Field;
use super::subject::Subject;
use crate::{Goal, Result, Run, Slice, Wants};

/// Views a run that its caller advances, from the run's start.
///
/// ```
/// use gambado_core::view::{Flow, View, Viewer};
/// use gambado_core::{Goal, Run, Slice, Status};
///
/// let rules = "walk".parse()?;
/// let goal = Goal::Moves(4);
/// let mut viewer = Viewer::new(&View::new(&rules, "taxicab")?, goal);
/// let (mut run, mut slice) = (Run::new(&rules)?, Slice::new(viewer.wants()));
/// let (mut status, mut terms) = (Status::Running, Vec::new());
/// while status == Status::Running {
///     status = run.advance(goal, &mut slice)?;
///     viewer.feed(&slice, &run);
///     if status == Status::Ended {
///         viewer.end();
///     }
///     while viewer.pull(&run, 1000, &mut terms)? == Flow::Ready {}
/// }
/// assert_eq!(terms, [0, 3, 2, 1, 2]);
/// # Ok::<(), gambado_core::Error>(())
/// ```
pub struct Viewer {
    evaluator: Evaluator,
    /// Whether each move of a walk gives one term, which needs no move but that one.
    moves_stand_alone: bool,
}

impl Viewer {
    /// Prepares to view a run towards `goal`.
    pub fn new(view: &View, goal: Goal) -> Self {
        let View { rules, pipeline } = view;
        Self {
            evaluator: Evaluator::new(pipeline, Subject::of(rules), goal),
            moves_stand_alone: pipeline.one_to_one()
                && pipeline.source.is_every_step(rules)
                && !pipeline.uses(|field| field == Field::Record),
        }
    }

    /// The parts of a slice that it needs.
    pub fn wants(&self) -> Wants {
        self.evaluator.source.wants()
    }

    /// Leaves out the next `count` terms.
    pub fn skip(&mut self, count: u64) {
        self.evaluator.skip = self.evaluator.skip.saturating_add(count);
    }

    /// Takes the slice that `run` has just made. Apart from the first, feed one only after
    /// [`pull`](Self::pull) has said [`Flow::Waiting`].
    pub fn feed(&mut self, slice: &Slice, run: &Run) {
        self.evaluator.source.feed(slice, run);
    }

    /// Says that the run has ended, which a run that has only reached its goal has not.
    pub fn end(&mut self) {
        self.evaluator.ended = true;
    }

    /// Works for a moment, and appends up to `most` final terms to `out`.
    pub fn pull(&mut self, run: &Run, most: usize, out: &mut Vec<i64>) -> Result<Flow> {
        self.evaluator.pull(&|cell| run.visits(cell), most, out)
    }

    /// About how many bytes it holds.
    pub fn memory(&self) -> u64 {
        self.evaluator.memory()
    }

    /// How many of a walk's next moves it can do without, while it waits. The last move that is
    /// skipped is still needed, for where the next comes from.
    pub(super) fn dispensable_moves(&self) -> u64 {
        if self.moves_stand_alone { self.evaluator.skip.saturating_sub(1) } else { 0 }
    }

    /// Learns that `count` moves have gone by unseen.
    pub(super) fn miss_moves(&mut self, count: u64) {
        self.evaluator.skip -= count;
        self.evaluator.source.miss(count);
    }
}
