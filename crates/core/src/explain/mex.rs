//! A colouring's cell: where each lower value was taken.

use super::explanation::{Explanation, Related, Role};
use super::record::Record;
use crate::Result;
use crate::board::Cell;
use crate::mex::MexRules;

pub(super) fn explain(
    explanation: &mut Explanation,
    record: &dyn Record,
    rules: &MexRules,
    value: u64,
) -> Result<()> {
    let cell = explanation.cell.cell();
    let (board, least) = (record.rules().board(), u64::from(rules.least()));
    explanation.headline = format!(
        "Value {}: the least that is on no earlier cell which a {} attacks from here.",
        value + least,
        rules.piece()
    );
    let index = board.index(cell).unwrap_or(0);
    let mut cells = explanation.reach(rules.piece(), 1, board.bounds(index + 1));
    cells.retain(|&other| board.index(other).is_some_and(|other| other < index));
    let values = record.values(&cells)?.into_iter().zip(cells);
    let mut seen: Vec<_> = values.filter_map(|(value, other)| Some((value?, other))).collect();
    // One cell for each value is reason enough, and the nearest is the easiest to see.
    seen.sort_unstable_by_key(|&(value, other)| (value, board.lattice().euclid(other - cell)));
    seen.dedup_by_key(|&mut (value, _)| value);
    let (lower, higher) = seen.split_at(seen.partition_point(|&(other, _)| other < value));
    let related = |role| {
        move |&(value, other): &(u64, Cell)| {
            Related::new(record.rules(), other, format!("value {}", value + least), role)
        }
    };
    let lower = lower.iter().rev().map(related(Role::Active));
    explanation.add_group("Each lower value is taken", None, lower);
    explanation.add_group("It also sees", None, higher.iter().map(related(Role::Idle)));
    Ok(())
}
