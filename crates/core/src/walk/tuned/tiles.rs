//! The board: tiles of bits, hot or cold.
//!
//! A tile comes into being when the walk first gets near it, and is held as plain bits, in the
//! frame that it was last used in. Whenever enough tiles have been let in, those that went unused
//! meanwhile are packed away. The walk circles its whole frontier again and again, so if most of
//! the newcomers were old tiles coming back, the room for newcomers is doubled.
//!
//! The eight points around a visited point always lie in tiles that exist.

use std::io;
use std::ops::Range;

use rustc_hash::FxHashMap;

use super::cold::Cold;
use super::geometry::{Frame, Key, Plane, Point, SIDE, read_key, write_key};
use super::layout::{Layout, count_visit};
use super::packed::Packed;
use crate::Result;
use crate::base::checkpoint::{Reader, Writer, damaged};
use crate::base::cpu::prefetch;

#[derive(Clone, Copy)]
struct Hot {
    /// The place of its first plane in the arena.
    at: u32,
    frame: Frame,
    used: bool,
}

pub(super) struct Tiles {
    pub(super) layout: Layout,
    /// The planes of the hot tiles.
    pub(super) arena: Vec<Plane>,
    vacant: Vec<u32>,
    hot: FxHashMap<Key, Hot>,
    cold: Cold,
    /// How many tiles may be let in before the next cooling.
    room: usize,
    admitted: usize,
    unpacked: usize,
}

impl Tiles {
    pub(super) fn new(layout: Layout, room: usize) -> Self {
        Self {
            layout,
            arena: Vec::new(),
            vacant: Vec::new(),
            hot: FxHashMap::default(),
            cold: Cold::default(),
            room,
            admitted: 0,
            unpacked: 0,
        }
    }

    /// Makes a tile hot and turns it to `frame`. Returns its place in the arena, which holds until
    /// the next cooling.
    #[inline(always)]
    pub(super) fn hold(&mut self, key: Key, frame: Frame) -> usize {
        match self.hot.get_mut(&key) {
            Some(hot) if hot.frame == frame => {
                hot.used = true;
                hot.at as usize
            }
            _ => self.prepare(key, frame),
        }
    }

    /// Asks for some rows of a tile, if it is hot.
    #[inline(always)]
    pub(super) fn prefetch(&self, key: Key, rows: Range<usize>) {
        for plane in self.hot.get(&key).map_or(&[][..], |hot| self.planes(hot)) {
            let mut row = rows.start;
            while row <= rows.end {
                prefetch(plane, row);
                row += 8;
            }
        }
    }

    #[inline(never)]
    fn prepare(&mut self, key: Key, frame: Frame) -> usize {
        let hot = self.heat(key);
        for plane in &mut self.arena[hot.at as usize..][..self.layout.planes] {
            hot.frame.turn(frame, plane);
        }
        self.hot.insert(key, Hot { frame, ..hot });
        hot.at as usize
    }

    /// Makes a tile hot, in whatever frame it is.
    #[inline]
    fn heat(&mut self, key: Key) -> Hot {
        if let Some(hot) = self.hot.get_mut(&key) {
            hot.used = true;
            return *hot;
        }
        let packed = self.cold.remove(key);
        self.unpacked += usize::from(packed.is_some());
        self.admit(key, packed)
    }

    fn admit(&mut self, key: Key, packed: Option<Packed>) -> Hot {
        let planes = self.layout.planes;
        let at = self.vacant.pop().unwrap_or_else(|| {
            let at = self.arena.len();
            if at + planes > self.arena.capacity() {
                // Doubling would make the memory in use jump.
                self.arena.reserve_exact((at / 8).max(16 * planes));
            }
            self.arena.resize(at + planes, [0; SIDE]);
            u32::try_from(at).expect("the hot tiles take less than 2 TiB")
        });
        let tile = &mut self.arena[at as usize..][..planes];
        let frame = packed.map(|packed| packed.unpack(tile)).unwrap_or_else(|| {
            self.layout.blank(key, tile);
            Frame::default()
        });
        self.admitted += 1;
        let hot = Hot { at, frame, used: true };
        self.hot.insert(key, hot);
        hot
    }

    /// Whether a point may be stood on.
    #[inline]
    pub(super) fn is_open(&mut self, point: Point) -> bool {
        let key = point.key();
        let hot = match self.hot.get_mut(&key) {
            Some(hot) => {
                hot.used = true;
                *hot
            }
            None if self.cold.get(key).is_none() => return self.layout.index(point).is_some(),
            None => self.heat(key),
        };
        let (row, bit) = hot.frame.view(point).within();
        self.arena[hot.at as usize + self.layout.planes - 1][row] & bit != 0
    }

