//! The code of a view's source and of the stages that work on its cells: the function `terms`.

use super::script::{Script, cannot, mentions};
use super::{board, names, tables, walk};
use crate::view::{
    CellFilter, Gather, PathKind, Pipeline, ReachableCells, RowStep, SourceKind, Subject, Total,
};
use crate::walk::WalkRules;
use crate::{Process, Result, Rules};

pub(super) fn define(script: &mut Script, subject: Subject, pipeline: &Pipeline) -> Result<()> {
    let total = if let Gather::PerRing(total) = pipeline.gather { Some(total) } else { None };
    let mut body = stages(script, subject, pipeline)?;
    let has_record = mentions(&body, &["record"]);
    // A ring's total does not depend on the order of its cells, and the board's order completes it.
    let source = match &pipeline.source {
        SourceKind::Turns if total.is_some() && has_record => {
            return Err(cannot("`record` among turns that are totalled by ring"));
        }
        SourceKind::Turns if total.is_some() => &SourceKind::Board(CellFilter::Occupied),
        source => source,
    };
    if let Some(test) = filter(source, subject) {
        let test = script.test(&test, names::row())?;
        body = script.fill("when", &[("test", &test), ("body", &body)]);
    }
    script.flag("record", has_record);
    script.flag("looks_back", mentions(&body, &["last_dx", "last_dy", "last_dz"]));
    script.flag("in_order", matches!(source, SourceKind::Board(_) | SourceKind::Unvisited));
    let extreme = |total| matches!(total, Total::Max | Total::Min);
    script.set_if("no_total", total.map(|total| -i32::from(extreme(total))));
    script.set_if("rings", subject.board.size().map(|size| subject.board.ring(size)));
    let body = script.fill("row", &[("body", &body)]);

    let each = match subject.rules {
        Some(Rules::Walk(rules)) => walk_loop(script, subject, rules, source, body)?,
        Some(Rules::Place(_)) => place_loop(script, subject, source, &body)?,
        Some(Rules::Mex(_)) => {
            let read = script.fill("read-mex", &[]);
            cell_loop(script, "cells", subject, source, format!("{read}\n{body}"))?
        }
        None => cell_loop(script, "cells", subject, source, body)?,
    };
    let code = script.fill("terms", &[("loop", &each)]);
    script.define("terms", code);
    Ok(())
}

/// The code that takes one cell through the expressions and tests, and hands on what is left.
fn stages(script: &mut Script, subject: Subject, pipeline: &Pipeline) -> Result<String> {
    /// A line of code, or the test of all the lines after it.
    enum Line {
        Code(String),
        Test(String),
    }
    let mut lines = Vec::new();
    let mut term = script.value(pipeline.source.term_name(subject), names::row())?;
    // The term is given a name only once an expression needs it.
    let mut code = |script: &mut Script, term: &mut String, text: String, is_test: bool| {
        if mentions(&text, &["term"]) && term != "term" {
            lines.push(Line::Code(script.fill("assign", &[("names", "term"), ("value", term)])));
            "term".clone_into(term);
        }
        if is_test {
            lines.push(Line::Test(script.test(&text, names::row())?));
        }
        script.value(&text, names::row())
    };
    for step in &pipeline.steps {
        match step {
            RowStep::Map(expr) => term = code(script, &mut term, expr.to_string(), false)?,
            RowStep::Keep(test) => _ = code(script, &mut term, test.to_string(), true)?,
        }
    }
    let emit = |script: &mut Script, value: &str| script.fill("emit", &[("value", value)]);
    let last = match &pipeline.gather {
        Gather::Term => emit(script, &term),
        Gather::Each(exprs) => {
            let values = exprs.iter().map(|expr| code(script, &mut term, expr.to_string(), false));
            let values = values.collect::<Result<Vec<_>>>()?;
            Vec::from_iter(values.iter().map(|value| emit(script, value))).join("\n")
        }
        Gather::Keyed(key) => {
            let key = code(script, &mut term, key.to_string(), false)?;
            emit(script, &script.tuple(&[term, key]))
        }
        Gather::PerRing(total) => {
            let start = if matches!(total, Total::Max | Total::Min) { "term" } else { "0" };
            let so_far = script.fill("total-so-far", &[("value", start)]);
            if *total != Total::Count {
                code(script, &mut term, "term".to_owned(), false)?;
            }
            let value = match total {
                Total::Count => format!("{so_far} + 1"),
                Total::Sum => format!("{so_far} + term"),
                Total::Max => format!("max({so_far}, term)"),
                Total::Min => format!("min({so_far}, term)"),
            };
            script.fill("total", &[("value", &value)])
        }
    };
    Ok(lines.iter().rev().fold(last, |body, line| match line {
        Line::Code(line) => format!("{line}\n{body}"),
        Line::Test(test) => script.fill("when", &[("test", test), ("body", &body)]),
    }))
}

