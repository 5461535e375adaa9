//! The highest cell number, which a walk must not pass unnoticed.

use crate::Error;
use crate::board::{Board, Cell};

/// The failure of a move, counted from 1, that might go past the highest cell number.
pub(super) fn limit_error(number: u64) -> Error {
    Error::failure(format!(
        "move {number} could go past cell 10^18, the limit; start nearer or make fewer moves"
    ))
}

/// The failure of a move to the cell with a number, whose count of visits can go no higher.
pub(super) fn visits_error(number: u64) -> Error {
    Error::failure(format!("cell {number} has had 2^32 - 1 visits, the limit; make fewer moves"))
}

/// Whether a cell without an index lacks one only because numbers stop at 10^18.
pub(super) fn is_past_limit(board: Board, cell: Cell) -> bool {
    board.is_past_limit(cell)
}
