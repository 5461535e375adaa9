//! A colouring's cell: where each lower value was taken.

use gambado_core::Result;
use gambado_core::board::Cell;
use gambado_core::mex::MexRules;

use super::{Reason, Story, Tone};
use crate::session::Session;

pub(super) fn tell(
    story: &mut Story,
    session: &Session,
    rules: &MexRules,
    cell: Cell,
    value: u64,
) -> Result<()> {
    let (board, least) = (session.rules.board(), u64::from(rules.least()));
    story.headline = format!(
        "Value {}: the least that is on no earlier cell which a {} attacks from here.",
        value + least,
        rules.piece()
    );
    let index = board.index(cell).unwrap_or(0);
    let mut cells = story.reach(rules.piece(), cell, 1, board.bounds(index + 1));
    cells.retain(|&other| board.index(other).is_some_and(|other| other < index));
    let values = session.ground.values(&cells)?.into_iter().zip(cells);
    let mut seen: Vec<_> = values.filter_map(|(value, other)| Some((value?, other))).collect();
    // One cell for each value is reason enough, and the nearest is the easiest to see.
    seen.sort_unstable_by_key(|&(value, other)| (value, board.lattice().euclid(other - cell)));
    seen.dedup_by_key(|&mut (value, _)| value);
    let (lower, higher) = seen.split_at(seen.partition_point(|&(other, _)| other < value));
    let reason = |tone| {
        move |&(value, other): &(u64, Cell)| {
            Reason::new(session, other, format!("value {}", value + least), tone)
        }
    };
    let lower = lower.iter().rev().map(reason(Tone::Active));
    story.group("Each lower value is taken".to_owned(), None, lower);
    story.group("It also sees".to_owned(), None, higher.iter().map(reason(Tone::Idle)));
    Ok(())
}