/// The test that picks a source's cells from all those of its loop.
fn filter(source: &SourceKind, subject: Subject) -> Option<String> {
    Some(match (source, subject.rules) {
        (SourceKind::Steps(None), Some(Rules::Walk(rules))) => {
            let starts = &rules.starts;
            let fresh =
                (0..starts.len()).filter(|&walker| !starts[..walker].contains(&starts[walker]));
            let fresh = Vec::from_iter(fresh.map(|walker| format!("walker == {}", walker + 1)));
            (fresh.len() < starts.len()).then(|| format!("move > 0 or {}", fresh.join(" or ")))?
        }
        (SourceKind::Steps(Some(walker)), _) => format!("walker == {walker}"),
        (SourceKind::Moves, _) => "move > 0".to_owned(),
        (SourceKind::Retreats, _) => "retreat".to_owned(),
        (SourceKind::Unvisited, _) => "move < 0".to_owned(),
        (SourceKind::Board(CellFilter::Occupied), _) => "owner".to_owned(),
        (SourceKind::Board(CellFilter::Only(mark)), _) => {
            let name = if subject.process() == Some(Process::Mex) { "value" } else { "owner" };
            format!("{name} == {mark}")
        }
        _ => return None,
    })
}

fn walk_loop(
    script: &mut Script,
    subject: Subject,
    rules: &WalkRules,
    source: &SourceKind,
    body: String,
) -> Result<String> {
    // Each variable that the view reads, with its value on a cell that is never visited.
    let xy = script.fill("xy", &[]);
    let from = script.fill("from", &[]);
    let known = [("moves", "-1"), ("walker", "0"), (&from, &xy), ("retreat", "0")];
    let read =
        known.into_iter().filter(|(names, _)| mentions(&body, &Vec::from_iter(names.split(", "))));
    let (row, nothing): (Vec<&str>, Vec<&str>) = [(&*xy, &*xy)].into_iter().chain(read).unzip();
    let row = row.join(", ");
    walk::define(script, &row);
    if !matches!(source, SourceKind::Unvisited | SourceKind::Path(_)) {
        return Ok(script.fill("steps", &[("row", &row), ("body", &body)]));
    } else if script.has("record") && matches!(source, SourceKind::Path(_)) {
        return Err(cannot("`record` along a ray of a walk"));
    } else if script.has("looks_back") {
        return Err(cannot("`turn` or `last_dx` of cells that are not in the order of the walk"));
    }
    let test = ReachableCells::new(rules).test(if script.has("z") { 3 } else { 2 });
    script.set_if("reachable", test.map(|test| script.test(&test, names::CELL)).transpose()?);
    let read = script.fill("read-walk", &[("row", &row), ("nothing", &script.tuple(&nothing))]);
    cell_loop(script, "arrivals", subject, source, format!("{read}\n{body}"))
}

fn place_loop(
    script: &mut Script,
    subject: Subject,
    source: &SourceKind,
    body: &str,
) -> Result<String> {
    let content = ["owner", "turn", "rank"].into_iter();
    let content =
        Vec::from_iter(content.filter(|&name| name == "owner" || mentions(body, &[name])));
    content[1..].iter().for_each(|name| script.flag(name, true));
    script.set("content", content.join(", "));
    script.set("nothing", script.tuple(&vec!["0"; content.len()]).replace("(0)", "0"));
    if matches!(source, SourceKind::Turns) {
        script.flag("by_turns", true);
        return Ok(script.fill("turns", &[("body", body)]));
    }
    let read = script.fill("read-place", &[]);
    cell_loop(script, "cells", subject, source, format!("{read}\n{body}"))
}

/// A loop over the cells of the board, in its own order or along a path.
fn cell_loop(
    script: &mut Script,
    template: &str,
    Subject { board, .. }: Subject,
    source: &SourceKind,
    mut body: String,
) -> Result<String> {
    let mut nth = "cell(n)".to_owned();
    let mut length = board.size();
    if let SourceKind::Path(path) = source {
        length = (path.len.is_some() || length.is_some()).then(|| path.end());
        match path.kind {
            PathKind::Board(other) => {
                board::define_cell(script, other, "listed_cell")?;
                nth = "listed_cell(n)".to_owned();
            }
            PathKind::Ray { origin, step } => {
                let pairs = origin.parts().into_iter().zip(step.parts());
                let parts =
                    pairs.take(if script.has("z") { 3 } else { 2 }).map(|pair| match pair {
                        (origin, 0) => origin.to_string(),
                        (origin, 1) => format!("n{}", tables::plus(origin)),
                        (origin, step) => format!("{step} * n{}", tables::plus(origin)),
                    });
                let parts = Vec::from_iter(parts);
                nth = script.tuple(&parts);
            }
        }
        if script.has("edged") {
            let test = script.test("on_board", names::CELL)?;
            body = script.fill("when", &[("test", &test), ("body", &body)]);
        }
    }
    script.set_if("length", length);
    Ok(script.fill(template, &[("nth", &nth), ("body", &body)]))
}
