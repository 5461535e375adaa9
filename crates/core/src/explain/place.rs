//! A placement's cell: who attacks it, and whom that keeps off.

use super::explanation::{Explanation, Related, Role, coordinates};
use super::record::Record;
use crate::board::Cell;
use crate::internal::words::listed;
use crate::place::PlaceRules;
use crate::{Piece, Result, Rules};

pub(super) const EMPTY: &str = "Empty. Each player came to it only after an enemy had attacked it.";

/// A board does not show what a piece that changes was placed as. Below this index the game is played
/// again to find out, which takes some milliseconds.
const REPLAYED: u64 = 1 << 19;

/// Why a player took a cell.
pub(super) fn lowest_free(rules: &Rules) -> String {
    let test = rules.spec().get("only").map(|test| format!(", of those that pass `{test}`"));
    let test = test.unwrap_or_default();
    format!("On its turn this was the lowest free cell that no enemy attacked{test}.")
}

/// Explains a cell that fails `--only`, and tells whether it does.
pub(super) fn explain_barred(
    explanation: &mut Explanation,
    all: &Rules,
    rules: &PlaceRules,
    index: u64,
) -> bool {
    // The test is put only to a cell that is otherwise free, so it may have no value on another.
    let barred = rules.allows(index) == Ok(false);
    if let Some(test) = all.spec().get("only").filter(|_| barred) {
        explanation.headline = format!("Empty. It fails `{test}`, so nobody may take it.");
    }
    barred
}

pub(super) fn explain(
    explanation: &mut Explanation,
    record: &dyn Record,
    rules: &PlaceRules,
    owner: u8,
) -> Result<()> {
    let cell = explanation.cell.cell();
    let (board, pieces) = (record.rules().board(), rules.pieces());
    let players = || (1..=pieces.len() as u8).zip(pieces);
    let index = explanation.cell.number - rules.first;
    let changes = players().any(|(player, _)| rules.pieces_in_turn(player).len() > 1);
    if explain_barred(explanation, record.rules(), rules, index) {
        return Ok(());
    } else if changes && index < REPLAYED {
        *explanation = super::turns::explain(record.rules(), rules, index, &mut ())?;
        return Ok(());
    }
    explanation.player = (owner != 0).then_some(owner);
    explanation.headline = match players().find(|&(player, _)| player == owner) {
        Some((_, piece)) => format!("Player {owner}'s {piece}. {}", lowest_free(record.rules())),
        None => EMPTY.to_owned(),
    };
    if changes {
        let caveat = "The board does not show what each piece was placed as. `--explain` on the \
                      command line lists the attackers.";
        explanation.caveat = Some(caveat.to_owned());
        return Ok(());
    }

    // Pieces on cells that are not final yet attack too, and only the run itself knows them.
    let (covered, mut farthest) = (record.count(), None);
    record.with_run(&mut |run| {
        farthest = Some(run.unsettled().last().map_or(covered, |owners| owners.start + owners.len));
    });
    let bounds = board.bounds(farthest.unwrap_or(covered));
    let mut reached: Vec<(&Piece, Vec<(Cell, u8)>)> = Vec::new();
    for (player, piece) in players() {
        if reached.iter().all(|(known, _)| *known != piece) {
            let cells = explanation.reach(piece, -1, bounds);
            reached.push((piece, owners(record, &cells)?));
        }
        let from = reached.iter().filter(|(known, _)| *known == piece).flat_map(|(_, from)| from);
        let attackers = from.filter(|(_, owner)| *owner == player);
        let barred: Vec<u8> =
            players().map(|(other, _)| other).filter(|&p| rules.blocked_by(p, player)).collect();
        let effect = match barred[..] {
            _ if barred.contains(&owner) => "but came after it was taken".to_owned(),
            [] => "which bars nobody".to_owned(),
            [one] => format!("which bars player {one}"),
            _ if barred.len() == pieces.len() => "which bars everyone".to_owned(),
            _ if barred.len() == pieces.len() - 1 && !barred.contains(&player) => {
                "which bars the others".to_owned()
            }
            _ => format!("which bars players {}", listed(&barred)),
        };
        let role =
            if barred.is_empty() || barred.contains(&owner) { Role::Idle } else { Role::Active };
        let related = attackers.map(|&(from, _)| {
            let at = coordinates(record.rules(), from);
            Related::new(record.rules(), from, at, role)
        });
        explanation.add_group(
            format!("Player {player}'s {piece} attacks it, {effect}"),
            Some(player),
            related,
        );
    }

    let beyond = |piece: &Piece| {
        let sources = piece.leaps().iter().filter_map(|&leap| board.index(cell - leap));
        !piece.rides().is_empty() || sources.max().is_some_and(|index| index >= covered)
    };
    if farthest.is_none() && pieces.iter().any(beyond) {
        explanation
            .caveat
            .get_or_insert("Pieces past the edge of the saved board are not listed.".into());
    }
    Ok(())
}

/// The cells that have pieces, with their owners, in the order of their numbers.
fn owners(record: &dyn Record, cells: &[Cell]) -> Result<Vec<(Cell, u8)>> {
    let board = record.rules().board();
    let values = record.values(cells)?;
    let indexed = cells.iter().zip(values).filter_map(|(&cell, owner)| {
        Some((board.index(cell)?, cell, owner.map(|owner| owner as u8)))
    });
    let mut found: Vec<_> = indexed.collect();
    found.sort_unstable();
    if found.iter().any(|(.., owner)| owner.is_none()) {
        record.with_run(&mut |run| {
            for owners in run.unsettled() {
                let held = owners.start..owners.start + owners.len;
                for (index, _, owner) in found.iter_mut().filter(|(at, ..)| held.contains(at)) {
                    *owner = Some(owners.owner(*index - owners.start));
                }
            }
        });
    }
    let pieces = found.into_iter().filter_map(|(_, cell, owner)| Some((cell, owner?)));
    Ok(pieces.filter(|&(_, owner)| owner != 0).collect())
}
