//! A take: the cells that one player is to get in one page.

use std::ops::Range;

use super::State;
use super::attacks::Attacks;
use super::page::{CELLS, Page};
use super::window::plane;
use crate::Result;
use crate::base::cpu::Cpu;
use crate::place::snapshot::Layer;

pub(super) struct Take {
    pub(super) player: usize,
    pub(super) number: u64,
    /// The rounds in which the cells are taken, one each. There is at least one.
    pub(super) rounds: Range<u64>,
    pub(super) cells: Box<Page>,
    pub(super) attacks: Box<Attacks>,
}

impl Take {
    #[inline(always)]
    pub(super) fn new(
        state: &mut State,
        player: usize,
        number: u64,
        rounds: Range<u64>,
        cells: Box<Page>,
        cpu: impl Cpu,
    ) -> Self {
        let mut attacks = state.spare_attacks.pop().unwrap_or_default();
        let floor = state.victims_floor(player);
        let stretch = &mut state.players[player].stretch;
        attacks.trace(number, &cells, rounds.end - rounds.start, stretch, floor, cpu);
        Self { player, number, rounds, cells, attacks }
    }

    /// Puts the pieces on the board.
    #[inline(always)]
    pub(super) fn commit(self, state: &mut State, cpu: impl Cpu) -> Result<()> {
        let Self { player, number, rounds, cells, attacks } = self;
        let cursor = &mut state.turn_state.cursors[player];
        *cursor = (number * CELLS + cells.end() - state.index_offset).max(*cursor);
        state.turn_state.placed[player] += rounds.end - rounds.start;
        let covered = plane(player, Layer::Covered);
        attacks.paint(&mut state.window, covered, cpu)?;
        state.spare_attacks.push(attacks);
        state.window.page(number, covered)?.add(&cells);
        state.window.merge(number, plane(player, Layer::Owned), cells)
    }

    /// Gives the take up, and returns its cells.
    #[inline(always)]
    pub(super) fn withdraw(self, state: &mut State) -> Box<Page> {
        state.spare_attacks.push(self.attacks);
        self.cells
    }
}
