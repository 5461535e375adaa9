//! Arrays of cells' numbers to coordinates, and back.

use gambado_core::Error;
use gambado_core::board::{Board, Cell, Lattice};
use numpy::{IntoPyArray, PyReadonlyArray1};
use pyo3::prelude::*;

use crate::fault::Outcome;
use crate::terms::Array;

/// A board, the number of its first cell, and the count of its axes.
fn numbering(board: &str, first: i64) -> Outcome<(Board, i64, usize)> {
    if !(0..=1).contains(&first) {
        Err(Error::usage(format!("`--first {first}` is out of range; give 0 to 1")))?;
    }
    let board: Board = board.parse()?;
    Ok((board, first, if board.lattice() == Lattice::Cubic { 3 } else { 2 }))
}

/// The coordinates of numbered cells one after another, and how many each cell has.
#[pyfunction]
pub fn coordinates<'py>(
    py: Python<'py>,
    numbers: PyReadonlyArray1<'py, i64>,
    board: &str,
    first: i64,
) -> Outcome<(Array<'py>, usize)> {
    let (board, first, axes) = numbering(board, first)?;
    let last = *board.numbers(first as u64).end() as i64;
    let parts = convert(py, numbers, 1, |number, parts| {
        let number = number[0];
        if !(first..=last).contains(&number) {
            Err(Error::usage(format!(
                "there is no cell {number}; with `first={first}` the numbers run from {first} to {last}"
            )))?;
        }
        let Cell { x, y, z } = board.cell((number - first) as u64);
        parts.extend(&[x, y, z][..axes]);
        Ok(())
    })?;
    Ok((parts, axes))
}

/// The numbers of cells whose coordinates come one after another, `axes` for each cell.
#[pyfunction]
pub fn numbers<'py>(
    py: Python<'py>,
    coordinates: PyReadonlyArray1<'py, i64>,
    axes: usize,
    board: &str,
    first: i64,
) -> Outcome<Array<'py>> {
    let (board, first, wanted) = numbering(board, first)?;
    if axes != wanted {
        Err(Error::usage(format!("a cell of `{board}` has {wanted} coordinates, not {axes}")))?;
    }
    convert(py, coordinates, axes, |parts, numbers| {
        let cell = Cell { x: parts[0], y: parts[1], z: parts.get(2).copied().unwrap_or(0) };
        let index = board.index(cell).ok_or_else(|| {
            Error::usage(format!(
                "{parts:?} is off the board `{board}`, or its number is past the limit of 10^18"
            ))
        })?;
        numbers.push(index as i64 + first);
        Ok(())
    })
}

/// Converts an array, `width` items at a time. Each batch is copied before the GIL is released, since
/// other threads may write to the array.
fn convert<'py>(
    py: Python<'py>,
    input: PyReadonlyArray1<'py, i64>,
    width: usize,
    each: impl Fn(&[i64], &mut Vec<i64>) -> Outcome + Sync,
) -> Outcome<Array<'py>> {
    let mut output = Vec::new();
    for batch in input.as_slice().map_err(PyErr::from)?.chunks(width << 20) {
        let batch = batch.to_vec();
        crate::watch::grow(&mut output, 3 * batch.len() / width)?;
        py.detach(|| batch.chunks_exact(width).try_for_each(|item| each(item, &mut output)))?;
        py.check_signals()?;
    }
    Ok(output.into_pyarray(py))
}
