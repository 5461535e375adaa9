//! The window: a copy of up to 64 by 64 points around the piece, seen in one frame.
//!
//! The piece follows the frontier, which may run along the edge between two tiles. The window
//! straddles four tiles wherever it is needed, so the kernel never meets such an edge. While it is
//! open, the tiles are out of date under it.

use super::geometry::{Frame, Plane, Point, SIDE};
use super::layout::count_visit;
use super::tiles::Tiles;

/// Rows are copied this many at a time, and a window starts at a multiple of it.
const BAND: usize = 8;
const BANDS: usize = SIDE / BAND;
type Band = [u64; BAND];

pub(super) struct Window {
    /// The planes, then one more of padding for the kernel.
    pub(super) planes: Vec<Plane>,
    pub(super) frame: Frame,
    /// The lowest point, as the frame sees it.
    pub(super) corner: Point,
    /// The arena's places of the tiles beneath, lower pair first.
    tiles: [[usize; 2]; 2],
    is_open: bool,
    /// The longest part of any leap.
    pub(super) reach: usize,
    /// The count of rows, in whole bands.
    height: usize,
    /// The rows and columns to leave out.
    unused: usize,
    /// Where the piece stood when the window was opened.
    entry: Point,
}

impl Window {
    /// `unused` rows and columns, at most 12, are left out.
    pub(super) fn new(planes: usize, reach: usize, unused: usize) -> Self {
        Self {
            planes: vec![[0; SIDE]; planes + 1],
            frame: Frame::default(),
            corner: Point::default(),
            tiles: [[0; 2]; 2],
            is_open: false,
            reach,
            height: SIDE,
            unused,
            entry: Point::default(),
        }
    }

    /// The width and the height of the part where the piece may stand, `reach` from the corner.
    #[inline(always)]
    pub(super) fn span(&self) -> (usize, usize) {
        let span = |side: usize| side.min(SIDE).saturating_sub(2 * self.reach + self.unused);
        (span(SIDE), span(self.height))
    }

    /// A point's place within the window, if the window is open and holds it.
    #[inline]
    fn place(&self, point: Point) -> Option<Point> {
        let place = self.frame.view(point) - self.corner;
        let inside = (place.x as usize) < SIDE && (place.y as usize) < self.height;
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

    /// Makes the window hold `point` and all its leaps in `frame`. Returns the point's place.
    #[inline(always)]
    pub(super) fn frame_around(&mut self, tiles: &mut Tiles, frame: Frame, point: Point) -> Point {
        let (width, height) = self.span();
        let inside = |part: i64, span| ((part - self.reach as i64) as usize) < span;
        match self.place(point) {
            Some(at) if self.frame == frame && inside(at.x, width) && inside(at.y, height) => at,
            _ => {
                self.close(tiles);
                self.open(tiles, frame, point)
            }
        }
    }

    /// The piece is likely to go on as it went, so it is put near the window's rear, and the
    /// window gets only the rows that it is likely to need.
    #[inline(always)]
    fn open(&mut self, tiles: &mut Tiles, frame: Frame, point: Point) -> Point {
        let heading = frame.view_offset(point - std::mem::replace(&mut self.entry, point));
        let rows = heading.y.unsigned_abs() as usize + 10 * self.reach + self.unused;
        self.height = if rows <= 5 * BAND { 5 * BAND } else { SIDE };
        let reach = self.reach as i64;
        let place = |heading: i64, span: usize| {
            let half = span as i64 / 2;
            let lead = (half - 2 * reach - 4).max(0);
            reach + half - (heading / 2).max(-lead).min(lead)
        };
        let (point, (width, height)) = (frame.view(point), self.span());
        let x = point.x - place(heading.x, width);
        let y = (point.y - place(heading.y, height) + BAND as i64 / 2) & -(BAND as i64);
        // A shift by 0 would need one by 64 to go with it.
        let corner = Point::new(x + i64::from(x & 63 == 0), y);
        let top = corner.y + self.height as i64 - 1;
        let mut pair = |y| {
            let mut hold = |x| tiles.hold(frame.unview(Point::new(x, y)).key(), frame);
            [hold(corner.x), hold(corner.x + 63)]
        };
        let lower = pair(corner.y);
        self.tiles = [lower, if corner.y >> 6 == top >> 6 { lower } else { pair(top) }];
        (self.frame, self.corner, self.is_open) = (frame, corner, true);
        let shift = (corner.x & 63) as u32;
        self.for_each_band(
            tiles,
            #[inline(always)]
            |rows, left, right| {
                *rows = join(*left, *right, shift);
            },
        );
        self.prefetch(tiles, corner + heading + Point::new(63 * i64::from(heading.x > 0), 0));
        point - corner
    }

    /// Asks for the rows from `from` up, which the next window is likely to need. The frontier outgrows
    /// the caches, and waiting for its tiles takes longer than copying them.
    #[inline(always)]
    fn prefetch(&self, tiles: &Tiles, from: Point) {
        let (mut y, end) = (from.y & -(BAND as i64), from.y + self.height as i64);
        while y < end {
            let rows = (y & 63) as usize..((end - (y & !63)) as usize).min(SIDE);
            tiles.prefetch(self.frame.unview(Point::new(from.x, y)).key(), rows);
            y = (y | 63) + 1;
        }
    }

    /// Copies the window back to the tiles.
    #[inline(always)]
    pub(super) fn close(&mut self, tiles: &mut Tiles) {
        if std::mem::take(&mut self.is_open) {
            let shift = (self.corner.x & 63) as u32;
            let outside_left = (1 << shift) - 1;
            self.for_each_band(
                tiles,
                #[inline(always)]
                |rows, left, right| {
                    let (rows, mut low, mut high) = (*rows, *left, *right);
                    for y in 0..BAND {
                        low[y] = low[y] & outside_left | rows[y] << shift;
                        high[y] = high[y] & !outside_left | rows[y] >> ((64 - shift) & 63);
                    }
                    (*left, *right) = (low, high);
                },
            );
        }
    }

    /// Shows `copy` each band of the window, with the bands of the left and the right tile under it.
    #[inline(always)]
    fn for_each_band(&mut self, tiles: &mut Tiles, copy: impl Fn(&mut Band, &mut Band, &mut Band)) {
        let arena = tiles.arena.as_flattened_mut().as_chunks_mut::<BAND>().0;
        let first = (self.corner.y & 63) as usize / BAND;
        let planes = self.planes.len() - 1;
        let own = self.planes.as_flattened_mut().as_chunks_mut::<BAND>().0;
        for band in 0..self.height / BAND {
            let [left, right] = self.tiles[(first + band) / BANDS % 2];
            let within = (first + band) % BANDS;
            for digit in 0..planes {
                let at = |tile: usize| (tile + digit) * BANDS + within;
                let [left, right] =
                    arena.get_disjoint_mut([at(left), at(right)]).expect("the tiles differ");
                copy(&mut own[digit * BANDS + band], left, right);
            }
        }
    }
}

#[inline(always)]
fn join(left: Band, right: Band, shift: u32) -> Band {
    let mut joined = [0; BAND];
    for y in 0..BAND {
        joined[y] = left[y] >> shift | right[y] << ((64 - shift) & 63);
    }
    joined
}
