//! Placement of pieces that ride.
//!
//! Each player's [`Attacks`] say exactly whether a cell is attacked, by one look-up a direction. The
//! reference engine asks that of every cell in turn. Riders are often sparse (the n-th queen is near
//! cell n²), so the tuned engine asks only of the cells that pass a [`Search`].

mod attacks;
mod line_bits;
mod search;
mod sieve;
#[cfg(test)]
mod tests;

use std::collections::VecDeque;
use std::io;
use std::ops::Range;

use super::PlaceRules;
use super::game::{PlacementEngine, TurnState};
use crate::base::bits;
use crate::base::checkpoint::{Reader, Writer, damaged};
use crate::base::tuning::place::{EXACT_CHECK_WORK, RIDER_STRIDE};
use crate::board::Cell;
use crate::expr::primes::gcd;
use crate::{Result, Tuning};
use attacks::{Attacks, CellSet};
use search::Search;

pub(super) fn start(rules: &PlaceRules, tuning: Tuning) -> Result<Box<dyn PlacementEngine>> {
    Ok(Box::new(Riders::new(rules, tuning, TurnState::new(rules.pieces.len()))))
}

pub(super) fn restore(
    rules: &PlaceRules,
    tuning: Tuning,
    turn_state: TurnState,
    input: &mut Reader,
) -> Result<Box<dyn PlacementEngine>> {
    let mut engine = Riders::new(rules, tuning, turn_state);
    for (player, &cursor) in engine.turn_state.cursors.iter().enumerate() {
        let pieces = input.words()?;
        if !pieces.is_sorted_by(|a, b| a < b) || pieces.last() >= Some(&cursor) {
            return Err(damaged());
        }
        pieces.iter().for_each(|&index| engine.taken.insert(index));
        engine.pieces[player] = pieces.into();
        let cycle = &mut engine.attacks[engine.cycles[player].clone()];
        cycle.iter_mut().try_for_each(|attacks| attacks.load(input, cursor))?;
    }
    Ok(Box::new(engine))
}

struct Riders {
    rules: PlaceRules,
    turn_state: TurnState,
    /// Each player's pieces on the cells that have not been handed out, in order.
    pieces: Vec<VecDeque<u64>>,
    taken: CellSet,
    /// One for each piece of each player's cycle.
    attacks: Vec<Attacks>,
    /// For each player, their own places in `attacks`, and the set of their enemies' places.
    cycles: Vec<Range<usize>>,
    enemies: Vec<u64>,
    /// The free cells that have failed `--only` in this turn, and the last of them.
    barred: u64,
    last_barred: u64,
    /// For each player, the lowest cell that is not ruled out.
    next: Vec<u64>,
    /// One for each player, or none in the reference engine.
    searches: Vec<Search>,
    /// See [`rows_to_search`].
    rows_to_search: Option<u64>,
}

/// On a strip, how many rows past the highest piece hold a free cell if any row does. Leaps and
/// slanting rides end within some rows, and from there on the attacks repeat with the upright rides.
fn rows_to_search(rules: &PlaceRules) -> Option<u64> {
    let width = rules.board.width()?;
    let moves = rules.pieces.iter().flat_map(|piece| piece.leaps().iter().chain(piece.rides()));
    let longest = moves.map(|step| step.y.unsigned_abs()).max().unwrap_or(0);
    let upright = rules.pieces.iter().flat_map(|piece| piece.rides()).filter(|step| step.x == 0);
    let lcm = |a: u64, b: u64| (a / gcd(a, b)).saturating_mul(b);
    let period = upright.map(|step| step.y.unsigned_abs()).fold(1, lcm);
    Some(period.saturating_add(width * longest))
}

impl Riders {
    fn new(rules: &PlaceRules, tuning: Tuning, turn_state: TurnState) -> Self {
        let (mut attacks, mut cycles) = (Vec::new(), Vec::new());
        for pieces in rules.cycles.iter().map(|cycle| cycle.pieces()) {
            cycles.push(attacks.len()..attacks.len() + pieces.len());
            attacks.extend(pieces.iter().map(|piece| Attacks::new(rules.board, piece)));
        }
        let places = |row: &u64| {
            members(*row, &cycles).flat_map(Range::clone).fold(0, |set, place| set | 1 << place)
        };
        let enemies: Vec<u64> = rules.enemies.iter().map(places).collect();
        let searching = turn_state.cursors.iter().zip(&enemies).filter(|_| !tuning.reference);
        Self {
            rules: rules.clone(),
            pieces: vec![VecDeque::new(); cycles.len()],
            taken: CellSet::default(),
            attacks,
            cycles,
            next: turn_state.cursors.clone(),
            searches: searching
                .map(|(&from, &enemies)| Search::new(rules.board, tuning, from, enemies))
                .collect(),
            enemies,
            barred: 0,
            last_barred: 0,
            turn_state,
            rows_to_search: rows_to_search(rules),
        }
    }

