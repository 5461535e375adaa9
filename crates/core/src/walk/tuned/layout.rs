//! How cells become points, and how counts of visits become bits.
//!
//! If every leap is a multiple of some scale, only one cell in scale² can be reached, and only
//! those cells have points.
//!
//! A tile is a few planes. The last has a 1 for each point that is *open*, which means that it may
//! still be stood on. The others are the digits of a binary counter, lowest first. It starts
//! `visits` short of overflowing, and the overflow closes the point. So a point that is used up
//! is 0 in every plane, as is a point off the board, and a single-visit walk has only one plane.

use super::geometry::{Key, Plane, Point, SIDE};
use crate::board::{Board, Bounds, Cell};
use crate::expr::primes::gcd;
use crate::walk::norm_rules::NormWalkRules;

#[derive(Clone, Copy)]
pub(super) struct Layout {
    pub(super) board: Board,
    /// The cell of the point (0, 0).
    origin: Cell,
    pub(super) scale: i64,
    /// Where the board's origin lies within its tile. It decides every tile's boundaries.
    pub(super) shift: Point,
    /// The count of a tile's planes.
    pub(super) planes: usize,
    /// The bits of an unvisited point, one for each plane.
    fresh: u32,
}

impl Layout {
    pub(super) fn new(rules: &NormWalkRules, shift: Point) -> Self {
        let parts = rules.leaps.iter().flat_map(|leap| [leap.x, leap.y]);
        let scale = parts.map(i64::unsigned_abs).fold(0, gcd).max(1) as i64;
        let start = rules.board.cell(rules.start);
        let residue = Cell::new(start.x.rem_euclid(scale), start.y.rem_euclid(scale));
        let overflow = rules.visits.next_power_of_two();
        Self {
            board: rules.board,
            origin: residue - Cell::new(shift.x, shift.y) * scale,
            scale,
            shift,
            planes: overflow.ilog2() as usize + 1,
            fresh: overflow | (overflow - rules.visits),
        }
    }

    #[inline]
    pub(super) fn cell(&self, point: Point) -> Cell {
        self.origin + Cell::new(point.x, point.y) * self.scale
    }

    /// The index of a point's cell, if that is on the board.
    #[inline]
    pub(super) fn index(&self, point: Point) -> Option<u64> {
        self.board.index(self.cell(point))
    }

    /// A cell's point, if it has one.
    #[inline]
    pub(super) fn point(&self, cell: Cell) -> Option<Point> {
        let offset = cell - self.origin;
        if self.scale == 1 {
            return Some(Point::new(offset.x, offset.y));
        }
        (offset.x % self.scale == 0 && offset.y % self.scale == 0).then(|| self.offset(offset))
    }

    /// A leap, in points.
    #[inline]
    pub(super) fn offset(&self, leap: Cell) -> Point {
        Point::new(leap.x / self.scale, leap.y / self.scale)
    }

    /// The highest index in the rectangle between two points.
    pub(super) fn highest_between(&self, a: Point, b: Point) -> Option<u64> {
        self.board.highest_within(Bounds::new(self.cell(a), self.cell(b)))
    }

    /// Whether a tile is surely all on the board. A board is a convex region, cut off at an index.
    pub(super) fn covers(&self, key: Key) -> bool {
        let (low, high) = (key.point(0, 0), key.point(SIDE - 1, SIDE - 1));
        let corners = [low, high, Point::new(low.x, high.y), Point::new(high.x, low.y)];
        corners.iter().all(|&corner| self.index(corner).is_some())
            && self.highest_between(low, high).is_some_and(|highest| highest < self.board.last())
    }

    /// The points of a tile that are on the board.
    pub(super) fn on_board(&self, key: Key) -> Plane {
        if self.covers(key) {
            return [!0; SIDE];
        }
        std::array::from_fn(|y| {
            if self.highest_between(key.point(0, y), key.point(SIDE - 1, y)).is_none() {
                return 0;
            }
            (0..SIDE).fold(0, |row, x| row | u64::from(self.index(key.point(x, y)).is_some()) << x)
        })
    }

    /// Fills a tile that has not been visited.
    pub(super) fn blank(&self, key: Key, tile: &mut [Plane]) {
        let on_board = self.on_board(key);
        for (digit, plane) in tile.iter_mut().enumerate() {
            *plane = if self.fresh >> digit & 1 == 1 { on_board } else { [0; SIDE] };
        }
    }

    /// The points of a tile that are visited or off the board.
    pub(super) fn touched(&self, tile: &[Plane]) -> Plane {
        let mut touched = [0; SIDE];
        for (digit, plane) in tile.iter().enumerate() {
            let fresh = u64::from(self.fresh >> digit & 1).wrapping_neg();
            touched.iter_mut().zip(plane).for_each(|(all, row)| *all |= row ^ fresh);
        }
        touched
    }

    /// How often a point of the board has been stood on, given its bit in each plane.
    pub(super) fn visits(&self, bit: impl Fn(usize) -> bool) -> u32 {
        let bits = (0..self.planes).rev().fold(0, |bits, plane| bits * 2 + u32::from(bit(plane)));
        bits.wrapping_sub(self.fresh) & ((1 << self.planes) - 1)
    }
}
