//! Views: what turns a run into terms.
//!
//! A view is stages joined by `|`. Its *source* lists cells, each with all that is known about it.
//! Expressions and `where` tests then work on those *rows*, and *transforms* on the bare terms.
//! Every stage streams, and hands on a term only once the rest of the run cannot change it.
//!
//! [`Terms`] runs rules and views them. A [`Viewer`] views a run that its caller advances.

mod holding;
mod parse;
mod rings;
mod row;
mod sink;
mod source;
mod stages;
mod terms;
#[cfg(test)]
mod tests;
mod transforms;
mod viewer;

use std::fmt;

pub(crate) use sink::TermsRecord;
#[doc(hidden)]
pub use sink::{TermList, TermSink, ViewSink};
pub(crate) use terms::Producer;
pub use terms::Terms;
pub(crate) use transforms::Transforms;
pub use viewer::Viewer;

use crate::expr::Expr;
use crate::{Goal, Result, Rules};
use row::Field;
use source::Rows;
use transforms::Plan;

/// What a call that hands out terms came to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Flow {
    /// Call again: there may be more without further input.
    Ready,
    /// Nothing more is final until there is more input.
    Waiting,
    /// There are no more terms.
    Done,
}

/// A checked view of some rules.
///
/// ```
/// use gambado_core::view::{Terms, View};
///
/// let view = View::new(&"place knight knight".parse()?, "empty | differences")?;
/// assert_eq!(Terms::new(&view)?.take(5)?, [1, 5, 1, 2, 1]);
/// # Ok::<(), gambado_core::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct View {
    rules: Rules,
    text: String,
    rows: Rows,
    /// What happens to each row, starting from a term that is the source's own.
    steps: Vec<RowStep>,
    gather: Gather,
    plan: Plan,
}

#[derive(Clone, Debug)]
enum RowStep {
    Keep(Expr<Field>),
    Map(Expr<Field>),
}

/// How the rows that are left become terms.
#[derive(Clone, Debug)]
enum Gather {
    Term,
    /// Several terms a row.
    Each(Vec<Expr<Field>>),
    /// The row's term and then its key.
    Keyed(Expr<Field>),
    PerRing,
}

impl View {
    /// Reads a view such as `cells:1` or `empty | differences`.
    pub fn new(rules: &Rules, text: &str) -> Result<Self> {
        parse::view(rules, text).map_err(|error| error.at("show"))
    }

    /// The plainest view of some rules: the cells of a walk, the owners of a placement's cells, or
    /// the values of a colouring.
    pub fn usual(rules: &Rules) -> Self {
        let text = match rules {
            Rules::Walk(_) => "cells",
            Rules::Place(_) => "owner",
            Rules::Mex(_) => "value",
        };
        Self::new(rules, text).expect("every process has its usual view")
    }

    /// The same view, with another index for its first term.
    #[must_use]
    pub fn with_offset(mut self, offset: i64) -> Self {
        self.plan.shape.offset = offset;
        self
    }

    /// The rules.
    pub fn rules(&self) -> &Rules {
        &self.rules
    }

    /// The index of the first term. Unless it was set, it is 1, or the first cell, ring or key where
    /// there is one term for each of those.
    pub fn offset(&self) -> i64 {
        self.plan.shape.offset
    }

    /// Whether it is known never to finish on a run towards `goal`.
    pub fn endless(&self, goal: Goal) -> bool {
        self.plan.shape.outlasts_run || (self.plan.shape.endless && goal == Goal::End)
    }

    /// Whether some expression mentions a field that passes `test`.
    fn uses(&self, test: impl Fn(Field) -> bool) -> bool {
        let steps = self.steps.iter().map(|(RowStep::Keep(expr) | RowStep::Map(expr))| expr);
        let gathered = match &self.gather {
            Gather::Each(exprs) => &exprs[..],
            Gather::Keyed(key) => std::slice::from_ref(key),
            Gather::Term | Gather::PerRing => &[],
        };
        steps.chain(gathered).any(|expr| expr.uses(&test))
    }

    fn keeps_every_row(&self) -> bool {
        self.steps.iter().all(|step| matches!(step, RowStep::Map(_)))
    }

    /// Whether each row gives one term, so that terms can be skipped by skipping rows.
    fn one_to_one(&self) -> bool {
        self.keeps_every_row() && matches!(self.gather, Gather::Term) && self.plan.is_empty()
    }
}

impl fmt::Display for View {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.text)
    }
}
