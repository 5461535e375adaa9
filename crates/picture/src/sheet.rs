//! Many small pictures on one page, each above its caption.

use std::io::Write;

use gambado_core::{Error, Result};

use crate::canvas::Canvas;
use crate::encode;
use crate::rows::{EachRow, Rows};
use crate::shape::{self, CHARACTER, Figure};
use crate::{Color, Image};

const PAPER: Color = Color::hex(0x1a1b22);

/// The height of a line of a caption, and the gap between pictures, in pixels.
const LINE: usize = 18;
const GAP: usize = 14;

const LEAST_WIDTH: usize = 160;
const MOST_LINES: usize = 4;

/// Thumbnails in a grid, in the order in which they are added.
///
/// ```
/// use gambado_core::Goal;
/// use gambado_picture::{ContactSheet, Options, Picture};
///
/// let mut options = Options::default();
/// options.size = Some(64);
/// let mut sheet = ContactSheet::new();
/// for piece in ["knight", "camel"] {
///     let rules = format!("walk --piece {piece}").parse()?;
///     sheet.add(Picture::draw(&rules, Goal::Moves(100), &options)?.into_image()?, piece);
/// }
/// let mut png = Vec::new();
/// sheet.write_png(&mut png)?;
/// assert_eq!(&png[1..4], b"PNG");
/// # Ok::<(), gambado_core::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct ContactSheet {
    entries: Vec<(Image, String)>,
    command: Option<String>,
}

impl ContactSheet {
    /// A sheet with nothing on it.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a thumbnail. Its caption is wrapped, and cut off after four lines.
    pub fn add(&mut self, image: Image, caption: impl Into<String>) {
        self.entries.push((image, caption.into()));
    }

    /// Adds a caption without a thumbnail, which keeps the later ones in their places.
    pub fn add_blank(&mut self, caption: impl Into<String>) {
        self.add(Image::new(1, vec![PAPER.rgb()]), caption);
    }

    /// Notes the command that makes the sheet, for the file's metadata.
    #[doc(hidden)]
    pub fn set_command(&mut self, command: impl Into<String>) {
        self.command = Some(command.into());
    }

    /// Writes the sheet, which must not be empty.
    pub fn write_png(&self, out: &mut dyn Write) -> Result<()> {
        let largest = |side: fn(&Image) -> u32| {
            let largest = self.entries.iter().map(|(image, _)| side(image) as usize).max();
            largest.ok_or_else(|| Error::usage("a contact sheet needs at least one picture"))
        };
        let cell = [largest(Image::width)?.max(LEAST_WIDTH), largest(Image::height)?];
        let per_line = (cell[0] as f64 / (LINE as f64 * CHARACTER)) as usize;
        let mut captions: Vec<_> =
            self.entries.iter().map(|(_, caption)| shape::wrap(caption, per_line)).collect();
        captions.iter_mut().for_each(|lines| lines.truncate(MOST_LINES));
        let lines = captions.iter().map(Vec::len).max().unwrap_or(0);
        let rows = ((self.entries.len() as f64 / 1.4).sqrt().round() as usize).max(1);
        let columns = self.entries.len().div_ceil(rows);
        let mut grid = Grid { sheet: self, captions, cell, columns, below: lines * LINE + GAP + 4 };
        let comment = self.command.clone().map(|command| ("Comment", command));
        let metadata = comment.into_iter().chain([encode::software()]).collect();
        encode::write_png(&mut grid, &metadata, out, &mut |_| Ok(()))
    }
}

struct Grid<'a> {
    sheet: &'a ContactSheet,
    captions: Vec<Vec<String>>,
    /// The room for a thumbnail, and the height below it.
    cell: [usize; 2],
    below: usize,
    columns: usize,
}

impl Rows for Grid<'_> {
    fn size(&self) -> [usize; 2] {
        let rows = self.captions.len().div_ceil(self.columns);
        [GAP + self.columns * (self.cell[0] + GAP), GAP + rows * (self.cell[1] + self.below)]
    }

    fn rows(&mut self, each: EachRow) -> Result<()> {
        let ([width, _], [wide, tall]) = (self.size(), self.cell);
        let left = |column: usize| GAP + column * (wide + GAP);
        let rows = self.sheet.entries.chunks(self.columns).zip(self.captions.chunks(self.columns));
        for (number, (entries, captions)) in rows.enumerate() {
            let top = if number == 0 { GAP } else { 0 };
            let mut canvas = Canvas::new(width, top + tall + self.below, PAPER);
            for (column, lines) in captions.iter().enumerate() {
                for (i, text) in lines.iter().enumerate() {
                    let centre = [left(column) + wide / 2, top + tall + 4 + i * LINE + LINE / 2];
                    let (centre, text) = (centre.map(|at| at as f64), text.clone());
                    let ink = PAPER.towards(PAPER.ink(), if i == 0 { 1.0 } else { 0.65 });
                    let line = Figure::Text { centre, height: LINE as f64, text };
                    shape::draw(&mut canvas, &[(line, ink)]);
                }
            }
            let mut band = canvas.image()?;
            for (column, (image, _)) in entries.iter().enumerate() {
                let x = left(column) + (wide - image.width() as usize) / 2;
                for (y, row) in (top + (tall - image.height() as usize) / 2..).zip(image.rows()) {
                    band.pixels[y * width + x..][..row.len()].copy_from_slice(row);
                }
            }
            for row in band.rows() {
                if !each(row)? {
                    return Ok(());
                }
            }
        }
        Ok(())
    }
}
