//! The code of the stages that work on bare terms.

use super::names;
use super::script::Script;
use crate::Result;
use crate::view::{Pipeline, Transform};

/// Defines a function for each transform, and gives the name of the last stage.
pub(super) fn define(script: &mut Script, pipeline: &Pipeline) -> Result<String> {
    let mut input = "terms".to_owned();
    for (transform, shape) in &pipeline.plan.kinds {
        let test = |text: String| script.test(&text, names::row());
        let (mut base, none) = (shape.offset, String::new());
        let (name, template, value) = match transform {
            Transform::Map(expr) => {
                ("mapped", "map", script.value(&expr.to_string(), names::row())?)
            }
            Transform::Keep(expr) => ("kept", "keep", test(expr.to_string())?),
            Transform::Every(step) => {
                ("kept", "keep", test(format!("(position - 1) % {step} == 0"))?)
            }
            Transform::Skip(count) => ("kept", "keep", test(format!("position > {count}"))?),
            Transform::First(count) => ("leading", "first", count.to_string()),
            Transform::Positions(value) => ("positions", "positions", value.to_string()),
            Transform::Records => ("records", "records", "term".to_owned()),
            Transform::RecordPositions => ("record_positions", "records", "n".to_owned()),
            Transform::Differences => ("differences", "differences", none),
            Transform::Sums => ("sums", "sums", none),
            Transform::RunLengths => ("run_lengths", "run-lengths", none),
            Transform::Distinct => ("distinct", "distinct", none),
            Transform::Sorted => ("ordered", "sorted", none),
            Transform::Cycles => ("cycles", "cycles", none),
            Transform::Complement => {
                if !shape.increasing {
                    input = stage(script, "ordered", "sorted", &[("input", &input)]);
                }
                base = shape.least;
                ("complement", "complement", none)
            }
            Transform::Inverse(given) => {
                base = given.unwrap_or(shape.least);
                ("inverse", "lookup", none)
            }
            Transform::Keyed(least) => {
                base = *least;
                ("by_key", "lookup", none)
            }
        };
        script.flag("counted", matches!(transform, Transform::Inverse(_)));
        script.set_if("last", shape.last);
        let values = [("input", &*input), ("value", &value), ("base", &base.to_string())];
        input = stage(script, name, template, &values);
    }
    Ok(input)
}

/// Defines a stage under a name that is still free, and gives that name.
fn stage(
    script: &mut Script,
    name: &str,
    template: &str,
    values: &[(&'static str, &str)],
) -> String {
    let mut names = [name.to_owned()].into_iter().chain((2..).map(|n| format!("{name}{n}")));
    let name = names.find(|name| !script.is_defined(name)).unwrap_or_default();
    let code = script.fill(template, &[values, &[("name", &name)]].concat());
    script.define(&name, code);
    name
}
