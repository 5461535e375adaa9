//! A view of a run that is fed slice by slice.

use super::definition::View;
use super::evaluator::Evaluator;
use super::flow::Flow;
use super::names::Field;
use super::pipeline::Gather;
use super::subject::Subject;
use crate::board::{Lattice, MAX_INDEX};
use crate::{Error, Goal, Process, Result, Run, Slice, Wants};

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
    /// Whether it needs only the owners of a placement's cells, which a proved pattern can tell.
    owners_suffice: bool,
    goal: Goal,
    /// How many terms were to be left out in all.
    skip_total: u64,
}

impl Viewer {
    /// Prepares to view a run towards `goal`.
    pub fn new(view: &View, goal: Goal) -> Self {
        let View { rules, pipeline } = view;
        Self {
            evaluator: Evaluator::new(pipeline, Subject::of(rules), goal),
            moves_stand_alone: pipeline.one_to_one()
                && pipeline.source.is_every_step(rules)
                && !pipeline.uses(|field| {
                    matches!(field, Field::Record | Field::LastStep(_) | Field::Angle)
                }),
            owners_suffice: rules.process() == Process::Place
                && matches!(goal, Goal::Cells(_) | Goal::End)
                && !pipeline
                    .uses(|field| matches!(field, Field::Turn | Field::Rank | Field::Record)),
            goal,
            skip_total: 0,
        }
    }

    /// The parts of a slice that it needs.
    pub fn wants(&self) -> Wants {
        self.evaluator.source.wants()
    }

    /// Leaves out the next `count` terms.
    pub fn skip(&mut self, count: u64) {
        self.evaluator.skip = self.evaluator.skip.saturating_add(count);
        self.skip_total = self.skip_total.saturating_add(count);
    }

    /// Takes the slice that `run` has just made. Apart from the first, feed one only after
    /// [`pull`](Self::pull) has said [`Flow::Waiting`].
    pub fn feed(&mut self, slice: &Slice, run: &Run) {
        let source = &mut self.evaluator.source;
        if let Some(proved) = run.pattern().and_then(|pattern| source.proved(pattern)) {
            *source = proved;
        }
        source.feed(slice, run);
    }

    /// Says that the run has ended, which a run that has only reached its goal has not.
    pub fn end(&mut self) {
        self.evaluator.ended = true;
    }

    /// Works for a moment, and appends up to `most` final terms to `out`.
    pub fn pull(&mut self, run: &Run, most: usize, out: &mut Vec<i64>) -> Result<Flow> {
        match self.evaluator.pull(&|cell| run.visits(cell), most, out)? {
            Flow::Waiting if self.goal == Goal::End && run.pattern().is_some() => {
                let message =
                    "the next term lies past cell 10^18, which is the limit; ask for earlier terms";
                Err(Error::usage(message).at("from"))
            }
            flow => Ok(flow),
        }
    }

    /// About how many bytes it holds.
    pub fn memory(&self) -> u64 {
        self.evaluator.memory()
    }

    /// Its [`horizon`](crate::Sink::horizon), if `count` terms are wanted after those that it skips.
    pub(super) fn horizon(&self, count: u64) -> Option<u64> {
        let Evaluator { pipeline, source, rings, skip, .. } = &self.evaluator;
        let terms = skip.saturating_add(count);
        let cells = match &pipeline.gather {
            _ if !self.owners_suffice => None,
            Gather::PerRing(_) => source.horizon(0).map(|_| rings.start_after(terms)),
            Gather::Each(exprs) => source.horizon(terms / exprs.len() as u64),
            _ => source.horizon(terms),
        };
        cells.map(|cells| cells.min(MAX_INDEX))
    }

    /// While it skips, about how many moves or cells `run` will have come to once it has given
    /// `count` terms after those.
    pub(super) fn expected_work(&self, run: &Run, count: u64) -> Option<u64> {
        let Evaluator { pipeline, skip, .. } = &self.evaluator;
        let (done, passed) = (run.position().towards(Goal::End), self.skip_total - skip);
        let wanted = self.skip_total as f64 + count as f64;
        let by_ring = matches!(pipeline.gather, Gather::PerRing(_)) || pipeline.source.is_ray();
        let cubic = run.rules().board().lattice() == Lattice::Cubic;
        let power = if by_ring { 2 + i32::from(cubic) } else { 1 };
        let expected = match passed {
            _ if *skip == 0 => return None,
            0 => self.horizon(count)?,
            _ => (done as f64 * (wanted / passed as f64).powi(power)) as u64,
        };
        Some(match self.goal {
            Goal::Cells(most) | Goal::Moves(most) => expected.min(most),
            _ => expected,
        })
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
