//! The cubic lattice by shells, each from the bottom up. The layer z = 0:
//!
//! ```text
//!  1 | 13 12 11
//!  0 | 14  0 10
//! -1 | 15 16 17
//!    +---------
//!      -1  0  1
//! ```
//!
//! Ring k holds the cells with max(|x|, |y|, |z|) = k, and starts at (2k - 1)³. Each of its layers
//! follows the square spiral: a whole face at z = -k and z = k, and only ring k in between.

use super::formulas::Formulas;
use super::square::Square;
use super::{Bounds, Cell, Lattice, Line, Numbering};

pub(super) struct Cubic;

/// Far past the highest index, but short of overflow.
const LAST_RING: u64 = 1_000_000;

/// The count of cells on one face of a ring.
fn face(ring: u64) -> u64 {
    (2 * ring + 1).pow(2)
}

impl Numbering for Cubic {
    fn name(&self) -> &'static str {
        "cubic"
    }

    fn about(&self) -> &'static str {
        "the cubic lattice by shells"
    }

    fn lattice(&self) -> Lattice {
        Lattice::Cubic
    }

    fn formulas(&self) -> Formulas {
        Formulas::new(
            "max(abs(x), abs(y), abs(z))",
            "when k == 0: return 0; \
                t = if(z < k, 8*k*(k + z), 20*k^2 - 4*k + 1); \
                return (2*k - 1)^3 + t + spiral_index(x, y)",
            "when n == 0: return 0, 0, 0; \
                k = (cube_root(n) + 1) / 2; \
                t = n - (2*k - 1)^3; \
                z = max(0, min(2*k, (t - (2*k - 1)^2) / (8*k))) - k; \
                x, y = spiral_cell(t - if(z < k, 8*k*(k + z), 20*k^2 - 4*k + 1)); \
                return x, y, z",
        )
    }

    // It has no branches, so that many cells can be done in one vector.
    #[inline(always)]
    fn index(&self, cell: Cell) -> u64 {
        let k = (cell.reach() as u64).min(LAST_RING);
        let (layer, side) = (k.wrapping_add_signed(cell.z), (2 * k).max(1) - 1);
        let top = if layer == 2 * k { side * side } else { 0 };
        let index = (side * side * side + top).wrapping_add(layer.wrapping_mul(8 * k));
        if k == LAST_RING { u64::MAX } else { index.wrapping_add(Square.index(cell)) }
    }

    fn line(&self, index: u64) -> Line {
        let k = self.ring(index);
        let along = index - self.ring_start(k);
        let (layer, spiral) = match along.checked_sub(face(k)) {
            None => (0, along),
            Some(above) if above < 8 * k * (2 * k - 1) => {
                let layer = above / (8 * k) + 1;
                (layer, along - 8 * k * layer)
            }
            Some(above) => (2 * k, above - 8 * k * (2 * k - 1)),
        };
        let mut line = Square.line(spiral);
        line.cell.z = layer as i64 - k as i64;
        line
    }

    fn ring(&self, index: u64) -> u64 {
        // A float's cube root is off by far less than 1, so the nearest integer is at most 1 too high.
        let near = (index as f64).cbrt().round() as u64;
        (near - u64::from(near.pow(3) > index)).div_ceil(2)
    }

    fn ring_start(&self, ring: u64) -> u64 {
        (2 * ring).saturating_sub(1).pow(3)
    }

    fn bounds(&self, cells: u64) -> Bounds {
        let k = self.ring(cells - 1);
        let inner = k.saturating_sub(1) as i64;
        let corner = Cell { x: inner, y: inner, z: inner };
        let bottom = Square.bounds(face(k).min(cells - self.ring_start(k)));
        let extremes =
            [bottom.min, bottom.max, self.cell(self.ring_start(k)), self.cell(cells - 1)];
        extremes.into_iter().fold(Bounds::new(-corner, corner), Bounds::with)
    }
}
