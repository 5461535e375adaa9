//! What the rules can see of a walk, whichever engine holds it.

use crate::board::{Board, Cell};

/// A cell of the board, with its index.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Site {
    pub(super) index: u64,
    pub(super) cell: Cell,
}

impl Site {
    pub(super) fn new(board: Board, index: u64) -> Self {
        Self { index, cell: board.cell(index) }
    }
}

/// All that the rules can see of a walk in progress. "The walker" is the one whose turn it is.
pub(super) trait WalkState {
    /// How often a cell on or near the board has been stood on.
    fn visits(&self, cell: Cell) -> u32;

    /// The count of moves made. Under `--when-trapped undo` a retreat takes one back.
    fn moves(&self) -> u64;

    /// The count of different cells stood on.
    fn visited(&self) -> u64;

    /// The walker's place in the turn order, from 0.
    fn walker(&self) -> usize;

    /// The count of moves on the walker's path: its moves forward, less its retreats.
    fn depth(&self) -> u64;

    /// The cell that is so many moves back along the walker's path, or else its start. Retreats
    /// shorten the path.
    fn back(&self, moves: u64) -> Site;

    /// How many earlier moves cross a move. `effort` grows by the count that were looked at.
    fn crossings(&self, from: Cell, to: Cell, effort: &mut u64) -> u64;
}
