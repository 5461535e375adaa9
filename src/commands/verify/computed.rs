//! A sequence's terms, one at a time, with progress and the limit on memory.

use std::collections::VecDeque;

use gambado_core::catalogue::Entry;
use gambado_core::view::{TermSink, Terms};
use gambado_core::{Progress, Result};
use gambado_host::MemoryLimit;

use crate::args::MemoryArgs;
use crate::fault::Outcome;
use crate::outputs::tell;
use crate::progress::ProgressBar;

pub struct Computed {
    terms: Terms,
    /// How many indices are still to come before the sequence's first.
    before: u64,
    ready: Ready,
    memory: MemoryLimit,
}

/// The terms that are computed and not handed out. It takes more only when it has none.
struct Ready {
    terms: VecDeque<i64>,
    wanted: usize,
    count: u64,
    progress: ProgressBar,
}

impl Computed {
    /// Starts at any index.
    pub fn new(entry: &Entry, index: i64, memory: &MemoryArgs) -> Outcome<Self> {
        let mut terms = entry.terms()?;
        let first = index.max(entry.offset());
        terms.skip_to(first)?;
        let progress = ProgressBar::new("terms", 0, None);
        let ready = Ready { terms: VecDeque::new(), wanted: 0, count: 0, progress };
        Ok(Self { terms, before: first.abs_diff(index), ready, memory: memory.limit() })
    }

    /// The term at the next index, if there is one. It computes at most `wanted` terms from there.
    pub fn next(&mut self, wanted: usize) -> Outcome<Option<i64>> {
        if self.before > 0 {
            self.before -= 1;
            return Ok(None);
        }
        self.ready.wanted = wanted;
        self.terms.drive(&mut self.ready, &mut self.memory)?;
        Ok(self.ready.terms.pop_front())
    }
}

impl TermSink for Ready {
    fn room(&self) -> usize {
        if self.terms.is_empty() { self.wanted } else { 0 }
    }

    fn take(&mut self, terms: &[i64], _progress: &Progress) -> Result<()> {
        self.terms.extend(terms);
        self.count += terms.len() as u64;
        self.progress.set(self.count);
        Ok(())
    }

    fn take_remarks(&mut self, remarks: &mut Vec<String>) -> Result<()> {
        remarks.drain(..).for_each(tell);
        Ok(())
    }
}
