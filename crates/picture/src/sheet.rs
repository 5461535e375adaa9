//! Many small pictures on one page: in rows that wrap, or as the matrix of two variables.

use std::collections::BTreeMap;
use std::io::Write;

use gambado_core::sweep::Value;
use gambado_core::{Error, Result};

use crate::canvas::Canvas;
use crate::encode;
use crate::levels::Levels;
use crate::panel::Panel;
use crate::rows::{EachRow, Rows};
use crate::shape::{self, CHARACTER, Figure, Shape};
use crate::{Color, Image, notes};

const PAPER: Color = Color::hex(0x1a1b22);

/// The height of a line of a caption, and the gap between pictures, in pixels.
const LINE: usize = 18;
const GAP: usize = 14;

/// The height of a line of a heading.
const HEADING: usize = 24;

const LEAST_WIDTH: usize = 160;
const MOST_LINES: usize = 4;

/// A matrix with more places than this for each thumbnail would be mostly blank.
const SPARSEST: usize = 4;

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
    matrix: Option<Matrix>,
    title: Option<String>,
    command: Option<String>,
}

/// The variables of the rows and of the columns, and their values for each thumbnail.
#[derive(Clone, Debug)]
struct Matrix {
    names: [String; 2],
    values: Vec<[Value; 2]>,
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

    /// Lays the thumbnails out as the matrix of two variables, whose `values` are given for each.
    /// Headings then take the place of each caption's first line.
    #[doc(hidden)]
    pub fn set_matrix(&mut self, names: [String; 2], values: Vec<[Value; 2]>) {
        self.matrix = Some(Matrix { names, values });
    }

    /// Writes a title above the thumbnails. Returns a sentence for people if the font lacks letters.
    #[doc(hidden)]
    pub fn set_title(&mut self, title: &str) -> Option<String> {
        self.title = Some(title.to_owned());
        notes::missing_letters(title)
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
        let matrix = self.matrix.as_ref().and_then(Arrangement::of_matrix);
        let skipped = usize::from(matrix.is_some());
        let arrangement = matrix.unwrap_or_else(|| Arrangement::wrapped(self.entries.len()));
        let mut thumbnails = BTreeMap::new();
        for (&place, (image, caption)) in arrangement.places.iter().zip(&self.entries) {
            let caption = Vec::from_iter(caption.lines().skip(skipped)).join("\n");
            thumbnails.insert(place, (image, wrapped(&caption, cell[0], LINE)));
        }
        let metadata = encode::metadata(self.title.clone(), self.command.clone());
        let mut page = SheetPage::new(thumbnails, arrangement, cell, self.title.as_deref());
        encode::write_png(&mut page, &metadata, out, &mut |_| Ok(()))
    }
}

/// The first lines of a text in a column `width` pixels wide.
fn wrapped(text: &str, width: usize, line: usize) -> Vec<String> {
    let mut lines = shape::wrap(text, (width as f64 / (line as f64 * CHARACTER)) as usize);
    lines.truncate(MOST_LINES);
    lines
}

/// Which thumbnail goes where. Each pair is of the rows and then the columns.
struct Arrangement {
    counts: [usize; 2],
    places: Vec<[usize; 2]>,
    /// They are empty unless it is a matrix.
    headings: [Vec<String>; 2],
}

impl Arrangement {
    fn wrapped(count: usize) -> Self {
        let columns = count.div_ceil(((count as f64 / 1.4).sqrt().round() as usize).max(1));
        let places = (0..count).map(|at| [at / columns, at % columns]).collect();
        Self { counts: [count.div_ceil(columns), columns], places, headings: Default::default() }
    }

    /// The matrix, unless it would be one long line or mostly blank.
    fn of_matrix(Matrix { names, values }: &Matrix) -> Option<Self> {
        let mut levels = [Levels::default(), Levels::default()];
        let arrivals = values.iter().map(|pair| [0, 1].map(|axis| levels[axis].place(&pair[axis])));
        let arrivals = Vec::from_iter(arrivals);
        let arranged = levels.map(|levels| levels.arranged());
        let places = arrivals.iter().map(|pair| [0, 1].map(|axis| arranged[axis].1[pair[axis]]));
        let headings = [0, 1].map(|axis| {
            Vec::from_iter(arranged[axis].0.iter().map(|value| format!("{}={value}", names[axis])))
        });
        let counts @ [rows, columns] = [headings[0].len(), headings[1].len()];
        let suits = rows.min(columns) > 1 && rows * columns <= SPARSEST * values.len();
        suits.then(|| Self { counts, places: places.collect(), headings })
    }
}

