//! The code of a placement, and of a mex colouring.

use std::collections::BTreeSet;

use super::names::CELL;
use super::script::{Script, cannot};
use super::tables::{self, Owners};
use crate::mex::MexRules;
use crate::place::PlaceRules;
use crate::{Result, Spec};

pub(super) fn place(script: &mut Script, rules: &PlaceRules, spec: &Spec) -> Result<()> {
    let owners = Owners { cycles: &rules.cycles, who: "owner", turn: "(rank - 1)" };
    let all_rides = BTreeSet::from_iter(owners.pieces().flat_map(|piece| piece.rides()).copied());
    if !all_rides.is_empty() && rules.board.width().is_some() && rules.board.size().is_none() {
        return Err(cannot("riders on an endless strip, which can shut a player out"));
    }
    offsets(script, owners);
    tables::define(script, "ALL_RIDES", &tables::list(tables::cells(script, all_rides)), None);
    let alike = owners.pieces().all(|piece| *piece == rules.pieces()[0]);
    script.set("all_rides", if alike { "RIDES" } else { "ALL_RIDES" });
    script.flag("rank", rules.cycles.iter().any(|cycle| cycle.single().is_none()));

    let order = tables::list(rules.order.iter().map(|player| player + 1));
    tables::define(script, "ORDER", &order, Some("The players' turns in a round."));
    let players = || 1..=rules.pieces().len() as u8;
    let blocked = |enemy| tables::list(players().filter(|&player| rules.blocked_by(player, enemy)));
    let about = "For each player, those who must keep off the cells that they attack.";
    tables::define(script, "BLOCKS", &tables::list(players().map(blocked)), Some(about));
    script.set_if("allowed", spec.get("only").map(|only| script.test(only, CELL)).transpose()?);
    Ok(())
}

pub(super) fn mex(script: &mut Script, rules: &MexRules) -> Result<()> {
    offsets(script, Owners { cycles: &[rules.piece().clone().into()], who: "", turn: "" });
    script.set("least_value", rules.least());
    // The most steps of a ride between a cell and an earlier one.
    let span = match rules.board.width() {
        Some(width) => format!("y + {width}"),
        None if rules.board.fills_squares() => "2^ring".to_owned(),
        None => "2 * ring".to_owned(),
    };
    script.set("span", script.value(&span, CELL)?);
    Ok(())
}

fn offsets(script: &mut Script, owners: Owners) {
    let leaps = owners.table(script, "LEAPS", |script, piece| {
        tables::cells(script, piece.leaps().iter().copied())
    });
    let rides = owners.table(script, "RIDES", |script, piece| {
        tables::cells(script, piece.rides().iter().copied())
    });
    script.set_if("leaps", leaps);
    script.set_if("rides", rides);
}
