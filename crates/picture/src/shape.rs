//! The figures that marks, numbers and legends are made of, and how they are drawn on a canvas.

use noto_sans_mono_bitmap::{
    FontWeight, RasterHeight, RasterizedChar, get_raster, get_raster_width,
};

use crate::Color;
use crate::canvas::{self, Canvas};
use crate::color::{self, Light};
use crate::frame::Point;

const GLYPH_HEIGHT: usize = RasterHeight::Size32.val();
const GLYPH_WIDTH: usize = get_raster_width(FontWeight::Regular, RasterHeight::Size32);

/// The width of a character, for a line of height 1.
pub(crate) const CHARACTER: f64 = GLYPH_WIDTH as f64 / GLYPH_HEIGHT as f64;

/// A figure, measured in pixels.
#[derive(Clone, Debug)]
pub(crate) enum Figure {
    /// A line with round ends. With both ends alike it is a disc.
    Stroke {
        from: Point,
        to: Point,
        width: f64,
    },
    Ring {
        centre: Point,
        radius: f64,
        width: f64,
    },
    Rectangle {
        min: Point,
        max: Point,
    },
    /// One line of text, of this height.
    Text {
        centre: Point,
        height: f64,
        text: String,
    },
    /// The same, read from the bottom up.
    #[cfg(feature = "plot")]
    TurnedText {
        centre: Point,
        height: f64,
        text: String,
    },
}

pub(crate) type Shape = (Figure, Color);

impl Figure {
    pub(crate) fn disc(centre: Point, radius: f64) -> Self {
        Self::Stroke { from: centre, to: centre, width: 2.0 * radius }
    }

    /// Text whose left edge has its middle at `left`.
    pub(crate) fn text_from(left: Point, height: f64, text: &str) -> Self {
        let centre = [left[0] + text_width(text, height) / 2.0, left[1]];
        Self::Text { centre, height, text: text.to_owned() }
    }
}

pub(crate) fn text_width(text: &str, height: f64) -> f64 {
    text.chars().count() as f64 * height * CHARACTER
}

/// The text with a space for each character that a picture or its metadata cannot hold.
pub(crate) fn plain(text: &str) -> String {
    text.replace(|c: char| c.is_control() || matches!(c, '\u{fffe}' | '\u{ffff}'), " ")
}

/// Breaks text into lines of at most `columns` characters, at spaces where it can.
pub(crate) fn wrap(text: &str, columns: usize) -> Vec<String> {
    let mut lines = Vec::new();
    for paragraph in text.lines() {
        let mut rest: &[char] = &Vec::from_iter(plain(paragraph).chars());
        while rest.len() > columns.max(1) {
            let space = rest[..=columns].iter().rposition(|&c| c == ' ').filter(|&at| at > 0);
            lines.push(rest[..space.unwrap_or(columns.max(1))].iter().collect());
            rest = &rest[space.map_or(columns.max(1), |at| at + 1)..];
        }
        lines.push(rest.iter().collect());
    }
    lines
}

pub(crate) fn draw(canvas: &mut Canvas, shapes: &[Shape]) {
    for (figure, color) in shapes {
        let light = &color.light();
        match *figure {
            Figure::Stroke { from, to, width } => stroke(canvas, from, to, width, light),
            Figure::Ring { centre: [x, y], radius, width } => {
                let reach = radius + width / 2.0 + 0.5;
                canvas.within([x - reach, y - reach], [x + reach, y + reach], |corner, pixel| {
                    let off = (corner[0] + 0.5 - x).hypot(corner[1] + 0.5 - y) - radius;
                    color::cover(pixel, light, coverage(off.abs(), width));
                });
            }
            Figure::Rectangle { min, max } => canvas.within(min, max, |corner, pixel| {
                color::cover(pixel, light, canvas::overlap(corner, min, max));
            }),
            Figure::Text { centre, height, ref text } => {
                let left = centre[0] - text_width(text, height) / 2.0;
                for (i, character) in text.chars().enumerate() {
                    let corner = [left + i as f64 * height * CHARACTER, centre[1] - height / 2.0];
                    glyph(canvas, corner, height, false, character, *color);
                }
            }
            #[cfg(feature = "plot")]
            Figure::TurnedText { centre, height, ref text } => {
                let top = centre[1] - text_width(text, height) / 2.0;
                for (i, character) in text.chars().rev().enumerate() {
                    let corner = [centre[0] - height / 2.0, top + i as f64 * height * CHARACTER];
                    glyph(canvas, corner, height, true, character, *color);
                }
            }
        }
    }
}

