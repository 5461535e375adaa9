//! A view of some rules, read and checked.

use std::fmt;

use super::parse;
use super::pipeline::Pipeline;
use super::subject::Subject;
use crate::{Goal, Result, Rules};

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
    pub(super) rules: Rules,
    pub(crate) pipeline: Pipeline,
}

impl View {
    /// Reads a view such as `cells:1` or `empty | differences`.
    pub fn new(rules: &Rules, text: &str) -> Result<Self> {
        Ok(Self { rules: rules.clone(), pipeline: parse::pipeline(Subject::of(rules), text)? })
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
        self.pipeline.plan.shape.offset = offset;
        self
    }

    /// The same cells, each giving one term for each of some expressions, as the rows of a table do.
    #[doc(hidden)]
    pub fn with_columns(self, columns: &str) -> Result<Self> {
        let pipeline = parse::with_columns(Subject::of(&self.rules), &self.pipeline, columns)?;
        Ok(Self { pipeline, ..self })
    }

    /// The rules.
    pub fn rules(&self) -> &Rules {
        &self.rules
    }

    /// The index of the first term. Unless it was set, it is 1, or the first cell, ring or key where
    /// there is one term for each of those.
    pub fn offset(&self) -> i64 {
        self.pipeline.plan.shape.offset
    }

    /// Whether it is known never to finish on a run towards `goal`.
    pub fn endless(&self, goal: Goal) -> bool {
        self.pipeline.plan.shape.outlasts_run
            || (self.pipeline.plan.shape.endless && goal == Goal::End)
    }
}

impl fmt::Display for View {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.pipeline.text)
    }
}
