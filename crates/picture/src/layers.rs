//! What a picture is made of, laid one on another: cells, a path, writing, marks and the legend.

use std::ops::Range;

use gambado_core::{Result, Rules};
use gambado_store::Atlas;

use crate::canvas::Canvas;
use crate::encode::Metadata;
use crate::field::{self, Field};
use crate::grid::CellGrid;
use crate::layout::{self, Layout, MOST_SVG_MOVES};
use crate::legend::Legend;
use crate::page::Page;
use crate::path::{self, Path, Style};
use crate::picture::Source;
use crate::recording::Part;
use crate::resample::{self, Resampler};
use crate::rows::{OnProgress, Rows};
use crate::shape::{self, Shape};
use crate::svg::Svg;
use crate::{Annotation, Color, Picture, facts, tiles};

/// Takes the page each time that it has grown.
type EachFrame<'a> = &'a mut dyn FnMut(&mut Page<Canvas>) -> Result<()>;

impl Picture {
    pub(crate) fn legend(&self) -> Option<Legend> {
        let (width, hollow) = (self.layout.frame.width, self.layout.annotation != Annotation::None);
        Legend::new(&self.rules, &self.facts, &self.options, &self.palette, width, hollow)
    }

    pub(crate) fn size(&self, legend: Option<&Legend>) -> [usize; 2] {
        let [width, height] = [self.layout.frame.width, self.layout.frame.height];
        legend.map_or([width, height], |legend| [legend.width, height + legend.height])
    }

    /// The style of a walk whose path is known.
    fn style(&self) -> Option<Style> {
        let (Rules::Walk(walk), Source::Recording(recording)) = (&self.rules, &self.source) else {
            return None;
        };
        let (frame, options) = (&self.layout.frame, &self.options);
        Some(Style::new(frame, self.facts.count, recording.path_length, walk.walkers(), options))
    }

    pub(crate) fn grid(&mut self, watch: OnProgress) -> Result<CellGrid> {
        let scope = self.layout.frame.scope;
        match &mut self.source {
            Source::Recording(recording) => {
                let mut grid = CellGrid::from_recording(scope, &self.rules, recording, watch)?;
                self.proved.iter().for_each(|proved| proved.fill(&mut grid));
                Ok(grid)
            }
            Source::Atlas(atlas) => tiles::grid(atlas, scope),
            Source::Painted(_) => unreachable!("only a plain PNG is painted as it comes"),
        }
    }

