//! Rectangles of cells, and the parts of the plane that boards cover.

use super::Cell;

/// A rectangle of cells, or on the cubic lattice a box, with its edges included.
///
/// ```
/// use gambado_core::board::{Bounds, Cell};
///
/// let bounds = Bounds::new(Cell::new(3, -1), Cell::new(0, 2));
/// assert_eq!((bounds.min, bounds.max), (Cell::new(0, -1), Cell::new(3, 2)));
/// assert!(bounds.with(Cell::new(5, 0)).contains(Cell::new(4, 2)));
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Bounds {
    /// The least of each coordinate.
    pub min: Cell,
    /// The greatest of each coordinate.
    pub max: Cell,
}

impl Bounds {
    /// The rectangle with these opposite corners.
    pub fn new(a: Cell, b: Cell) -> Self {
        Self { min: a, max: a }.with(b)
    }

    /// The least rectangle that also holds `cell`.
    #[must_use]
    #[inline]
    pub fn with(self, cell: Cell) -> Self {
        Self { min: self.min.zip(cell, i64::min), max: self.max.zip(cell, i64::max) }
    }

    /// Whether it holds `cell`.
    #[inline]
    pub fn contains(self, cell: Cell) -> bool {
        self.with(cell) == self
    }

    /// The part of the layer z = 0 that two rectangles share.
    #[doc(hidden)]
    pub fn overlap(self, other: Self) -> Option<Self> {
        let min = Cell { z: 0, ..self.min.zip(other.min, i64::max) };
        let max = Cell { z: 0, ..self.max.zip(other.max, i64::min) };
        (min.x <= max.x && min.y <= max.y).then_some(Self { min, max })
    }

    /// Its cells in the layer z = 0, row by row from the lowest.
    #[doc(hidden)]
    pub fn cells(self) -> impl Iterator<Item = Cell> {
        let Self { min, max } = self;
        (min.y..=max.y).flat_map(move |y| (min.x..=max.x).map(move |x| Cell::new(x, y)))
    }

    /// Its eight corners, which in the plane come twice.
    #[doc(hidden)]
    pub fn corners(self) -> impl Iterator<Item = Cell> {
        let Self { min, max } = self;
        (0..8).map(move |i| {
            let pick = |bit: u8, low, high| if i & bit == 0 { low } else { high };
            Cell { x: pick(1, min.x, max.x), y: pick(2, min.y, max.y), z: pick(4, min.z, max.z) }
        })
    }
}

/// The cells that a numbering covers.
#[derive(Clone, Copy)]
pub(super) enum Region {
    Everything,
    /// y ≥ 0.
    HalfPlane,
    /// x, y ≥ 0.
    Quadrant,
    /// 0 ≤ y ≤ x.
    Triangle,
    /// |x| ≤ y.
    Wedge,
    /// 0 ≤ x < the width, and y ≥ 0.
    Strip(i64),
}

impl Region {
    #[inline]
    pub(super) fn contains(self, Cell { x, y, .. }: Cell) -> bool {
        match self {
            Self::Everything => true,
            Self::HalfPlane => y >= 0,
            Self::Quadrant => x >= 0 && y >= 0,
            Self::Triangle => 0 <= y && y <= x,
            Self::Wedge => y >= 0 && -y <= x && x <= y,
            Self::Strip(width) => (0..width).contains(&x) && y >= 0,
        }
    }

    /// [`contains`](Self::contains) in the expression language, unless it always holds.
    pub(super) fn test(self) -> Option<String> {
        Some(match self {
            Self::Everything => return None,
            Self::HalfPlane => "y >= 0".to_owned(),
            Self::Quadrant => "x >= 0 and y >= 0".to_owned(),
            Self::Triangle => "0 <= y and y <= x".to_owned(),
            Self::Wedge => "abs(x) <= y".to_owned(),
            Self::Strip(width) => format!("0 <= x and x < {width} and y >= 0"),
        })
    }

    /// Whether it holds the whole ray by `step` from each of its cells.
    pub(super) fn holds_ray(self, step: Cell) -> bool {
        match self {
            Self::Strip(_) => step.x == 0 && step.y >= 0,
            _ => self.contains(step),
        }
    }

    /// The least rectangle around the region's cells within `bounds`, if there are any.
    pub(super) fn clip(self, Bounds { mut min, mut max }: Bounds) -> Option<Bounds> {
        match self {
            Self::Everything => {}
            Self::HalfPlane => min.y = min.y.max(0),
            Self::Quadrant => (min.x, min.y) = (min.x.max(0), min.y.max(0)),
            Self::Triangle => {
                min.y = min.y.max(0);
                (min.x, max.y) = (min.x.max(min.y), max.y.min(max.x));
            }
            Self::Wedge => {
                min.y = min.y.max(0).max(min.x).max(max.x.saturating_neg());
                (min.x, max.x) = (min.x.max(max.y.saturating_neg()), max.x.min(max.y));
            }
            Self::Strip(width) => {
                (min.x, max.x, min.y) = (min.x.max(0), max.x.min(width - 1), min.y.max(0));
            }
        }
        (min.x <= max.x && min.y <= max.y).then_some(Bounds { min, max })
    }
}
