//! Where cells lie on the page: a plane measured in cell widths, y up.

use std::str::FromStr;

use gambado_core::board::{Board, Bounds, Cell, Lattice};
use gambado_core::{Error, Process, Result, Rules};
use serde::Serialize;

use crate::app::limits::FARTHEST;

pub(crate) type Point = [f64; 2];

/// How a run's cells are laid out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Plane {
    /// Squares, or the layer z = 0 of a cubic board.
    Squares,
    Hexagons,
    /// A walk in space, seen from the same angle as in `gambado draw`.
    Projection,
}

impl Plane {
    pub(crate) fn of(rules: &Rules) -> Self {
        match (rules.board().lattice(), rules.process()) {
            (Lattice::Hex, _) => Self::Hexagons,
            (Lattice::Cubic, Process::Walk) => Self::Projection,
            _ => Self::Squares,
        }
    }

    /// How far right and up each row of cells lies from the one below.
    pub(crate) fn row_step(self) -> Point {
        if self == Self::Hexagons { [0.5, Lattice::HEX_ROW] } else { [0.0, 1.0] }
    }

    #[inline]
    pub(crate) fn centre(self, cell: Cell) -> Point {
        match self {
            Self::Squares => Lattice::Square.centre(cell),
            Self::Hexagons => Lattice::Hex.centre(cell),
            Self::Projection => Lattice::Cubic.centre(cell),
        }
    }

    /// A point's coordinates along the board's axes.
    fn unsheared(self, [across, up]: Point) -> Point {
        let [shear, pitch] = self.row_step();
        [across - shear * up / pitch, up / pitch]
    }

    /// The cell of the layer z = 0 that holds a point.
    #[inline]
    pub(crate) fn cell_at(self, point: Point) -> Cell {
        let [x, y] = self.unsheared(point);
        let (mut near_x, mut near_y) = ((x + 0.5).floor(), (y + 0.5).floor());
        if self == Self::Hexagons {
            // Of x, y and x + y, the one that rounding moved most follows from the other two.
            let sum = (x + y + 0.5).floor();
            let [off_x, off_y, off_sum] = [near_x - x, near_y - y, sum - x - y].map(f64::abs);
            if off_x > off_y.max(off_sum) {
                near_x = sum - near_y;
            } else if off_y > off_sum {
                near_y = sum - near_x;
            }
        }
        Cell::new(near_x as i64, near_y as i64)
    }

    /// A rectangle of cells that holds every cell which touches `window`.
    pub(crate) fn cells_under(self, window: Window) -> Bounds {
        let [left, bottom, right, top] = window.grown(1.0).0;
        let cell = |point| {
            let [x, y] = self.unsheared(point);
            Cell::new(x.round() as i64, y.round() as i64)
        };
        Bounds::new(cell([left, top]), cell([right, bottom]))
    }

    /// The window round a board's first cells.
    pub(crate) fn around(self, board: Board, cells: u64) -> Window {
        let Bounds { min, max, .. } = board.bounds(cells);
        let [low, high] = [min, max].map(|cell| self.centre(cell));
        let mut window = Window::at(low).with(high);
        if self == Self::Hexagons {
            // The board is a hexagon within that rhombus, and as wide as its middle row.
            (window.0[0], window.0[2]) = (min.x as f64 - 0.5, max.x as f64 + 0.5);
        }
        window.grown(0.6)
    }

    pub(crate) fn cell_ref(self, board: Board, cell: Cell) -> CellRef {
        let Cell { x, y, z } = cell;
        let depth = if board.lattice() == Lattice::Cubic { format!(",{z}") } else { String::new() };
        CellRef { cell: format!("{x},{y}{depth}"), centre: self.centre(cell) }
    }
}

/// A cell as the page refers to it.
#[derive(Debug, Serialize)]
pub(crate) struct CellRef {
    pub(crate) cell: String,
    pub(crate) centre: Point,
}

/// A rectangle of the plane: left, bottom, right and top.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub(crate) struct Window(pub(crate) [f64; 4]);

impl Window {
    pub(crate) fn at([x, y]: Point) -> Self {
        Self([x, y, x, y])
    }

    #[inline]
    pub(crate) fn with(self, [x, y]: Point) -> Self {
        let [left, bottom, right, top] = self.0;
        Self([left.min(x), bottom.min(y), right.max(x), top.max(y)])
    }

    pub(crate) fn union(self, Self([left, bottom, right, top]): Self) -> Self {
        self.with([left, bottom]).with([right, top])
    }

    pub(crate) fn grown(self, margin: f64) -> Self {
        let [left, bottom, right, top] = self.0;
        Self([left - margin, bottom - margin, right + margin, top + margin])
    }

    #[inline]
    pub(crate) fn touches(self, Self(other): Self) -> bool {
        let [left, bottom, right, top] = self.0;
        left <= other[2] && other[0] <= right && bottom <= other[3] && other[1] <= top
    }
}

impl FromStr for Window {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let [left, bottom, right, top] = parse_reals(text)?;
        Ok(Self::at([left, bottom]).with([right, top]))
    }
}

/// Reads coordinates of the plane, with commas between them.
pub(crate) fn parse_reals<const N: usize>(text: &str) -> Result<[f64; N]> {
    let real = |part: &str| part.parse().ok().filter(|real: &f64| real.abs() <= FARTHEST);
    let reals: Option<Vec<f64>> = text.split(',').map(real).collect();
    reals.and_then(|reals| reals.try_into().ok()).ok_or_else(|| {
        Error::usage(format!("`{text}` is not a place; give {N} numbers of at most {FARTHEST:e}"))
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_point_lies_in_the_cell_with_the_nearest_centre() {
        let mut rng = fastrand::Rng::with_seed(1);
        for plane in [Plane::Squares, Plane::Hexagons] {
            for _ in 0..5000 {
                let point = [(); 2].map(|()| 40.0 * rng.f64() - 20.0);
                let distance = |cell| {
                    let [x, y] = plane.centre(cell);
                    (x - point[0]).hypot(y - point[1])
                };
                let found = plane.cell_at(point);
                for step in [(1, 0), (0, 1), (-1, 0), (0, -1), (1, -1), (-1, 1)] {
                    assert!(distance(found) <= distance(found + Cell::new(step.0, step.1)));
                }
                assert!(plane.cells_under(Window::at(point)).contains(found));
            }
        }
    }
}
