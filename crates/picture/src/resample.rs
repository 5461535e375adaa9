//! The pixels of a placement in which a pixel spans fewer than two cells, worked out row by row.
//!
//! Painting such a board on a [`Canvas`](crate::canvas::Canvas) would scatter each cell over a few
//! pixels of 32 bytes, up and down columns as well as along rows. Here the cells are first sorted
//! into tiles, at a few bits each. For each row of pixels, the rows of cells under it are mixed into
//! one, and every pixel then gathers its part of that. The weights are the canvas's, so a pixel differs
//! from a painted one by rounding alone.

use gambado_core::board::{Cell, Lattice};
use gambado_core::internal::vectorised;
use gambado_core::{Process, Result, Rules};
use gambado_store::{Area, Atlas};

use crate::color::FROM_LINEAR;
use crate::field::{self, LEAST_COUNTED};
use crate::frame::Frame;
use crate::layout::Layout;
use crate::rows::{EachRow, Rows};
use crate::{Annotation, Palette, pixel};

/// The most cells under one pixel, along one axis.
const MOST_CELLS: usize = 3;

/// The rows of cells that are read at once: one row of tiles.
const BAND: i64 = 256;

/// Red, green and blue in 16-bit linear light, less the background's, so that whatever no cell covers
/// needs no work. The fourth number fills a vector.
type Tint = [f32; 4];

/// Whether a picture shows nothing but a placement's square cells, each over half a pixel wide.
pub(crate) fn suits(rules: &Rules, Layout { frame, annotation }: &Layout) -> bool {
    (rules.process(), rules.board().lattice()) == (Process::Place, Lattice::Square)
        && *annotation == Annotation::None
        && 1.0 / frame.pitch() <= LEAST_COUNTED
}

/// The cells under one column or row of pixels.
#[derive(Clone, Copy, Default)]
struct Cover {
    /// The first of them, counted from the left or the top of the picture's cells.
    first: usize,
    count: usize,
    /// How much of the pixel each covers.
    lengths: [f32; MOST_CELLS],
}

/// What lies under each column of pixels if `axis` is 0, and otherwise under each row.
fn covers(frame: &Frame, axis: usize) -> Vec<Cover> {
    let (region, size) = (frame.scope.region, frame.brick()[axis]);
    let pixels = [frame.width, frame.height][axis];
    let mut covers = vec![Cover::default(); pixels];
    for cell in 0..frame.scope.counts()[axis] as i64 {
        let from = frame.at(Cell::new(region.min.x + cell, region.max.y - cell))[axis] - size / 2.0;
        let to = from + size;
        for at in pixel::touched(from, to, pixels) {
            let Cover { first, count, lengths } = &mut covers[at];
            *first = cell as usize - *count;
            lengths[*count] = pixel::covered(at as f64, from, to) as f32;
            *count += 1;
        }
    }
    covers
}

pub(crate) struct Resampler {
    atlas: Atlas,
    frame: Frame,
    /// Its own light, with nothing taken off.
    background: Tint,
    /// By the codes of [`Atlas::owner_codes`].
    tints: Box<[Tint; 256]>,
    columns: Vec<Cover>,
    rows: Vec<Cover>,
}

impl Resampler {
    /// The frame must be one that [`suits`].
    pub(crate) fn new(atlas: &Atlas, frame: &Frame, palette: &Palette) -> Self {
        let (paper, full) = (palette.background().light(), f64::from(u16::MAX));
        let mut tints = Box::new([[0.0; 4]; 256]);
        for (tint, color) in tints[1..].iter_mut().zip(field::owner_colors(palette, frame)) {
            *tint = std::array::from_fn(|i| (full * (color.light()[i] - paper[i])) as f32);
        }
        let background = paper.map(|light| (full * light) as f32);
        let (columns, rows) = (covers(frame, 0), covers(frame, 1));
        Self { atlas: atlas.clone(), frame: *frame, background, tints, columns, rows }
    }

    /// Works out a row of pixels from the rows of `cells` under it, by way of their `mixture`. No
    /// pixel spans more than `N` cells.
    #[inline(always)]
    fn row<const N: usize>(
        &self,
        row: &Cover,
        cells: [&[u8]; MOST_CELLS],
        mixture: &mut [Tint],
        out: &mut [[u8; 3]],
    ) {
        let (cells, tints) = (cells.map(|cells| &cells[..mixture.len()]), &*self.tints);
        for (x, mixed) in mixture.iter_mut().enumerate() {
            let add_row = |sum, y: usize| add(sum, tints[usize::from(cells[y][x])], row.lengths[y]);
            *mixed = (0..N).fold([0.0; 4], add_row);
        }
        let srgb = &**FROM_LINEAR;
        for (out, column) in out.iter_mut().zip(&self.columns) {
            let under = mixture[column.first..][..N].iter().zip(column.lengths);
            let light = under.fold(self.background, |sum, (&tint, length)| add(sum, tint, length));
            let levels = light.map(level);
            *out = std::array::from_fn(|i| srgb[usize::from(levels[i])]);
        }
    }
}

#[inline(always)]
fn add(sum: Tint, tint: Tint, weight: f32) -> Tint {
    std::array::from_fn(|i| sum[i] + tint[i] * weight)
}

/// The nearest 16-bit level. Light is a mean of such levels, so it is in range.
#[inline(always)]
fn level(light: f32) -> u16 {
    // Adding 2^23 leaves the rounded integer in the low bits, and unlike a cast it vectorises.
    const SHIFT: f32 = (1 << 23) as f32;
    (light + SHIFT).to_bits() as u16
}

impl Rows for Resampler {
    fn size(&self) -> [usize; 2] {
        [self.frame.width, self.frame.height]
    }

    fn rows(&mut self, each: EachRow) -> Result<()> {
        let region = self.frame.scope.region;
        // The spare columns and rows are only ever read with a weight of 0.
        let width = self.frame.scope.counts()[0] as usize + MOST_CELLS;
        let most = self.columns.iter().chain(&self.rows).map(|cover| cover.count).max();
        // The rows of cells that have been read and may still be needed, from y = `top` down.
        let (mut top, mut cells) = (region.max.y, Vec::new());
        let (mut mixture, mut out) = (vec![[0.0; 4]; width], vec![[0; 3]; self.frame.width]);
        for row in &self.rows {
            let y = if row.count == 0 { top } else { region.max.y - row.first as i64 };
            while cells.len() < ((top - y) as usize + MOST_CELLS) * width {
                let next = top - (cells.len() / width) as i64;
                cells.drain(..(top - y.max(next)) as usize * width);
                top = y.max(next);
                let height = next.rem_euclid(BAND) + 1;
                let band = Area::new(region.min.x, next + 1 - height, width as u32, height as u32);
                let codes = self.atlas.owner_codes(band)?;
                codes.chunks_exact(width).rev().for_each(|row| cells.extend_from_slice(row));
            }
            let under =
                std::array::from_fn(|i| &cells[((top - y) as usize + i) * width..][..width]);
            vectorised(
                #[inline(always)]
                || match most {
                    Some(1) => self.row::<1>(row, under, &mut mixture, &mut out),
                    Some(2) => self.row::<2>(row, under, &mut mixture, &mut out),
                    _ => self.row::<MOST_CELLS>(row, under, &mut mixture, &mut out),
                },
            );
            if !each(&out)? {
                break;
            }
        }
        Ok(())
    }
}
