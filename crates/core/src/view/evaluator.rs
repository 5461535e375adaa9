//! A pipeline while it runs: it takes rows from its source, and hands out terms.

use super::flow::Flow;
use super::names::Field;
use super::pipeline::{Gather, Pipeline, RowStep};
use super::rings::{RingTotals, Total};
use super::row::{Fields, Row};
use super::source::{Source, Visits};
use super::subject::Subject;
use super::transform::Transforms;
use crate::{Error, Goal, Result};

pub(super) struct Evaluator {
    pub(super) pipeline: Pipeline,
    pub(super) source: Box<dyn Source>,
    /// Whether the run has ended.
    pub(super) ended: bool,
    /// How many terms are still to be left out.
    pub(super) skip: u64,
    fields: Fields,
    pub(super) rings: RingTotals,
    transforms: Transforms,
    /// The source's own term.
    field: Field,
    /// An expression's fault, which waits until the terms before it are handed out.
    fault: Option<Error>,
    rows: Vec<Row>,
    terms: Vec<i64>,
}

impl Evaluator {
    pub(super) fn new(pipeline: &Pipeline, subject: Subject, goal: Goal) -> Self {
        let total = if let Gather::PerRing(total) = pipeline.gather { total } else { Total::Count };
        Self {
            source: pipeline.source.start(subject, goal, |test| pipeline.uses(test)),
            fields: Fields::new(subject),
            rings: RingTotals::new(subject.board, total),
            transforms: pipeline.plan.start(),
            field: pipeline.source.field(subject),
            pipeline: pipeline.clone(),
            ended: false,
            skip: 0,
            fault: None,
            rows: Vec::new(),
            terms: Vec::new(),
        }
    }

    /// Works for a moment, and appends up to `most` final terms to `out`.
    pub(super) fn pull(&mut self, visits: Visits, most: usize, out: &mut Vec<i64>) -> Result<Flow> {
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
        let flow = self.gather(visits);
        let found = !self.terms.is_empty();
        self.transforms.push(self.terms.drain(..));
        match flow {
            Err(fault) => self.fault = Some(fault),
            Ok(Flow::Done) => self.transforms.end(),
            Ok(Flow::Waiting) if !found => return Ok(Flow::Waiting),
            Ok(_) => {}
        }
        Ok(Flow::Ready)
    }

    /// About how many bytes it holds.
    pub(super) fn memory(&self) -> u64 {
        self.source.memory() + self.rings.memory() + self.transforms.memory()
    }

    /// Turns the next rows into `terms`.
    fn gather(&mut self, visits: Visits) -> Result<Flow> {
        if self.skip > 0 && self.pipeline.plan.is_empty() {
            self.skip_rows();
        }
        let gather = &self.pipeline.gather;
        let per_ring = matches!(gather, Gather::PerRing(_));
        if matches!(gather, Gather::PerRing(Total::Count)) && self.pipeline.keeps_every_row() {
            self.source.count(&mut self.rings);
        }
        self.rows.clear();
        let flow = self.source.rows(visits, self.ended, &mut self.rows);
        for at in 0..self.rows.len() {
            let row = self.rows[at];
            self.take(&row)?;
        }
        let floor = self.source.floor();
        let listed = !per_ring || self.rings.list(floor, flow == Flow::Done, &mut self.terms);
        Ok(if listed { flow } else { Flow::Ready })
    }

    /// Leaves out terms without computing them, where the source can pass their rows.
    fn skip_rows(&mut self) {
        let each = match &self.pipeline.gather {
            Gather::PerRing(_) => {
                let known = self.rings.ending_by(self.source.seekable());
                let count = self.skip.min(known);
                if count > 0 {
                    self.source.seek(self.rings.start_after(count));
                    self.rings.pass(count);
                    self.skip -= count;
                }
                return;
            }
            _ if !self.pipeline.keeps_every_row() => return,
            Gather::Term => 1,
            Gather::Each(exprs) => exprs.len() as u64,
            Gather::Keyed(_) => return,
        };
        self.skip -= each * self.source.skip(self.skip / each);
    }

    #[inline]
    fn take(&mut self, row: &Row) -> Result<()> {
        let mut term = self.fields.get(self.field, &[], row)?;
        for step in &self.pipeline.steps {
            match step {
                RowStep::Map(expr) => term = self.fields.eval(expr, row, term)?,
                RowStep::Keep(test) if self.fields.eval(test, row, term)? == 0 => return Ok(()),
                RowStep::Keep(_) => {}
            }
        }
        match &self.pipeline.gather {
            Gather::Term => self.terms.push(term),
            Gather::Each(exprs) => {
                for expr in exprs {
                    self.terms.push(self.fields.eval(expr, row, term)?);
                }
            }
            Gather::Keyed(key) => self.terms.extend([term, self.fields.eval(key, row, term)?]),
            Gather::PerRing(_) => self.rings.add(row.index, term)?,
        }
        Ok(())
    }
}
