//! Where terms go, and the sink that turns a run's slices into them.

use super::definition::View;
use super::flow::Flow;
use super::viewer::Viewer;
use crate::base::memory::refusable;
use crate::{Goal, Need, Process, Progress, Result, Run, Sink, Slice, Status, Wants};

/// The most terms that are handed on at once.
pub(super) const BATCH: usize = 1 << 16;

/// Something that takes the terms of a sequence, in order.
pub trait TermSink {
    /// How many more terms it takes for now. It has all that it wants when this is 0.
    fn room(&self) -> usize;

    /// How many more terms it will take in all, unless that is all that there are.
    fn wanted(&self) -> Option<u64> {
        (self.room() < usize::MAX).then(|| self.room() as u64)
    }

    /// Takes the terms of some milliseconds of work, which may be none.
    fn take(&mut self, terms: &[i64], progress: &Progress) -> Result<()>;

    /// May take the remarks on the terms so far. Those that it leaves stay for `Terms::remarks`.
    fn take_remarks(&mut self, _remarks: &mut Vec<String>) -> Result<()> {
        Ok(())
    }

    /// About how many bytes it holds.
    fn memory(&self) -> u64 {
        0
    }
}

/// Keeps terms, up to a count.
pub struct TermList {
    /// The terms so far.
    pub terms: Vec<i64>,
    most: usize,
}

impl TermList {
    /// An empty list that takes `most` terms.
    pub fn new(most: usize) -> Self {
        Self { terms: Vec::new(), most }
    }
}

impl TermSink for TermList {
    fn room(&self) -> usize {
        self.most - self.terms.len()
    }

    fn take(&mut self, terms: &[i64], _progress: &Progress) -> Result<()> {
        refusable(|| self.terms.try_reserve(terms.len()))?;
        self.terms.extend_from_slice(terms);
        Ok(())
    }

    fn memory(&self) -> u64 {
        size_of_val(&self.terms[..]) as u64
    }
}

/// What a [`ViewSink`] was asked for, and a hash of the terms that it has handed on.
#[derive(Clone)]
pub(crate) struct TermsRecord {
    view: View,
    goal: Goal,
    skipped: u64,
    count: u64,
    hash: u64,
    /// Whether the view has no more terms.
    done: bool,
}

impl TermsRecord {
    /// A sink that computes the same terms from another run, and one more if these were the last.
    pub(crate) fn repeat(&self) -> ViewSink<Discard> {
        let discard = Discard(self.count + u64::from(self.done));
        ViewSink::new(&self.view, self.goal, self.skipped, discard)
    }

    /// The goal of the run that is viewed.
    pub(crate) fn goal(&self) -> Goal {
        self.goal
    }

    pub(crate) fn has_same_terms(&self, other: &Self) -> bool {
        (self.count, self.hash) == (other.count, other.hash)
    }

    fn add(&mut self, terms: &[i64]) {
        self.count += terms.len() as u64;
        for term in terms {
            self.hash = xxhash_rust::xxh3::xxh3_64_with_seed(&term.to_le_bytes(), self.hash);
        }
    }
}

/// Takes so many more terms, and drops them.
pub(crate) struct Discard(u64);

impl TermSink for Discard {
    fn room(&self) -> usize {
        usize::try_from(self.0).unwrap_or(usize::MAX)
    }

    fn take(&mut self, terms: &[i64], _progress: &Progress) -> Result<()> {
        self.0 -= terms.len() as u64;
        Ok(())
    }
}

/// Views a run that also has other sinks, and hands the terms to `S`.
pub struct ViewSink<S> {
    viewer: Viewer,
    sink: S,
    record: TermsRecord,
    /// Whether the terms are hashed, which only a double check needs.
    hashes: bool,
    terms: Vec<i64>,
}

impl<S: TermSink> ViewSink<S> {
    /// Prepares to view a run towards `goal`, leaving out the first `skipped` terms.
    pub fn new(view: &View, goal: Goal, skipped: u64, sink: S) -> Self {
        let mut viewer = Viewer::new(view, goal);
        viewer.skip(skipped);
        let record =
            TermsRecord { view: view.clone(), goal, skipped, count: 0, hash: 0, done: false };
        Self { viewer, sink, record, hashes: true, terms: Vec::new() }
    }

    /// Spares the hash of the terms, unless they are to be double-checked.
    #[must_use]
    pub fn checked(self, checked: bool) -> Self {
        Self { hashes: checked, ..self }
    }

    /// Whether the view has no more terms.
    pub fn is_done(&self) -> bool {
        self.record.done
    }

    /// What the terms went to.
    pub fn into_inner(self) -> S {
        self.sink
    }

    pub(crate) fn record(&self) -> &TermsRecord {
        &self.record
    }
}

impl<S: TermSink> Sink for ViewSink<S> {
    fn wants(&self, _process: Process) -> Wants {
        self.viewer.wants()
    }

    fn take(&mut self, slice: &Slice, run: &Run) -> Result<()> {
        if self.need() != Need::Nothing {
            self.viewer.feed(slice, run);
        }
        Ok(())
    }

    fn catch_up(&mut self, run: &Run, status: Status) -> Result<bool> {
        if self.need() == Need::Nothing {
            return Ok(false);
        } else if status == Status::Ended {
            self.viewer.end();
        }
        self.terms.clear();
        let flow = self.viewer.pull(run, self.sink.room().min(BATCH), &mut self.terms)?;
        self.record.done = flow == Flow::Done;
        if self.hashes {
            self.record.add(&self.terms);
        }
        let memory = || run.memory() + self.viewer.memory();
        let progress = Progress::new(run.done(Goal::End), run.effort(), &memory)
            .towards(self.viewer.expected_work(run, self.sink.wanted().unwrap_or(0)));
        self.sink.take(&self.terms, &progress)?;
        Ok(flow == Flow::Ready && self.sink.room() > 0)
    }

    fn need(&self) -> Need {
        if self.record.done || self.sink.room() == 0 { Need::Nothing } else { Need::Whatever }
    }

    fn horizon(&self) -> Option<u64> {
        match (self.need(), self.sink.wanted()) {
            (Need::Nothing, _) => Some(0),
            (_, None) if self.record.goal != Goal::End => self.viewer.horizon(0).map(|_| u64::MAX),
            (_, count) => self.viewer.horizon(count.unwrap_or(0)),
        }
    }

    fn memory(&self) -> u64 {
        self.viewer.memory() + self.sink.memory()
    }
}
