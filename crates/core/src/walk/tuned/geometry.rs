//! Points, tiles of 64 by 64 points, and the four frames in which a tile can be held.

use std::io;
use std::ops::{Add, Sub};

use crate::Result;
use crate::base::checkpoint::{Reader, Writer, damaged};

/// The side of a tile, in points.
pub(super) const SIDE: usize = 64;

/// One bit for each point of a tile: bit `x` of word `y`.
pub(super) type Plane = [u64; SIDE];

/// A place in the engine's coordinates (see [`Layout`](super::layout::Layout)), or an offset.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(super) struct Point {
    pub(super) x: i64,
    pub(super) y: i64,
}

/// A tile's place among the tiles.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(super) struct Key {
    pub(super) x: i32,
    pub(super) y: i32,
}

impl Point {
    #[inline]
    pub(super) const fn new(x: i64, y: i64) -> Self {
        Self { x, y }
    }

    /// The tile that holds it.
    #[inline]
    pub(super) fn key(self) -> Key {
        Key { x: (self.x >> 6) as i32, y: (self.y >> 6) as i32 }
    }

    /// Its row and its bit within its tile.
    #[inline]
    pub(super) fn within(self) -> (usize, u64) {
        ((self.y & 63) as usize, 1 << (self.x & 63))
    }

    /// The larger of its two parts, without sign.
    pub(super) fn reach(self) -> i64 {
        self.x.abs().max(self.y.abs())
    }
}

impl Add for Point {
    type Output = Self;

    #[inline]
    fn add(self, other: Self) -> Self {
        Self::new(self.x + other.x, self.y + other.y)
    }
}

impl Sub for Point {
    type Output = Self;

    #[inline]
    fn sub(self, other: Self) -> Self {
        Self::new(self.x - other.x, self.y - other.y)
    }
}

impl Key {
    /// The tile's point in column `x` and row `y`.
    #[inline]
    pub(super) fn point(self, x: usize, y: usize) -> Point {
        Point::new(i64::from(self.x) * 64 + x as i64, i64::from(self.y) * 64 + y as i64)
    }

    /// The tile's points whose bits are set in `plane`.
    pub(super) fn points(self, plane: &Plane) -> impl Iterator<Item = Point> {
        crate::base::bits::ones(plane)
            .map(move |at| self.point(at as usize % SIDE, at as usize / SIDE))
    }
}

/// A way to look at the board: x and y may be swapped, and then x may be mirrored. The mirror
/// takes x to -1 - x, so tiles go to tiles.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Frame {
    swapped: bool,
    mirrored: bool,
}

impl Frame {
    /// Every frame, the board's own first.
    pub(super) const ALL: [Self; 4] = [
        Self { swapped: false, mirrored: false },
        Self { swapped: false, mirrored: true },
        Self { swapped: true, mirrored: false },
        Self { swapped: true, mirrored: true },
    ];

    /// Its place in [`ALL`](Self::ALL).
    pub(super) fn number(self) -> u8 {
        u8::from(self.swapped) * 2 + u8::from(self.mirrored)
    }

    /// A point of the board, as this frame sees it.
    #[inline]
    pub(super) fn view(self, Point { x, y }: Point) -> Point {
        let (x, y) = if self.swapped { (y, x) } else { (x, y) };
        Point::new(x ^ -i64::from(self.mirrored), y)
    }

    /// An offset on the board, as this frame sees it.
    #[inline]
    pub(super) fn view_offset(self, offset: Point) -> Point {
        self.view(offset) - self.view(Point::default())
    }

    /// The inverse of [`view`](Self::view).
    #[inline]
    pub(super) fn unview(self, Point { x, y }: Point) -> Point {
        let x = x ^ -i64::from(self.mirrored);
        if self.swapped { Point::new(y, x) } else { Point::new(x, y) }
    }

    /// [`unview`](Self::unview) for points that are packed as two 16-bit halves, x low.
    #[inline(always)]
    pub(super) fn unview_packed(self, point: u32) -> u32 {
        (point ^ (0xffff * u32::from(self.mirrored))).rotate_left(16 * u32::from(self.swapped))
    }

    /// Redraws a plane that is held in this frame, for the frame `to`.
    pub(super) fn turn(self, to: Self, plane: &mut Plane) {
        if self == to || *plane == [0; SIDE] || *plane == [!0; SIDE] {
            return;
        }
        let mirror = |plane: &mut Plane| *plane = plane.map(u64::reverse_bits);
        if self.swapped == to.swapped {
            return mirror(plane);
        }
        if to.mirrored {
            plane.reverse();
        }
        transpose(plane);
        if self.mirrored {
            plane.reverse();
        }
    }
}

/// Swaps the two off-diagonal quarters of every square, from the whole plane down to 2 by 2.
fn transpose(plane: &mut Plane) {
    let mut low_halves = !0u64;
    for half in [32, 16, 8, 4, 2, 1] {
        low_halves ^= low_halves << half;
        for square in plane.chunks_exact_mut(2 * half) {
            let (lower, upper) = square.split_at_mut(half);
            for (a, b) in lower.iter_mut().zip(upper) {
                let differ = (*a >> half ^ *b) & low_halves;
                *a ^= differ << half;
                *b ^= differ;
            }
        }
    }
}

pub(super) fn write_key(Key { x, y }: Key, out: &mut Writer) -> io::Result<()> {
    out.word(u64::from(x as u32) | u64::from(y as u32) << 32)
}

/// Reads the place of a square of `side` by `side` tiles.
pub(super) fn read_key(side: i32, input: &mut Reader) -> Result<Key> {
    let word = input.word()?;
    let key = Key { x: word as i32, y: (word >> 32) as i32 };
    // No board reaches 2³¹ cells from its origin.
    let near = |part: i32| part.unsigned_abs() <= (1 << 25) / side.unsigned_abs();
    (near(key.x) && near(key.y)).then_some(key).ok_or_else(damaged)
}
