//! The pixels of a placement in which a pixel spans fewer than two cells, worked out row by row.
//!
//! Painting such a board on a [`Canvas`](crate::canvas::Canvas) would scatter each cell over a few
//! pixels of 32 bytes, up and down columns as well as along rows. Here the cells are first sorted
//! into tiles, at a few bits each, and every pixel then gathers the cells under it. The weights and
//! the rounding are the canvas's, so the pixels are the same.

use gambado_core::board::{Cell, Lattice};
use gambado_core::internal::vectorised;
use gambado_core::{Process, Result, Rules};
use gambado_store::{Area, Atlas};

use crate::color::{self, Light};
use crate::field::{self, LEAST_COUNTED};
use crate::frame::Frame;
use crate::layout::Layout;
use crate::rows::{EachRow, Rows};
use crate::{Annotation, Color, Palette, pixel};

/// The most cells under one pixel, along one axis.
const MOST_CELLS: usize = 3;

/// The rows of cells that are read at once: one row of tiles.
const BAND: i64 = 256;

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
    lengths: [f64; MOST_CELLS],
    /// Whether each lies wholly within the pixel.
    inside: [bool; MOST_CELLS],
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
            let Cover { first, count, lengths, inside } = &mut covers[at];
            *first = cell as usize - *count;
            lengths[*count] = pixel::covered(at as f64, from, to);
            inside[*count] = pixel::holding(from, to, pixels) == Some(at);
            *count += 1;
        }
    }
    covers
}

pub(crate) struct Resampler {
    atlas: Atlas,
    frame: Frame,
    background: Color,
    /// By the codes of [`Atlas::owner_codes`].
    lights: Box<[Light; 256]>,
    columns: Vec<Cover>,
    rows: Vec<Cover>,
}

impl Resampler {
    /// The frame must be one that [`suits`].
    pub(crate) fn new(atlas: &Atlas, frame: &Frame, palette: &Palette) -> Self {
        let mut lights = Box::new([[0.0; 4]; 256]);
        let colors = field::owner_colors(palette, frame);
        lights[1..].iter_mut().zip(colors).for_each(|(light, color)| *light = color.light());
        let (columns, rows, background) =
            (covers(frame, 0), covers(frame, 1), palette.background());
        Self { atlas: atlas.clone(), frame: *frame, background, lights, columns, rows }
    }

    /// Works out a row of pixels from the rows of `cells` under it. No pixel spans more than `N`.
    #[inline(always)]
    fn row<const N: usize>(&self, row: &Cover, cells: [&[u8]; MOST_CELLS], out: &mut [[u8; 3]]) {
        let srgb = pixel::to_srgb(self.background, 0.0);
        let area = self.frame.brick()[0] * self.frame.brick()[1];
        for (out, column) in out.iter_mut().zip(&self.columns) {
            let mut sum = [0.0; 4];
            for (y, cells) in cells[..N].iter().enumerate() {
                for (x, &code) in cells[column.first..][..N].iter().enumerate() {
                    let inside = column.inside[x] & row.inside[y];
                    let part = column.lengths[x] * row.lengths[y];
                    let weight = std::hint::select_unpredictable(inside, area, part);
                    color::add(&mut sum, &self.lights[usize::from(code)], weight);
                }
            }
            *out = srgb(&pixel::pack(&sum));
        }
    }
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
        let mut out = vec![[0; 3]; self.frame.width];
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
                    Some(1) => self.row::<1>(row, under, &mut out),
                    Some(2) => self.row::<2>(row, under, &mut out),
                    _ => self.row::<MOST_CELLS>(row, under, &mut out),
                },
            );
            if !each(&out)? {
                break;
            }
        }
        Ok(())
    }
}
