//! Views: what turns a run into terms.
//!
//! A view is stages joined by `|`. Its *source* lists cells, each with all that is known about it.
//! Expressions and `where` tests then work on those *rows*, and *transforms* on the bare terms.
//! Every stage streams, and hands on a term only once the rest of the run cannot change it.
//!
//! [`Terms`] runs rules and views them. A [`Viewer`] views a run that its caller advances. A
//! [`Listing`] views a board on which nothing is played.

mod definition;
mod evaluator;
mod flow;
mod kept;
mod listing;
mod names;
mod parse;
mod pipeline;
mod rings;
mod row;
mod shape;
mod sink;
mod source;
mod subject;
mod terms;
#[cfg(test)]
mod tests;
mod text;
mod transform;
mod viewer;

pub use definition::View;
pub use flow::Flow;
pub use listing::Listing;
pub(crate) use names::CellField;
pub(crate) use pipeline::{Gather, Pipeline, RowStep};
pub(crate) use rings::Total;
pub(crate) use row::CellReader;
pub(crate) use sink::TermsRecord;
#[doc(hidden)]
pub use sink::{TermList, TermSink, ViewSink};
pub(crate) use source::{CellFilter, PathKind, ReachableCells, SourceKind};
#[doc(hidden)]
pub use source::{KeptBoard, KeptRun, KeptTile};
pub(crate) use subject::Subject;
pub(crate) use terms::Producer;
pub use terms::Terms;
pub(crate) use transform::{Transform, Transforms};
pub use viewer::Viewer;
