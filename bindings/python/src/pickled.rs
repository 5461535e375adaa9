//! A run's plan and limits as text, for `pickle`.

use std::path::PathBuf;

use gambado_core::{Digest, Error, Goal, Result, Tuning};
use serde::{Deserialize, Serialize};

use crate::plan::Plan;
use crate::watch::Limits;

const VERSION: u32 = 1;

#[derive(Deserialize, Serialize)]
struct State {
    version: u32,
    rules: String,
    count: Option<(String, u64)>,
    reference: bool,
    proof: bool,
    confirmed: Option<Digest>,
    file: Option<PathBuf>,
    memory: Option<String>,
}

pub fn write(plan: &Plan, limits: &Limits) -> String {
    let state = State {
        version: VERSION,
        rules: plan.rules.to_string(),
        count: plan.goal.count().map(|(unit, count)| (unit.to_owned(), count)),
        reference: plan.tuning.reference,
        proof: plan.tuning.proof,
        confirmed: plan.confirmed.get().copied(),
        // JSON has no form for other names, and the run can do without its file.
        file: plan.path.clone().filter(|path| path.to_str().is_some()),
        memory: limits.memory.clone(),
    };
    serde_json::json!(state).to_string()
}

pub fn read(text: &str) -> Result<(Plan, Limits)> {
    let state = serde_json::from_str(text).ok().filter(|state: &State| state.version == VERSION);
    let state = state
        .ok_or_else(|| Error::failure("the pickle is from a newer gambado; upgrade to read it"))?;
    let goal = state.count.and_then(|(unit, count)| Goal::named(&unit, count));
    let tuning = if state.reference { Tuning::REFERENCE } else { Tuning::default() };
    let plan =
        Plan::new(state.rules.parse()?, goal.unwrap_or(Goal::End), tuning.with_proof(state.proof));
    if let Some(digest) = state.confirmed {
        plan.confirmed.get_or_init(|| digest);
    }
    // A file that has gone, or has changed since, is done without: the run is played again.
    let kept = state.file.and_then(|path| Plan::open(path).ok());
    let kept = kept.filter(|kept| kept.rules == plan.rules && kept.goal == plan.goal);
    Ok((kept.unwrap_or(plan), Limits::of_memory(state.memory)))
}
