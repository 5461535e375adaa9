//! Single turns on the bit planes, for corners and the end of a bounded board.

use super::State;
use super::window::plane;
use crate::Result;
use crate::place::snapshot::Layer;

/// Makes `turns` turns. A player with no cell left passes.
#[inline(always)]
pub(super) fn play(state: &mut State, turns: u64) -> Result<()> {
    let floor = state.turn_state.settled() + state.index_offset;
    for _ in 0..turns {
        let player = state.turn_state.next;
        state.turn_state.next = if player + 1 < state.players.len() { player + 1 } else { 0 };
        let address = state.lowest_free(player).min(state.end);
        state.turn_state.cursors[player] = (address + 1).min(state.end) - state.index_offset;
        if address == state.end {
            continue;
        }
        state.turn_state.placed[player] += 1;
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
