//! Cells and the lattices that they lie on.

use std::ops::{Add, Mul, Neg, Sub};

/// A cell's coordinates, or the offset between two cells. `z` is 0 on a plane board.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Cell {
    /// Runs right.
    pub x: i64,
    /// Runs up; on the hexagonal lattice, up and to the right at 60 degrees.
    pub y: i64,
    /// The third axis of the cubic lattice.
    pub z: i64,
}

impl Cell {
    /// A cell of a plane board.
    pub const fn new(x: i64, y: i64) -> Self {
        Self { x, y, z: 0 }
    }

    /// Its x, y and z.
    #[inline(always)]
    pub(crate) fn parts(self) -> [i64; 3] {
        [self.x, self.y, self.z]
    }

    pub(super) fn transposed(self) -> Self {
        Self { x: self.y, y: self.x, z: self.z }
    }

    #[inline]
    pub(crate) fn dot(self, other: Self) -> i64 {
        self.x * other.x + self.y * other.y + self.z * other.z
    }

    /// The largest of its parts, without sign.
    #[inline]
    pub(crate) fn reach(self) -> i64 {
        self.x.abs().max(self.y.abs()).max(self.z.abs())
    }

    #[inline]
    pub(super) fn zip(self, other: Self, combine: impl Fn(i64, i64) -> i64) -> Self {
        Self {
            x: combine(self.x, other.x),
            y: combine(self.y, other.y),
            z: combine(self.z, other.z),
        }
    }
}

impl Add for Cell {
    type Output = Self;

    #[inline]
    fn add(self, other: Self) -> Self {
        Self { x: self.x + other.x, y: self.y + other.y, z: self.z + other.z }
    }
}

impl Sub for Cell {
    type Output = Self;

    #[inline]
    fn sub(self, other: Self) -> Self {
        Self { x: self.x - other.x, y: self.y - other.y, z: self.z - other.z }
    }
}

impl Neg for Cell {
    type Output = Self;

    #[inline]
    fn neg(self) -> Self {
        Self::default() - self
    }
}

impl Mul<i64> for Cell {
    type Output = Self;

    #[inline]
    fn mul(self, factor: i64) -> Self {
        Self { x: self.x * factor, y: self.y * factor, z: self.z * factor }
    }
}

/// The shape of the cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Lattice {
    /// Squares.
    Square,
    /// Hexagons, in axial coordinates: the centre of (x, y) is at (x + y/2, y√3/2).
    Hex,
    /// Cubes.
    Cubic,
}

impl Lattice {
    /// The fewest steps from the origin across cells' edges: |x| + |y| + |z|, or a hexagon's ring.
    #[inline]
    pub fn taxicab(self, Cell { x, y, z }: Cell) -> i64 {
        match self {
            Self::Hex => x.abs().max(y.abs()).max((x + y).abs()),
            _ => x.abs() + y.abs() + z.abs(),
        }
    }

    /// The fewest steps from the origin between touching cells.
    #[inline]
    pub fn chebyshev(self, cell: Cell) -> i64 {
        match self {
            Self::Hex => self.taxicab(cell),
            _ => cell.reach(),
        }
    }

    /// The squared distance from the origin.
    #[inline]
    pub fn euclid(self, Cell { x, y, z }: Cell) -> i64 {
        match self {
            Self::Hex => x * x + x * y + y * y,
            _ => x * x + y * y + z * z,
        }
    }

    /// The angle from one move to the next, counter-clockwise, in degrees rounded up: 0 is exactly
    /// straight on. In space it is at most 180, and with no move before it is -1.
    pub(crate) fn turn(self, before: Cell, after: Cell) -> i64 {
        if before == Cell::default() {
            return -1;
        }
        let [u, v] = [before, after].map(|c| [c.x, c.y, c.z].map(i128::from));
        let area = |i: usize, j: usize| (u[i] * v[j] - u[j] * v[i]) as f64;
        let dot = u[0] * v[0] + u[1] * v[1] + u[2] * v[2];
        let (sine, cosine) = match self {
            Self::Square => (area(0, 1), dot),
            Self::Hex => (area(0, 1) * 3f64.sqrt(), 2 * dot + u[0] * v[1] + u[1] * v[0]),
            Self::Cubic => (area(0, 1).hypot(area(1, 2)).hypot(area(2, 0)), dot),
        };
        let degrees = sine.atan2(cosine as f64).to_degrees() + if sine < 0.0 { 360.0 } else { 0.0 };
        // Only multiples of 30 and 45 degrees are met exactly, and the margin keeps them so.
        ((degrees - 1e-11).ceil() as i64).max((sine != 0.0).into())
    }

    /// The distance between two rows of hexagons.
    #[doc(hidden)]
    pub const HEX_ROW: f64 = 0.866_025_403_784_438_6;

    /// The centre of a cell on a picture, with y up. Cubes are seen from a little above and to the
    /// right, at angles that hide no cell behind another.
    #[doc(hidden)]
    #[inline(always)]
    pub fn centre(self, cell: Cell) -> [f64; 2] {
        let (x, y, z) = (cell.x as f64, cell.y as f64, cell.z as f64);
        match self {
            Self::Square => [x, y],
            Self::Hex => [x + y / 2.0, y * Self::HEX_ROW],
            Self::Cubic => [0.8763 * x + 0.4818 * y, 0.9136 * z + 0.3564 * y - 0.1959 * x],
        }
    }

    /// The distinct images of an offset under the lattice's rotations and reflections, sorted.
    pub(crate) fn images(self, offset: Cell) -> Vec<Cell> {
        let generators: &[fn(Cell) -> Cell] = match self {
            Self::Square => &[|c| Cell::new(-c.y, c.x), |c| Cell::new(c.y, c.x)],
            Self::Hex => &[|c| Cell::new(-c.y, c.x + c.y), |c| Cell::new(c.y, c.x)],
            Self::Cubic => {
                &[|c| Cell { x: -c.y, y: c.x, z: c.z }, |c| Cell { x: c.y, y: c.z, z: c.x }, |c| -c]
            }
        };
        let mut images = vec![offset];
        let mut next = 0;
        while let Some(&cell) = images.get(next) {
            for image in generators.iter().map(|turn| turn(cell)) {
                if !images.contains(&image) {
                    images.push(image);
                }
            }
            next += 1;
        }
        images.sort_unstable();
        images
    }
}
