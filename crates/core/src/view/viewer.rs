//! A view at work on a run's slices.

use super::rings::Rings;
use super::row::{Field, Fields, Row};
use super::source::Source;
use super::{Flow, Gather, RowStep, Transforms, View};
use crate::{Error, Goal, Result, Run, Slice, Wants};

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
    view: View,
    source: Box<dyn Source>,
    fields: Fields,
    rings: Rings,
    transforms: Transforms,
    /// The source's own term.
    field: Field,
    ended: bool,
    /// How many terms are still to be left out.
    skip: u64,
    /// An expression's fault, which waits until the terms before it are handed out.
    fault: Option<Error>,
    rows: Vec<Row>,
    terms: Vec<i64>,
}

impl Viewer {
    /// Prepares to view a run towards `goal`.
    pub fn new(view: &View, goal: Goal) -> Self {
        Self {
            source: view.rows.start(view, goal),
            fields: Fields::new(&view.rules),
            rings: Rings::new(view.rules.board()),
            transforms: view.plan.start(),
            field: view.rows.field(&view.rules),
            view: view.clone(),
            ended: false,
            skip: 0,
            fault: None,
            rows: Vec::new(),
            terms: Vec::new(),
        }
    }

    /// The parts of a slice that it needs.
    pub fn wants(&self) -> Wants {
        self.source.wants()
    }

    /// Leaves out the next `count` terms.
    pub fn skip(&mut self, count: u64) {
        self.skip = self.skip.saturating_add(count);
    }

    /// Takes the slice that `run` has just made. Apart from the first, feed one only after
    /// [`pull`](Self::pull) has said [`Flow::Waiting`].
    pub fn feed(&mut self, slice: &Slice, run: &Run) {
        self.source.feed(slice, run);
    }

    /// Says that the run has ended, which a run that has only reached its goal has not.
    pub fn end(&mut self) {
        self.ended = true;
    }

    /// Works for a moment, and appends up to `most` final terms to `out`.
    pub fn pull(&mut self, run: &Run, most: usize, out: &mut Vec<i64>) -> Result<Flow> {
        loop {
            let before = out.len();
            let skipping = usize::try_from(self.skip).unwrap_or(usize::MAX);
            let flow = self.transforms.pull(if skipping > 0 { skipping } else { most }, out)?;
            let pulled = out.len() - before;
            if skipping > 0 {
                self.skip -= pulled as u64;
                out.truncate(before);
            }
            if flow != Flow::Waiting {
                return Ok(flow);
            } else if pulled > 0 {
                return Ok(Flow::Ready);
            } else if let Some(fault) = &self.fault {
                return Err(fault.clone());
            }
            let flow = self.gather(run);
            let found = !self.terms.is_empty();
            self.transforms.push(self.terms.drain(..));
            match flow {
                Err(fault) => self.fault = Some(fault),
                Ok(Flow::Done) => self.transforms.end(),
                Ok(Flow::Waiting) if !found => return Ok(Flow::Waiting),
                Ok(_) => return Ok(Flow::Ready),
            }
        }
    }

    /// About how many bytes it holds.
    pub fn memory(&self) -> u64 {
        self.source.memory() + self.transforms.memory()
    }

    /// How many of a walk's next moves it can do without, while it waits. The last move that is
    /// skipped is still needed, for where the next comes from.
    pub(super) fn dispensable_moves(&self) -> u64 {
        let dispensable = self.view.one_to_one()
            && self.view.rows.is_every_step(&self.view.rules)
            && !self.view.uses(|field| field == Field::Record);
        if dispensable { self.skip.saturating_sub(1) } else { 0 }
    }

    /// Learns that `count` moves have gone by unseen.
    pub(super) fn miss_moves(&mut self, count: u64) {
        self.skip -= count;
        self.source.miss(count);
    }

    /// Turns the next rows into `terms`.
    fn gather(&mut self, run: &Run) -> Result<Flow> {
        if self.skip > 0 && self.view.one_to_one() {
            self.skip -= self.source.skip(self.skip);
        }
        let per_ring = matches!(self.view.gather, Gather::PerRing);
        if per_ring && self.view.keeps_every_row() {
            self.source.count(&mut self.rings);
        }
        self.rows.clear();
        let flow = self.source.rows(run, self.ended, &mut self.rows);
        'rows: for row in &self.rows {
            let mut term = self.fields.get(self.field, row)?;
            for step in &self.view.steps {
                match step {
                    RowStep::Map(expr) => term = self.fields.eval(expr, row, term)?,
                    RowStep::Keep(test) if self.fields.eval(test, row, term)? == 0 => {
                        continue 'rows;
                    }
                    RowStep::Keep(_) => {}
                }
            }
            match &self.view.gather {
                Gather::Term => self.terms.push(term),
                Gather::Each(exprs) => {
                    for expr in exprs {
                        self.terms.push(self.fields.eval(expr, row, term)?);
                    }
                }
                Gather::Keyed(key) => self.terms.extend([term, self.fields.eval(key, row, term)?]),
                Gather::PerRing => self.rings.add(row.index, 1),
            }
        }
        let floor = self.source.floor();
        let listed = !per_ring || self.rings.list(floor, flow == Flow::Done, &mut self.terms);
        Ok(if listed { flow } else { Flow::Ready })
    }
}