/// The share of a pixel that a band covers, when the pixel's centre is `off` the band's middle.
#[inline(always)]
fn coverage(off: f64, width: f64) -> f64 {
    (width / 2.0 + 0.5 - off).clamp(0.0, width.min(1.0))
}

/// Draws a line with round ends, a row at a time so that a long slanting one costs only its area.
pub(crate) fn stroke(canvas: &mut Canvas, from: Point, to: Point, width: f64, light: &Light) {
    let (reach, run) = (width / 2.0 + 0.5, [to[0] - from[0], to[1] - from[1]]);
    let per_length = 1.0 / (run[0] * run[0] + run[1] * run[1]).max(1e-12);
    // Only pixels whose centres are within reach are touched.
    let (spread, rows) = (reach - 0.5, [from[1].min(to[1]), from[1].max(to[1])]);
    let mut top = (rows[0] - spread).max(0.0) as i64 as f64;
    while top < (rows[1] + spread).min(canvas.height as f64) {
        let x_at = |y: f64| from[0] + run[0] * ((y - from[1]) / run[1]).clamp(0.0, 1.0);
        let (a, b) = match run[1] == 0.0 {
            true => (from[0], to[0]),
            false => (x_at(top + 0.5 - reach), x_at(top + 0.5 + reach)),
        };
        canvas.within([a.min(b) - spread, top], [a.max(b) + spread, top + 1.0], |corner, pixel| {
            let (dx, dy) = (corner[0] + 0.5 - from[0], corner[1] + 0.5 - from[1]);
            let along = ((dx * run[0] + dy * run[1]) * per_length).clamp(0.0, 1.0);
            let (dx, dy) = (dx - along * run[0], dy - along * run[1]);
            color::cover(pixel, light, coverage((dx * dx + dy * dy).sqrt(), width));
        });
        top += 1.0;
    }
}

fn raster(character: char) -> Option<RasterizedChar> {
    get_raster(character, FontWeight::Regular, RasterHeight::Size32)
}

/// Whether a canvas can show the character. It shows `?` for any other.
pub(crate) fn has_glyph(character: char) -> bool {
    raster(character).is_some()
}

/// Draws a character from its bitmap, resampled with a tent filter. If it is `turned`, its top is
/// to the left.
fn glyph(
    canvas: &mut Canvas,
    min: Point,
    height: f64,
    turned: bool,
    character: char,
    color: Color,
) {
    let Some(raster) = raster(character).or_else(|| raster('?')) else { return };
    let (scale, light) = (GLYPH_HEIGHT as f64 / height, color.light());
    let tent = |middle: f64| {
        let reach = (scale * 0.8).max(1.0);
        let taps = (middle - reach).ceil() as i64..=(middle + reach).floor() as i64;
        taps.map(move |tap| (tap as usize, 1.0 - (tap as f64 - middle).abs() / reach))
    };
    let is_dark = color.is_dark();
    let size = if turned { [height, height * CHARACTER] } else { [height * CHARACTER, height] };
    canvas.within(min, [min[0] + size[0], min[1] + size[1]], |corner, pixel| {
        let [u, v] = [0, 1].map(|axis| (corner[axis] + 0.5 - min[axis]) * scale - 0.5);
        let [u, v] = if turned { [(GLYPH_WIDTH - 1) as f64 - v, u] } else { [u, v] };
        let (mut sum, mut total) = (0.0, 0.0);
        for (y, down) in tent(v) {
            for (x, across) in tent(u) {
                sum += f64::from(raster.pixel(x, y).unwrap_or(0)) * across * down;
                total += 255.0 * across * down;
            }
        }
        // An enlarged edge is sharpened again. Linear light thins dark letters and fattens light ones.
        let share = match scale < 1.0 {
            true => ((sum / total - 0.5) / scale + 0.5).clamp(0.0, 1.0),
            false => sum / total,
        };
        let share = if is_dark { 1.0 - (1.0 - share).powf(2.2) } else { share.powf(1.3) };
        color::cover(pixel, &light, share);
    });
}
