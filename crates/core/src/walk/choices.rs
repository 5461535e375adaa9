//! The moves that a walker has where it stands, for people who ask why it goes where it does.

use serde::Serialize;

use super::evaluator::MoveEvaluator;
use super::state::State;
use super::walk_state::{Site, WalkState};
use super::{WalkEngine, WalkRules};
use crate::board::{Cell, Lattice};
use crate::{Piece, Result, Spot};

/// The most steps shown of each ride.
const RIDE_SHOWN: i64 = 8;
/// How far the jumps of `anywhere` are shown.
const JUMP_SHOWN: i64 = 2;

/// One move, and what the rules make of it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Choice {
    /// Where it goes.
    pub cell: Spot,
    /// Its value for each of [`WalkRules::keys`]. It is empty if the move is barred and a key has no
    /// value there.
    pub keys: Vec<i64>,
    /// Why it cannot be made, in a few words for people.
    pub barred: Option<String>,
}

/// The moves of the walker whose turn it is.
pub(crate) fn choices(rules: &WalkRules, walk: &dyn WalkEngine) -> Result<Vec<Choice>> {
    if let Some(choices) = walk.choices() {
        return choices;
    }
    // One leaper is ranked by norms, so nothing matters but the cells one leap away.
    let mut state = State::new(rules);
    let site = |cell| Some(Site { index: rules.board.index(cell)?, cell });
    state.walkers[0].at = site(walk.at()).unwrap_or_default();
    for Site { cell, .. } in rules.pieces[0].leaps().iter().filter_map(|&by| site(walk.at() + by)) {
        state.visits.set(cell, walk.visits(cell));
    }
    list(rules, &state, None)
}

/// The moves in `state`, among them `next`, the one that a search has found.
pub(super) fn list(
    rules: &WalkRules,
    state: &impl WalkState,
    next: Option<Site>,
) -> Result<Vec<Choice>> {
    let labels = &mut rules.labels();
    let evaluator = &mut MoveEvaluator::new(rules, state, labels);
    let (piece, from) = (evaluator.piece, evaluator.from.cell);
    let mut choices = Vec::new();
    for &leap in piece.leaps() {
        let blocked = evaluator.is_blocked(leap).then_some(BLOCKED);
        choices.extend(weigh(evaluator, from + leap, blocked)?);
    }
    for &ride in piece.rides() {
        let mut out_of_reach = None;
        for steps in 1..=rules.range.unwrap_or(RIDE_SHOWN).min(RIDE_SHOWN) {
            let Some(choice) = weigh(evaluator, from + ride * steps, out_of_reach)? else {
                continue;
            };
            if piece.slides(ride) && state.visits(choice.cell.cell()) > 0 {
                out_of_reach.get_or_insert(BLOCKED);
            } else if rules.rides_to_first && choice.barred.is_none() {
                out_of_reach = Some("beyond the ride's first stop");
            }
            choices.push(choice);
        }
    }
    let jumps = near_jumps(piece, rules.board.lattice(), rules.range)?;
    for cell in jumps.into_iter().map(|jump| from + jump).chain(next.map(|site| site.cell)) {
        choices.extend(weigh(evaluator, cell, None)?);
    }
    // A cell may be reached in several ways, and one open way is enough.
    choices.sort_by_key(|choice| (choice.cell.number, choice.barred.is_some()));
    choices.dedup_by_key(|choice| choice.cell.number);
    choices.sort_by(|a, b| (a.barred.is_some(), &a.keys).cmp(&(b.barred.is_some(), &b.keys)));
    Ok(choices)
}

const BLOCKED: &str = "blocked by a visited cell";

fn near_jumps(piece: &Piece, lattice: Lattice, range: Option<i64>) -> Result<Vec<Cell>> {
    if !piece.goes_anywhere() {
        return Ok(Vec::new());
    }
    let radius = range.unwrap_or(JUMP_SHOWN).min(JUMP_SHOWN);
    Ok(Piece::parse(&format!("box:{radius}"), lattice)?.leaps().to_vec())
}

/// The move to a cell, unless that is off the board.
fn weigh(
    evaluator: &mut MoveEvaluator<impl WalkState>,
    cell: Cell,
    out_of_reach: Option<&str>,
) -> Result<Option<Choice>> {
    let rules = evaluator.rules;
    let Some(index) = rules.board.index(cell) else { return Ok(None) };
    let site = Site { index, cell };
    let barred = match (evaluator.is_used_up(cell), rules.visits, out_of_reach) {
        (true, Some(limit @ 2..), _) => Some(format!("visited {limit} times")),
        (true, ..) => Some("visited".to_owned()),
        (false, _, Some(why)) => Some(why.to_owned()),
        (false, _, None) => {
            evaluator.failed(&rules.tests, site)?.map(|test| format!("fails `{test}`"))
        }
    };
    let mut keys = Vec::new();
    match evaluator.rank(site, &mut keys) {
        Err(error) if barred.is_none() => return Err(error),
        Err(_) => keys.clear(),
        Ok(()) => {}
    }
    Ok(Some(Choice { cell: Spot::new(rules.board, rules.first, index), keys, barred }))
}
