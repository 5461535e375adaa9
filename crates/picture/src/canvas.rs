//! Pixels in linear light, of which only the recently painted tiles are held uncompressed.
//!
//! Runs grow in rings, so the tiles in use make a ring too, and memory grows with the picture's
//! side. A tile that is painted again after it was compressed is simply unpacked.

use std::ops::Range;

use gambado_core::{Error, Result};
use gambado_store::{SpillBuffer, Spilled};

use crate::Color;
use crate::color::{self, Light};
use crate::frame::Point;
use crate::pixel::{self, Packed, pack, touched};
use crate::rows::{EachRow, Rows};

const SIDE: usize = 32;
const AREA: usize = SIDE * SIDE;

/// The tiles that may be open however small the canvas is: 64 MiB.
const LEAST_OPEN: usize = 2048;

#[derive(Clone, Copy)]
enum Slot {
    Solid(Packed),
    Spilled(Spilled),
    Open(u32),
}

struct Tile {
    pixels: Box<[Light; AREA]>,
    slot: usize,
    used: u64,
}

pub(crate) struct Canvas {
    pub(crate) width: usize,
    pub(crate) height: usize,
    pub(crate) background: Color,
    /// A pixel that is covered to within this share counts as covered.
    pub(crate) slack: f64,
    slots: Vec<Slot>,
    open: Vec<Tile>,
    most_open: usize,
    /// The places in `open` that are free.
    spare: Vec<u32>,
    clock: u64,
    spill: SpillBuffer,
    bytes: Vec<u8>,
    /// The first error, kept here because returning one from each pixel would slow painting.
    fault: Option<Error>,
}

/// The most tiles that are open. Two rings of them must stay open when the oldest quarter is closed.
fn most_open(across: usize, down: usize) -> usize {
    LEAST_OPEN.max(6 * (across + down))
}

impl Canvas {
    pub(crate) fn new(width: usize, height: usize, background: Color) -> Self {
        let (across, down) = (width.div_ceil(SIDE), height.div_ceil(SIDE));
        Self {
            width,
            height,
            background,
            slack: 0.0,
            slots: vec![Slot::Solid([0; 8]); across * down],
            open: Vec::new(),
            most_open: most_open(across, down),
            spare: Vec::new(),
            clock: 0,
            spill: SpillBuffer::default(),
            bytes: Vec::new(),
            fault: None,
        }
    }

    /// The bytes that the open tiles of a canvas of this size can come to.
    pub(crate) fn memory(width: usize, height: usize) -> usize {
        let (across, down) = (width.div_ceil(SIDE), height.div_ceil(SIDE));
        most_open(across, down).min(across * down) * size_of::<[Light; AREA]>()
    }

    /// Fails if some painting was lost.
    pub(crate) fn check(&self) -> Result<()> {
        self.fault.clone().map_or(Ok(()), Err)
    }

    /// The pixel in column `x` and row `y`, from the top left.
    #[inline(always)]
    pub(crate) fn pixel(&mut self, x: usize, y: usize) -> &mut Light {
        &mut self.tile(x / SIDE, y / SIDE)[y % SIDE * SIDE + x % SIDE]
    }

    /// Calls `paint` on each pixel that the rectangle touches, with the pixel's top left corner.
    #[inline]
    pub(crate) fn within(
        &mut self,
        min: Point,
        max: Point,
        mut paint: impl FnMut(Point, &mut Light),
    ) {
        let (columns, rows) =
            (touched(min[0], max[0], self.width), touched(min[1], max[1], self.height));
        for rows in by_tile(rows) {
            for columns in by_tile(columns.clone()) {
                let tile = self.tile(columns.start / SIDE, rows.start / SIDE);
                for y in rows.clone() {
                    for x in columns.clone() {
                        let corner = [x as i64 as f64, y as i64 as f64];
                        paint(corner, &mut tile[y % SIDE * SIDE + x % SIDE]);
                    }
                }
            }
        }
    }

    /// Adds `light` to each pixel by the area of it that the rectangle covers.
    #[inline(always)]
    pub(crate) fn add(&mut self, min: Point, size: Point, light: &Light) {
        let max = [min[0] + size[0], min[1] + size[1]];
        let columns = pixel::holding(min[0], max[0], self.width);
        if let Some((x, y)) = columns.zip(pixel::holding(min[1], max[1], self.height)) {
            color::add(self.pixel(x, y), light, size[0] * size[1]);
        } else {
            self.within(min, max, |corner, pixel| {
                color::add(pixel, light, overlap(corner, min, max));
            });
        }
    }

