//! The board in a leaper placement's checkpoint. Either engine writes it, and either reads it.
//!
//! First comes a bound on the indices. Then for each player in turn come two sets of cells: those that the player owns, and those that the
//! player owns or attacks. A set is a list of stretches that ends with a 0. A stretch is one more
//! than its first index, a count of words, and those words, with the first cell in the lowest bit.

use std::io;

use super::game::TurnState;
use crate::Result;
use crate::base::checkpoint::{Reader, Writer, damaged};

/// The two sets of cells that are kept for each player.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Layer {
    Owned,
    /// Owned or attacked.
    Covered,
}

const LAYERS: [Layer; 2] = [Layer::Owned, Layer::Covered];
const STRETCH_WORDS: usize = 64;
/// The cells in a stretch.
pub(super) const STRETCH: usize = 64 * STRETCH_WORDS;

/// Writes the stretches that begin at `starts`, which are all below `end`. `read` sets the bits of a
/// zeroed stretch that begins at an index.
pub(super) fn save(
    out: &mut Writer,
    players: usize,
    end: u64,
    starts: impl Iterator<Item = u64> + Clone,
    read: impl Fn(usize, Layer, u64, &mut [u64]),
) -> io::Result<()> {
    out.word(end)?;
    for (player, layer) in (0..players).flat_map(|p| LAYERS.map(|layer| (p, layer))) {
        for start in starts.clone() {
            let mut words = [0; STRETCH_WORDS];
            read(player, layer, start, &mut words);
            if words.iter().any(|&word| word != 0) {
                out.word(start + 1)?;
                out.words(&words)?;
            }
        }
        out.word(0)?;
    }
    Ok(())
}

/// Reads what [`save`] wrote for the cells from `keep` on, and hands each stretch to `write`.
pub(super) fn restore(
    input: &mut Reader,
    turn_state: &TurnState,
    keep: u64,
    mut write: impl FnMut(usize, Layer, u64, &[u64]) -> Result<()>,
) -> Result<()> {
    let end = input.at_most(2 * crate::board::MAX_INDEX)?;
    for (player, layer) in
        (0..turn_state.cursors.len()).flat_map(|p| LAYERS.map(|layer| (p, layer)))
    {
        while let Some(start) = input.at_most(end)?.checked_sub(1) {
            let words = input.words()?;
            let last = crate::base::bits::last(&words).ok_or_else(damaged)?;
            let past_cursor = layer == Layer::Owned && start + last >= turn_state.cursors[player];
            if start < keep || words.len() != STRETCH_WORDS || past_cursor {
                return Err(damaged());
            }
            write(player, layer, start, &words)?;
        }
    }
    Ok(())
}
