//! A chain of transforms on bare terms.

use std::collections::VecDeque;

use super::kind::Transform;
use super::stage::Stage;
use crate::view::flow::{BATCH, Flow};
use crate::view::shape::Shape;
use crate::view::text::split_stages;
use crate::{Error, Result};

/// Transforms that have been checked, each with the shape of its input.
#[derive(Clone, Debug)]
pub(crate) struct TransformPlan {
    pub(crate) kinds: Vec<(Transform, Shape)>,
    /// The shape of the output.
    pub(crate) shape: Shape,
}

impl TransformPlan {
    pub(in crate::view) fn new(shape: Shape) -> Self {
        Self { kinds: Vec::new(), shape }
    }

    pub(in crate::view) fn push(&mut self, kind: Transform) -> Result<()> {
        let output = kind.shape(self.shape)?;
        self.kinds.push((kind, std::mem::replace(&mut self.shape, output)));
        Ok(())
    }

    pub(in crate::view) fn is_empty(&self) -> bool {
        self.kinds.is_empty()
    }

    pub(in crate::view) fn start(&self) -> Transforms {
        Transforms {
            stages: self.kinds.iter().map(|(kind, input)| kind.start(*input)).collect(),
            input: VecDeque::new(),
            ended: false,
            closed: 0,
            fault: None,
        }
    }
}

/// A running chain of transforms, whose terms may come from a run or from a sweep.
pub(crate) struct Transforms {
    stages: Vec<Box<dyn Stage>>,
    input: VecDeque<i64>,
    ended: bool,
    /// How many stages will get no more input.
    closed: usize,
    fault: Option<Error>,
}

impl Transforms {
    /// Splits a view into its first stage and the transforms after it, whose input is indexed from
    /// `offset`. Also gives the index of their first term.
    pub(crate) fn after(text: &str, offset: i64, endless: bool) -> Result<(&str, Self, i64)> {
        let stages = split_stages(text)?;
        let mut plan = TransformPlan::new(Shape { offset, endless, ..Shape::ANY });
        stages[1..].iter().try_for_each(|stage| plan.push(Transform::parse(stage)?))?;
        Ok((stages[0].text, plan.start(), plan.shape.offset))
    }

    /// Adds terms to the input.
    pub(crate) fn push(&mut self, terms: impl IntoIterator<Item = i64>) {
        self.input.extend(terms);
    }

    /// Says that the input has no further terms, and never will have.
    pub(crate) fn end(&mut self) {
        self.ended = true;
    }

    /// Works for a moment, and appends up to `most` final terms to `out`. After a fault, such as an
    /// overflow, it still hands out what came before. Every later call returns the error.
    pub(crate) fn pull(&mut self, most: usize, out: &mut Vec<i64>) -> Result<Flow> {
        if let Some(fault) = &self.fault {
            return Err(fault.clone());
        }
        self.work(out.len().saturating_add(most), out).or_else(|fault| {
            self.fault = Some(fault);
            Ok(Flow::Ready)
        })
    }

    /// About how many bytes it holds.
    pub(crate) fn memory(&self) -> u64 {
        let words = self.stages.iter().map(|stage| stage.words()).sum::<usize>();
        8 * (self.input.capacity() + words) as u64
    }

    fn work(&mut self, goal: usize, out: &mut Vec<i64>) -> Result<Flow> {
        if self.stages.is_empty() {
            out.extend(self.input.drain(..self.input.len().min(goal - out.len())));
        }
        for _ in 0..BATCH {
            if out.len() == goal {
                break;
            }
            // A stage that has final terms waiting is emptied before it gets another term.
            let mut later_first = self.stages.iter_mut().enumerate().rev();
            let waiting = later_first.find_map(|(at, stage)| Some((at + 1, stage.pop()?)));
            let full = self.stages.iter().rposition(|stage| stage.is_full()).map(|at| at + 1);
            let waiting = waiting.filter(|&(next, _)| Some(next) >= full);
            let fresh = || full.is_none().then(|| Some((0, self.input.pop_front()?))).flatten();
            if let Some((next, term)) = waiting.or_else(fresh) {
                let mut term = Some(term);
                for stage in &mut self.stages[next..] {
                    let Some(value) = term else { break };
                    term = stage.put(value)?;
                }
                out.extend(term);
            } else if self.ended || full.is_some() {
                self.closed = self.closed.max(full.unwrap_or(0));
                let Some(stage) = self.stages.get_mut(self.closed) else { return Ok(Flow::Done) };
                stage.end();
                self.closed += 1;
            } else {
                return Ok(Flow::Waiting);
            }
        }
        Ok(Flow::Ready)
    }
}
