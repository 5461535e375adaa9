//! A draft: many rounds played at once, as if the new pieces attacked nothing.

use super::State;
use super::cpu::Cpu;
use super::page::{CELLS, Page};
use super::race::{self, Claim, ROUND};
use super::window::{Window, plane};
use crate::place::snapshot::Layer;
use crate::{Result, bits};

/// The cells that one player takes in one page. There is at least one.
pub(super) struct Take {
    pub(super) number: u64,
    /// How many the player takes in earlier pages.
    pub(super) before: u64,
    pub(super) cells: Box<Page>,
}

pub(super) struct Draft {
    /// Each player's takes, in order.
    pub(super) takes: Vec<Vec<Take>>,
    /// How many cells each player takes.
    pub(super) rounds: u64,
    /// For each player who is still short of cells, the next page number and the count so far.
    seekers: Vec<(usize, u64, u64)>,
    claims: Vec<Claim>,
}

impl Draft {
    pub(super) fn new(players: usize) -> Self {
        let takes = (0..players).map(|_| Vec::new()).collect();
        Self { takes, rounds: 0, seekers: Vec::new(), claims: Vec::new() }
    }

    /// Drafts up to `rounds` rounds: fewer if the board is about to end. It goes through the pages
    /// in order, and shares out each among the players who come to it.
    #[inline(always)]
    pub(super) fn fill(&mut self, state: &mut State, rounds: u64, cpu: impl Cpu) {
        self.rounds = rounds;
        self.seekers.clear();
        self.seekers.extend((0..self.takes.len()).map(|p| (p, state.cursor(p) / CELLS, 0)));
        while let Some(number) = self.seekers.iter().map(|&(_, number, _)| number).min() {
            if number >= state.end / CELLS {
                let least = self.seekers.iter().map(|&(.., count)| count).min().unwrap_or(0);
                return self.cut(least, &mut state.window, cpu);
            }
            for (player, next, count) in &mut self.seekers {
                if *next == number {
                    *next += 1;
                    if let Some(cells) = free_cells(state, *player, number) {
                        let clock = ROUND * *count + *player as u64;
                        self.claims.push(Claim { player: *player, clock, cells });
                    }
                }
            }
            // A player may win cells past the last round. Every rival would have come later still,
            // so dropping those cells changes nothing for anyone.
            race::settle(&mut self.claims, cpu);
            while let Some(Claim { player, clock, mut cells }) = self.claims.pop() {
                let at = self.seekers.partition_point(|&(p, ..)| p < player);
                let before = std::mem::replace(&mut self.seekers[at].2, clock / ROUND);
                if clock / ROUND >= rounds {
                    cells.truncate(rounds - before, cpu);
                    self.seekers.remove(at);
                }
                if clock / ROUND > before {
                    self.takes[player].push(Take { number, before, cells });
                } else {
                    state.window.recycle(cells);
                }
            }
        }
    }

    /// Keeps only the first `rounds` rounds.
    #[inline(always)]
    pub(super) fn cut(&mut self, rounds: u64, window: &mut Window, cpu: impl Cpu) {
        self.rounds = rounds;
        for takes in &mut self.takes {
            while let Some(take) = takes.pop_if(|take| take.before >= rounds) {
                window.recycle(take.cells);
            }
            if let Some(take) = takes.last_mut() {
                take.cells.truncate(rounds - take.before, cpu);
            }
        }
    }

    /// One more than the address of `player`'s last take.
    #[inline(always)]
    pub(super) fn reach(&self, player: usize) -> Option<u64> {
        let take = self.takes[player].last()?;
        Some(take.number * CELLS + bits::last(&take.cells.0)? + 1)
    }

    /// Puts the pieces on the board.
    #[inline(always)]
    pub(super) fn commit(&mut self, state: &mut State) -> Result<()> {
        for player in 0..self.takes.len() {
            if let Some(reach) = self.reach(player) {
                state.seats.cursors[player] = reach - state.skew;
                state.seats.placed[player] += self.rounds;
            }
            for Take { number, cells, .. } in self.takes[player].drain(..) {
                state.window.page(number, plane(player, Layer::Covered))?.add(&cells);
                state.window.merge(number, plane(player, Layer::Owned), cells)?;
            }
        }
        Ok(())
    }
}

/// The cells of a page that `player` could take as the board stands, if there are any.
#[inline(always)]
fn free_cells(state: &mut State, player: usize, number: u64) -> Option<Box<Page>> {
    let mut cells = state.window.scratch();
    cells.0.fill(u64::MAX);
    let row = state.window.row(number);
    for &plane in &state.players[player].blockers {
        if let Some(Some(page)) = row.get(plane) {
            cells.remove(page);
        }
    }
    if let Some(passed) = state.cursor(player).checked_sub(number * CELLS) {
        cells.clear_below(passed);
    }
    if cells.is_empty() {
        state.window.recycle(cells);
        return None;
    }
    Some(cells)
}