    #[inline(always)]
    fn tile(&mut self, column: usize, row: usize) -> &mut [Light; AREA] {
        let slot = row * self.width.div_ceil(SIDE) + column;
        let place = match self.slots[slot] {
            Slot::Open(place) => place,
            _ => self.unpack(slot),
        };
        let tile = &mut self.open[place as usize];
        // The clock ticks only when a tile is opened, which orders them well enough.
        tile.used = self.clock;
        &mut tile.pixels
    }

    #[cold]
    fn unpack(&mut self, slot: usize) -> u32 {
        self.clock += 1;
        if self.spare.is_empty() && self.open.len() < self.most_open {
            self.spare.push(self.open.len() as u32);
            self.open.push(Tile { pixels: Box::new([[0.0; 4]; AREA]), slot, used: 0 });
        } else if self.spare.is_empty() {
            let mut oldest: Vec<u32> = (0..self.open.len() as u32).collect();
            oldest.sort_by_key(|&place| self.open[place as usize].used);
            oldest[..self.open.len() / 4].iter().for_each(|&place| self.close(place));
        }
        let place = self.spare.pop().expect("there is a spare tile now");
        let light = pixel::unpack;
        if let Slot::Solid(packed) = self.slots[slot] {
            self.open[place as usize].pixels.fill(light(&packed));
        } else {
            self.load(self.slots[slot]);
            let pixels = self.open[place as usize].pixels.iter_mut();
            pixels.zip(self.bytes.as_chunks().0).for_each(|(pixel, packed)| *pixel = light(packed));
        }
        (self.open[place as usize].slot, self.slots[slot]) = (slot, Slot::Open(place));
        place
    }

    fn close(&mut self, place: u32) {
        self.load(Slot::Open(place));
        let first = self.bytes.as_chunks().0[0];
        self.slots[self.open[place as usize].slot] =
            if self.bytes[8..] == self.bytes[..8 * AREA - 8] {
                Slot::Solid(first)
            } else {
                self.spill.put(&self.bytes).map(Slot::Spilled).unwrap_or_else(|fault| {
                    self.fault.get_or_insert(fault);
                    Slot::Solid(first)
                })
            };
        self.spare.push(place);
    }

    /// Fills `self.bytes` with a tile's [`Packed`] pixels.
    fn load(&mut self, slot: Slot) {
        self.bytes.resize(8 * AREA, 0);
        match slot {
            Slot::Solid(packed) => self.bytes.as_chunks_mut().0.fill(packed),
            Slot::Open(place) => {
                let packed = self.bytes.as_chunks_mut().0.iter_mut();
                let pixels = self.open[place as usize].pixels.iter();
                packed.zip(pixels).for_each(|(packed, pixel)| *packed = pack(pixel));
            }
            Slot::Spilled(block) => match self.spill.get(block) {
                Ok(bytes) => self.bytes = bytes,
                Err(fault) => _ = self.fault.get_or_insert(fault),
            },
        }
    }
}

impl Rows for Canvas {
    fn size(&self) -> [usize; 2] {
        [self.width, self.height]
    }

    fn rows(&mut self, each: EachRow) -> Result<()> {
        let across = self.width.div_ceil(SIDE);
        let mut band = vec![[0; 3]; across * AREA];
        let srgb = pixel::to_srgb(self.background, self.slack);
        for top in (0..self.height).step_by(SIDE) {
            for column in 0..across {
                let slot = self.slots[top / SIDE * across + column];
                let rows = band.chunks_exact_mut(across * SIDE);
                let rows = rows.map(|row| &mut row[column * SIDE..][..SIDE]);
                if let Slot::Solid(packed) = slot {
                    let rgb = srgb(&packed);
                    rows.for_each(|row| row.fill(rgb));
                    continue;
                }
                self.load(slot);
                for (row, packed) in rows.zip(self.bytes.as_chunks().0.chunks_exact(SIDE)) {
                    row.iter_mut().zip(packed).for_each(|(rgb, packed)| *rgb = srgb(packed));
                }
            }
            self.check()?;
            for row in band.chunks_exact(across * SIDE).take(self.height - top) {
                if !each(&row[..self.width])? {
                    return Ok(());
                }
            }
        }
        Ok(())
    }
}

#[inline(always)]
fn by_tile(mut range: Range<usize>) -> impl Iterator<Item = Range<usize>> {
    std::iter::from_fn(move || {
        let part = range.start..range.end.min((range.start / SIDE + 1) * SIDE);
        range.start = part.end;
        (!part.is_empty()).then_some(part)
    })
}

/// The area that a rectangle covers of the pixel with this top left corner.
#[inline(always)]
pub(crate) fn overlap(corner: Point, min: Point, max: Point) -> f64 {
    let along = |axis: usize| pixel::covered(corner[axis], min[axis], max[axis]);
    along(0) * along(1)
}
