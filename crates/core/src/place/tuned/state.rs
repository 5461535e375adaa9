//! The game as it stands on the planes, and single turns on it.

use super::block::below;
use super::targets::Targets;
use super::window::{Window, plane};
use crate::Tuning;
use crate::base::bits::ones_of;
use crate::base::tuning::place::{index_offset, near_slots};
use crate::board::Board;
use crate::place::PlaceRules;
use crate::place::game::TurnState;
use crate::place::snapshot::Layer;

pub(super) struct Player {
    /// The set of the players that this one's attacks keep off a cell.
    pub(super) victims: u64,
    /// The planes whose cells this player cannot take.
    pub(super) blockers: Vec<usize>,
    pub(super) targets: Targets,
}

pub(super) struct State {
    pub(super) board: Board,
    pub(super) turn_state: TurnState,
    pub(super) players: Vec<Player>,
    pub(super) window: Window,
    /// The board's size.
    pub(super) end: i64,
}

impl State {
    /// An empty board from the index `base` on.
    pub(super) fn new(
        rules: &PlaceRules,
        tuning: Tuning,
        turn_state: TurnState,
        base: u64,
    ) -> Self {
        let everyone = 0..rules.pieces.len();
        let blocks = |q: usize, p: usize| rules.enemies[p] >> q & 1 != 0;
        let blocker = |p, q| match blocks(q, p) {
            true => Some(plane(q, Layer::Covered)),
            // A player's own pieces all lie behind their cursor.
            false => (p != q).then(|| plane(q, Layer::Owned)),
        };
        let player = |p: usize| Player {
            victims: everyone.clone().map(|q| u64::from(blocks(p, q)) << q).sum(),
            blockers: everyone.clone().filter_map(|q| blocker(p, q)).collect(),
            targets: Targets::new(rules.board, rules.pieces[p].leaps()),
        };
        let window = Window::new(everyone.len(), base, index_offset(tuning), near_slots(tuning));
        let players = everyone.clone().map(player).collect();
        Self { board: rules.board, turn_state, players, window, end: rules.end() as i64 }
    }

    /// The lowest index where an attack by `player` could still matter.
    #[inline(always)]
    pub(super) fn victims_floor(&self, player: usize) -> i64 {
        let victims = ones_of(self.players[player].victims);
        victims.fold(self.end, |floor, victim| floor.min(self.turn_state.cursors[victim] as i64))
    }

    /// Makes one turn straight from the rules, and marks its attacks from the index `floor` on. A player
    /// with no cell left passes.
    #[inline(always)]
    pub(super) fn single_turn(&mut self, floor: i64) {
        let player = self.turn_state.next;
        self.turn_state.next = if player + 1 < self.players.len() { player + 1 } else { 0 };
        let index = self.lowest_free(player);
        self.turn_state.cursors[player] = (index + 1).min(self.end) as u64;
        if index >= self.end {
            return;
        }
        self.turn_state.placed[player] += 1;
        let covered = plane(player, Layer::Covered);
        self.window.set(plane(player, Layer::Owned), index);
        self.window.set(covered, index);
        if self.players[player].victims == 0 {
            return;
        }
        let cell = self.board.cell(index as u64);
        for &leap in &self.players[player].targets.leaps {
            if let Some(target) = self.board.index(cell + leap).filter(|&to| to as i64 >= floor) {
                self.window.set(covered, target as i64);
            }
        }
    }

    /// The lowest index that `player` could take, were the board unbounded.
    #[inline(always)]
    fn lowest_free(&mut self, player: usize) -> i64 {
        let (mut number, mut place) = self.window.locate(self.turn_state.cursors[player] as i64);
        loop {
            let row = self.window.row(number);
            while place < super::block::PAGE_CELLS {
                let pages = self.players[player].blockers.iter().flat_map(|&plane| &row[plane]);
                let barred =
                    pages.fold(below(place), |all, page| all | page.0[place as usize / 64]);
                if barred != u64::MAX {
                    let place = (place & !63) + i64::from(barred.trailing_ones());
                    return self.window.page_start(number) + place;
                }
                place = (place | 63) + 1;
            }
            (number, place) = (number + 1, 0);
        }
    }
}
