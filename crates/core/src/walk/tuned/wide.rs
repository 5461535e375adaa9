//! Wide tiles: 8 by 8 hot tiles that lie row by row in memory, in one frame.
//!
//! A word can then be read from any byte of a row, so the kernel crosses from tile to tile without
//! copying anything. A *place* is a point within a wide tile, as its frame sees it.

use super::geometry::{Frame, Key, Plane, Point, SIDE};

/// The tiles along a side.
const ACROSS: usize = 8;

/// The side of a wide tile, in points, as its logarithm.
#[derive(Clone, Copy)]
pub(super) struct Side(u8);

impl Side {
    /// The one that the kernel knows.
    pub(super) const USUAL: Self = Self((ACROSS * SIDE).ilog2() as u8);
    /// A single tile. Very long leaps scatter their tiles, and would leave any more room empty.
    pub(super) const NARROW: Self = Self(SIDE.ilog2() as u8);

    #[inline(always)]
    pub(super) const fn points(self) -> usize {
        1 << self.0
    }

    /// The bytes in a row.
    #[inline(always)]
    pub(super) const fn row(self) -> usize {
        self.points() / 8
    }

    /// The bytes from one plane to the next. The spare cache line keeps the planes' rows from competing
    /// for the same sets of the cache.
    #[inline(always)]
    pub(super) const fn plane(self) -> usize {
        (self.row() << self.0) + 64
    }

    /// The byte of a plane that holds a place, and its bit there.
    #[inline(always)]
    pub(super) fn byte_of(self, place: Point) -> (usize, u8) {
        (((place.y << self.0) + place.x) as usize / 8, 1 << (place.x & 7))
    }

    /// Counts one more visit to an open place.
    #[inline(always)]
    pub(super) fn count_visit(self, planes: &mut [u8], count: usize, place: Point) {
        let (byte, mut carry) = self.byte_of(place);
        for at in (0..count).map(|plane| plane * self.plane() + byte) {
            let digit = planes[at];
            planes[at] ^= carry;
            carry &= digit;
        }
    }

    /// Each part of a point, modulo the side.
    #[inline(always)]
    fn wrap(self, Point { x, y }: Point) -> Point {
        let mask = self.points() as i64 - 1;
        Point::new(x & mask, y & mask)
    }
}

/// The usual side, in points.
pub(super) const WIDTH: usize = Side::USUAL.points();

/// A bit for each tile of a wide tile, row by row.
pub(super) type TileSet = u64;

/// The tiles that the rectangle between two places meets.
#[inline(always)]
pub(super) fn tiles_between(low: Point, high: Point) -> TileSet {
    const FIRST_COLUMN: TileSet = (!0 >> (64 - ACROSS * ACROSS)) / ((1 << ACROSS) - 1);
    let row = (2 << (high.x >> 6)) - (1 << (low.x >> 6));
    let rows = FIRST_COLUMN >> (ACROSS as i64 * (ACROSS as i64 - 1 - (high.y >> 6) + (low.y >> 6)));
    (row * rows) << (ACROSS as i64 * (low.y >> 6))
}

/// The number of the tile that holds a place.
#[inline(always)]
pub(super) fn tile_of(place: Point) -> usize {
    (place.y >> 6) as usize * ACROSS + (place.x >> 6) as usize
}

/// The lowest place of a tile.
fn corner_of(tile: usize) -> Point {
    Key { x: (tile % ACROSS) as i32, y: (tile / ACROSS) as i32 }.point(0, 0)
}

/// Whether every leap from a place stays in a wide tile of the usual side.
#[inline(always)]
pub(super) fn is_inner(Point { x, y }: Point, reach: usize) -> bool {
    let inner = |part: i64| ((part - reach as i64) as usize) < WIDTH - 2 * reach;
    inner(x) & inner(y)
}

/// How the board is cut into wide tiles.
#[derive(Clone, Copy)]
pub(super) struct Grid {
    /// Where the point (0, 0) lies in its wide tile, along each axis. It is a multiple of [`SIDE`].
    pub(super) shift: i64,
    pub(super) side: Side,
}

