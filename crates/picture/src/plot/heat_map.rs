//! A value against two variables, as the colours of their matrix.

use gambado_core::Result;
use gambado_core::sweep::Value;
use plotters::chart::LabelAreaPosition;

use super::PlotScale;
use super::axis::{Axis, Unit};
use super::chart::{CaseMark, Chart};
use super::series::Magnitudes;
use crate::Color;
use crate::frame::Point;
use crate::levels::Levels;
use crate::palette::{self, PAPER, SHADES};
use crate::shape::{Figure, text_width};

/// A case, by the places of its variables' values in their [`Levels`].
struct Square {
    places: [u32; 2],
    value: Option<i64>,
    mark: Option<CaseMark>,
}

pub(super) struct HeatMap {
    /// The variables along x and y, and then the value.
    titles: [String; 3],
    unit: Unit,
    levels: [Levels; 2],
    squares: Vec<Square>,
    magnitudes: Magnitudes,
}

impl HeatMap {
    pub(super) fn new(titles: [String; 3], unit: Unit) -> Self {
        let (levels, squares) = Default::default();
        Self { titles, unit, levels, squares, magnitudes: Magnitudes::new() }
    }

    pub(super) fn add(&mut self, at: &[Value], value: Option<i64>, mark: Option<CaseMark>) {
        let places = [0, 1].map(|axis| self.levels[axis].place(&at[axis]) as u32);
        value.into_iter().for_each(|value| self.magnitudes.add(value));
        self.squares.push(Square { places, value, mark });
    }

    pub(super) fn is_empty(&self) -> bool {
        self.squares.is_empty()
    }

    pub(super) fn draw(&self, chart: &mut Chart, scale: PlotScale) -> Result<()> {
        let colors = palette::map("viridis", SHADES)?;
        let (values, bar_width) = chart.vertical(self.value_axis(scale));
        let [(xs, columns), (ys, rows)] = self.levels.each_ref().map(Levels::arranged);
        let counts = [xs.len() as f64, ys.len() as f64];
        let [x, y] = [(0, xs), (1, ys)].map(|(axis, names)| {
            Axis::new(&self.titles[axis], Unit::Names(names), [0, counts[axis] as i64 - 1], false)
        });
        let area = chart.axes(x, y, bar_width + 3.0 * chart.unit, false)?;
        let side = [0, 1].map(|axis| (area.max[axis] - area.min[axis]) / counts[axis]);
        let edges = |square: &Square| {
            let [column, row] =
                [columns[square.places[0] as usize], rows[square.places[1] as usize]];
            let corner = |x: usize, y: usize| area.at([x as f64 / counts[0], y as f64 / counts[1]]);
            let min = corner(column, row + 1).map(f64::floor);
            let max = corner(column + 1, row).map(f64::floor);
            (min, [0, 1].map(|axis| max[axis].max(min[axis] + 1.0)))
        };
        let shade = |value| (values.along(value) * (SHADES - 1) as f64).round() as usize;
        let has_symbols = side[0].min(side[1]) >= 0.5 * chart.unit;
        let color = |square: &Square| match (square.value, square.mark) {
            (Some(value), _) => colors[shade(value)],
            (None, Some(mark)) if !has_symbols => mark.color(),
            (None, mark) => PAPER.towards(mark.map_or(PAPER, CaseMark::color), 0.15),
        };
        // Where squares share a pixel, marks and then the highest values come last, and so show.
        let mut squares = Vec::from_iter(&self.squares);
        squares.sort_by_key(|square| (square.mark, square.value));
        for square in &squares {
            let (min, max) = edges(square);
            chart.shapes.push((Figure::Rectangle { min, max }, color(square)));
        }
        let height = self.text_height(side, chart.unit);
        for square in squares.into_iter().filter(|_| has_symbols) {
            let (min, max) = edges(square);
            let centre = [0, 1].map(|axis| min[axis].midpoint(max[axis]));
            if let Some(mark) = square.mark {
                let radius = (0.3 * side[0].min(side[1])).min(0.45 * chart.unit);
                chart.shapes.extend(mark.shapes(centre, radius));
            } else if let Some((value, height)) = square.value.zip(height) {
                let text = Figure::Text { centre, height, text: self.text(value) };
                chart.shapes.push((text, color(square).ink()));
            }
        }
        for mark in CaseMark::ALL {
            if self.squares.iter().any(|square| square.mark == Some(mark)) {
                mark.explain(&mut chart.key);
            }
        }
        color_bar(chart, values, [area.max[0] + chart.unit, bar_width], &colors)
    }

    fn value_axis(&self, scale: PlotScale) -> Axis {
        let values = || self.squares.iter().filter_map(|square| square.value);
        let is_log = match scale {
            PlotScale::Auto => self.unit == Unit::Count && self.magnitudes.are_skewed(),
            scale => scale != PlotScale::Linear,
        };
        let extent = [values().min(), values().max()].map(Option::unwrap_or_default);
        Axis::new(&self.titles[2], self.unit.clone(), extent, is_log)
    }

    /// A value as it is written in its square. A share has one decimal.
    fn text(&self, value: i64) -> String {
        match self.unit {
            Unit::Share => format!("{:.1}%", value as f64 / super::axis::share(1, 100) as f64),
            _ => self.unit.text(value, false),
        }
    }

    /// The height at which every value fits a square with these sides, if it can then be read.
    fn text_height(&self, side: Point, unit: f64) -> Option<f64> {
        let values = self.squares.iter().filter_map(|square| square.value);
        let widest = values.map(|value| text_width(&self.text(value), 1.0)).fold(1.0, f64::max);
        Some((0.85 * side[0] / widest).min(0.8 * side[1]).min(unit))
            .filter(|&fit| fit >= 0.5 * unit)
    }
}

/// The colours along the axis of the values, at `left`, with `labels` pixels for its ticks and title.
fn color_bar(
    chart: &mut Chart,
    values: Axis,
    [left, labels]: Point,
    colors: &[Color],
) -> Result<()> {
    let axes = [Axis::new("", Unit::Count, [0, 1], false), values];
    let area = chart.draw(axes, [left, chart.unit], (LabelAreaPosition::Right, labels), false)?;
    let corner = |x, shade: usize| area.at([x, shade as f64 / SHADES as f64]).map(f64::round);
    for (shade, &color) in colors.iter().enumerate() {
        let (min, max) = (corner(0.0, shade + 1), corner(1.0, shade));
        chart.shapes.push((Figure::Rectangle { min, max }, color));
    }
    Ok(())
}