    /// Looks at one more cell for the player to move, and ends the turn if it is free or if none is
    /// left. Returns the work done.
    fn look(&mut self) -> Result<u64> {
        let (player, mut work) = (self.rules.order[self.turn_state.next], EXACT_CHECK_WORK);
        let (index, cell) = match self.searches.get_mut(player) {
            Some(search) => search.next(&self.attacks, &mut work),
            None => (self.next[player], Some(self.rules.board.cell(self.next[player]))),
        };
        self.next[player] = index + 1;
        if index >= self.rules.end() || self.is_shut_out(player, index) {
            (self.next[player], self.barred, self.last_barred) = (self.rules.end(), 0, 0);
        } else if let Some(cell) = cell.filter(|&cell| self.is_free(player, index, cell))
            && self.passes(player, index, cell, &mut work)?
        {
            work += self.put(player, index, cell);
        } else {
            return Ok(work);
        }
        self.turn_state.cursors[player] = self.next[player];
        self.turn_state.next = self.rules.after(self.turn_state.next);
        Ok(work)
    }

    /// Whether a player who has found no free cell before `index` never will.
    fn is_shut_out(&self, player: usize, index: u64) -> bool {
        self.rows_to_search.is_some_and(|rows| {
            let pieces = self.pieces.iter().filter_map(VecDeque::back);
            // A barred cell shows that free cells still occur, so the search starts again there.
            let from = self.turn_state.cursors[player].max(self.last_barred);
            let highest = pieces.fold(from, |a, &b| a.max(b));
            let board = self.rules.board;
            highest >= self.rules.end()
                || board.ring(index) > board.ring(highest).saturating_add(rows)
        })
    }

    fn is_free(&self, player: usize, index: u64, cell: Cell) -> bool {
        let mut enemies = members(self.enemies[player], &self.attacks);
        !self.taken.contains(index) && !enemies.any(|enemy| enemy.reach(index, cell))
    }

    /// Places a piece, and returns the work done.
    fn put(&mut self, player: usize, index: u64, cell: Cell) -> u64 {
        let (cycle, turn) = (&self.cycles[player], self.turn_state.placed[player]);
        let place = cycle.start + (turn % cycle.len() as u64) as usize;
        self.turn_state.placed[player] += 1;
        self.pieces[player].push_back(index);
        self.taken.insert(index);
        self.attacks[place].add(cell, |ride| {
            self.searches.iter_mut().for_each(|search| search.close(place, ride, cell));
        });
        let piece = &self.rules.pieces[player];
        4 * (piece.leaps().len() + piece.rides().len() + self.next.len()) as u64
    }

    /// Whether a cell that is free for `player` passes `--only`.
    fn passes(&mut self, player: usize, index: u64, cell: Cell, work: &mut u64) -> Result<bool> {
        let Some(test) = &self.rules.only else { return Ok(true) };
        *work += test.cost();
        let passes = test.allows(index, cell)?;
        (self.barred, self.last_barred) = if passes { (0, 0) } else { (self.barred + 1, index) };
        if self.barred >= test.longest_search() {
            return Err(test.nothing_found(player, self.turn_state.cursors[player]));
        }
        Ok(passes)
    }

    fn pieces_from(&self, player: usize, start: u64) -> impl ExactSizeIterator<Item = u64> {
        let pieces = &self.pieces[player];
        pieces.range(pieces.partition_point(|&index| index < start)..).copied()
    }
}

/// The items whose bits are set in `set`.
fn members<T>(set: u64, items: &[T]) -> impl Iterator<Item = &T> {
    items.iter().enumerate().filter(move |(i, _)| set >> i & 1 != 0).map(|(_, item)| item)
}

impl PlacementEngine for Riders {
    fn turn_state(&self) -> &TurnState {
        &self.turn_state
    }

    fn play(&mut self, turns: u64, cells: u64, work: u64) -> Result<()> {
        let (goal, mut done) = (self.turn_state.turns().saturating_add(turns), 0);
        while done < work && self.turn_state.turns() < goal && self.turn_state.settled() < cells {
            done += self.look()?;
        }
        Ok(())
    }

    fn read(&self, player: usize, start: u64, len: u64, out: &mut [u64]) {
        let offsets = self.pieces_from(player, start).map(|index| index - start);
        offsets.take_while(|&offset| offset < len).for_each(|offset| bits::set(out, offset));
    }

    fn list_from(&self, player: usize, start: u64) -> Option<Vec<u64>> {
        Some(self.pieces_from(player, start).collect())
    }

    fn count_from(&self, player: usize, start: u64) -> u64 {
        self.pieces_from(player, start).len() as u64
    }

    fn forget(&mut self, index: u64) {
        for pieces in &mut self.pieces {
            pieces.drain(..pieces.partition_point(|&piece| piece < index));
        }
        self.taken.forget(index);
        self.attacks.iter_mut().for_each(|attacks| attacks.forget(index));
    }

    /// For each player: the pieces from `keep` on, then the [`Attacks`] of each piece of their cycle.
    fn save(&self, keep: u64, out: &mut Writer) -> io::Result<()> {
        self.cycles.iter().enumerate().try_for_each(|(player, cycle)| {
            out.words(&self.pieces_from(player, keep).collect::<Vec<_>>())?;
            self.attacks[cycle.clone()].iter().try_for_each(|attacks| attacks.save(keep, out))
        })
    }

    fn stride(&self) -> u64 {
        RIDER_STRIDE
    }

    fn name(&self) -> &'static str {
        if self.searches.is_empty() { "reference" } else { "sieve" }
    }

    fn memory(&self) -> u64 {
        let pieces = self.pieces.iter().map(|pieces| 8 * pieces.capacity());
        let attacks = self.attacks.iter().map(Attacks::memory);
        let searches = self.searches.iter().map(Search::memory);
        (self.taken.memory() + pieces.chain(attacks).chain(searches).sum::<usize>()) as u64
    }
}
