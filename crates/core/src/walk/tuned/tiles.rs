//! The board: tiles of bits, hot or cold.
//!
//! A tile comes into being when the walk first gets near it, and is held as plain bits in its
//! [wide tile](super::wide). Whenever enough wide tiles have been let in, those that went unused
//! meanwhile are packed away. The walk circles its whole frontier again and again, so if most of
//! the newcomers were old ones coming back, the room for newcomers is doubled.
//!
//! The eight points around a visited point always lie in tiles that exist.

use std::io;

use rustc_hash::FxHashMap;

use super::cold::Cold;
use super::geometry::{Frame, Key, Plane, Point, SIDE, read_key, write_key};
use super::kernel::PADDING;
use super::layout::Layout;
use super::packed::Packed;
use super::wide::{Grid, Side, TileSet, Wide, tile_of};
use crate::Result;
use crate::base::checkpoint::{Reader, Writer, damaged};
use crate::base::cpu::prefetch;
use crate::base::tuning::walk::ROWS_AHEAD;

/// These hold no tile, and so are never believed.
const NONE_RECENT: [(Key, Wide); 4] =
    [(Key { x: 0, y: 0 }, Wide::new(0, Side::USUAL, Frame::ALL[0])); 4];

pub(super) struct Tiles {
    pub(super) layout: Layout,
    pub(super) grid: Grid,
    /// The frame that a new wide tile gets.
    pub(super) frame: Frame,
    /// The planes of the wide tiles, then [`PADDING`].
    arena: Vec<u8>,
    vacant: Vec<u32>,
    hot: FxHashMap<Key, Wide>,
    /// Copies of those last asked for, by the low bits of their keys. A walk along an edge needs no others.
    recent: [(Key, Wide); 4],
    cold: Cold,
    /// How many wide tiles may be let in before the next cooling.
    room: usize,
    admitted: usize,
    returned: usize,
}

impl Tiles {
    pub(super) fn new(layout: Layout, grid: Grid, room: usize) -> Self {
        Self {
            layout,
            grid,
            frame: Frame::default(),
            arena: vec![0; PADDING],
            vacant: Vec::new(),
            hot: FxHashMap::default(),
            recent: NONE_RECENT,
            cold: Cold::default(),
            room,
            admitted: 0,
            returned: 0,
        }
    }

    /// The wide tile with this key, if it is there, and the arena.
    #[inline(always)]
    pub(super) fn wide(&mut self, key: Key) -> Option<(&mut Wide, &mut [u8])> {
        let wide = self.hot.get_mut(&key)?;
        wide.used = true;
        self.recent[recent_place(key)].1.held = 0;
        Some((wide, &mut self.arena))
    }

    /// The first byte of a point's wide tile and the point's place, if its tile is hot.
    #[inline(always)]
    fn find(&mut self, point: Point) -> Option<(usize, Point)> {
        let (key, offset) = self.grid.locate(point);
        let (known, wide) = &self.recent[recent_place(key)];
        let place = wide.place(offset);
        if *known == key && wide.holds(place) {
            return Some((wide.start(), place));
        }
        self.find_afresh(point.x, point.y)
    }

    #[inline(never)]
    fn find_afresh(&mut self, x: i64, y: i64) -> Option<(usize, Point)> {
        let (key, offset) = self.grid.locate(Point::new(x, y));
        let wide = *self.wide(key)?.0;
        self.recent[recent_place(key)] = (key, wide);
        Some((wide.start(), wide.place(offset))).filter(|&(_, place)| wide.holds(place))
    }

    /// The same, for a tile that is made hot if it is not.
    #[inline(always)]
    pub(super) fn heat(&mut self, point: Point) -> (usize, Point) {
        self.find(point).unwrap_or_else(|| self.heat_anew(point.x, point.y))
    }

    #[inline(never)]
    fn heat_anew(&mut self, x: i64, y: i64) -> (usize, Point) {
        let point = Point::new(x, y);
        let packed = self.cold.remove(point.key());
        self.admit(point.key(), packed);
        self.find(point).expect("it has just been let in")
    }

    /// Makes some tiles of a wide tile hot.
    #[inline(never)]
    pub(super) fn heat_all(&mut self, key: Key, tiles: TileSet) {
        for (_, key) in self.hot[&key].tiles(self.grid.corner(key), tiles) {
            self.heat(key.point(0, 0));
        }
    }

