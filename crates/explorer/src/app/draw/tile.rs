//! Draws one square of the page's map, at any scale.
//!
//! The store's blocks are read at about the size of a pixel, and each is spread over the pixels that
//! it overlaps, in linear light. Every cell counts, so nothing shimmers while the page zooms.

use gambado_core::{Error, Result};
use gambado_store::Area;

use super::paint::{Paint, Shade};
use crate::app::board::{Plane, Window};
use crate::app::limits::FARTHEST;
use crate::app::run::Session;

/// The pixels along a tile's side.
const SIDE: usize = 256;

/// With fewer cells than this to a pixel, hexagons are large enough to have corners.
const CORNERS: f64 = 0.34;

/// The blur that all but removes patterns which repeat 0.65 to 1.1 times a pixel. Those would show
/// as slow waves; with a blur of 1, a ninth of their contrast still does.
const WIDEST_BLUR: f64 = 1.4;

/// A square of pixels. Its rows count downwards from the origin.
#[derive(Clone, Copy)]
pub(crate) struct Tile {
    /// The cells in a pixel's width.
    scale: f64,
    left: f64,
    top: f64,
}

impl Tile {
    pub(crate) fn new(scale: f64, column: i64, row: i64) -> Result<Self> {
        let [left, top] = [column as f64, -(row as f64)].map(|at| at * SIDE as f64 * scale);
        if (1e-4..=1e8).contains(&scale) && left.abs().max(top.abs()) <= FARTHEST {
            Ok(Self { scale, left, top })
        } else {
            Err(Error::usage("there is no such tile; give a scale of 1e-4 to 1e8, near the board"))
        }
    }

    /// The tile as a PNG.
    pub(crate) fn draw(self, session: &Session, paint: &Paint) -> Result<Vec<u8>> {
        let Self { scale, left, top } = self;
        let (plane, values) = (session.plane, &session.values);
        let width = SIDE as f64 * scale;
        let window = Window([left, top - width, left + width, top]).grown(scale);
        // Blocks are no wider than a pixel while they are cheap, and then at most √2 times as wide.
        let wished = if scale < 8.0 { scale.log2().floor() } else { scale.log2().round() };
        let level = values.level(wished.max(0.0) as u32);
        let mut pixels = vec![[0.0; 4]; SIDE * SIDE];
        if let Some(cells) = plane.cells_under(window).overlap(values.bounds()?) {
            let area = Area::covering(cells, level);
            let mut shades = Vec::with_capacity(area.width as usize * area.height as usize);
            // A few rows at a time, since a block takes a word for each player.
            for rows in bands(area, level) {
                values.blocks(level, rows, |sums| shades.push(paint.block(&sums, level)))?;
            }
            if plane == Plane::Hexagons && scale < CORNERS {
                self.sample_hexagons(area, &shades, &mut pixels);
            } else {
                self.spread(plane, area, level, &shades, &mut pixels);
            }
        }
        let bytes: Vec<u8> = pixels.into_iter().flat_map(|shade| paint.pixel(shade)).collect();
        encode(&bytes).map_err(|error| Error::failure(format!("cannot draw a tile: {error}")))
    }

    /// Spreads each row of blocks across, and then that line of pixels down.
    fn spread(self, plane: Plane, area: Area, level: u32, shades: &[Shade], pixels: &mut [Shade]) {
        let Self { scale, left, top } = self;
        let ([shear, pitch], side) = (plane.row_step(), (1u64 << level) as f64);
        let filter = Filter { blur: (1.5 * scale - 0.4).clamp(0.01, WIDEST_BLUR) };
        let mut across = Vec::new();
        for (y, row) in (area.y..).zip(shades.chunks_exact(area.width as usize)) {
            let low = y as f64 * side - 0.5;
            if across.is_empty() || shear != 0.0 {
                let start = area.x as f64 * side - 0.5 + shear * (low + side / 2.0) - left;
                across.clear();
                for block in 0..row.len() {
                    let from = (start + block as f64 * side) / scale;
                    let shares = filter.shares(from, from + side / scale);
                    across.extend(shares.map(|(column, share)| (block, column, share)));
                }
            }
            let mut line = [[0.0; 4]; SIDE];
            for &(block, column, share) in &across {
                add(&mut line[column], row[block], share);
            }
            let from = (top - (low + side) * pitch) / scale;
            for (at, share) in filter.shares(from, from + side * pitch / scale) {
                let pixels = pixels[at * SIDE..].iter_mut().zip(line);
                pixels.for_each(|(pixel, shade)| add(pixel, shade, share));
            }
        }
    }

    fn sample_hexagons(self, area: Area, shades: &[Shade], pixels: &mut [Shade]) {
        // A grid that is turned a little, which smooths upright edges best.
        const SPOTS: [[f64; 2]; 4] =
            [[0.375, 0.125], [0.875, 0.375], [0.625, 0.875], [0.125, 0.625]];
        for (at, pixel) in pixels.iter_mut().enumerate() {
            for [right, down] in SPOTS {
                let cell = Plane::Hexagons.cell_at([
                    self.left + ((at % SIDE) as f64 + right) * self.scale,
                    self.top - ((at / SIDE) as f64 + down) * self.scale,
                ]);
                if area.contains(cell.x, cell.y) {
                    let offset = (cell.y - area.y) * i64::from(area.width) + cell.x - area.x;
                    add(pixel, shades[offset as usize], 1.0 / SPOTS.len() as f32);
                }
            }
        }
    }
}

/// Cuts an area into bands of rows, along the edges of the store's tiles.
fn bands(area: Area, level: u32) -> impl Iterator<Item = Area> {
    let rows = (256i64 >> level.min(2)).max(64);
    let (mut y, end) = (area.y, area.y + i64::from(area.height));
    std::iter::from_fn(move || {
        let from = y;
        y = end.min((from.div_euclid(rows) + 1) * rows);
        (from < end).then(|| Area::new(area.x, from, area.width, (y - from) as u32))
    })
}

#[inline]
fn add(to: &mut Shade, shade: Shade, share: f32) {
    *to = std::array::from_fn(|channel| to[channel] + shade[channel] * share);
}

/// A pixel's box with its edges blurred. A sharp box would beat against cells of about its size, and
/// show the beat as moiré.
#[derive(Clone, Copy)]
struct Filter {
    /// The width of each edge, in pixels, above 0.
    blur: f64,
}

impl Filter {
    /// The pixels that a stretch reaches, each with the share of its weight that the stretch has.
    fn shares(self, from: f64, to: f64) -> impl Iterator<Item = (usize, f32)> {
        let pixel = |at: f64| at.clamp(0.0, SIDE as f64) as usize;
        (pixel(from - self.blur / 2.0)..pixel(to + self.blur / 2.0 + 1.0))
            .map(move |at| (at, (self.below(to - at as f64) - self.below(from - at as f64)) as f32))
    }

    /// The weight of pixel 0 that lies below `at`.
    fn below(self, at: f64) -> f64 {
        let ramp = |at: f64| match at + self.blur / 2.0 {
            past if past < self.blur => past.max(0.0).powi(2) / (2.0 * self.blur),
            _ => at,
        };
        ramp(at) - ramp(at - 1.0)
    }
}

fn encode(pixels: &[u8]) -> std::result::Result<Vec<u8>, png::EncodingError> {
    let mut file = Vec::new();
    let mut encoder = png::Encoder::new(&mut file, SIDE as u32, SIDE as u32);
    encoder.set_color(png::ColorType::Rgb);
    encoder.set_compression(png::Compression::Fastest);
    encoder.write_header()?.write_image_data(pixels)?;
    Ok(file)
}
