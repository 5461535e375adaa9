//! The cells that a run has jumped over, from the formulas of its proved pattern.
//!
//! Up to some hundred cells across a pixel, every cell is painted as if it had been played. Farther
//! out a pixel takes the exact shares of the wedges under it, so the cost is that of the pixels.

use std::ops::Range;
use std::sync::Arc;

use gambado_core::board::Board;
use gambado_core::settle::{DistantView, Pattern};
use gambado_core::{Owners, Result};

use crate::Palette;
use crate::canvas::Canvas;
use crate::color::{self, Light};
use crate::field::{self, Field};
use crate::frame::{Frame, Point};
use crate::grid::CellGrid;
use crate::rows::OnProgress;

/// Every cell is painted up to this many across a pixel, or across the whole picture. Either takes
/// about a second at the usual size.
const MOST_A_PIXEL: f64 = 100.0;
const MOST_ACROSS: f64 = 65_536.0;

/// The most cells that are read at once.
const PART: u64 = 1 << 22;

/// The samples along each edge of a pixel whose corners differ.
const SAMPLES: u32 = 8;

/// With fewer cells than this along one edge, a pixel does not hold a wedge's mean.
const THIN: f64 = 32.0;

/// Cells that follow a pattern.
pub(crate) struct Proved {
    pub(crate) pattern: Arc<Pattern>,
    pub(crate) board: Board,
    pub(crate) indices: Range<u64>,
}

impl Proved {
    /// Adds them to a grid.
    pub(crate) fn fill(&self, grid: &mut CellGrid) {
        for (cell, value) in grid.cells().zip(&mut grid.values) {
            if let Some(index) = self.board.index(cell).filter(|at| self.indices.contains(at)) {
                *value = self.pattern.owner(index).map(u64::from);
            }
        }
    }

    /// Adds them to a canvas that has the earlier cells.
    pub(crate) fn paint(
        &self,
        canvas: &mut Canvas,
        frame: &Frame,
        palette: &Palette,
        watch: OnProgress,
    ) -> Result<()> {
        if frame.scope.across() <= MOST_ACROSS || 1.0 / frame.pitch() <= MOST_A_PIXEL {
            self.paint_cells(canvas, frame, palette, watch)
        } else {
            Distant::new(self, frame, palette).paint(canvas, watch)
        }
    }

    fn paint_cells(
        &self,
        canvas: &mut Canvas,
        frame: &Frame,
        palette: &Palette,
        watch: OnProgress,
    ) -> Result<()> {
        let (board, region) = (self.board, frame.scope.region);
        let Some(highest) = board.highest_within(region) else { return Ok(()) };
        // A step along an axis crosses one ring at most.
        let lowest_ring = board.ring(highest).saturating_sub(frame.scope.counts().iter().sum());
        let start = self.indices.start.max(board.ring_start(lowest_ring));
        let indices = start..self.indices.end.min(highest + 1);
        let (mut field, mut owners) = (Field::new(*frame, board, palette), Owners::default());
        for run in field::indices_within(board, region, indices.clone()) {
            for start in run.clone().step_by(PART as usize) {
                self.pattern.read(start..run.end.min(start + PART), &mut owners);
                field.owners(canvas, &owners, 0..owners.len);
            }
            canvas.check()?;
            watch((run.end - indices.start) as f64 / (indices.end - indices.start) as f64)?;
        }
        field.flush(canvas);
        Ok(())
    }
}

/// What lies at a point of a picture.
#[derive(Clone, Copy, PartialEq)]
enum Sample {
    Outside,
    /// A cell that is on the canvas already.
    Played,
    /// An owner, or a [look](DistantView::look).
    Look(usize),
}

/// A pattern that is seen from so far that its cells cannot be told apart.
struct Distant<'a> {
    proved: &'a Proved,
    frame: &'a Frame,
    /// Unless the picture is too thin for it.
    view: Option<DistantView<'a>>,
    /// The light of each look.
    lights: Vec<Light>,
}

impl<'a> Distant<'a> {
    fn new(proved: &'a Proved, frame: &'a Frame, palette: &Palette) -> Self {
        let is_thin = frame.scope.span().iter().any(|&cells| cells < THIN);
        let view = (!is_thin).then(|| DistantView::new(&proved.pattern));
        let owners = field::owner_colors(palette, frame).into_iter().map(crate::Color::light);
        let mut lights: Vec<Light> = owners.take(1 + proved.pattern.players()).collect();
        for shares in view.iter().flat_map(DistantView::arcs) {
            let mut mean = lights[0];
            for (share, light) in shares.iter().zip(&lights[1..]) {
                let share = share.0 as f64 / share.1 as f64;
                color::add(&mut mean, light, share);
                color::add(&mut mean, &lights[0], -share);
            }
            lights.push(mean);
        }
        Self { proved, frame, view, lights }
    }

    fn sample(&self, at: Point) -> Sample {
        let (Proved { pattern, board, indices }, cell) = (self.proved, self.frame.cell_at(at));
        match board.index(cell).filter(|_| self.frame.scope.region.contains(cell)) {
            Some(index) if index < indices.start => Sample::Played,
            Some(index) if index < indices.end => Sample::Look(match &self.view {
                Some(view) => view.look(index),
                None => pattern.owner(index).map_or(0, usize::from),
            }),
            _ => Sample::Outside,
        }
    }

    fn paint(&self, canvas: &mut Canvas, watch: OnProgress) -> Result<()> {
        let Frame { width, height, .. } = *self.frame;
        let corners = |y: usize| -> Vec<Sample> {
            (0..=width).map(|x| self.sample([x as f64, y as f64])).collect()
        };
        let mut above = corners(0);
        for y in 0..height {
            let below = corners(y + 1);
            for x in 0..width {
                let alike = [above[x + 1], below[x], below[x + 1]] == [above[x]; 3];
                // A board's tip, or the cells that were played, can lie between the corners.
                let is_inner = x > 0 && y > 0 && x + 1 < width && y + 1 < height;
                match above[x] {
                    Sample::Played if alike => {}
                    Sample::Outside if alike && is_inner => {}
                    Sample::Look(look) if alike && self.view.is_some() => {
                        let pixel = canvas.pixel(x, y);
                        color::add(pixel, &self.lights[look], (1.0 - pixel[3]).max(0.0));
                    }
                    _ => self.average([x as f64, y as f64], canvas.pixel(x, y)),
                }
            }
            above = below;
            canvas.check()?;
            watch(y as f64 / height as f64)?;
        }
        Ok(())
    }

    /// Fills up a pixel from many samples. They lie on a lattice that is slanted by the golden ratio,
    /// so that no two share a row, a column or a diagonal of cells.
    fn average(&self, [left, top]: Point, pixel: &mut Light) {
        let count = SAMPLES.pow(2) * if self.view.is_some() { 1 } else { 16 };
        let (mut sum, mut inside) = ([0.0; 4], 0.0);
        for i in (0..count).map(|i| f64::from(i) + 0.5) {
            let at = [left + i / f64::from(count), top + (i * 0.618_033_988_749_895).fract()];
            let sample = self.sample(at);
            inside += f64::from(sample != Sample::Outside) / f64::from(count);
            if let Sample::Look(look) = sample {
                color::add(&mut sum, &self.lights[look], 1.0);
            }
        }
        // Where no sample has met the pattern, the cells that were played stand for it.
        let mean = if sum[3] > 0.0 { sum } else { *pixel };
        if mean[3] > 0.0 {
            color::add(pixel, &mean, (inside - pixel[3]).max(0.0) / mean[3]);
        }
    }
}