impl Grid {
    /// The key of a point's wide tile, and the point's offset from that tile's lowest.
    #[inline(always)]
    pub(super) fn locate(self, point: Point) -> (Key, Point) {
        let Point { x, y } = point + Point::new(self.shift, self.shift);
        let key = Key { x: (x >> self.side.0) as i32, y: (y >> self.side.0) as i32 };
        (key, self.side.wrap(Point::new(x, y)))
    }

    /// The lowest point of a wide tile.
    #[inline(always)]
    pub(super) fn corner(self, Key { x, y }: Key) -> Point {
        let part = |key: i32| (i64::from(key) << self.side.0) - self.shift;
        Point::new(part(x), part(y))
    }
}

#[derive(Clone, Copy)]
pub(super) struct Wide {
    /// The place of its first plane in the arena, in planes.
    pub(super) at: u32,
    side: Side,
    pub(super) frame: Frame,
    /// Whether it has been used since the last cooling.
    pub(super) used: bool,
    /// The moves made in it since the last one that its frame suited.
    pub(super) ill_suited: u16,
    /// Its hot tiles. The bytes of the others mean nothing.
    pub(super) held: TileSet,
}

impl Wide {
    pub(super) const fn new(at: u32, side: Side, frame: Frame) -> Self {
        Self { at, side, frame, used: true, ill_suited: 0, held: 0 }
    }

    /// The place of a point, given its offset.
    #[inline(always)]
    pub(super) fn place(&self, offset: Point) -> Point {
        self.side.wrap(self.frame.view(offset))
    }

    /// The inverse of [`place`](Self::place).
    #[inline(always)]
    pub(super) fn offset(&self, place: Point) -> Point {
        self.side.wrap(self.frame.unview(place))
    }

    #[inline(always)]
    pub(super) fn holds(&self, place: Point) -> bool {
        self.held >> tile_of(place) & 1 == 1
    }

    /// The number and the key of each of some of its tiles, given its lowest point.
    pub(super) fn tiles(self, corner: Point, set: TileSet) -> impl Iterator<Item = (usize, Key)> {
        crate::base::bits::ones_of(set)
            .map(move |tile| (tile, (corner + self.offset(corner_of(tile))).key()))
    }

    /// Where its bytes start in the arena.
    #[inline(always)]
    pub(super) fn start(&self) -> usize {
        self.at as usize * self.side.plane()
    }

    /// Copies one of its tiles out.
    pub(super) fn read(&self, arena: &[u8], tile: usize, planes: &mut [Plane]) {
        let (first, row) = (self.start() + self.side.byte_of(corner_of(tile)).0, self.side.row());
        for (digit, plane) in planes.iter_mut().enumerate() {
            let words = arena[first + digit * self.side.plane()..][..SIDE * row].as_chunks().0;
            *plane = std::array::from_fn(|y| u64::from_le_bytes(words[y * row / 8]));
        }
    }

    /// Copies a tile in, which is in its frame.
    pub(super) fn write(&mut self, arena: &mut [u8], tile: usize, planes: &[Plane]) {
        let (first, row) = (self.start() + self.side.byte_of(corner_of(tile)).0, self.side.row());
        for (digit, plane) in planes.iter().enumerate() {
            let words = arena[first + digit * self.side.plane()..][..SIDE * row].as_chunks_mut().0;
            (0..SIDE).for_each(|y| words[y * row / 8] = plane[y].to_le_bytes());
        }
        self.held |= 1 << tile;
    }

    /// Redraws it for another frame.
    pub(super) fn turn(&mut self, arena: &mut [u8], planes: usize, frame: Frame) {
        let (old, mut tiles) = (*self, Vec::new());
        *self = Self::new(old.at, old.side, frame);
        for tile in crate::base::bits::ones_of(old.held) {
            let mut copy = vec![[0; SIDE]; planes];
            old.read(arena, tile, &mut copy);
            copy.iter_mut().for_each(|plane| old.frame.turn(frame, plane));
            tiles.push((tile_of(self.place(old.offset(corner_of(tile)))), copy));
        }
        tiles.iter().for_each(|(tile, copy)| self.write(arena, *tile, copy));
    }
}
