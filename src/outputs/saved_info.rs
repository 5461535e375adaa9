//! What `info` says about a saved run.

use std::io::{self, Write};
use std::path::Path;

use gambado_core::{Goal, Position, Process, Rules, Status};
use gambado_store::Saved;
use serde_json::{Value, json};

use super::save::resume_command;
use super::summary::print_json;
use crate::fault::Outcome;

/// Prints a saved run's rules, how far it has come, and its summary so far.
pub fn print(path: &Path, json: bool) -> Outcome {
    let saved = Saved::open(path)?;
    let goal = saved.goal().count();
    let flag = goal.map(|(unit, count)| format!(" --{unit} {count}")).unwrap_or_default();
    let command = format!("gambado {}{flag}", saved.rules());
    let finished = saved.status() != Status::Running;
    let digest = saved.digest().map(|digest| digest.to_string());
    if json {
        let mut object: Value =
            serde_json::from_str(saved.summary_json()).map_err(io::Error::from)?;
        object["saved"] = json!({
            "rules": saved.rules().to_string(),
            "command": command,
            "goal": goal.map(|(unit, count)| json!({ unit: count })),
            "finished": finished,
            "board": saved.atlas().is_some(),
            "digest": digest,
        });
        return print_json(&object);
    }
    let out = &mut io::stdout();
    writeln!(out, "A saved run of: {command}")?;
    let place = progress(saved.rules(), saved.position(), saved.goal());
    match saved.status() {
        Status::Running => {
            let resume = resume_command(path, saved.rules(), saved.goal());
            writeln!(out, "It is unfinished, at {place}. To go on: {resume}")?;
        }
        Status::Reached => writeln!(out, "It is finished, and `gambado resume` can extend it.")?,
        _ => writeln!(out, "It is finished, and can go no further.")?,
    }
    match digest {
        Some(digest) => writeln!(out, "The file holds its board, with the digest {digest}.")?,
        None => writeln!(out, "The file holds a checkpoint alone.")?,
    }
    Ok(writeln!(out, "{}", saved.summary_text())?)
}

/// How far a run has come, such as "250 of 1000 cells (25.0%)".
pub fn progress(rules: &Rules, position: Position, goal: Goal) -> String {
    let done = position.towards(goal);
    match goal.count() {
        Some((unit, total)) => {
            // Rounding down keeps an unfinished run under 100%.
            let tenths = u128::from(done) * 1000 / u128::from(total.max(1));
            format!("{done} of {total} {unit} ({}.{}%)", tenths / 10, tenths % 10)
        }
        None if rules.process() == Process::Walk => format!("{done} moves"),
        None => format!("{done} cells"),
    }
}
