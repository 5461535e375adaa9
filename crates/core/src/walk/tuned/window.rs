//! The window: a copy of up to 64 by 64 points around the piece, seen in one frame.
//!
//! The piece follows the frontier, which may run along the edge between two tiles. The window
//! straddles four tiles wherever it is needed, so the kernel never meets such an edge. While it is
//! open it has the say over its points, and the tiles over all others.

use super::aligned::Planes;
use super::bands::{BAND, Footprint, Stack, THIN};
use super::geometry::{Frame, Point, SIDE};
use super::layout::count_visit;
use super::tiles::Tiles;
use crate::cpu::Cpu;

pub(super) struct Window {
    /// The planes, then one more of padding for the kernel.
    pub(super) planes: Planes,
    frame: Frame,
    /// The lowest point, as the frame sees it. Its row is the first of a band.
    pub(super) corner: Point,
    footprint: Footprint,
    is_open: bool,
    /// The longest part of any leap.
    pub(super) reach: usize,
    /// The rows and columns to leave out.
    unused: usize,
    /// Where the piece stood when the window was opened.
    entry: Point,
}

impl Window {
    /// The longest reach at which a window is still faster than the tiles alone.
    pub(super) const MAX_REACH: usize = 20;

    /// `unused` rows and columns, at most 12, are left out.
    pub(super) fn new(planes: usize, reach: usize, unused: usize) -> Self {
        Self {
            planes: Planes::zeroed(planes + 1),
            frame: Frame::default(),
            corner: Point::default(),
            footprint: Footprint::default(),
            is_open: false,
            reach,
            unused,
            entry: Point::default(),
        }
    }

    /// The width and the height of the part where the piece may stand, `reach` from the corner.
    #[inline(always)]
    pub(super) fn span(&self) -> (usize, usize) {
        let span = |side: usize| side.min(SIDE).saturating_sub(2 * self.reach + self.unused);
        (span(SIDE), span(self.footprint.height))
    }

    /// A point's place within the window, if the window is open and holds it.
    #[inline]
    fn place(&self, point: Point) -> Option<Point> {
        let place = self.frame.view(point) - self.corner;
        let inside = (place.x as usize) < SIDE && (place.y as usize) < self.footprint.height;
        (self.is_open && inside).then_some(place)
    }

    /// Whether a point may be stood on.
    #[inline]
    pub(super) fn is_open(&self, tiles: &mut Tiles, point: Point) -> bool {
        let Some(place) = self.place(point) else { return tiles.is_open(point) };
        let (row, bit) = place.within();
        self.planes[tiles.layout.planes - 1][row] & bit != 0
    }

    /// Counts a visit to an open point.
    #[inline]
    pub(super) fn visit(&mut self, tiles: &mut Tiles, point: Point) {
        let Some(place) = self.place(point) else { return tiles.visit(point) };
        count_visit(&mut self.planes[..tiles.layout.planes], place);
        tiles.surround(point);
    }

    /// A point's place, if the window is in `frame` and holds all the leaps from there.
    #[inline(always)]
    pub(super) fn roomy_place(&self, frame: Frame, point: Point) -> Option<Point> {
        let (width, height) = self.span();
        let inside = |part: i64, span| ((part - self.reach as i64) as usize) < span;
        let place = self.place(point).filter(|_| self.frame == frame)?;
        (inside(place.x, width) && inside(place.y, height)).then_some(place)
    }

    /// Moves the window so that it holds `point` and all its leaps in `frame`. Returns the point's
    /// place.
    ///
    /// The piece is likely to go on as it went, so it is put near the window's rear, and the
    /// window gets only the rows that it is likely to need.
    #[inline(always)]
    pub(super) fn follow<C: Cpu>(
        &mut self,
        cpu: C,
        tiles: &mut Tiles,
        frame: Frame,
        point: Point,
    ) -> Point {
        self.close(tiles);
        let heading = frame.view_offset(point - std::mem::replace(&mut self.entry, point));
        let rows = heading.y.unsigned_abs() as usize + 10 * self.reach + self.unused;
        self.footprint.height = if rows <= THIN { THIN } else { SIDE };
        let reach = self.reach as i64;
        let place = |heading: i64, span: usize| {
            let half = span as i64 / 2;
            let lead = (half - 2 * reach - 4).max(0);
            reach + half - (heading / 2).max(-lead).min(lead)
        };
        let (point, (width, height)) = (frame.view(point), self.span());
        let x = point.x - place(heading.x, width);
        let y = nearest_band(point.y - place(heading.y, height));
        // A shift by 0 would need one by 64 to go with it.
        let x = x + i64::from(x & 63 == 0);
        let key = |x, y| frame.unview(Point::new(x, y)).key();
        let top = y + self.footprint.height as i64 - 1;
        let left = [tiles.hold(key(x, y), frame), tiles.hold(key(x, top), frame)];
        let right = [tiles.hold(key(x + 63, y), frame), tiles.hold(key(x + 63, top), frame)];
        (self.footprint.left, self.footprint.right) = (Stack::new(left, y), Stack::new(right, y));
        self.footprint.shift = (x & 63) as u32;
        (self.frame, self.corner, self.is_open) = (frame, Point::new(x, y), true);
        self.footprint.read(&mut self.planes[..tiles.layout.planes], &mut tiles.arena);

        if C::PREFETCHES {
            // The next window's new rows were last used a lap ago, and have left the nearer caches.
            let (x, y) = (x + if heading.x < 0 { -64 } else { 127 }, nearest_band(y + heading.y));
            let (lower, upper) = (tiles.peek(key(x, y)), tiles.peek(key(x, y + THIN as i64 - 1)));
            let ahead = Stack::new([lower.unwrap_or(left[0]), upper.unwrap_or(left[0])], y);
            ahead.prefetch(cpu, &tiles.arena, tiles.layout.planes);
        }
        point - self.corner
    }

    /// Copies the window back to the tiles.
    #[inline(always)]
    pub(super) fn close(&mut self, tiles: &mut Tiles) {
        if std::mem::take(&mut self.is_open) {
            self.footprint.write(&mut self.planes[..tiles.layout.planes], &mut tiles.arena);
        }
    }
}

/// The first row of a band that is nearest to row `y`.
#[inline(always)]
fn nearest_band(y: i64) -> i64 {
    (y + BAND as i64 / 2) & -(BAND as i64)
}