    fn admit(&mut self, key: Key, packed: Option<Packed>) {
        let (arena, planes) = (&mut self.arena, self.layout.planes);
        let (wide_key, offset) = self.grid.locate(key.point(0, 0));
        let wide = self.hot.entry(wide_key).or_insert_with(|| {
            self.admitted += 1;
            self.returned += usize::from(packed.is_some());
            let at = self.vacant.pop().unwrap_or_else(|| lengthen(arena, planes, self.grid.side));
            Wide::new(at, self.grid.side, self.frame)
        });
        let mut tile = vec![[0; SIDE]; planes];
        let frame = packed.map(|packed| packed.unpack(&mut tile)).unwrap_or_else(|| {
            self.layout.blank(key, &mut tile);
            Frame::default()
        });
        tile.iter_mut().for_each(|plane| frame.turn(wide.frame, plane));
        wide.write(arena, tile_of(wide.place(offset)), &tile);
    }

    /// Asks for the rows that a piece with this drift needs first from a point, if its tile is hot.
    #[inline(always)]
    pub(super) fn prefetch_from(&mut self, point: Point, drift: Point) {
        let (Some((start, place)), side) = (self.find(point), self.grid.side) else { return };
        let frame = self.recent[recent_place(self.grid.locate(point).0)].1.frame;
        let middle = place.y + (frame.view_offset(drift).y.signum() | 1) * (ROWS_AHEAD / 2 - 4);
        let lowest = (middle - ROWS_AHEAD / 2).min(side.points() as i64 - ROWS_AHEAD).max(0);
        let first = start + side.byte_of(Point::new(place.x, lowest)).0;
        for plane in 0..self.layout.planes {
            for row in 0..ROWS_AHEAD as usize {
                prefetch(&self.arena, first + plane * side.plane() + row * side.row());
            }
        }
    }

    /// Whether a point may be stood on.
    #[inline(always)]
    pub(super) fn is_open(&mut self, point: Point) -> bool {
        match self.find(point) {
            Some((start, place)) => self.is_open_at(start, place),
            None => self.is_open_elsewhere(point.x, point.y),
        }
    }

    #[inline(always)]
    fn is_open_at(&self, start: usize, place: Point) -> bool {
        let (byte, bit) = self.grid.side.byte_of(place);
        self.arena[start + (self.layout.planes - 1) * self.grid.side.plane() + byte] & bit != 0
    }

    /// The same for a point whose tile is not hot. One that does not exist is not brought into being.
    #[inline(never)]
    fn is_open_elsewhere(&mut self, x: i64, y: i64) -> bool {
        let point = Point::new(x, y);
        if self.cold.get(point.key()).is_none() {
            return self.layout.index(point).is_some();
        }
        let (start, place) = self.heat(point);
        self.is_open_at(start, place)
    }

    /// Counts a visit to an open point.
    #[inline(always)]
    pub(super) fn visit(&mut self, point: Point) {
        let (start, place) = self.heat(point);
        self.grid.side.count_visit(&mut self.arena[start..], self.layout.planes, place);
        self.surround(point);
    }

    /// Brings the tiles of the eight points around a point into being. Its own must exist.
    #[inline(always)]
    pub(super) fn surround(&mut self, point: Point) {
        let outward = |part: i64| i64::from(part & 63 == 63) - i64::from(part & 63 == 0);
        let (x, y) = (outward(point.x), outward(point.y));
        if x | y != 0 {
            self.heat(point + Point::new(x, y));
            if x != 0 && y != 0 {
                self.heat(point + Point::new(x, 0));
                self.heat(point + Point::new(0, y));
            }
        }
    }

    /// Whether it is time to [`cool`](Self::cool).
    #[inline]
    pub(super) fn is_crowded(&self) -> bool {
        self.admitted >= self.room
    }

    /// Packs away the wide tiles that have not been used since the last time.
    pub(super) fn cool(&mut self) {
        if 2 * self.returned > self.admitted {
            self.room *= 2;
        } else {
            let mut tile = vec![[0; SIDE]; self.layout.planes];
            for (key, wide) in self.hot.extract_if(|_, wide| !std::mem::take(&mut wide.used)) {
                for (number, key) in wide.tiles(self.grid.corner(key), wide.held) {
                    wide.read(&self.arena, number, &mut tile);
                    self.cold.insert(key, Packed::new(wide.frame, &tile));
                }
                self.vacant.push(wide.at);
            }
            self.recent = NONE_RECENT;
            self.cold.tidy();
            // A cooling looks at everything, so it must not come too often.
            self.room = self
                .room
                .max((self.hot.len() + self.cold.distinct() * SIDE / self.grid.side.points()) / 64);
        }
        (self.admitted, self.returned) = (0, 0);
    }

    /// A point's wide tile and its place there, if its tile is hot.
    #[inline]
    fn holder(&self, point: Point) -> Option<(&Wide, Point)> {
        let (key, offset) = self.grid.locate(point);
        let wide = self.hot.get(&key)?;
        Some((wide, wide.place(offset))).filter(|&(_, place)| wide.holds(place))
    }

