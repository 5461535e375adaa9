//! The search for the first cells that a walk has left out: by number, and by each of two norms.
//!
//! The board is read in order, one straight line at a time. A norm is convex along a line, so the
//! cells that could beat the best so far form one stretch, which bisection finds. Rings move away
//! from the origin, so the search ends at the first ring without such a cell.

use std::ops::Range;

use crate::Spot;
use crate::base::bisect::bisect;
use crate::board::{Board, Cell, Lattice, Line};

/// The unvisited cells that a summary names. Only a bounded board can be without them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct FirstUnvisited {
    pub(super) lowest: Option<Spot>,
    pub(super) taxicab: Option<Spot>,
    pub(super) euclid: Option<Spot>,
}

/// Finds those cells. `visited` is asked only about cells of the board, each with its index.
pub(super) fn first_unvisited(
    board: Board,
    first: u64,
    visited: impl Fn(Cell, u64) -> bool,
) -> FirstUnvisited {
    let mut cells = lines(board, 0)
        .flat_map(|(index, line)| (0..line.len).map(move |i| (index + i, at(line, i))));
    let Some((lowest, _)) = cells.find(|&(index, cell)| !visited(cell, index)) else {
        return FirstUnvisited::default();
    };
    let lattice = board.lattice();
    let spot = |index| Some(Spot::new(board, first, index));
    FirstUnvisited {
        lowest: spot(lowest),
        taxicab: spot(nearest(board, lowest, |cell| Lattice::taxicab(lattice, cell), &visited)),
        euclid: spot(nearest(board, lowest, |cell| Lattice::euclid(lattice, cell), &visited)),
    }
}

/// The index of the unvisited cell with the least `norm`, given the `lowest` unvisited one.
fn nearest(
    board: Board,
    lowest: u64,
    norm: impl Fn(Cell) -> i64,
    visited: impl Fn(Cell, u64) -> bool,
) -> u64 {
    let mut best = (norm(board.cell(lowest)), lowest);
    let mut search_end = board.ring_start(board.ring(lowest) + 2);
    for (index, line) in lines(board, lowest) {
        if index >= search_end {
            break;
        }
        let stretch = below(line, best.0, &norm);
        if !stretch.is_empty() {
            search_end = board.ring_start(board.ring(index) + 2);
        }
        for i in stretch {
            if !visited(at(line, i), index + i) {
                best = best.min((norm(at(line, i)), index + i));
            }
        }
    }
    best.1
}

/// The lines of the board from `index` on, each with its first index.
fn lines(board: Board, mut index: u64) -> impl Iterator<Item = (u64, Line)> {
    let end = board.last() + 1;
    std::iter::from_fn(move || {
        let (start, line) = (index < end).then(|| (index, board.line(index)))?;
        index += line.len;
        Some((start, line))
    })
}

fn at(line: Line, i: u64) -> Cell {
    line.cell + line.step * i as i64
}

/// The places along `line` where a convex `norm` is less than `bound`.
fn below(line: Line, bound: i64, norm: impl Fn(Cell) -> i64) -> Range<u64> {
    let norm = |i| norm(at(line, i));
    let least = bisect(0..line.len - 1, |i| norm(i + 1) >= norm(i));
    if norm(least) >= bound {
        return 0..0;
    }
    bisect(0..least, |i| norm(i) < bound)..bisect(least..line.len, |i| norm(i) >= bound)
}
