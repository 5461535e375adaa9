//! Values against one variable: lines where the points are few, and dots where they are many.

use gambado_core::Result;

use super::PlotScale;
use super::axis::{Axis, Unit};
use super::chart::{CaseMark, Chart};
use super::series::Series;
use crate::Color;
use crate::frame::Point;
use crate::shape::{Figure, Shape};

/// The colour of a lone line.
pub(super) const BLUE: Color = Color::hex(0x2b50d8);

/// Up to this many points are drawn large, with a line through them.
const FEW: usize = 200;

pub(super) struct Line {
    /// Its words in the key. A lone line needs none.
    pub(super) name: String,
    pub(super) color: Color,
    pub(super) series: Series,
}

impl Line {
    pub(super) fn new(name: impl Into<String>, color: Color) -> Self {
        Self { name: name.into(), color, series: Series::new() }
    }
}

pub(super) struct Lines {
    /// The title and the unit of each axis.
    pub(super) axes: [(String, Unit); 2],
    pub(super) lines: Vec<Line>,
    /// Whether all listed points are joined, and not just a few.
    pub(super) joined: bool,
    /// The x of the cases that have each [`CaseMark`].
    pub(super) marked: [Series; 2],
}

impl Lines {
    pub(super) fn new(axes: [(String, Unit); 2], lines: Vec<Line>, joined: bool) -> Self {
        Self { axes, lines, joined, marked: [Series::new(), Series::new()] }
    }

    /// The scale to draw with, which is not [`PlotScale::Auto`].
    pub(super) fn scale(&self, asked: PlotScale) -> PlotScale {
        let skewed = self.lines.iter().any(|line| line.series.magnitudes.are_skewed());
        match asked {
            PlotScale::Auto if skewed && self.axes[1].1 == Unit::Count => PlotScale::Log,
            PlotScale::Auto => PlotScale::Linear,
            PlotScale::LogLog if matches!(self.axes[0].1, Unit::Names(_)) => PlotScale::Log,
            asked => asked,
        }
    }

    pub(super) fn draw(&self, chart: &mut Chart, asked: PlotScale) -> Result<()> {
        let scale = self.scale(asked);
        let axis = |axis: usize, marks: &[Series], is_log| {
            let all = self.lines.iter().map(|line| &line.series).chain(marks);
            let extents = all.map(|series| series.extent[axis]);
            let extent = extents.reduce(|a, b| [a[0].min(b[0]), a[1].max(b[1])]);
            let (title, unit) = &self.axes[axis];
            Axis::new(title, unit.clone(), extent.unwrap_or_default(), is_log)
        };
        let [capped, failed] = self.marked.each_ref().map(|series| !series.is_empty());
        let x = axis(0, &self.marked, scale == PlotScale::LogLog).with_margins([false; 2]);
        let y = axis(1, &[], scale != PlotScale::Linear).with_margins([failed, capped]);
        let area = chart.axes(x.clone(), y.clone(), 1.5 * chart.unit, true)?;
        let at = |point: [i64; 2]| area.at([x.along(point[0]), y.along(point[1])]);
        let gaps = self.marked.iter().flat_map(|series| series.points(scale));
        let mut gaps = Vec::from_iter(gaps.map(|[x, _]| x));
        gaps.sort_unstable();
        for line in &self.lines {
            let shapes = match line.series.listed() {
                Some(points) if self.joined || points.len() <= FEW => {
                    joined(points, &gaps, &at, line.color, chart.unit)
                }
                listed => {
                    let width = chart.unit * if listed.is_some() { 0.17 } else { 0.12 };
                    dots(line.series.points(scale).map(at), chart.size, width, line.color)
                }
            };
            chart.shapes.extend(shapes);
            if self.lines.len() > 1 {
                chart.key.swatch(line.color, &line.name);
            }
        }
        for ((mark, series), y) in CaseMark::ALL.into_iter().zip(&self.marked).zip([0.975, 0.025]) {
            for [place, _] in series.points(scale) {
                chart.shapes.extend(mark.shapes(area.at([x.along(place), y]), 0.32 * chart.unit));
            }
            if !series.is_empty() {
                mark.explain(&mut chart.key);
            }
        }
        Ok(())
    }
}

/// A line through the points from left to right, which is broken at the sorted `gaps`.
fn joined(
    points: &[[i64; 2]],
    gaps: &[i64],
    at: &dyn Fn([i64; 2]) -> Point,
    color: Color,
    unit: f64,
) -> Vec<Shape> {
    let (mut points, few) = (points.to_vec(), points.len() <= FEW);
    points.sort_by_key(|point| point[0]);
    let gaps_before = |point: &[i64; 2]| gaps.partition_point(|&gap| gap < point[0]);
    let (mut figures, width) = (Vec::new(), unit * if few { 0.07 } else { 0.06 });
    for part in points.chunk_by(|a, b| gaps_before(a) == gaps_before(b)) {
        let stroke = |ends: &[_]| Figure::Stroke { from: at(ends[0]), to: at(ends[1]), width };
        figures.extend(part.windows(2).map(stroke));
        if few || part.len() == 1 {
            let radius = unit * if points.len() <= FEW / 4 { 0.18 } else { 0.08 };
            figures.extend(part.iter().map(|&point| Figure::disc(at(point), radius)));
        }
    }
    figures.into_iter().map(|figure| (figure, color)).collect()
}

/// A dot in each pixel that has a point. Those that touch down a column make one stroke.
fn dots(
    points: impl Iterator<Item = Point>,
    size: [usize; 2],
    width: f64,
    color: Color,
) -> Vec<Shape> {
    let mut columns = vec![Vec::new(); size[0]];
    points.for_each(|[x, y]| columns[(x as usize).min(size[0] - 1)].push(y as u16));
    let mut shapes = Vec::new();
    for (x, mut rows) in columns.into_iter().enumerate() {
        rows.sort_unstable();
        for run in rows.chunk_by(|a, b| f64::from(b - a) <= width) {
            let (x, [top, bottom]) = (x as f64 + 0.5, [run[0], run[run.len() - 1]].map(f64::from));
            shapes.push((
                Figure::Stroke { from: [x, top + 0.4], to: [x, bottom + 0.6], width },
                color,
            ));
        }
    }
    shapes
}
