//! Cells as areas of colour. A pixel is the mean, in linear light, of all that lies within it.
//!
//! A board's cells come in straight runs. Where a pixel covers many cells, whole words of a run's
//! bit planes are counted at once: in [`strips`] along the axes, or by [`slant`] across them.
//! Otherwise each cell is added by itself.

mod count;
mod slant;
mod strips;

use std::ops::Range;

use gambado_core::Owners;
use gambado_core::board::{Board, Bounds, Cell, Lattice};
use gambado_core::internal::vectorised;

use crate::Palette;
use crate::canvas::Canvas;
use crate::color::{self, Light};
use crate::frame::Frame;
use count::BitCounter;
use slant::Slant;
use strips::Strips;

/// Shorter runs are quicker cell by cell.
const LONG_RUN: u64 = 24;

/// Runs are counted a word at a time only with more cells than this along a pixel's edge.
pub(crate) const LEAST_COUNTED: f64 = 1.99;

/// From this many pixels across, a hexagon is drawn as one, and no longer as a brick.
const HEXAGON: f64 = 2.0;

/// From this many pixels across, hexagons have gaps between them.
const GAPPED: f64 = 10.0;

/// Cells with consecutive indices along a straight line, all within the picture.
#[derive(Clone, Copy)]
struct Run {
    index: u64,
    cell: Cell,
    step: Cell,
    len: u64,
}

/// A run, whose cells are `bits` of the players' `planes`.
struct OwnedRun<'a> {
    run: Run,
    planes: &'a [Vec<u64>],
    bits: Range<u64>,
}

pub(crate) struct Field {
    frame: Frame,
    board: Board,
    /// One more than the highest index in the picture.
    end: u64,
    /// The light of an empty cell, and then of each player's.
    lights: Vec<Light>,
    strips: Strips,
    slant: Slant,
    counter: BitCounter,
}

/// The colours of an empty cell and then of each player's. Among hexagons with gaps, an empty cell
/// is tinted so that it shows.
pub(crate) fn owner_colors(palette: &Palette, frame: &Frame) -> Vec<crate::Color> {
    let paper = palette.background();
    let empty = if gap(frame) > 0.0 { paper.towards(paper.ink(), 0.07) } else { paper };
    [empty].into_iter().chain(palette.colors().iter().copied()).collect()
}

/// The pixels between two hexagons.
pub(crate) fn gap(frame: &Frame) -> f64 {
    let gapped = frame.scope.lattice == Lattice::Hex && frame.pitch() >= GAPPED;
    if gapped { grout(frame) } else { 0.0 }
}

/// The pixels between two cells that are drawn apart.
pub(crate) fn grout(frame: &Frame) -> f64 {
    frame.pitch() / 20.0
}

impl Field {
    pub(crate) fn new(frame: Frame, board: Board, palette: &Palette) -> Self {
        Self {
            frame,
            board,
            end: board.highest_within(frame.scope.region).map_or(0, |index| index + 1),
            lights: owner_colors(palette, &frame).into_iter().map(crate::Color::light).collect(),
            strips: Strips::default(),
            slant: Slant::default(),
            counter: BitCounter::default(),
        }
    }

    /// Paints the cells of `owners` with these offsets. They show after a [`flush`](Self::flush).
    pub(crate) fn owners(&mut self, canvas: &mut Canvas, owners: &Owners, offsets: Range<u64>) {
        vectorised(
            #[inline(always)]
            || self.paint_owners(canvas, owners, offsets),
        );
    }

    #[inline(always)]
    fn paint_owners(&mut self, canvas: &mut Canvas, owners: &Owners, offsets: Range<u64>) {
        let Self { frame, lights, strips, slant, counter, .. } = self;
        let planes = &owners.planes[..];
        let cells_a_pixel = 1.0 / frame.zoom[0].max(frame.zoom[1]);
        let indices = owners.start + offsets.start..self.end.min(owners.start + offsets.end);
        for run in runs(self.board, frame.scope.region, indices) {
            let bits = run.index - owners.start..run.index - owners.start + run.len;
            let long = run.len >= LONG_RUN && frame.scope.lattice.chebyshev(run.step) == 1;
            let level = run.step.y == 0 || (run.step.x == 0 && frame.scope.lattice != Lattice::Hex);
            if long && level && cells_a_pixel > LEAST_COUNTED {
                strips.add(canvas, frame, lights, OwnedRun { run, planes, bits }, counter);
            } else if long && cells_a_pixel > slant::LEAST_CELLS {
                slant.add(canvas, frame, lights, OwnedRun { run, planes, bits }, counter);
            } else {
                let mut cell = run.cell;
                for start in bits.clone().step_by(64) {
                    let count = (bits.end - start).min(64) as usize;
                    for &owner in &count::owners(planes, start, count)[..count] {
                        paint_cell(canvas, frame, cell, &lights[usize::from(owner)]);
                        cell = cell + run.step;
                    }
                }
            }
        }
    }

