//! What the rules say about *far moves*: rides, and jumps to any cell of an area.
//!
//! A piece may have endlessly many, so they cannot all be evaluated. The walk asks only about those
//! whose [`FirstKey`] is no greater than the best move's, and that do not fail a test of the cell
//! alone. A fault in any other far move does not count. Of several faults, the one with the least
//! first key, then number, is reported. Every leap is evaluated, and before any far move.

use super::norm_rules::Norm;
use crate::board::{Cell, Lattice};
use crate::{Error, Piece};

/// The most cells that the search for one move looks at.
pub(super) const MAX_SEARCH: u64 = 100_000_000;

/// The failure of a search that has looked at [`MAX_SEARCH`] cells, after so many moves.
pub(super) fn search_limit_error(moves: u64) -> Error {
    Error::failure(format!(
        "move {} is not settled after looking at 10^8 cells, so the walker may be trapped; give a \
         shorter reach with `--range N`",
        moves + 1
    ))
}

/// The first key of `--prefer`, as far as it can end a search.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum FirstKey {
    Norm(Norm),
    Distance,
    /// Any other expression. It counts as 0 for every move.
    Other,
}

impl FirstKey {
    /// Its value for a move to a cell with an index. A cell past the highest number has `i64::MAX`.
    #[inline]
    pub(super) fn of(self, lattice: Lattice, from: Cell, to: Cell, index: u64) -> i64 {
        match self {
            Self::Norm(norm) => norm.of(lattice, to, index),
            Self::Distance => lattice.euclid(to - from),
            Self::Other => 0,
        }
    }
}

/// The radius, in king's steps, of the area in which a piece can jump to every cell, or else 0.
/// Leaps count as an area if they fill a box of radius 3 or more.
pub(super) fn area_radius(piece: &Piece, lattice: Lattice, range: Option<i64>) -> i64 {
    let leaps = piece.leaps();
    let cells = |r: i64| match lattice {
        Lattice::Square => (2 * r + 1).pow(2),
        Lattice::Hex => 3 * r * (r + 1) + 1,
        Lattice::Cubic => (2 * r + 1).pow(3),
    } as usize;
    let within = |r| leaps.iter().filter(|&&leap| lattice.chebyshev(leap) <= r).count();
    let largest = (3..).take_while(|&r| cells(r) <= leaps.len() + 1).last().unwrap_or(0);
    let full = (3..=largest).rev().find(|&r| !piece.is_lame() && within(r) + 1 == cells(r));
    let jump = if piece.goes_anywhere() { range.unwrap_or(i64::MAX) } else { 0 };
    jump.max(full.unwrap_or(0))
}

/// The offsets whose largest part, without sign, is `reach`.
pub(super) fn shell(lattice: Lattice, reach: i64) -> impl Iterator<Item = Cell> {
    let depth = if lattice == Lattice::Cubic { reach } else { 0 };
    let rows = (-depth..=depth).flat_map(move |z| (-reach..=reach).map(move |y| (y, z)));
    rows.flat_map(move |(y, z)| {
        let gap = if y.abs() == reach || z.abs() == reach { 1 } else { 2 * reach };
        (-reach..=reach).step_by(gap as usize).map(move |x| Cell { x, y, z })
    })
}
