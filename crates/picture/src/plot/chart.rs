//! The body of a plot, without its title and key: the axes, and the shapes between them.

use gambado_core::{Error, Result};
use plotters::chart::{ChartBuilder, LabelAreaPosition};
use plotters::drawing::IntoDrawingArea;
use plotters::style::{Color as _, IntoFont, RGBColor};

use super::axis::Axis;
use super::backend::ShapeBackend;
use crate::Color;
use crate::frame::Point;
use crate::palette::PAPER;
use crate::panel::Panel;
use crate::shape::{CHARACTER, Figure, Shape};

const GRID: RGBColor = RGBColor(0xe4, 0xe4, 0xe9);
const LABELS: RGBColor = RGBColor(0x48, 0x48, 0x52);

/// The lines of text that the ticks, the labels and the title of a horizontal axis take.
pub(super) const BELOW_AXIS: f64 = 3.3;

pub(super) struct Chart {
    pub(super) size: [usize; 2],
    /// The height of a line of text, by which everything is measured.
    pub(super) unit: f64,
    pub(super) shapes: Vec<Shape>,
    /// What the colours and marks mean.
    pub(super) key: Panel,
}

/// The rectangle of pixels between two axes.
pub(super) struct PlotArea {
    pub(super) min: Point,
    pub(super) max: Point,
}

impl PlotArea {
    /// The pixel that is so far along each axis, from 0 to 1.
    pub(super) fn at(&self, [x, y]: Point) -> Point {
        [
            self.min[0] + x * (self.max[0] - self.min[0]),
            self.max[1] - y * (self.max[1] - self.min[1]),
        ]
    }
}

impl Chart {
    pub(super) fn new(width: usize) -> Self {
        let unit = (width as f64 / 60.0).round().max(12.0);
        let key = Panel::new(width, unit, PAPER);
        Self { size: [width, width * 9 / 16], unit, shapes: Vec::new(), key }
    }

    /// Gives a vertical axis its ticks, and returns it with the width that it takes.
    pub(super) fn vertical(&self, axis: Axis) -> (Axis, f64) {
        let axis = axis.with_ticks(self.size[1] as f64 / self.unit - BELOW_AXIS - 1.0, false);
        let width = (axis.longest_label() as f64 * CHARACTER + 2.2) * self.unit;
        (axis, width.round())
    }

    /// Draws two axes with their ticks and titles, and leaves `right` pixels free beside them.
    pub(super) fn axes(&mut self, x: Axis, y: Axis, right: f64, grid: bool) -> Result<PlotArea> {
        let (y, left) = self.vertical(y);
        let length = self.size[0] as f64 - self.unit - left - right;
        let x = x.with_ticks(length / self.unit, true);
        // The last label may hang over the end of its axis.
        let right = right.max((x.longest_label() as f64 * CHARACTER / 2.0 + 0.2) * self.unit);
        self.draw([x, y], [self.unit, right], (LabelAreaPosition::Left, left), grid)
    }

    /// Draws the axes between `margins` on the left and the right, with the vertical one's labels on
    /// `side`. A horizontal axis with no title is left out.
    pub(super) fn draw(
        &mut self,
        [x, y]: [Axis; 2],
        margins: Point,
        (side, width): (LabelAreaPosition, f64),
        grid: bool,
    ) -> Result<PlotArea> {
        let (unit, size) = (self.unit, (self.size[0] as u32, self.size[1] as u32));
        let page = ShapeBackend { size, shapes: &mut self.shapes }.into_drawing_area();
        let failed = |error| Error::failure(format!("cannot draw the plot: {error}"));
        let titles = [x.title.clone(), y.title.clone()];
        let (below, foot) = ((BELOW_AXIS * unit) as u32, (0.4 * unit) as u32);
        let mut chart = ChartBuilder::on(&page)
            .margin_top((0.6 * unit) as u32)
            .margin_left(margins[0] as u32)
            .margin_right(margins[1] as u32)
            .margin_bottom(if titles[0].is_empty() { below } else { foot })
            .x_label_area_size(if titles[0].is_empty() { 0 } else { below - foot })
            .set_label_area_size(side, width as u32)
            .build_cartesian_2d(x, y)
            .map_err(failed)?;
        let (line, font) = ((unit / 27.0).round().max(1.0) as u32, ("monospace", unit).into_font());
        let [r, g, b] = PAPER.ink().rgb();
        let mut mesh = chart.configure_mesh();
        if !grid {
            mesh.disable_mesh();
        }
        mesh.x_desc(&titles[0])
            .y_desc(&titles[1])
            .set_all_tick_mark_size((0.25 * unit) as u32)
            .bold_line_style(GRID.stroke_width(line))
            .axis_style(LABELS.stroke_width(line))
            .label_style(font.color(&LABELS))
            .axis_desc_style(font.color(&RGBColor(r, g, b)))
            .draw()
            .map_err(failed)?;
        let (columns, rows) = chart.plotting_area().get_pixel_range();
        let [min, max] = [[columns.start, rows.start], [columns.end, rows.end]];
        Ok(PlotArea { min: min.map(f64::from), max: max.map(f64::from) })
    }
}

/// Why a case of a sweep is pointed out.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum CaseMark {
    Capped,
    Failed,
}

impl CaseMark {
    pub(super) const ALL: [Self; 2] = [Self::Capped, Self::Failed];

    pub(super) fn color(self) -> Color {
        Color::hex(if self == Self::Capped { 0xe08a00 } else { 0xd81e2c })
    }

    /// A ring or a cross, so that they differ in more than colour.
    pub(super) fn shapes(self, [x, y]: Point, radius: f64) -> Vec<Shape> {
        let (width, reach) = (0.4 * radius, 0.8 * radius);
        let arm = |slope: f64| Figure::Stroke {
            from: [x - reach, y - slope * reach],
            to: [x + reach, y + slope * reach],
            width,
        };
        let figures = match self {
            Self::Capped => vec![Figure::Ring { centre: [x, y], radius: reach, width }],
            Self::Failed => vec![arm(1.0), arm(-1.0)],
        };
        figures.into_iter().map(|figure| (figure, self.color())).collect()
    }

    pub(super) fn explain(self, key: &mut Panel) {
        let (radius, text) = match self {
            Self::Capped => (0.32 * key.unit, "capped: not trapped within its moves"),
            Self::Failed => (0.32 * key.unit, "failed"),
        };
        key.item(|at| self.shapes(at, radius), text);
    }
}