    /// Paints the cells from the index `start` on, each in the light of its value.
    pub(crate) fn values(
        &self,
        canvas: &mut Canvas,
        start: u64,
        values: &[u32],
        light: impl Fn(u32) -> Light,
    ) {
        let indices = start..self.end.min(start + values.len() as u64);
        for run in runs(self.board, self.frame.scope.region, indices) {
            let values = &values[(run.index - start) as usize..][..run.len as usize];
            for (i, &value) in (0..).zip(values) {
                paint_cell(canvas, &self.frame, run.cell + run.step * i, &light(value));
            }
        }
    }

    pub(crate) fn flush(&mut self, canvas: &mut Canvas) {
        self.strips.flush(canvas, &self.lights);
    }
}

/// The ranges of those of some indices whose cells are within `region`.
pub(crate) fn indices_within(
    board: Board,
    region: Bounds,
    indices: Range<u64>,
) -> impl Iterator<Item = Range<u64>> {
    runs(board, region, indices).map(|run| run.index..run.index + run.len)
}

/// The parts within `region` of the straight runs that hold these indices.
#[inline(always)]
fn runs(board: Board, region: Bounds, mut indices: Range<u64>) -> impl Iterator<Item = Run> {
    std::iter::from_fn(move || {
        while !indices.is_empty() {
            let (index, line) = (indices.start, board.line(indices.start));
            let (mut first, mut end) = (0, line.len.min(indices.end - index) as i64);
            indices.start += end as u64;
            if !region.contains(line.cell) || !region.contains(line.cell + line.step * (end - 1)) {
                let axes = |cell: Cell| [cell.x, cell.y, cell.z];
                let (low, high) = (axes(region.min - line.cell), axes(region.max - line.cell));
                for (axis, step) in axes(line.step).into_iter().enumerate() {
                    let (low, high) =
                        if step < 0 { (-high[axis], -low[axis]) } else { (low[axis], high[axis]) };
                    if step != 0 {
                        first = first.max(-(-low).div_euclid(step.abs()));
                        end = end.min(high.div_euclid(step.abs()) + 1);
                    } else if low > 0 || high < 0 {
                        end = 0;
                    }
                }
            }
            if first < end {
                let (cell, len) = (line.cell + line.step * first, (end - first) as u64);
                return Some(Run { index: index + first as u64, cell, step: line.step, len });
            }
        }
        None
    })
}

/// Adds one cell to the pixels under it.
#[inline(always)]
pub(crate) fn paint_cell(canvas: &mut Canvas, frame: &Frame, cell: Cell, light: &Light) {
    if frame.scope.lattice == Lattice::Hex && frame.zoom[0] >= HEXAGON {
        let add = |pixel: &mut Light, share| color::add(pixel, light, share);
        return inside_cell(canvas, frame, cell, gap(frame), add);
    }
    let ([x, y], size) = (frame.at(cell), frame.brick());
    canvas.add([x - size[0] / 2.0, y - size[1] / 2.0], size, light);
}

/// Calls `paint` on the pixels under a square or a hexagon, with the share of each that it covers.
pub(crate) fn inside_cell(
    canvas: &mut Canvas,
    frame: &Frame,
    cell: Cell,
    gap: f64,
    paint: impl Fn(&mut Light, f64),
) {
    let ([x, y], [wide, tall]) = (frame.at(cell), frame.zoom);
    let is_hex = frame.scope.lattice == Lattice::Hex;
    let (reach, inner) = ([wide / 2.0 + 0.5, tall * 0.58 + 0.5], (wide - gap) / 2.0);
    canvas.within([x - reach[0], y - reach[1]], [x + reach[0], y + reach[1]], |corner, pixel| {
        let (dx, dy) = ((corner[0] + 0.5 - x).abs(), (corner[1] + 0.5 - y).abs() * wide / tall);
        let outside = dx.max(if is_hex { dx / 2.0 + dy * Lattice::HEX_ROW } else { dy }) - inner;
        paint(pixel, (0.5 - outside).clamp(0.0, 1.0));
    });
}
