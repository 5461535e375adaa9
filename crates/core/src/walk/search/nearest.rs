//! The nearest open cell, if it is within a few steps on the square lattice, as it is for most moves.
//!
//! The 8 by 8 cells around the walker make one word, and each distance has a mask.

use super::best_move::BestMove;
use super::open_cells::OpenCells;
use crate::board::Cell;
use crate::expr::lanes::each_lane;
use crate::walk::evaluator::MoveEvaluator;
use crate::walk::state::pages::{TILE, tile_of};

/// The walker's row and column in the word, and the longest part of a move that is found here.
pub(super) const REACH: i64 = 3;

/// For each squared distance, the cells at it. They are all in the word.
const MASKS: [u64; ((REACH + 1) * (REACH + 1)) as usize] = {
    let (mut masks, mut bit) = ([0; _], 0);
    while bit < TILE * TILE {
        let distance = ((bit % TILE - REACH).pow(2) + (bit / TILE - REACH).pow(2)) as usize;
        if 0 < distance && distance < masks.len() {
            masks[distance] |= 1 << bit;
        }
        bit += 1;
    }
    masks
};

/// Offers the moves to the nearest open cells, and says whether it has found those. The first key must
/// be `distance`.
#[inline]
pub(super) fn offer(
    evaluator: &mut MoveEvaluator,
    cells: &mut OpenCells,
    best: &mut BestMove,
) -> bool {
    let low = evaluator.from.cell - Cell::new(REACH, REACH);
    let (first, shift) = (tile_of(low).0, low.x & (TILE - 1));
    let from_left = (0xff >> shift) * 0x0101_0101_0101_0101;
    let mut rows = 0;
    for y in 0..2 {
        let mut pair = [0; 2];
        for (open, x) in pair.iter_mut().zip(0..) {
            let place = cells.find(evaluator, first + Cell::new(x, y));
            *open = cells.open_among(evaluator, first + Cell::new(x, y), place, !0);
        }
        let joined = pair[0] >> shift & from_left | pair[1] << (TILE - shift) & !from_left;
        rows |= u128::from(joined) << (64 * y);
    }
    evaluator.effort += 4;
    let open = (rows >> (TILE * (low.y & (TILE - 1)))) as u64;
    let distances =
        MASKS.iter().rev().fold(0u32, |all, mask| all * 2 + u32::from(open & mask != 0));
    if distances == 0 || !cells.open_is_enough() {
        return false;
    }
    let least = distances.trailing_zeros();
    each_lane(open & MASKS[least as usize], |bit| {
        best.offer_open(
            evaluator,
            low + Cell::new(bit as i64 % TILE, bit as i64 / TILE),
            least.into(),
        );
    });
    true
}
