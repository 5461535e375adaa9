//! A finished plot, and its file.

use std::io::Write;

use gambado_core::{Error, Result};

use super::PlotOptions;
use super::chart::Chart;
use super::heat_map::HeatMap;
use super::lines::Lines;
use crate::canvas::Canvas;
use crate::encode::{self, cannot_encode};
use crate::palette::PAPER;
use crate::panel::Panel;
use crate::rows::{EachRow, Rows};
use crate::svg::Svg;
use crate::{Format, shape};

pub(super) enum Content {
    Lines(Lines),
    HeatMap(HeatMap),
}

/// A plot that has all its data, and can be written any number of times.
pub struct Plot {
    /// The title, unless the options have one.
    pub(super) subject: Option<String>,
    pub(super) content: Content,
}

impl Plot {
    /// Gives it a title for when the options have none.
    #[must_use]
    pub fn about(self, subject: impl Into<String>) -> Self {
        Self { subject: Some(subject.into()), ..self }
    }

    /// Whether it has nothing to show. Such a plot cannot be written.
    pub fn is_empty(&self) -> bool {
        match &self.content {
            Content::Lines(Lines { lines, marked, .. }) => {
                lines.iter().map(|line| &line.series).chain(marked).all(|series| series.is_empty())
            }
            Content::HeatMap(map) => map.is_empty(),
        }
    }

    /// The bytes of its file.
    pub fn to_bytes(&self, options: &PlotOptions) -> Result<Vec<u8>> {
        let mut bytes = Vec::new();
        self.write(options, &mut bytes).map(|()| bytes)
    }

    /// Writes its file.
    pub fn write(&self, options: &PlotOptions, out: &mut dyn Write) -> Result<()> {
        let width = options.check()?;
        let mut chart = Chart::new(width);
        match &self.content {
            _ if self.is_empty() => return Err(Error::failure("there is nothing to plot")),
            Content::Lines(lines) => lines.draw(&mut chart, options.scale)?,
            Content::HeatMap(map) => map.draw(&mut chart, options.scale)?,
        }
        let title = options.title.clone().or_else(|| self.subject.clone());
        let title = title.filter(|title| !title.is_empty());
        let mut heading = Panel::new(width, (1.15 * chart.unit).round(), PAPER);
        heading.paragraph(title.as_deref().unwrap_or_default(), PAPER.ink());
        let mut bands = vec![
            (heading.height(), heading.shapes),
            (chart.size[1], chart.shapes),
            (chart.key.height(), chart.key.shapes),
        ];
        bands.retain(|(_, shapes)| !shapes.is_empty());
        let (mut page, metadata) =
            (Bands { width, bands }, encode::metadata(title, options.command.clone()));
        if options.format == Format::Png {
            return encode::write_png(&mut page, &metadata, out, &mut |_| Ok(()));
        }
        let (mut svg, mut top) = (Svg::new(page.size(), PAPER, &metadata), 0);
        for (height, shapes) in &page.bands {
            svg.part([0, top], [width, *height], |svg| svg.shapes(shapes));
            top += height;
        }
        out.write_all(svg.finish().as_bytes()).map_err(cannot_encode)
    }
}

/// Parts of a page from the top down, each with its height.
struct Bands {
    width: usize,
    bands: Vec<(usize, Vec<shape::Shape>)>,
}

impl Rows for Bands {
    fn size(&self) -> [usize; 2] {
        [self.width, self.bands.iter().map(|(height, _)| height).sum()]
    }

    fn rows(&mut self, each: EachRow) -> Result<()> {
        let mut more = true;
        for (height, shapes) in &self.bands {
            if more {
                let mut canvas = Canvas::new(self.width, *height, PAPER);
                shape::draw(&mut canvas, shapes);
                canvas.rows(&mut |row| each(row).inspect(|&wanted| more = wanted))?;
            }
        }
        Ok(())
    }
}