struct SheetPage<'a> {
    /// By row and column, each with the lines of its caption.
    thumbnails: BTreeMap<[usize; 2], (&'a Image, Vec<String>)>,
    arrangement: Arrangement,
    /// The room for a thumbnail, and the height below it.
    cell: [usize; 2],
    below: usize,
    /// The width of the rows' headings.
    margin: usize,
    /// The band above the first row, with the title and the columns' headings.
    top: usize,
    top_shapes: Vec<Shape>,
}

impl<'a> SheetPage<'a> {
    fn new(
        thumbnails: BTreeMap<[usize; 2], (&'a Image, Vec<String>)>,
        arrangement: Arrangement,
        cell: [usize; 2],
        title: Option<&str>,
    ) -> Self {
        let lines = thumbnails.values().map(|(_, lines)| lines.len()).max().unwrap_or(0);
        let below = if lines == 0 { GAP } else { lines * LINE + GAP + 4 };
        let widths =
            arrangement.headings[0].iter().flat_map(|text| wrapped(text, cell[0], HEADING));
        let margin =
            widths.map(|line| shape::text_width(&line, HEADING as f64) as usize + GAP).max();
        let (margin, top_shapes) = (margin.unwrap_or(0), Vec::new());
        let mut page = Self { thumbnails, arrangement, cell, below, margin, top: GAP, top_shapes };
        if let Some(title) = title {
            let [width, _] = page.size();
            let unit = (width as f64 / 50.0).clamp(HEADING as f64, 96.0).round();
            let mut panel = Panel::new(width, unit, PAPER);
            panel.paragraph(title, PAPER.ink());
            (page.top, page.top_shapes) = (panel.height(), panel.shapes);
        }
        let mut height = 0;
        for (column, heading) in page.arrangement.headings[1].iter().enumerate() {
            let lines = wrapped(heading, cell[0], HEADING);
            let top = [page.left(column) + cell[0] / 2, page.top];
            page.top_shapes.extend(centred(&lines, top, HEADING, PAPER.ink()));
            height = height.max(lines.len() * HEADING + GAP / 2);
        }
        page.top += height;
        page
    }

    fn left(&self, column: usize) -> usize {
        GAP + self.margin + column * (self.cell[0] + GAP)
    }

    /// One row of thumbnails, with its heading and its captions.
    fn band(&self, row: usize) -> Result<Image> {
        let ([width, _], [wide, tall]) = (self.size(), self.cell);
        let (thumbnails, mut shapes) = (self.thumbnails.range([row, 0]..[row + 1, 0]), Vec::new());
        if let Some(heading) = self.arrangement.headings[0].get(row) {
            let lines = wrapped(heading, wide, HEADING);
            let top = [(GAP + self.margin) / 2, tall.saturating_sub(lines.len() * HEADING) / 2];
            shapes.extend(centred(&lines, top, HEADING, PAPER.ink()));
        }
        for (&[_, column], (_, lines)) in thumbnails.clone() {
            let top = [self.left(column) + wide / 2, tall + 4];
            let mut caption = centred(lines, top, LINE, PAPER.towards(PAPER.ink(), 0.65));
            if let (Some((_, ink)), 0) = (caption.first_mut(), self.margin) {
                *ink = PAPER.ink();
            }
            shapes.append(&mut caption);
        }
        let mut band = drawn([width, tall + self.below], &shapes)?;
        for (&[_, column], (image, _)) in thumbnails {
            let x = self.left(column) + (wide - image.width() as usize) / 2;
            for (y, row) in ((tall - image.height() as usize) / 2..).zip(image.rows()) {
                band.pixels[y * width + x..][..row.len()].copy_from_slice(row);
            }
        }
        Ok(band)
    }
}

/// Lines of text that hang from the middle of their top edge.
fn centred(lines: &[String], [x, top]: [usize; 2], height: usize, ink: Color) -> Vec<Shape> {
    let line = |(number, text): (usize, &String)| {
        let centre = [x, top + number * height + height / 2].map(|at| at as f64);
        (Figure::Text { centre, height: height as f64, text: text.clone() }, ink)
    };
    lines.iter().enumerate().map(line).collect()
}

fn drawn([width, height]: [usize; 2], shapes: &[Shape]) -> Result<Image> {
    let mut canvas = Canvas::new(width, height, PAPER);
    shape::draw(&mut canvas, shapes);
    canvas.image()
}

impl Rows for SheetPage<'_> {
    fn size(&self) -> [usize; 2] {
        let [rows, columns] = self.arrangement.counts;
        [self.left(columns), self.top + rows * (self.cell[1] + self.below)]
    }

    fn rows(&mut self, each: EachRow) -> Result<()> {
        let top = drawn([self.size()[0], self.top], &self.top_shapes);
        let bands = (0..self.arrangement.counts[0]).map(|row| self.band(row));
        for band in std::iter::once(top).chain(bands) {
            for row in band?.rows() {
                if !each(row)? {
                    return Ok(());
                }
            }
        }
        Ok(())
    }
}
