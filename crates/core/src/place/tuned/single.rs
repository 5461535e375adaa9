//! Single turns on the bit planes, for where new pieces keep attacking each other's choices.

use super::State;
use super::page::{CELLS, WORDS, below};
use super::window::plane;
use crate::Result;
use crate::place::snapshot::Layer;

/// Makes `turns` turns. A player with no cell left passes.
#[inline(always)]
pub(super) fn play(state: &mut State, turns: u64) -> Result<()> {
    let floor = state.seats.settled() + state.skew;
    for _ in 0..turns {
        let player = state.seats.next;
        state.seats.next = if player + 1 < state.players.len() { player + 1 } else { 0 };
        let address = lowest_free(state, player).min(state.end);
        state.seats.cursors[player] = (address + 1).min(state.end) - state.skew;
        if address == state.end {
            continue;
        }
        state.seats.placed[player] += 1;
        let covered = plane(player, Layer::Covered);
        state.window.set(plane(player, Layer::Owned), address)?;
        state.window.set(covered, address)?;
        let stretch = &mut state.players[player].stretch;
        stretch.seek(address);
        for target in &stretch.targets {
            let attacked = target.at(address - stretch.start);
            if attacked >= floor {
                state.window.set(covered, attacked)?;
            }
        }
    }
    Ok(())
}

#[inline(always)]
fn lowest_free(state: &State, player: usize) -> u64 {
    let mut from = state.cursor(player);
    loop {
        let row = state.window.row(from / CELLS);
        let mut barred = below(from % 64);
        for &plane in &state.players[player].blockers {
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
