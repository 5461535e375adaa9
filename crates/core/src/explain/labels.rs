//! The labels that are written on cells.

use crate::Rules;

/// Labels cost more the later their cell, and a window has thousands, so later ones are not shown.
const LABELLED: u64 = 1_000_000_000;

/// The labels of some cells, or none if the rules have none.
pub fn labels(rules: &Rules, indices: &[u64]) -> Vec<String> {
    let Rules::Walk(rules) = rules else { return Vec::new() };
    let Some(mut labels) = rules.labels().filter(|_| indices.iter().all(|&at| at < LABELLED))
    else {
        return Vec::new();
    };
    let label =
        |&index| labels.value(index).map_or_else(|_| String::new(), |label| label.to_string());
    indices.iter().map(label).collect()
}
