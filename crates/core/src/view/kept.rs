//! Terms from the board that a run has left, without playing it again.

use super::definition::View;
use super::evaluator::Evaluator;
use super::flow::Flow;
use super::source::KeptRun;
use super::subject::Subject;
use super::terms::{Producer, Terms};
use crate::{Goal, Result};

impl Terms {
    /// The terms that are final in a run that has been kept, or `None` if its board is not enough.
    #[doc(hidden)]
    pub fn kept(view: &View, run: KeptRun) -> Option<Self> {
        let View { rules, pipeline } = view;
        let mut evaluator = Evaluator::new(pipeline, Subject::of(rules), Goal::End);
        evaluator.ended = run.ended;
        evaluator.source = run.source(rules, &pipeline.source, |test| pipeline.uses(test))?;
        Some(Self::of(Box::new(Kept(evaluator)), view.offset()))
    }
}

struct Kept(Evaluator);

impl Producer for Kept {
    fn skip(&mut self, count: u64) {
        Producer::skip(&mut self.0, count);
    }

    fn advance(&mut self, most: usize, out: &mut Vec<i64>) -> Result<bool> {
        // A call hands out the terms of rows that an earlier one read, so none rests on a fault.
        self.0.source.check()?;
        let flow = self.0.pull(&|_| 0, most, out)?;
        if flow == Flow::Ready { Ok(true) } else { self.0.source.check().map(|()| false) }
    }

    fn work(&self) -> u64 {
        self.0.source.read()
    }

    fn effort(&self) -> u64 {
        self.work()
    }

    fn memory(&self) -> u64 {
        self.0.memory()
    }
}
