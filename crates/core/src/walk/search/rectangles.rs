//! Rectangles, and the cells of a tile that lie in them.

use crate::board::{Bounds, Cell};
use crate::walk::state::pages::TILE;

/// The cells of a tile with this x whose own x is from `min` to `max`.
#[inline]
pub(super) fn columns(x: i64, min: i64, max: i64) -> u64 {
    let below = |edge: i64| 1u64 << (edge - x * TILE).clamp(0, TILE);
    (below(max + 1) - below(min)) * 0x0101_0101_0101_0101
}

/// The same for y.
#[inline]
pub(super) fn rows(y: i64, min: i64, max: i64) -> u64 {
    let below = |edge: i64| 1u64.unbounded_shl(8 * (edge - y * TILE).clamp(0, TILE) as u32);
    below(max + 1).wrapping_sub(below(min))
}

#[inline]
pub(super) fn around(centre: Cell, radius: i64) -> Bounds {
    let corner = Cell { x: radius, y: radius, z: radius };
    Bounds { min: centre - corner, max: centre + corner }
}

/// The part of a rectangle within another that it meets.
#[inline]
pub(super) fn within(Bounds { min, max }: Bounds, other: Bounds) -> Bounds {
    Bounds { min: clamp(min, other), max: clamp(max, other) }
}

#[inline]
pub(super) fn clamp(Cell { x, y, z }: Cell, Bounds { min, max }: Bounds) -> Cell {
    Cell { x: x.max(min.x).min(max.x), y: y.max(min.y).min(max.y), z: z.max(min.z).min(max.z) }
}
