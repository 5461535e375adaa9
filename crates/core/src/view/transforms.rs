//! A chain of transforms on bare terms.

use std::collections::VecDeque;

use super::Flow;
use super::parse::pieces;
use super::stages::{Kind, Stage};
use crate::{Error, Result};

/// The most terms that one call moves, so that it takes well under ten milliseconds.
pub(super) const BATCH: usize = 1 << 12;

/// What is known about a stream of terms before it is computed.
#[derive(Clone, Copy, Debug)]
pub(super) struct Shape {
    /// The natural index of the first term.
    pub(super) offset: i64,
    /// Where `complement` and `inverse` start, and where `complement` stops.
    pub(super) least: i64,
    pub(super) last: Option<i64>,
    /// Whether each term is sure to exceed the one before.
    pub(super) increasing: bool,
    /// Whether it cannot finish unless the run is cut short.
    pub(super) endless: bool,
    /// Whether it goes on for ever once the run has ended.
    pub(super) outlasts_run: bool,
}

impl Shape {
    pub(super) const ANY: Self = Self {
        offset: 1,
        least: 0,
        last: None,
        increasing: false,
        endless: false,
        outlasts_run: false,
    };

    /// As many terms, but with nothing known of their values.
    pub(super) fn unordered(self) -> Self {
        Self { least: 0, last: None, increasing: false, ..self }
    }
}

/// Transforms that have been checked, each with the shape of its input.
#[derive(Clone, Debug)]
pub(super) struct Plan {
    kinds: Vec<(Kind, Shape)>,
    /// The shape of the output.
    pub(super) shape: Shape,
}

impl Plan {
    pub(super) fn new(shape: Shape) -> Self {
        Self { kinds: Vec::new(), shape }
    }

    pub(super) fn push(&mut self, kind: Kind) -> Result<()> {
        let output = kind.shape(self.shape)?;
        self.kinds.push((kind, std::mem::replace(&mut self.shape, output)));
        Ok(())
    }

    pub(super) fn is_empty(&self) -> bool {
        self.kinds.is_empty()
    }

    pub(super) fn start(&self) -> Transforms {
        Transforms {
            stages: self.kinds.iter().map(|(kind, input)| kind.start(*input)).collect(),
            input: VecDeque::new(),
            ended: false,
            closed: 0,
            fault: None,
        }
    }
}

/// Transforms at work on terms that come from anywhere.
pub(crate) struct Transforms {
    stages: Vec<Box<dyn Stage>>,
    input: VecDeque<i64>,
    ended: bool,
    /// How many stages will get no more input.
    closed: usize,
    fault: Option<Error>,
}

impl Transforms {
    /// Parts a view into its first stage and the transforms after it, whose input is indexed from
    /// `offset`. Also gives the index of their first term.
    pub(crate) fn after(text: &str, offset: i64, endless: bool) -> Result<(&str, Self, i64)> {
        let pieces = pieces(text)?;
        let mut plan = Plan::new(Shape { offset, endless, ..Shape::ANY });
        pieces[1..].iter().try_for_each(|piece| plan.push(Kind::parse(piece)?))?;
        Ok((pieces[0].text, plan.start(), plan.shape.offset))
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
        let held = self.stages.iter().map(|stage| stage.held()).sum::<usize>();
        8 * (self.input.capacity() + held) as u64
    }

    fn work(&mut self, goal: usize, out: &mut Vec<i64>) -> Result<Flow> {
        if self.stages.is_empty() {
            out.extend(self.input.drain(..self.input.len().min(goal - out.len())));
        }
        for _ in 0..BATCH {
            if out.len() == goal {
                break;
            }
            // A stage with terms to spare is emptied before it gets another.
            let mut later_first = self.stages.iter_mut().enumerate().rev();
            let spare = later_first.find_map(|(at, stage)| Some((at + 1, stage.spare()?)));
            let spent = self.stages.iter().rposition(|stage| stage.spent()).map(|at| at + 1);
            let spare = spare.filter(|&(next, _)| Some(next) >= spent);
            let fresh = || spent.is_none().then(|| Some((0, self.input.pop_front()?))).flatten();
            if let Some((next, term)) = spare.or_else(fresh) {
                let mut term = Some(term);
                for stage in &mut self.stages[next..] {
                    let Some(value) = term else { break };
                    term = stage.put(value)?;
                }
                out.extend(term);
            } else if self.ended || spent.is_some() {
                self.closed = self.closed.max(spent.unwrap_or(0));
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
