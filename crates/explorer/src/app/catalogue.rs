//! The catalogue as the page lists it.

use gambado_core::catalogue::{self, Entry};
use gambado_core::{Result, Rules};
use serde::Serialize;

use super::gallery;

#[derive(Serialize)]
pub(crate) struct Sequence {
    id: &'static str,
    title: &'static str,
    /// The words that follow `gambado`.
    command: String,
    /// Whether it comes from one run, which can be shown. The others come from sweeps.
    drawable: bool,
}

fn listed(entries: Vec<&'static Entry>) -> Vec<Sequence> {
    let sequence = |entry: &'static Entry| Sequence {
        id: entry.id(),
        title: entry.title(),
        command: entry.command(),
        drawable: entry.rules().is_ok(),
    };
    entries.into_iter().map(sequence).collect()
}

pub(crate) fn search(words: &str) -> Vec<Sequence> {
    listed(catalogue::find(words).map_or_else(|_| catalogue::search(words), |entry| vec![entry]))
}

/// The sequences of some rules. The one that the gallery names for them comes first.
pub(crate) fn with_rules(rules: &Rules) -> Vec<Sequence> {
    let featured = gallery::card_with(rules).and_then(|card| card.sequence.as_deref());
    let mut entries = catalogue::with_rules(rules);
    entries.sort_by_key(|entry| Some(entry.id()) != featured);
    listed(entries)
}

pub(crate) fn rules(id: &str) -> Result<Rules> {
    catalogue::find(id)?.rules()
}
