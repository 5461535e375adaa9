//! A band of writing and symbols, for captions, titles and keys.

use crate::frame::Point;
use crate::palette::SHADES;
use crate::shape::{self, CHARACTER, Figure, Shape};
use crate::{Color, Palette};

/// A longer paragraph is cut off.
const MOST_LINES: usize = 8;

/// Lays things out from left to right, and then on the next line.
pub(crate) struct Panel {
    pub(crate) shapes: Vec<Shape>,
    /// The height of a line of text, by which everything is measured.
    pub(crate) unit: f64,
    width: f64,
    /// The middle of the next thing's left edge.
    pen: Point,
    pub(crate) paper: Color,
}

impl Panel {
    /// An empty panel, whose writing is `unit` pixels high.
    pub(crate) fn new(width: usize, unit: f64, paper: Color) -> Self {
        Self { shapes: Vec::new(), unit, width: width as f64, pen: [unit, 1.3 * unit], paper }
    }

    /// The height of a panel that ends with the current line.
    pub(crate) fn height(&self) -> usize {
        (self.pen[1] + 1.3 * self.unit).ceil() as usize
    }

    /// Writes text from the start of the current line, and stops on its last line.
    pub(crate) fn paragraph(&mut self, text: &str, color: Color) {
        for (number, line) in shape::wrap(text, self.columns()).iter().take(MOST_LINES).enumerate()
        {
            self.new_line(if number == 0 { 0.0 } else { 1.2 });
            self.write(line, color);
        }
    }

    pub(crate) fn new_line(&mut self, units: f64) {
        self.pen = [self.unit, self.pen[1] + units * self.unit];
    }

    fn columns(&self) -> usize {
        ((self.width - 2.0 * self.unit) / (self.unit * CHARACTER)) as usize
    }

    fn write(&mut self, text: &str, color: Color) {
        self.shapes.push((Figure::text_from(self.pen, self.unit, text), color));
        self.pen[0] += shape::text_width(text, self.unit);
    }

    pub(crate) fn soft_ink(&self) -> Color {
        self.paper.towards(self.paper.ink(), 0.72)
    }

    /// A symbol, given its centre, and its meaning.
    pub(crate) fn item(&mut self, symbol: impl FnOnce(Point) -> Vec<Shape>, text: &str) {
        if self.pen[0] + 2.2 * self.unit + shape::text_width(text, self.unit) > self.width {
            self.new_line(1.3);
        }
        self.shapes.extend(symbol([self.pen[0] + 0.4 * self.unit, self.pen[1]]));
        self.pen[0] += 1.2 * self.unit;
        self.write(text, self.soft_ink());
        self.pen[0] += 1.2 * self.unit;
    }

    pub(crate) fn swatch(&mut self, color: Color, text: &str) {
        let (half, edge) = (0.38 * self.unit, self.paper.towards(self.paper.ink(), 0.3));
        let edge = if color == self.paper { edge } else { color };
        let square = |[x, y]: Point, half: f64| Figure::Rectangle {
            min: [x - half, y - half],
            max: [x + half, y + half],
        };
        self.item(|at| vec![(square(at, half), edge), (square(at, 0.85 * half), color)], text);
    }

    /// The colour map on a line of its own, between the words for its ends.
    pub(crate) fn bar(&mut self, palette: &Palette, from: &str, to: &str) {
        self.write(from, self.soft_ink());
        let (left, y) = ((self.pen[0] + self.unit / 2.0).round(), self.pen[1]);
        let right = self.width - 1.5 * self.unit - shape::text_width(to, self.unit);
        let edge = |shade: usize| (left + (right - left) * shade as f64 / SHADES as f64).round();
        for (shade, &color) in palette.colors().iter().enumerate() {
            let min = [edge(shade), (y - 0.25 * self.unit).round()];
            let max = [edge(shade + 1), (y + 0.25 * self.unit).round()];
            self.shapes.push((Figure::Rectangle { min, max }, color));
        }
        self.pen[0] = right + self.unit / 2.0;
        self.write(to, self.soft_ink());
    }
}
