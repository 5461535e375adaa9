//! SVG, in the same coordinates as the pixels of a PNG.

use std::collections::BTreeMap;
use std::fmt::Write;

use gambado_core::StepKind;
use gambado_core::board::{Cell, Lattice};

use crate::Color;
use crate::encode::Metadata;
use crate::frame::{Frame, Point};
use crate::grid::CellGrid;
use crate::path::Style;
use crate::recording::Move;
use crate::shape::{CHARACTER, Figure, Shape, plain};

/// Writing to a `String` cannot fail.
macro_rules! put {
    ($text:expr, $($format:tt)*) => {{ let _ = write!($text, $($format)*); }};
}

/// The bytes of a path's data after which a new path begins. Programs built on libxml2 refuse an
/// attribute of 10^7 bytes, and librsvg refuses 10^6 elements, so paths are neither long nor many.
const LONGEST_PATH: usize = 50_000;

pub(crate) struct Svg {
    text: String,
    /// The line of each walker.
    lines: BTreeMap<u8, WalkerLine>,
}

#[derive(Default)]
struct WalkerLine {
    path: OpenPath,
    shade: Option<usize>,
    end: Point,
}

/// A `<path>` that figures of one style are still being added to.
#[derive(Default)]
struct OpenPath {
    style: String,
    data: String,
}

impl OpenPath {
    /// The data to add a figure of this style to. It is empty if a new path has begun.
    fn with_style(&mut self, style: &str, out: &mut String) -> &mut String {
        if self.style != style {
            self.close(out);
            style.clone_into(&mut self.style);
        }
        self.with_room(out)
    }

    fn with_room(&mut self, out: &mut String) -> &mut String {
        if self.data.len() > LONGEST_PATH {
            self.close(out);
        }
        &mut self.data
    }

    fn close(&mut self, out: &mut String) {
        if !self.data.is_empty() {
            put!(out, "<path {} d=\"{}\"/>\n", self.style, self.data);
            self.data.clear();
        }
    }
}

fn stroke_style(color: Color, width: f64) -> String {
    format!("fill=\"none\" stroke=\"{color}\" stroke-width=\"{width}\"")
}

fn fill_style(color: Color, crisp: bool) -> String {
    format!("fill=\"{color}\"{}", if crisp { " shape-rendering=\"crispEdges\"" } else { "" })
}

/// A length to a hundredth of a pixel.
fn short(length: f64) -> f64 {
    (length * 100.0).round() / 100.0 + 0.0
}

fn escaped(text: &str) -> String {
    plain(text).replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;")
}

impl Svg {
    pub(crate) fn new([width, height]: [usize; 2], paper: Color, metadata: &Metadata) -> Self {
        let mut text = format!(
            "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{width}\" height=\"{height}\" \
             viewBox=\"0 0 {width} {height}\" stroke-linecap=\"round\" stroke-linejoin=\"round\" \
             font-family=\"monospace\" text-anchor=\"middle\">\n"
        );
        for (keyword, value) in metadata {
            let tag = match *keyword {
                "Title" => "title",
                "Comment" => "desc",
                _ => "metadata",
            };
            put!(text, "<{tag}>{}</{tag}>\n", escaped(value));
        }
        put!(text, "<rect width=\"{width}\" height=\"{height}\" fill=\"{paper}\"/>\n");
        Self { text, lines: BTreeMap::new() }
    }

    /// Draws a part with its own origin, cut off at its edges.
    pub(crate) fn part<T>(
        &mut self,
        [x, y]: [usize; 2],
        [width, height]: [usize; 2],
        draw: impl FnOnce(&mut Self) -> T,
    ) -> T {
        put!(self.text, "<svg x=\"{x}\" y=\"{y}\" width=\"{width}\" height=\"{height}\">\n");
        let outcome = draw(self);
        self.close_lines();
        self.text += "</svg>\n";
        outcome
    }

    /// The cells that have a value, in paths of one colour each, `gap` pixels apart.
    pub(crate) fn cells(
        &mut self,
        grid: &CellGrid,
        frame: &Frame,
        gap: f64,
        color: &dyn Fn(Option<u64>) -> Color,
    ) {
        let is_hex = frame.scope.lattice == Lattice::Hex;
        let [wide, tall] = frame.zoom.map(|zoom| zoom - gap);
        let cells = grid.cells().zip(&grid.values).filter(|(_, value)| value.is_some());
        let cells: Vec<(Cell, Color)> = cells.map(|(cell, &value)| (cell, color(value))).collect();
        let joined = |a: &(Cell, Color), b: &(Cell, Color)| {
            !is_hex && gap == 0.0 && (a.0 + Cell::new(1, 0), a.1) == *b
        };
        let mut paths = BTreeMap::<[u8; 3], OpenPath>::new();
        for run in cells.chunk_by(joined) {
            let ([x, y], color) = (frame.at(run[0].0), run[0].1);
            let new = || OpenPath { style: fill_style(color, gap == 0.0), data: String::new() };
            let path = paths.entry(color.rgb()).or_insert_with(new).with_room(&mut self.text);
            if is_hex {
                let (half, rise) = (short(wide / 2.0), short(tall / Lattice::HEX_ROW / 4.0));
                let (x, y, side) = (short(x), short(y - 2.0 * rise), 2.0 * rise);
                put!(path, "M{x} {y}l{half} {rise}v{side}l-{half} {rise}l-{half} -{rise}v-{side}z");
            } else {
                let (left, top) = (x - wide / 2.0, y - tall / 2.0);
                let [left, top, right, bottom] =
                    [left, top, left + wide * run.len() as f64, top + tall].map(short);
                put!(path, "M{left} {top}H{right}V{bottom}H{left}z");
            }
        }
        paths.values_mut().for_each(|path| path.close(&mut self.text));
    }

