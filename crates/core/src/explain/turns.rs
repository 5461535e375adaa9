//! A placement's cell, from the game's turns: when each player came to it, and what attacked it then.

use super::explanation::{Explanation, Related, Role};
use crate::board::Cell;
use crate::internal::words::grouped;
use crate::place::PlaceRules;
use crate::{Goal, Piece, Process, Result, Rules, Run, Sink, Slice, Spot, Turn, Wants, Watcher};

/// A piece on the board.
#[derive(Clone, Copy)]
struct Placed<'a> {
    /// Its turn, from 1 over all players.
    turn: u64,
    index: u64,
    player: u8,
    piece: &'a Piece,
}

/// The turn on which a player first looked as far as the cell.
#[derive(Clone, Copy)]
struct Arrival<'a> {
    /// The count of pieces on the board by then.
    after: u64,
    /// What they placed, unless they had no cell left.
    placed: Option<Placed<'a>>,
}

#[derive(Clone, Default)]
struct Player<'a> {
    pieces: usize,
    /// The index of their last piece below the cell.
    before: Option<u64>,
    arrival: Option<Arrival<'a>>,
}

/// What the turns so far have to do with one cell.
struct History<'a> {
    rules: &'a PlaceRules,
    index: u64,
    /// The indices that a leap comes to the cell from, in order, and whether any piece rides.
    sources: Vec<u64>,
    rides: bool,
    turns: u64,
    /// The place in the turn order of the player to move.
    next: usize,
    players: Vec<Player<'a>>,
    attackers: Vec<Placed<'a>>,
}

/// Plays until the cell with `index` is final, and explains it.
pub(super) fn explain(
    all: &Rules,
    rules: &PlaceRules,
    index: u64,
    watcher: &mut dyn Watcher,
) -> Result<Explanation> {
    let (board, cell) = (rules.board, rules.board.cell(index));
    let mut explanation = Explanation::new(all, cell)?;
    if super::place::explain_barred(&mut explanation, all, rules, index) {
        return Ok(explanation);
    }
    let leaps = rules.pieces().iter().flat_map(Piece::leaps);
    let mut sources = Vec::from_iter(leaps.filter_map(|&leap| board.index(cell - leap)));
    sources.sort_unstable();
    let mut history = History {
        rules,
        index,
        sources,
        rides: !rules.pieces().iter().all(Piece::is_leaper),
        turns: 0,
        next: 0,
        players: vec![Player::default(); rules.pieces().len()],
        attackers: Vec::new(),
    };
    Run::new(all)?.drive(Goal::Cells(index + 1), &mut [&mut history], watcher)?;
    history.describe(all, &mut explanation);
    Ok(explanation)
}

impl Sink for History<'_> {
    fn wants(&self, _: Process) -> Wants {
        Wants::EVENTS
    }

    fn take(&mut self, slice: &Slice, _: &Run) -> Result<()> {
        slice.turns.iter().for_each(|&turn| self.add(turn));
        Ok(())
    }
}

impl History<'_> {
    fn add(&mut self, Turn { index, player, .. }: Turn) {
        let (rules, after, order) = (self.rules, self.turns, self.rules.turn_order());
        // Those whose turns were left out had no cell left.
        loop {
            let due = order[self.next];
            self.next = if self.next + 1 < order.len() { self.next + 1 } else { 0 };
            if due + 1 == usize::from(player) {
                break;
            }
            self.players[due].arrival.get_or_insert(Arrival { after, placed: None });
        }
        self.turns += 1;
        let own = &mut self.players[usize::from(player) - 1];
        own.pieces += 1;
        if index < self.index {
            own.before = Some(index);
            if !self.rides && self.sources.first().is_none_or(|&least| index < least) {
                return;
            }
        }
        let cycle = rules.pieces_in_turn(player);
        let piece = &cycle[(own.pieces - 1) % cycle.len()];
        let placed = Placed { turn: self.turns, index, player, piece };
        if index >= self.index {
            own.arrival.get_or_insert(Arrival { after, placed: Some(placed) });
        }
        if (self.rides || self.sources.binary_search(&index).is_ok())
            && attacks(piece, rules.board.cell(self.index) - rules.board.cell(index))
        {
            self.attackers.push(placed);
        }
    }

    fn describe(&self, all: &Rules, explanation: &mut Explanation) {
        let spot = |index| Spot::new(self.rules.board, self.rules.first, index);
        let related = |placed: &Placed, role| {
            let Placed { turn, index, player, piece } = *placed;
            let detail = format!("player {player}'s {piece}, of turn {}", grouped(turn));
            Related::new(all, self.rules.board.cell(index), detail, role)
        };
        let last = Arrival { after: self.turns, placed: None };
        let arrivals = (1..).zip(&self.players).map(|(p, own)| (p, own.arrival.unwrap_or(last)));
        let mut arrivals: Vec<(u8, Arrival)> = arrivals.collect();
        arrivals.sort_by_key(|(_, arrival)| (arrival.after, arrival.placed.is_some()));
        explanation.headline = super::place::EMPTY.to_owned();
        for (player, Arrival { after, placed }) in arrivals {
            let there = self.attackers.iter().filter(|attacker| attacker.turn <= after);
            let outcome = match placed {
                Some(Placed { turn, index, piece, .. }) if index == self.index => {
                    explanation.player = Some(player);
                    explanation.headline = format!(
                        "Player {player}'s {piece}, of turn {}. {}",
                        grouped(turn),
                        super::place::lowest_free(all)
                    );
                    let title = format!("These attacked it then, but do not bar player {player}");
                    explanation.add_group(title, None, there.map(|at| related(at, Role::Idle)));
                    let before = self.players[usize::from(player) - 1].before;
                    let title = format!("Player {player} had no open cell between this one and");
                    let before = before.filter(|&before| before + 1 < index).map(|before| {
                        let cell = self.rules.board.cell(before);
                        Related::new(all, cell, "their piece before", Role::Idle)
                    });
                    return explanation.add_group(title, Some(player), before);
                }
                Some(Placed { turn, index, .. }) => {
                    format!("passed it on turn {} and took {}", grouped(turn), spot(index))
                }
                None => "passed it and had no cell left".to_owned(),
            };
            let enemies = there.filter(|attacker| self.rules.blocked_by(player, attacker.player));
            let title = format!("Player {player} {outcome}, as it was attacked from");
            explanation.add_group(title, Some(player), enemies.map(|at| related(at, Role::Active)));
        }
    }
}

/// Whether a piece attacks the cell at `offset` from its own.
fn attacks(piece: &Piece, offset: Cell) -> bool {
    let rides_there = |&ride: &Cell| {
        let steps = offset.reach() / ride.reach();
        steps > 0 && ride * steps == offset
    };
    piece.leaps().contains(&offset) || piece.rides().iter().any(rides_there)
}
