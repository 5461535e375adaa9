//! A sequence's terms at any indices, with progress and the limit on memory.

use std::collections::VecDeque;

use gambado_core::catalogue::Entry;
use gambado_core::view::{TermSink, Terms};
use gambado_core::{Progress, Result, Tuning, shell_join};
use gambado_host::MemoryLimit;

use crate::outputs::tell;
use crate::progress::ProgressBar;
use crate::recipe::Recipe;

/// Rules that take more characters than this, as those with a table of labels do, are not quoted.
const LONGEST_NAME: usize = 200;

/// What terms are checked against.
pub enum Sequence {
    Catalogued(&'static Entry),
    Given(Box<Recipe>),
}

impl Sequence {
    /// Its A-number, or the words that compute it.
    pub fn name(&self) -> String {
        match self {
            Self::Catalogued(entry) => entry.id().to_owned(),
            Self::Given(recipe) => {
                let count = recipe.goal.count().map(|(unit, count)| format!(" --{unit} {count}"));
                let (rules, view) = (recipe.view.rules(), shell_join(&[recipe.view.to_string()]));
                format!("{rules}{} --show {view}", count.unwrap_or_default())
            }
        }
    }

    /// What to call it in a sentence.
    pub fn noun(&self) -> String {
        match (self, self.name()) {
            (Self::Catalogued(_), id) => id,
            (_, words) if words.len() > LONGEST_NAME => "the sequence".to_owned(),
            (_, words) => format!("`{words}`"),
        }
    }

    pub fn offset(&self) -> i64 {
        match self {
            Self::Catalogued(entry) => entry.offset(),
            Self::Given(recipe) => recipe.view.offset(),
        }
    }

    pub fn terms(&self) -> Result<Terms> {
        match self {
            Self::Catalogued(entry) => entry.terms(),
            Self::Given(recipe) => Terms::within(&recipe.view, recipe.goal, Tuning::default()),
        }
    }
}

pub(super) struct Computed<'a> {
    sequence: &'a Sequence,
    terms: Terms,
    ready: Ready,
    memory: MemoryLimit,
}

/// The latest terms, up to the one before [`Terms::index`]. It takes more only when it has none.
struct Ready {
    terms: VecDeque<i64>,
    wanted: usize,
    count: u64,
    progress: ProgressBar,
}

impl<'a> Computed<'a> {
    pub(super) fn new(sequence: &'a Sequence, memory: MemoryLimit) -> Result<Self> {
        let progress = ProgressBar::new("terms", 0, None);
        let ready = Ready { terms: VecDeque::new(), wanted: 0, count: 0, progress };
        Ok(Self { sequence, terms: sequence.terms()?, ready, memory })
    }

    /// The term at `index`, if there is one. It computes at most `wanted` terms from there, and
    /// starts again for an index below the last that was asked for.
    pub(super) fn at(&mut self, index: i64, wanted: usize) -> Result<Option<i64>> {
        if index < self.sequence.offset() {
            return Ok(None);
        }
        let held = self.ready.terms.len();
        let first = self.terms.index().saturating_sub_unsigned(held as u64);
        if index < first {
            self.terms = self.sequence.terms()?;
            self.ready.terms.clear();
        } else {
            self.ready.terms.drain(..index.abs_diff(first).min(held as u64) as usize);
        }
        if self.ready.terms.is_empty() {
            self.terms.skip_to(index)?;
            self.ready.wanted = wanted;
            self.terms.drive(&mut self.ready, &mut self.memory)?;
        }
        Ok(self.ready.terms.front().copied())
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
