//! A cell as people type it: its number, or its coordinates.

use gambado_core::board::{Board, Cell, Lattice};
use gambado_core::{Error, Result, parse_count, parse_integer};

/// The index of a cell such as `2084` or `(10, 23)`, on a board that is numbered from `first`.
pub fn index_of(text: &str, board: Board, first: u64) -> Result<u64> {
    let text = text.trim().trim_start_matches('(').trim_end_matches(')');
    if text.contains(',') {
        index_of_cell(text, board)
    } else {
        index_of_number(text, board, first)
    }
}

fn index_of_number(text: &str, board: Board, first: u64) -> Result<u64> {
    let last = *board.numbers(first).end();
    match parse_count(text)? {
        number if (first..=last).contains(&number) => Ok(number - first),
        _ => Err(Error::usage(format!(
            "there is no cell {text}; with `--first {first}` the numbers run from {first} to {last}"
        ))),
    }
}

fn index_of_cell(text: &str, board: Board) -> Result<u64> {
    let parts = text.split(',').map(parse_integer).collect::<Result<Vec<_>>>()?;
    let cell = match (&parts[..], board.lattice()) {
        (&[x, y, z], Lattice::Cubic) => Cell { x, y, z },
        (_, Lattice::Cubic) => {
            return Err(Error::usage(format!("`{text}` is not a cell; give X,Y,Z")));
        }
        (&[x, y], _) => Cell::new(x, y),
        _ => {
            return Err(Error::usage(format!(
                "`{text}` is not a cell; give X,Y, or a number without commas"
            )));
        }
    };
    board.index(cell).ok_or_else(|| {
        Error::usage(format!(
            "the board `{board}` has no cell ({text}) among its numbers up to the limit of {}",
            board.limit()
        ))
    })
}