    /// The colour of a cell by its value in a [`CellGrid`].
    fn cell_colors(&self) -> impl Fn(Option<u64>) -> Color + '_ {
        let owners = field::owner_colors(&self.palette, &self.layout.frame);
        let (palette, lined) = (&self.palette, self.style().is_some_and(|style| style.tiled));
        move |value| match (value, &self.rules) {
            (None, _) => palette.background(),
            (Some(owner), Rules::Place(_)) => owners[owner as usize],
            (Some(value), _) => match palette.of_value(value as f64, self.facts.largest) {
                color if lined => path::tile_color(palette, color),
                color => color,
            },
        }
    }

    /// What lies over the cells: their writing, and a walk's marks.
    fn overlay(&mut self, watch: OnProgress) -> Result<Vec<Shape>> {
        let Layout { frame, annotation } = self.layout;
        let written = annotation != Annotation::None;
        let mut shapes = match written {
            true => {
                self.grid(watch)?.shapes(&self.rules, annotation, &frame, &self.cell_colors())?
            }
            false => Vec::new(),
        };
        shapes.extend(facts::mark_shapes(&self.facts, &frame, self.palette.background(), written));
        Ok(shapes)
    }

    fn legend_canvas(&self) -> Option<Canvas> {
        let legend = self.legend()?;
        let mut canvas = Canvas::new(legend.width, legend.height, self.palette.background());
        shape::draw(&mut canvas, &legend.shapes);
        Some(canvas)
    }

    /// The tiles of a board whose pixels can be worked out row by row, without a canvas.
    pub(crate) fn resampled(&self) -> Option<&Atlas> {
        let Source::Atlas(atlas) = &self.source else { return None };
        resample::suits(&self.rules, &self.layout).then_some(atlas)
    }

    /// The pixels of the finished picture.
    pub(crate) fn pixels(&mut self, watch: OnProgress) -> Result<Box<dyn Rows>> {
        Ok(match self.resampled() {
            Some(atlas) => {
                let board = Resampler::new(atlas, &self.layout.frame, &self.palette);
                Box::new(Page { board, legend: self.legend_canvas() })
            }
            None => Box::new(self.page(1, &mut |_| Ok(()), watch)?),
        })
    }

    /// The finished page. On the way, `show` gets all but the last of `frames` stages.
    pub(crate) fn page(
        &mut self,
        frames: u32,
        show: EachFrame,
        watch: OnProgress,
    ) -> Result<Page<Canvas>> {
        let (frame, paper) = (self.layout.frame, self.palette.background());
        let (style, largest) = (self.style(), self.facts.largest);
        let painted =
            if let Source::Painted(canvas) = &mut self.source { canvas.take() } else { None };
        let canvas = painted.unwrap_or_else(|| Canvas::new(frame.width, frame.height, paper));
        let mut page = Page { board: canvas, legend: self.legend_canvas() };
        match &mut self.source {
            Source::Painted(_) => {}
            Source::Atlas(atlas) => {
                tiles::paint(atlas, &mut page.board, &frame, &self.palette, largest, watch)?;
            }
            Source::Recording(recording) => {
                let mut field = Field::new(frame, self.rules.board(), &self.palette);
                let mut path = style.map(|style| Path::new(frame, style, &self.palette));
                let light = |value: u32| self.palette.of_value(value.into(), largest).light();
                let (total, mut shown) = (recording.len, 0);
                recording.replay(&mut |part, done| {
                    for offsets in chunks(part.len(), frame.pitch()) {
                        let mut start = offsets.start;
                        while start < offsets.end {
                            let due = growth(total, shown + 1, frames).max(done + start + 1);
                            let (canvas, end) = (&mut page.board, offsets.end.min(due - done));
                            let range = start as usize..end as usize;
                            match (part, &mut path) {
                                (Part::Moves(moves), Some(path)) => {
                                    path.paint(canvas, &moves[range])
                                }
                                (Part::Owners(owners), _) => {
                                    field.owners(canvas, owners, start..end)
                                }
                                (Part::Values(first, values), _) => {
                                    field.values(canvas, first + start, &values[range], light);
                                }
                                _ => {}
                            }
                            if done + end == due && shown + 1 < frames {
                                field.flush(canvas);
                                show(&mut page)?;
                                shown += 1;
                            }
                            watch((done + end) as f64 / total as f64)?;
                            start = end;
                        }
                    }
                    page.board.check()
                })?;
                field.flush(&mut page.board);
                (shown + 1..frames).try_for_each(|_| show(&mut page))?;
            }
        }
        if let Some(proved) = &self.proved {
            proved.paint(&mut page.board, &frame, &self.palette, watch)?;
        }
        shape::draw(&mut page.board, &self.overlay(&mut |_| watch(1.0))?);
        Ok(page)
    }

    pub(crate) fn svg(&mut self, metadata: &Metadata, watch: OnProgress) -> Result<String> {
        let (frame, style, legend) = (self.layout.frame, self.style(), self.legend());
        let size = self.size(legend.as_ref());
        let mut svg = Svg::new(size, self.palette.background(), metadata);
        svg.part([(size[0] - frame.width) / 2, 0], [frame.width, frame.height], |svg| {
            if self.layout.is_listable() && style.is_none_or(|style| style.tiled) {
                let gap = if style.is_some() { field::grout(&frame) } else { field::gap(&frame) };
                svg.cells(&self.grid(&mut |_| watch(0.0))?, &frame, gap, &self.cell_colors());
            }
            if let (Some(style), Source::Recording(recording)) = (style, &mut self.source) {
                let (total, mut drawn) = (recording.len, 0);
                recording.replay(&mut |part, done| {
                    if let Part::Moves(moves) = part {
                        drawn += svg.moves(moves, &frame, &style, self.palette.colors());
                    }
                    watch(done as f64 / total as f64)?;
                    if drawn > MOST_SVG_MOVES { Err(layout::too_many_moves()) } else { Ok(()) }
                })?;
            }
            self.overlay(&mut |_| watch(1.0)).map(|shapes| svg.shapes(&shapes))
        })?;
        if let Some(Legend { width, height, shapes }) = legend {
            svg.part([0, frame.height], [width, height], |svg| svg.shapes(&shapes));
        }
        Ok(svg.finish())
    }
}

/// The steps or cells that one of `frames` stages shows. They grow as its square, so that a board
/// widens at an even pace.
fn growth(total: u64, stage: u32, frames: u32) -> u64 {
    (u128::from(total) * u128::from(stage).pow(2) / u128::from(frames).pow(2)) as u64
}

/// Cuts `0..len` into parts of some million pixels at most, between which the work can be stopped.
fn chunks(len: u64, pitch: f64) -> impl Iterator<Item = Range<u64>> {
    let most = (4e6 / (pitch * pitch)).clamp(1.0, 1e7) as u64;
    (0..len).step_by(most as usize).map(move |start| start..len.min(start + most))
}