    /// Goes on with a walk's line, and returns how many of the moves are in the picture.
    pub(crate) fn moves(
        &mut self,
        moves: &[Move],
        frame: &Frame,
        style: &Style,
        colors: &[Color],
    ) -> u64 {
        let (width, mut drawn) = (short(style.width.unwrap_or(1.0)).max(0.01), 0);
        for step in moves.iter().filter(|step| step.kind != StepKind::Start) {
            let [from, to] = [step.from, step.to].map(|cell| frame.at(cell).map(short));
            let beside = |axis: usize, side: usize| {
                from[axis].max(to[axis]) < -width || from[axis].min(to[axis]) > side as f64 + width
            };
            if beside(0, frame.width) || beside(1, frame.height) {
                continue;
            }
            let shade = style.shade(step.time, step.walker);
            let line = self.lines.entry(step.walker).or_default();
            let data = match line.shade.replace(shade) == Some(shade) {
                true => line.path.with_room(&mut self.text),
                false => line.path.with_style(&stroke_style(colors[shade], width), &mut self.text),
            };
            if std::mem::replace(&mut line.end, to) != from || data.is_empty() {
                put!(data, "M{} {}", from[0], from[1]);
            }
            put!(data, "l{} {}", short(to[0] - from[0]), short(to[1] - from[1]));
            drawn += 1;
        }
        drawn
    }

    fn close_lines(&mut self) {
        self.lines.values_mut().for_each(|line| line.path.close(&mut self.text));
    }

    pub(crate) fn shapes(&mut self, shapes: &[Shape]) {
        self.close_lines();
        let (out, mut path) = (&mut self.text, OpenPath::default());
        for &(ref figure, color) in shapes {
            let element = match *figure {
                Figure::Stroke { from, to, width } if from == to => {
                    let [x, y, radius] = [from[0], from[1], width / 2.0].map(short);
                    format!("<circle cx=\"{x}\" cy=\"{y}\" r=\"{radius}\" fill=\"{color}\"/>")
                }
                Figure::Stroke { from, to, width } => {
                    let [x0, y0, x1, y1] = [from[0], from[1], to[0], to[1]].map(short);
                    let data = path.with_style(&stroke_style(color, short(width)), out);
                    put!(data, "M{x0} {y0}L{x1} {y1}");
                    continue;
                }
                Figure::Ring { centre, radius, width } => {
                    let [x, y, radius, width] = [centre[0], centre[1], radius, width].map(short);
                    let style = stroke_style(color, width);
                    format!("<circle cx=\"{x}\" cy=\"{y}\" r=\"{radius}\" {style}/>")
                }
                Figure::Rectangle { min, max } => {
                    let [x0, y0, x1, y1] = [min[0], min[1], max[0], max[1]].map(short);
                    let data = path.with_style(&fill_style(color, true), out);
                    put!(data, "M{x0} {y0}H{x1}V{y1}H{x0}z");
                    continue;
                }
                Figure::Text { centre, height, ref text } => {
                    text_element(centre, height, text, color)
                }
                #[cfg(feature = "plot")]
                Figure::TurnedText { centre, height, ref text } => {
                    let ([x, y], text) =
                        (centre.map(short), text_element(centre, height, text, color));
                    format!("<g transform=\"rotate(-90 {x} {y})\">{text}</g>")
                }
            };
            path.close(out);
            put!(out, "{element}\n");
        }
        path.close(out);
    }

    pub(crate) fn finish(self) -> String {
        self.text + "</svg>\n"
    }
}

fn text_element(centre: Point, height: f64, text: &str, color: Color) -> String {
    // Monospaced fonts are 0.6 em wide, and their digits some 0.72 em tall.
    let em = height * CHARACTER / 0.6;
    let [x, y, em] = [centre[0], centre[1] + 0.36 * em, em].map(short);
    format!(
        "<text x=\"{x}\" y=\"{y}\" font-size=\"{em}\" fill=\"{color}\">{}</text>",
        escaped(text)
    )
}
