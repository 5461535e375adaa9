//! Rectangles of cells, blocks or tiles.

use gambado_core::board::{Bounds, Cell};
use serde::{Deserialize, Serialize};

/// A rectangle of cells, or of blocks of cells.
///
/// ```
/// let area = gambado_store::Area::new(-5, -5, 11, 11);
/// assert!(area.contains(5, -5) && !area.contains(6, 0));
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Area {
    /// The least x.
    pub x: i64,
    /// The least y.
    pub y: i64,
    /// The count of columns.
    pub width: u32,
    /// The count of rows.
    pub height: u32,
}

impl Area {
    /// The rectangle whose lower left corner is (`x`, `y`).
    pub const fn new(x: i64, y: i64, width: u32, height: u32) -> Self {
        Self { x, y, width, height }
    }

    /// Whether (`x`, `y`) lies in it.
    pub fn contains(self, x: i64, y: i64) -> bool {
        self.offset(x, y).is_some()
    }

    /// Its cells, or its blocks taken as cells. It must not be empty.
    pub fn bounds(self) -> Bounds {
        let (right, top) = self.last();
        Bounds::new(Cell::new(self.x, self.y), Cell::new(right, top))
    }

    /// The blocks of 2^`level` by 2^`level` cells that touch `bounds`. A side stops at 2^32 - 1.
    pub fn covering(Bounds { min, max, .. }: Bounds, level: u32) -> Self {
        let span = |low: i64, high: i64| {
            u32::try_from((high >> level) - (low >> level) + 1).unwrap_or(u32::MAX)
        };
        Self::new(min.x >> level, min.y >> level, span(min.x, max.x), span(min.y, max.y))
    }

    /// The least rectangle that holds two points.
    pub(crate) fn spanning(a: (i64, i64), b: (i64, i64)) -> Self {
        let span = |a: i64, b: i64| (a.abs_diff(b) + 1) as u32;
        Self::new(a.0.min(b.0), a.1.min(b.1), span(a.0, b.0), span(a.1, b.1))
    }

    /// The upper right corner.
    fn last(self) -> (i64, i64) {
        (self.x + i64::from(self.width) - 1, self.y + i64::from(self.height) - 1)
    }

    pub(crate) fn len(self) -> usize {
        self.width as usize * self.height as usize
    }

    /// The place of a point in the order of [`points`](Self::points).
    pub(crate) fn offset(self, x: i64, y: i64) -> Option<usize> {
        let within = |at: i64, len| u32::try_from(at).ok().filter(|&at| at < len);
        let column = within(x.checked_sub(self.x)?, self.width)?;
        let row = within(y.checked_sub(self.y)?, self.height)?;
        Some(row as usize * self.width as usize + column as usize)
    }

    /// Its points, row by row from the lowest.
    pub(crate) fn points(self) -> impl Iterator<Item = (i64, i64)> {
        let (right, top) = self.last();
        (self.y..=top).flat_map(move |y| (self.x..=right).map(move |x| (x, y)))
    }

    /// The least rectangle that holds both.
    pub(crate) fn union(self, other: Self) -> Self {
        if self.len() == 0 || other.len() == 0 {
            return if self.len() == 0 { other } else { self };
        }
        let (a, b) = (self.last(), other.last());
        Self::spanning((self.x.min(other.x), self.y.min(other.y)), (a.0.max(b.0), a.1.max(b.1)))
    }

    /// The part of it under `other`, whose units are 2^`shift` times as wide.
    pub(crate) fn under(self, other: Self, shift: u32) -> Self {
        let (mine, theirs) = (self.last(), other.last());
        let fine = |coarse: i64| coarse.saturating_mul(1 << shift).max(i64::MIN + 1);
        let low = (self.x.max(fine(other.x)), self.y.max(fine(other.y)));
        let high = (mine.0.min(fine(theirs.0 + 1) - 1), mine.1.min(fine(theirs.1 + 1) - 1));
        if low.0 > high.0 || low.1 > high.1 { Self::default() } else { Self::spanning(low, high) }
    }

    /// The units, 2^`shift` times as wide, that it touches.
    pub(crate) fn coarser(self, shift: u32) -> Self {
        if self.len() == 0 {
            return Self::default();
        }
        let (right, top) = self.last();
        Self::spanning((self.x >> shift, self.y >> shift), (right >> shift, top >> shift))
    }
}
