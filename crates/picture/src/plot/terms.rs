//! a(n) against n.

use gambado_core::view::TermSink;
use gambado_core::{Progress, Result};

use super::axis::Unit;
use super::lines::{BLUE, Line, Lines};
use super::output::{Content, Plot};

/// Takes any number of terms in under 2 MB, and keeps every outlier.
pub struct TermPlot {
    line: Line,
    /// The index of the next term.
    index: i64,
}

impl TermPlot {
    /// A plot whose first term has the index `first`.
    pub fn new(first: i64) -> Self {
        Self { line: Line::new("", BLUE), index: first }
    }

    /// Takes the next terms.
    pub fn extend(&mut self, terms: &[i64]) {
        for &term in terms {
            self.line.series.add([self.index, term]);
            self.index = self.index.saturating_add(1);
        }
    }

    /// Passes over an index that has no term.
    pub fn leave_gap(&mut self) {
        self.index = self.index.saturating_add(1);
    }

    /// The plot of the terms so far.
    pub fn finish(self) -> Plot {
        let axes = ["n", "a(n)"].map(|title| (title.to_owned(), Unit::Count));
        Plot { subject: None, content: Content::Lines(Lines::new(axes, vec![self.line], false)) }
    }
}

impl TermSink for TermPlot {
    fn room(&self) -> usize {
        usize::MAX
    }

    fn take(&mut self, terms: &[i64], _progress: &Progress) -> Result<()> {
        self.extend(terms);
        Ok(())
    }
}
