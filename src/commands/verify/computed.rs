//! A sequence's terms, one at a time, with progress and the memory ceiling.

use std::io::{self, Write};

use gambado_core::catalogue::Entry;
use gambado_core::view::Terms;

use crate::fault::Outcome;
use crate::memory::{Ceiling, MemoryArgs};
use crate::progress::Progress;

pub struct Computed {
    terms: Terms,
    /// How many indices are still to come before the sequence's first.
    before: u64,
    /// The terms that are computed and not handed out, the next one last.
    ready: Vec<i64>,
    count: u64,
    progress: Progress,
    ceiling: Ceiling,
}

impl Computed {
    /// Starts at any index.
    pub fn new(entry: &Entry, index: i64, memory: &MemoryArgs) -> Outcome<Self> {
        let mut terms = entry.terms()?;
        let first = index.max(entry.offset());
        terms.skip_to(first)?;
        Ok(Self {
            terms,
            before: first.abs_diff(index),
            ready: Vec::new(),
            count: 0,
            progress: Progress::new("terms", 0, None),
            ceiling: Ceiling::new(memory),
        })
    }

    /// The term at the next index, if there is one. It computes at most `wanted` terms from there.
    pub fn next(&mut self, wanted: usize) -> Outcome<Option<i64>> {
        if self.before > 0 {
            self.before -= 1;
            return Ok(None);
        }
        let mut more = true;
        while more && self.ready.is_empty() {
            more = self.terms.advance(wanted, &mut self.ready)?;
            self.ready.reverse();
            self.count += self.ready.len() as u64;
            self.progress.set(self.count);
            self.ceiling.check_held(|| self.terms.memory(), false)?;
            for remark in self.terms.remarks() {
                let _ = writeln!(io::stderr(), "{remark}");
            }
        }
        Ok(self.ready.pop())
    }
}
