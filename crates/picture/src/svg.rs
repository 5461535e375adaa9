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
use crate::shape::{CHARACTER, Figure, Shape};

/// Writing to a `String` cannot fail.
macro_rules! put {
    ($text:expr, $($format:tt)*) => {{ let _ = write!($text, $($format)*); }};
}

pub(crate) struct Svg {
    text: String,
    /// The open path of a walk: its shade and its end.
    pen: Option<(usize, Point)>,
}

/// A length to a hundredth of a pixel.
fn short(length: f64) -> f64 {
    (length * 100.0).round() / 100.0 + 0.0
}

fn escaped(text: &str) -> String {
    let text = text.replace(|c: char| c.is_control() || matches!(c, '\u{fffe}' | '\u{ffff}'), " ");
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;")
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
        Self { text, pen: None }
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
        self.lift_pen();
        self.text += "</svg>\n";
        outcome
    }

    /// The cells that have a value, as one path a colour, `gap` pixels apart.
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
        let mut paths = BTreeMap::<[u8; 3], String>::new();
        for run in cells.chunk_by(joined) {
            let ([x, y], path) = (frame.at(run[0].0), paths.entry(run[0].1.rgb()).or_default());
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
        let edges = if gap == 0.0 { " shape-rendering=\"crispEdges\"" } else { "" };
        for (rgb, path) in paths {
            put!(self.text, "<path fill=\"{}\"{edges} d=\"{path}\"/>\n", Color::new(rgb));
        }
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
            if self.pen != Some((shade, from)) {
                self.lift_pen();
                let (color, [x, y]) = (colors[shade], from);
                put!(self.text, "<path fill=\"none\" stroke=\"{color}\" stroke-width=\"{width}\" ");
                put!(self.text, "d=\"M{x} {y}");
            }
            put!(self.text, "l{} {}", short(to[0] - from[0]), short(to[1] - from[1]));
            (self.pen, drawn) = (Some((shade, to)), drawn + 1);
        }
        drawn
    }

    fn lift_pen(&mut self) {
        if self.pen.take().is_some() {
            self.text += "\"/>\n";
        }
    }

    pub(crate) fn shapes(&mut self, shapes: &[Shape]) {
        self.lift_pen();
        let out = &mut self.text;
        for (figure, color) in shapes {
            match *figure {
                Figure::Stroke { from, to, width } if from == to => {
                    let [x, y, radius] = [from[0], from[1], width / 2.0].map(short);
                    put!(out, "<circle cx=\"{x}\" cy=\"{y}\" r=\"{radius}\" fill=\"{color}\"/>");
                }
                Figure::Stroke { from, to, width } => {
                    let [x0, y0, x1, y1, width] =
                        [from[0], from[1], to[0], to[1], width].map(short);
                    put!(out, "<path d=\"M{x0} {y0}L{x1} {y1}\" ");
                    put!(out, "stroke=\"{color}\" stroke-width=\"{width}\"/>");
                }
                Figure::Ring { centre, radius, width } => {
                    let [x, y, radius, width] = [centre[0], centre[1], radius, width].map(short);
                    put!(out, "<circle cx=\"{x}\" cy=\"{y}\" r=\"{radius}\" fill=\"none\" ");
                    put!(out, "stroke=\"{color}\" stroke-width=\"{width}\"/>");
                }
                Figure::Rectangle { min, max } => {
                    let [x0, y0, x1, y1] = [min[0], min[1], max[0], max[1]].map(short);
                    put!(out, "<path d=\"M{x0} {y0}H{x1}V{y1}H{x0}z\" fill=\"{color}\" ");
                    put!(out, "shape-rendering=\"crispEdges\"/>");
                }
                Figure::Text { centre, height, ref text } => {
                    // Monospaced fonts are 0.6 em wide, and their digits some 0.72 em tall.
                    let em = height * CHARACTER / 0.6;
                    let [x, y, em] = [centre[0], centre[1] + 0.36 * em, em].map(short);
                    put!(out, "<text x=\"{x}\" y=\"{y}\" font-size=\"{em}\" fill=\"{color}\">");
                    put!(out, "{}</text>", escaped(text));
                }
            }
            out.push('\n');
        }
    }

    pub(crate) fn finish(self) -> String {
        self.text + "</svg>\n"
    }
}
