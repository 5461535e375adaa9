//! From text to a pipeline.

use super::names::{self, CellField};
use super::pipeline::{Gather, Pipeline, RowStep};
use super::rings::Total;
use super::row::Fields;
use super::shape::Shape;
use super::source::{self, SourceKind};
use super::subject::Subject;
use super::text::{StageText, split_stages};
use super::transform::{self, Transform, TransformPlan};
use crate::board::Lattice;
use crate::expr::Expr;
use crate::{Error, Result};

/// The stages that need rows, apart from `where` and expressions.
const ROW_STAGES: [&str; 3] = ["coordinates", "per-ring", "by"];

pub(super) fn pipeline(subject: Subject, text: &str) -> Result<Pipeline> {
    read(subject, text).map_err(|error| error.at("show"))
}

fn read(subject: Subject, text: &str) -> Result<Pipeline> {
    let all = split_stages(text)?;
    let names = names::of(subject.process());
    let is_name = |word: &str| names.iter().any(|(name, _)| name.replace('_', "-") == word);
    let named = SourceKind::parse(subject, &all[0])?;
    let mut rest = &all[usize::from(named.is_some())..];
    let mut source = named.unwrap_or_else(|| SourceKind::usual(subject));
    if let ([next, later @ ..], SourceKind::Steps(None)) = (rest, &source)
        && (next.word.as_str(), next.argument) == ("complement", "")
    {
        (source, rest) = (SourceKind::Unvisited, later);
    }
    let mut shape = source.shape(subject);
    let mut steps = Vec::new();
    let mut gather = Gather::Term;
    let mut keyed = None;
    while let ([stage, later @ ..], Gather::Term) = (rest, &gather) {
        match stage.word.as_str() {
            _ if Transform::parse(stage).is_ok_and(|transform| transform.uses_position()) => break,
            "where" => {
                steps.push(RowStep::Keep(Expr::parse(stage.argument, names)?));
                shape.offset = 1;
            }
            "by" => {
                let key = Expr::parse(stage.argument, names)?;
                let least = source.shape_of(key.as_variable(), shape, subject).least;
                (keyed, gather) = (Some(Transform::Keyed(least)), Gather::Keyed(key));
            }
            "per-ring" => {
                gather = Gather::PerRing(Total::parse(stage)?);
                if (shape.endless || shape.outlasts_run) && !source.settles_rings() {
                    return Err(Error::usage(
                        "`per-ring` cannot finish a ring here, since these cells come in no order \
                         and never end; use a source that goes by number, such as `unvisited`",
                    ));
                }
                shape = Shape { offset: 0, ..shape.unordered() };
            }
            "coordinates" => {
                let cubic = subject.board.lattice() == Lattice::Cubic;
                let axes = Expr::parse_list(if cubic { "x,y,z" } else { "x,y" }, names)?;
                gather = stage.bare(Gather::Each(axes))?;
                shape = Shape { offset: 1, ..shape.unordered() };
            }
            word if transform::NAMES.contains(&word) => break,
            word if source::NAMES.contains(&word) && !is_name(word) => {
                return Err(misplaced_source(stage));
            }
            _ => {
                let known = source::names(subject.process()).iter().chain(&ROW_STAGES);
                let mut exprs = stage.expressions(names, known.chain(transform::NAMES).copied())?;
                if exprs.len() == 1 {
                    shape = source.shape_of(exprs[0].as_variable(), shape, subject);
                    steps.push(RowStep::Map(exprs.remove(0)));
                } else {
                    gather = Gather::Each(exprs);
                    shape = Shape { offset: 1, ..shape.unordered() };
                }
            }
        }
        rest = later;
    }
    let mut plan = TransformPlan::new(shape);
    keyed.map_or(Ok(()), |transform| plan.push(transform))?;
    for stage in rest {
        let word = stage.word.as_str();
        if source::NAMES.contains(&word) {
            return Err(misplaced_source(stage));
        } else if ROW_STAGES.contains(&word) || word != "term" && is_name(word) {
            return Err(Error::usage(format!(
                "`{}` needs cells, but only terms are left by then; move it nearer the source",
                stage.text
            )));
        }
        plan.push(Transform::parse(stage)?)?;
    }
    let text = all.iter().map(|stage| stage.text).collect::<Vec<_>>().join(" | ");
    checked(subject, Pipeline { text, source, steps, gather, plan })
}

/// A pipeline whose rows each give the terms of some `columns`, in place of one term.
pub(super) fn with_columns(
    subject: Subject,
    pipeline: &Pipeline,
    columns: &str,
) -> Result<Pipeline> {
    let read = || {
        if !matches!(pipeline.gather, Gather::Term) || !pipeline.plan.is_empty() {
            return Err(Error::usage(format!(
                "--columns needs cells, but `{}` leaves only terms; end the view before its list or \
                 its first transform",
                pipeline.text
            )));
        }
        let gather = Gather::Each(Expr::parse_list(columns, names::of(subject.process()))?);
        checked(subject, Pipeline { gather, ..pipeline.clone() })
    };
    read().map_err(|error| error.at("columns"))
}

/// Refuses the names that these rules give no value.
fn checked(subject: Subject, pipeline: Pipeline) -> Result<Pipeline> {
    if pipeline.uses(|field| field.of_cell() == Some(CellField::Label)) {
        Fields::new(subject).cells.get(CellField::Label, 0)?;
    }
    Ok(pipeline)
}

fn misplaced_source(stage: &StageText) -> Error {
    Error::usage(format!("`{}` is a source; put it first in the view", stage.text))
}