    /// Counts a visit to an open point.
    #[inline]
    pub(super) fn visit(&mut self, point: Point) {
        let hot = self.heat(point.key());
        count_visit(
            &mut self.arena[hot.at as usize..][..self.layout.planes],
            hot.frame.view(point),
        );
        self.surround(point);
    }

    /// Brings the tiles of the eight points around a point into being.
    #[inline]
    pub(super) fn surround(&mut self, point: Point) {
        if (point - Point::new(1, 1)).key() != (point + Point::new(1, 1)).key() {
            for (x, y) in [(-1, -1), (-1, 1), (1, -1), (1, 1)] {
                self.heat((point + Point::new(x, y)).key());
            }
        }
    }

    /// Whether it is time to [`cool`](Self::cool).
    #[inline]
    pub(super) fn is_crowded(&self) -> bool {
        self.admitted >= self.room
    }

    /// Packs away the tiles that have not been used since the last time.
    pub(super) fn cool(&mut self) {
        if 2 * self.unpacked > self.admitted {
            self.room *= 2;
        } else {
            for (key, hot) in self.hot.extract_if(|_, hot| !std::mem::take(&mut hot.used)) {
                let tile = &self.arena[hot.at as usize..][..self.layout.planes];
                self.cold.insert(key, Packed::new(hot.frame, tile));
                self.vacant.push(hot.at);
            }
            self.cold.tidy();
            // A cooling looks at everything, so it must not come too often.
            self.room = self.room.max((self.hot.len() + self.cold.distinct()) / 64);
        }
        (self.admitted, self.unpacked) = (0, 0);
    }

    /// The points of a tile that are visited or off the board, if the tile exists.
    pub(super) fn touched(&self, key: Key) -> Option<Plane> {
        let (frame, mut touched) = if let Some(hot) = self.hot.get(&key) {
            (hot.frame, self.layout.touched(self.planes(hot)))
        } else {
            let (frame, tile) = self.unpack(self.cold.get(key)?);
            (frame, self.layout.touched(&tile))
        };
        frame.turn(Frame::default(), &mut touched);
        Some(touched)
    }

    /// How often a point of the board has been stood on.
    pub(super) fn visits(&self, point: Point) -> u32 {
        if let Some(hot) = self.hot.get(&point.key()) {
            return self.layout.visits(self.planes(hot), hot.frame.view(point));
        }
        let cold = self.cold.get(point.key()).map(|packed| self.unpack(packed));
        cold.map_or(0, |(frame, tile)| self.layout.visits(&tile, frame.view(point)))
    }

    #[inline]
    fn planes(&self, hot: &Hot) -> &[Plane] {
        &self.arena[hot.at as usize..][..self.layout.planes]
    }

    fn unpack(&self, packed: &Packed) -> (Frame, Vec<Plane>) {
        let mut tile = vec![[0; SIDE]; self.layout.planes];
        (packed.unpack(&mut tile), tile)
    }

    /// Shows `look` every tile, the hot ones first, with what is [`touched`](Self::touched) in it.
    pub(super) fn for_each(&self, mut look: impl FnMut(Key, &Plane)) {
        let touched = |key| self.touched(key).expect("the tile is listed");
        self.hot.keys().for_each(|&key| look(key, &touched(key)));
        let (mut previous, mut plane) = (None, [0; SIDE]);
        for (key, packed) in self.cold.tiles() {
            if previous.replace(packed) != Some(packed) {
                plane = touched(key);
            }
            look(key, &plane);
        }
    }

    pub(super) fn exists(&self, key: Key) -> bool {
        self.hot.contains_key(&key) || self.cold.get(key).is_some()
    }

    pub(super) fn hot_count(&self) -> usize {
        self.hot.len()
    }

    pub(super) fn memory(&self) -> usize {
        self.arena.capacity() * size_of::<Plane>()
            + self.vacant.capacity() * size_of::<u32>()
            + super::table_bytes::<(Key, Hot)>(self.hot.capacity())
            + self.cold.memory()
    }

    pub(super) fn save(&self, out: &mut Writer) -> io::Result<()> {
        self.cold.save(out)?;
        out.word(self.hot.len() as u64)?;
        self.hot.iter().try_for_each(|(&key, hot)| {
            write_key(key, out)?;
            out.bytes(Packed::new(hot.frame, self.planes(hot)).bytes())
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
        self.admitted = 0;
        Ok(())
    }
}
