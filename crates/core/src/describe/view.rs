//! A view in words.

use super::formula::Glossary;
use super::pieces::coordinates;
use crate::view::{
    CellFilter, Gather, PathKind, RowStep, SourceKind, Subject, Total, Transform, View,
};
use crate::{Process, Rules};

/// A phrase for the terms, such as "the first differences of the cells that stay empty".
pub(super) fn terms(view: &View, glossary: &mut Glossary) -> String {
    let (pipeline, subject) = (&view.pipeline, Subject::of(view.rules()));
    let mut cells = source(&pipeline.source, view.rules());
    let mut term = pipeline.source.term_name(subject).to_owned();
    let mut tests = Vec::new();
    // `term` stands for the stage before, which is written out in its place.
    let written_out = |text: String, term: &str| {
        let bracketed = if term.contains(' ') { format!("({term})") } else { term.to_owned() };
        if text == "term" { term.to_owned() } else { text.replace("term", &bracketed) }
    };
    for step in &pipeline.steps {
        match step {
            RowStep::Map(expr) if term.len() < LONGEST_FORMULA => {
                term = written_out(expr.to_string(), &term);
            }
            RowStep::Map(_) => return format!("the terms of the view `{view}`"),
            RowStep::Keep(test) => tests.push(glossary.test(&written_out(test.to_string(), &term))),
        }
    }
    if !tests.is_empty() {
        cells += &format!(" for which {}", tests.join(", and "));
    }
    let mut quantity = |text: String| glossary.quantity(&written_out(text, &term));
    let gathered = match &pipeline.gather {
        Gather::Term if term == "number" => cells,
        Gather::Term => format!("the {} of each of {cells}", quantity(term.clone())),
        Gather::Keyed(key) => format!(
            "the {} of the first of {cells} whose {} is n",
            quantity(term.clone()),
            quantity(key.to_string())
        ),
        Gather::PerRing(Total::Count) => {
            format!("the count, in each ring of the board, of {cells}")
        }
        Gather::PerRing(total) => {
            let total = match total {
                Total::Max => "maximum (or -1 if there is none)",
                Total::Min => "minimum (or -1 if there is none)",
                _ => "sum",
            };
            let term = quantity(term.clone());
            format!("the {total}, in each ring of the board, of the {term} of {cells}")
        }
        Gather::Each(exprs) => {
            let each = exprs.iter().map(|expr| written_out(expr.to_string(), &term));
            format!("{}, interleaved, of each of {cells}", glossary.quantities(each))
        }
    };
    let transforms = pipeline.plan.kinds.iter();
    transforms.fold(gathered, |terms, (transform, _)| transformed(transform, terms, glossary))
}

/// Writing out `term` can double a formula with each stage.
const LONGEST_FORMULA: usize = 1000;

fn source(source: &SourceKind, rules: &Rules) -> String {
    let lattice = rules.board().lattice();
    match source {
        SourceKind::Steps(None) => "the cells visited".to_owned(),
        SourceKind::Steps(Some(walker)) => format!("the cells that walker {walker} visits"),
        SourceKind::Moves => "the cells moved to".to_owned(),
        SourceKind::Retreats => "the cells retreated to".to_owned(),
        SourceKind::Unvisited => "the cells never visited".to_owned(),
        SourceKind::Turns => "the occupied cells in the order of play".to_owned(),
        SourceKind::Board(CellFilter::All) => "the cells".to_owned(),
        SourceKind::Board(CellFilter::Occupied) => "the occupied cells".to_owned(),
        SourceKind::Board(CellFilter::Only(value)) if rules.process() == Process::Mex => {
            format!("the cells with the value {value}")
        }
        SourceKind::Board(CellFilter::Only(0)) => "the cells that stay empty".to_owned(),
        SourceKind::Board(CellFilter::Only(player)) => format!("the cells of player {player}"),
        SourceKind::Path(path) => match path.kind {
            PathKind::Ray { origin, step } => format!(
                "the cells {} + k*{} for k >= 0",
                coordinates(origin, lattice),
                coordinates(step, lattice)
            ),
            PathKind::Board(other) => format!("the cells in the order of {}", other.about()),
        },
    }
}

fn transformed(transform: &Transform, terms: String, glossary: &mut Glossary) -> String {
    match transform {
        Transform::Map(expr) => {
            format!("the {} for each of {terms}", glossary.quantity(&expr.to_string()))
        }
        Transform::Keep(test) => {
            format!("the terms with {} among {terms}", glossary.test(&test.to_string()))
        }
        Transform::Complement => format!("the complement of {terms}"),
        Transform::Cycles => format!("the cycles of the map from n to the n-th of {terms}"),
        Transform::Differences => format!("the first differences of {terms}"),
        Transform::Distinct => format!("the distinct terms, in order of appearance, of {terms}"),
        Transform::Every(step) => {
            format!("the terms at positions 1, {}, ... of {terms}", u128::from(*step) + 1)
        }
        Transform::First(count) => format!("the first {count} terms of {terms}"),
        Transform::Inverse(_) => format!("the position of n (or -1 if it never comes) in {terms}"),
        Transform::Keyed(_) => terms,
        Transform::Positions(value) => format!("the positions of {value} in {terms}"),
        Transform::RecordPositions => format!("the positions of the records in {terms}"),
        Transform::Records => format!("the records in {terms}"),
        Transform::RunLengths => format!("the run lengths of {terms}"),
        Transform::Skip(count) => format!("the terms after the first {count} of {terms}"),
        Transform::Sorted => format!("the terms, in increasing order, of {terms}"),
        Transform::Sums => format!("the partial sums of {terms}"),
    }
}
