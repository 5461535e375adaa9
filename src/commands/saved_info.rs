//! What `info` says about a saved run.

use std::io::{self, Write};
use std::path::Path;

use gambado_core::Status;
use gambado_store::Saved;
use serde_json::json;

use crate::fault::Outcome;
use crate::outputs::save::{progress, resume_command};
use crate::outputs::summary::print_json;

/// Prints a saved run's rules, how far it has come, and its summary so far.
pub fn print(path: &Path, json: bool) -> Outcome {
    let saved = Saved::open(path)?;
    let goal = saved.goal().count();
    let flag = goal.map(|(unit, count)| format!(" --{unit} {count}")).unwrap_or_default();
    let command = format!("gambado {}{flag}", saved.rules());
    let finished = saved.status() != Status::Running;
    let digest = saved.digest().map(|digest| digest.to_string());
    if json {
        let mut object = json!(saved.summary());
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
    Ok(writeln!(out, "{}", saved.summary())?)
}