    /// The frame and the planes of a tile, if it exists.
    fn copy(&self, key: Key) -> Option<(Frame, Vec<Plane>)> {
        let mut tile = vec![[0; SIDE]; self.layout.planes];
        let Some((wide, place)) = self.holder(key.point(0, 0)) else {
            return Some((self.cold.get(key)?.unpack(&mut tile), tile));
        };
        wide.read(&self.arena, tile_of(place), &mut tile);
        Some((wide.frame, tile))
    }

    /// The points of a tile that are visited or off the board, if the tile exists.
    pub(super) fn touched(&self, key: Key) -> Option<Plane> {
        let (frame, tile) = self.copy(key)?;
        let mut touched = self.layout.touched(&tile);
        frame.turn(Frame::default(), &mut touched);
        Some(touched)
    }

    /// How often a point of the board has been stood on.
    pub(super) fn visits(&self, point: Point) -> u32 {
        if let Some((wide, place)) = self.holder(point) {
            let (byte, bit) = self.grid.side.byte_of(place);
            return self.layout.visits(|at| {
                self.arena[wide.start() + at * self.grid.side.plane() + byte] & bit != 0
            });
        }
        let Some(packed) = self.cold.get(point.key()) else { return 0 };
        let mut tile = vec![[0; SIDE]; self.layout.planes];
        let (row, bit) = packed.unpack(&mut tile).view(point).within();
        self.layout.visits(|at| tile[at][row] & bit != 0)
    }

    fn hot_keys(&self) -> impl Iterator<Item = Key> {
        let tiles = |(&key, wide): (&Key, &Wide)| wide.tiles(self.grid.corner(key), wide.held);
        self.hot.iter().flat_map(tiles).map(|(_, key)| key)
    }

    /// Shows `look` every tile, the hot ones first, with what is [`touched`](Self::touched) in it.
    pub(super) fn for_each(&self, mut look: impl FnMut(Key, &Plane)) {
        let touched = |key| self.touched(key).expect("the tile is listed");
        self.hot_keys().for_each(|key| look(key, &touched(key)));
        let (mut previous, mut plane) = (None, [0; SIDE]);
        for (key, packed) in self.cold.tiles() {
            if previous.replace(packed) != Some(packed) {
                plane = touched(key);
            }
            look(key, &plane);
        }
    }

    pub(super) fn exists(&self, key: Key) -> bool {
        self.holder(key.point(0, 0)).is_some() || self.cold.get(key).is_some()
    }

    pub(super) fn hot_count(&self) -> usize {
        self.hot.values().map(|wide| wide.held.count_ones() as usize).sum()
    }

    pub(super) fn memory(&self) -> usize {
        self.arena.capacity()
            + self.vacant.capacity() * size_of::<u32>()
            + super::table_bytes::<(Key, Wide)>(self.hot.capacity())
            + self.cold.memory()
    }

    pub(super) fn save(&self, out: &mut Writer) -> io::Result<()> {
        self.cold.save(out)?;
        out.word(self.hot_count() as u64)?;
        self.hot_keys().try_for_each(|key| {
            let (frame, tile) = self.copy(key).expect("the tile is listed");
            write_key(key, out)?;
            out.bytes(Packed::new(frame, &tile).bytes())
        })
    }

    /// Reads what [`save`](Self::save) wrote, into a board without tiles.
    pub(super) fn restore(&mut self, input: &mut Reader) -> Result<()> {
        self.cold = Cold::restore(self.layout.planes, input)?;
        for _ in 0..input.word()? {
            let key = read_key(1, input)?;
            let packed = Packed::checked(input.bytes()?, self.layout.planes).ok_or_else(damaged)?;
            self.admit(key, Some(packed));
        }
        (self.admitted, self.returned) = (0, 0);
        Ok(())
    }
}

#[inline(always)]
fn recent_place(key: Key) -> usize {
    (key.y as usize & 1) * 2 + (key.x as usize & 1)
}

/// Adds so many planes to the arena, and tells the place of the first.
fn lengthen(arena: &mut Vec<u8>, planes: usize, side: Side) -> u32 {
    let (at, more) = ((arena.len() - PADDING) / side.plane(), planes * side.plane());
    if arena.len() + more > arena.capacity() {
        // Doubling would make the memory in use jump.
        arena.reserve_exact((arena.len() / 8).max(more).max(8192));
    }
    arena.resize(arena.len() + more, 0);
    u32::try_from(at).expect("the hot tiles take less than 2 TiB")
}
