//! The window: a copy of the 64 by 64 points around the piece, seen in one frame.
//!
//! The piece follows the frontier, which may run along the edge between two tiles. The window
//! straddles four tiles wherever it is needed, so the kernel never meets such an edge. While it is
//! open it has the say over its points, and the tiles over all others.

use super::geometry::{Frame, Plane, Point, SIDE};
use super::layout::count_visit;
use super::tiles::Tiles;

/// Rows are copied this many at a time, and a window starts at a multiple of it.
const BAND: usize = 8;

pub(super) struct Window {
    /// The planes, then one more of padding for the kernel.
    pub(super) planes: Vec<Plane>,
    pub(super) frame: Frame,
    /// The lowest point, as the frame sees it.
    pub(super) corner: Point,
    /// The arena's places of the tiles beneath, lower pair first, if the window is open.
    tiles: Option<[[usize; 2]; 2]>,
    /// The longest part of any leap.
    pub(super) reach: usize,
    /// The side of the square in which the piece may stand, `reach` from the corner.
    pub(super) span: usize,
    /// Where the piece stood when the window was opened.
    entry: Point,
}

impl Window {
    /// The longest reach at which a window is still faster than the tiles alone.
    pub(super) const MAX_REACH: usize = 20;

    /// `unused` rows and columns, at most 12, are left out.
    pub(super) fn new(planes: usize, reach: usize, unused: usize) -> Self {
        Self {
            planes: vec![[0; SIDE]; planes + 1],
            frame: Frame::default(),
            corner: Point::default(),
            tiles: None,
            reach,
            span: SIDE.saturating_sub(2 * reach + unused),
            entry: Point::default(),
        }
    }

    /// A point's place within the window, if the window is open and holds it.
    #[inline]
    fn place(&self, point: Point) -> Option<Point> {
        let place = self.frame.view(point) - self.corner;
        (self.tiles.is_some() && ((place.x | place.y) as u64) < SIDE as u64).then_some(place)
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

    /// Makes the window hold `point` and all its leaps in `frame`. Returns the point's place.
    #[inline(always)]
    pub(super) fn frame_around(&mut self, tiles: &mut Tiles, frame: Frame, point: Point) -> Point {
        let inside = |part: i64| ((part - self.reach as i64) as usize) < self.span;
        match self.place(point) {
            Some(place) if self.frame == frame && inside(place.x) && inside(place.y) => place,
            _ => {
                self.close(tiles);
                self.open(tiles, frame, point)
            }
        }
    }

    /// The piece is likely to go on as it went, so it is put near the window's rear.
    #[inline(always)]
    fn open(&mut self, tiles: &mut Tiles, frame: Frame, point: Point) -> Point {
        let heading = frame.view_offset(point - std::mem::replace(&mut self.entry, point));
        let (reach, half) = (self.reach as i64, self.span as i64 / 2);
        let lead = (half - 2 * reach - 4).max(0);
        let place = |heading: i64| reach + half - (heading / 2).clamp(-lead, lead);
        let point = frame.view(point);
        let x = point.x - place(heading.x);
        let y = (point.y - place(heading.y) + BAND as i64 / 2) & -(BAND as i64);
        // A shift by 0 would need one by 64 to go with it.
        let corner = Point::new(x + i64::from(x & 63 == 0), y);
        let mut held = [[0; 2]; 2];
        for (pair, y) in held.iter_mut().zip([0, 63]) {
            for (at, x) in pair.iter_mut().zip([0, 63]) {
                *at = tiles.hold(frame.unview(corner + Point::new(x, y)).key(), frame);
            }
        }
        (self.frame, self.corner, self.tiles) = (frame, corner, Some(held));

        let shift = (corner.x & 63) as u32;
        for (digit, plane) in self.planes[..tiles.layout.planes].iter_mut().enumerate() {
            for (band, rows) in plane.as_chunks_mut::<BAND>().0.iter_mut().enumerate() {
                let (at, band) = beneath(held, corner, band);
                let left = &tiles.arena[at[0] + digit].as_chunks::<BAND>().0[band];
                let right = &tiles.arena[at[1] + digit].as_chunks::<BAND>().0[band];
                let mut joined = [0; BAND];
                for y in 0..BAND {
                    joined[y] = left[y] >> shift | right[y] << ((64 - shift) & 63);
                }
                *rows = joined;
            }
        }
        point - corner
    }

    /// Copies the window back to the tiles.
    #[inline(always)]
    pub(super) fn close(&mut self, tiles: &mut Tiles) {
        let Some(held) = self.tiles.take() else { return };
        let shift = (self.corner.x & 63) as u32;
        let outside_left = (1 << shift) - 1;
        for (digit, plane) in self.planes[..tiles.layout.planes].iter().enumerate() {
            for (band, &rows) in plane.as_chunks::<BAND>().0.iter().enumerate() {
                let (at, band) = beneath(held, self.corner, band);
                let left = &mut tiles.arena[at[0] + digit].as_chunks_mut::<BAND>().0[band];
                for y in 0..BAND {
                    left[y] = left[y] & outside_left | rows[y] << shift;
                }
                let right = &mut tiles.arena[at[1] + digit].as_chunks_mut::<BAND>().0[band];
                for y in 0..BAND {
                    right[y] = right[y] & !outside_left | rows[y] >> ((64 - shift) & 63);
                }
            }
        }
    }
}

/// The two tiles under one of the window's bands, and the band's number in them.
#[inline(always)]
fn beneath(held: [[usize; 2]; 2], corner: Point, band: usize) -> ([usize; 2], usize) {
    const BANDS: usize = SIDE / BAND;
    let band = (corner.y & 63) as usize / BAND + band;
    (held[band / BANDS % 2], band % BANDS)
}
