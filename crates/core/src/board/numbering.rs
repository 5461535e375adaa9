//! What a numbering has to say about itself.

use super::bounds::{Bounds, Region};
use super::cell::{Cell, Lattice};
use super::formulas::Formulas;
use super::line::Line;
use crate::base::cpu::widely_vectorised;

/// The highest index on any board.
pub const MAX_INDEX: u64 = 1_000_000_000_000_000_000;

/// No cell that has an index has a larger coordinate, on any board.
pub(super) const MAX_COORDINATE: u64 = 2_000_000_000;

/// Lines through the origin, by their normals.
pub(crate) const AXES: &[Cell] = &[Cell::new(1, 0), Cell::new(0, 1)];
pub(crate) const DIAGONALS: &[Cell] = &[Cell::new(1, 1), Cell::new(1, -1)];
pub(super) const STAR: &[Cell] =
    &[Cell::new(1, 0), Cell::new(0, 1), Cell::new(1, 1), Cell::new(1, -1)];
pub(super) const HEXAGON: &[Cell] = &[Cell::new(1, 0), Cell::new(0, 1), Cell::new(1, 1)];

/// A model numbering, and some lines through the origin that include the board's edges. Between two
/// lines the model orders the cells as the board does, and its index is a polynomial of degree 2.
pub(super) type Sectors = (&'static dyn Numbering, &'static [Cell]);

/// One way to number cells. Its rings are ranges of consecutive indices that move away from cell 0.
pub(super) trait Numbering: Sync {
    fn name(&self) -> &'static str;

    fn about(&self) -> &'static str;

    fn lattice(&self) -> Lattice {
        Lattice::Square
    }

    fn region(&self) -> Region {
        Region::Everything
    }

    /// Whether the index falls and then rises along every straight line. That ends a rider's search
    /// for the lowest cell sooner.
    fn is_unimodal(&self) -> bool {
        false
    }

    /// What lets a walk keep one order of its leaps over a wide area. Boards that zigzag have none.
    fn sectors(&self) -> Option<Sectors> {
        None
    }

    /// The index at which its numbers stop.
    fn max_index(&self) -> u64 {
        MAX_INDEX
    }

    /// The same numbering as text. `.ci/checks/programs` compares the two.
    fn formulas(&self) -> Formulas;

    /// The index of a cell of the region, with coordinates at most 1 past [`MAX_COORDINATE`]. Past
    /// [`MAX_INDEX`] it need not be exact, but must stay past it.
    fn index(&self, cell: Cell) -> u64;

    /// [`Board::index`](super::Board::index) for the whole board, in one dynamic call.
    #[inline(always)]
    fn checked_index(&self, cell: Cell) -> Option<u64> {
        let near = [cell.x, cell.y, cell.z].iter().all(|c| c.unsigned_abs() <= MAX_COORDINATE);
        let on_lattice = cell.z == 0 || self.lattice() == Lattice::Cubic;
        (near && on_lattice && self.region().contains(cell)).then(|| self.index(cell))
    }

    /// See [`Board::indices`](super::Board::indices).
    fn indices(&self, from: Cell, [xs, ys, zs]: [&[i64]; 3], out: &mut [i64]) {
        widely_vectorised(
            #[inline(always)]
            || {
                for (((out, &x), &y), &z) in out.iter_mut().zip(xs).zip(ys).zip(zs) {
                    *out = self.checked_index(from + Cell { x, y, z }).unwrap_or(0) as i64;
                }
            },
        );
    }

    /// See [`Board::rings`](super::Board::rings).
    fn rings(&self, indices: &[i64], out: &mut [i64]) {
        for (out, &index) in out.iter_mut().zip(indices) {
            *out = self.ring((index as u64).min(MAX_INDEX)) as i64;
        }
    }

    fn cell(&self, index: u64) -> Cell {
        self.line(index).cell
    }

    /// The straight run that starts at `index`.
    fn line(&self, index: u64) -> Line;

    /// The count of arms that take a cell in turn.
    fn arms(&self) -> u64 {
        1
    }

    /// The straight run of the cells `index`, `index + arms`, `index + 2 * arms` and so on.
    fn arm(&self, index: u64) -> Line {
        self.line(index)
    }

    /// A quick way to follow a line from a cell, if it has one: the change of the index with each `step`,
    /// which is 1 or -1, and a count of cells for which that holds. A count under 2 says nothing.
    fn run_along(&self, _cell: Cell, _step: Cell) -> Option<(i64, u64)> {
        None
    }

    /// Whether it fills square after square, not ring after thin ring: the 4^k cells from each
    /// multiple of 4^k make a square, whose lowest corner is a multiple of 2^k.
    fn fills_squares(&self) -> bool {
        false
    }

    fn ring(&self, index: u64) -> u64;

    fn ring_start(&self, ring: u64) -> u64;

    /// The rectangle around the first `cells` cells, at least one. As a rule the last whole ring
    /// and cell 0 span all that came before.
    fn bounds(&self, cells: u64) -> Bounds {
        let mut bounds = Bounds::default();
        let mut index = self.ring_start(self.ring(cells - 1).saturating_sub(1));
        while index < cells {
            let line = self.line(index);
            let len = line.len.min(cells - index);
            bounds = bounds.with(line.cell).with(line.skip(len - 1).cell);
            index += len;
        }
        bounds
    }

    /// The highest index in a rectangle that is clipped to the region. As a rule it is at a corner.
    fn highest_within(&self, bounds: Bounds) -> u64 {
        let corners = bounds.corners().filter(|&corner| self.region().contains(corner));
        corners.map(|corner| self.index(corner)).max().unwrap_or(0)
    }
}
