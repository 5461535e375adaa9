//! The text diagram that OEIS entries use for their examples.
//!
//! Each cell is joined to the one after it, where the two touch:
//!
//! ```text
//! #2--#4--#3
//!  |       |
//!  *  #1--#2
//!  |
//!  *---*---*
//! ```

use gambado_core::board::{Board, Cell, Lattice};
use gambado_core::{Result, Rules};

use crate::Annotation;
use crate::grid::CellGrid;

pub(crate) fn diagram(grid: &CellGrid, rules: &Rules, annotation: Annotation) -> Result<String> {
    let (board, lattice) = (rules.board(), grid.scope.lattice);
    let is_owner = annotation == Annotation::Values && matches!(rules, Rules::Place(_));
    let word = |(cell, text): (Cell, Option<i64>)| match text {
        Some(player) if is_owner => (cell, format!("#{player}")),
        Some(number) => (cell, number.to_string()),
        None => (cell, "*".to_owned()),
    };
    let words: Vec<_> = grid.writing(rules, annotation)?.into_iter().map(word).collect();
    let longest = words.iter().map(|(_, word)| word.len()).max().unwrap_or(1) as i64;
    let is_hex = lattice == Lattice::Hex;
    // Hexagons need a column a quarter of the way between two cells.
    let pitch = if is_hex { (longest + 5) / 4 * 4 } else { (longest + 2).max(4) };
    // The row and the column of a cell's last character.
    let place = |cell: Cell| (-2 * cell.y, pitch * cell.x + i64::from(is_hex) * pitch / 2 * cell.y);

    let top = words.iter().map(|&(cell, _)| place(cell).0).min().unwrap_or(0);
    let left = words.iter().map(|(cell, word)| place(*cell).1 + 1 - word.len() as i64).min();
    let mut lines: Vec<Vec<u8>> = Vec::new();
    let mut put = |row: i64, column: i64, character: u8| {
        let (row, column) = ((row - top) as usize, (column - left.unwrap_or(0)) as usize);
        lines.resize(lines.len().max(row + 1), Vec::new());
        let line = &mut lines[row];
        line.resize(line.len().max(column + 1), b' ');
        line[column] = character;
    };
    let shown =
        |cell: Cell| words.binary_search_by_key(&(cell.y, cell.x), |(c, _)| (c.y, c.x)).is_ok();
    for &(cell, _) in &words {
        let Some(before) = previous(board, cell).filter(|&before| before.z == 0) else { continue };
        let step = cell - before;
        let ((row, a), (other_row, b)) = (place(cell), place(before));
        if lattice.chebyshev(step) != 1 || !shown(before) {
            continue;
        } else if row == other_row {
            (a.min(b)..a.max(b)).for_each(|column| put(row, column, b'-'));
        } else {
            let slope = ((a - b) * step.y).signum();
            put(row.midpoint(other_row), (a + b).div_euclid(2), b"\\|/"[(slope + 1) as usize]);
        }
    }
    for (cell, word) in &words {
        let (row, last) = place(*cell);
        (0..).zip(word.bytes().rev()).for_each(|(back, byte)| put(row, last - back, byte));
    }
    Ok(lines.iter().map(|line| String::from_utf8_lossy(line) + "\n").collect())
}

/// The cell before this one on its arm of the board.
fn previous(board: Board, cell: Cell) -> Option<Cell> {
    let index = board.index(cell).filter(|&index| index > 0)?;
    Some(board.cell(index.saturating_sub(board.arms())))
}
