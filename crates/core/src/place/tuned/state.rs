//! The game as it stands on the board, and the cells that it leaves free.

use super::attacks::Attacks;
use super::page::{CELLS, Page, WORDS, below, keep_only};
use super::stretch::Stretch;
use super::window::{Window, plane};
use crate::place::PlaceRules;
use crate::place::game::TurnState;
use crate::place::snapshot::Layer;

pub(super) struct Player {
    /// The set of the players whose attacks keep this one off a cell.
    pub(super) enemies: u64,
    /// The players that this one's attacks keep off a cell.
    pub(super) victims: Vec<usize>,
    /// The planes whose cells this player cannot take.
    blockers: Vec<usize>,
    pub(super) stretch: Stretch,
}

pub(super) struct State {
    pub(super) turn_state: TurnState,
    pub(super) players: Vec<Player>,
    pub(super) window: Window,
    /// A cell's address minus its index.
    pub(super) index_offset: u64,
    /// The address past the board's last cell.
    pub(super) end: u64,
    #[expect(clippy::vec_box, reason = "they move between here and the takes without a copy")]
    pub(super) spare_attacks: Vec<Box<Attacks>>,
}

impl State {
    /// An empty board from the index `base` on.
    pub(super) fn new(
        rules: &PlaceRules,
        index_offset: u64,
        turn_state: TurnState,
        base: u64,
    ) -> Self {
        let everyone = 0..rules.pieces.len();
        let fears = |p: usize, q: usize| rules.enemies[p] >> q & 1 != 0;
        let blocker = |p, q| match fears(p, q) {
            true => Some(plane(q, Layer::Covered)),
            // A player's own pieces all lie behind their cursor.
            false => (p != q).then(|| plane(q, Layer::Owned)),
        };
        let player = |p: usize| Player {
            enemies: rules.enemies[p],
            victims: everyone.clone().filter(|&q| fears(q, p)).collect(),
            blockers: everyone.clone().filter_map(|q| blocker(p, q)).collect(),
            stretch: Stretch::new(rules.board, index_offset, rules.pieces[p].leaps()),
        };
        Self {
            turn_state,
            players: everyone.clone().map(player).collect(),
            window: Window::new(everyone.len(), base + index_offset),
            index_offset,
            end: rules.end() + index_offset,
            spare_attacks: Vec::new(),
        }
    }

    /// The lowest address that `player` might still take.
    #[inline(always)]
    pub(super) fn cursor(&self, player: usize) -> u64 {
        self.turn_state.cursors[player] + self.index_offset
    }

    /// The lowest address where an attack by `player` could still matter.
    #[inline(always)]
    pub(super) fn victims_floor(&self, player: usize) -> u64 {
        let victims = self.players[player].victims.iter();
        victims.fold(u64::MAX, |floor, &victim| floor.min(self.cursor(victim)))
    }

    /// The cells of a page that `player` could take, if there are any.
    #[inline(always)]
    pub(super) fn free_cells(&mut self, player: usize, number: u64) -> Option<Box<Page>> {
        let mut free = Page([u64::MAX; WORDS]);
        let row = self.window.row(number);
        for &plane in &self.players[player].blockers {
            if let Some(Some(page)) = row.get(plane) {
                free.remove(page);
            }
        }
        if free.is_empty() {
            return None;
        }
        let mut cells = self.window.scratch();
        *cells = free;
        if self.cursor(player) > number * CELLS {
            keep_only(&mut cells.0, self.cursor(player) - number * CELLS..CELLS);
        }
        Some(cells)
    }

    /// The lowest address that `player` could take, were the board unbounded.
    #[inline(always)]
    pub(super) fn lowest_free(&self, player: usize) -> u64 {
        let mut from = self.cursor(player);
        loop {
            let row = self.window.row(from / CELLS);
            let mut barred = below(from % 64);
            for &plane in &self.players[player].blockers {
                if let Some(Some(page)) = row.get(plane) {
                    barred |= page.0[(from / 64) as usize % WORDS];
                }
            }
            if barred != u64::MAX {
                return from / 64 * 64 + u64::from(barred.trailing_ones());
            }
            from = (from | 63) + 1;
        }
    }
}
