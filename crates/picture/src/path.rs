//! A walk, coloured along its length: as a line where one could be followed, else as its cells.

use gambado_core::StepKind;
use gambado_core::board::{Bounds, Cell, Lattice};

use crate::canvas::Canvas;
use crate::color::{self, Light};
use crate::frame::{Frame, Point, Scope};
use crate::palette::SHADES;
use crate::recording::Move;
use crate::{Color, Format, Options, Palette, field, shape};

/// From this many pixels across, the visited cells lie as dim tiles under the line.
const TILED: f64 = 10.0;

/// How a walk is drawn.
#[derive(Clone, Copy)]
pub(crate) struct Style {
    /// The width of the line, if there is one.
    pub(crate) width: Option<f64>,
    pub(crate) tiled: bool,
    /// Whether moves are lit by their direction.
    sheen: bool,
    moves: u64,
    walkers: u8,
}

impl Style {
    /// The style for a path of this `length` in cells. A vector picture always has a line.
    pub(crate) fn new(
        frame: &Frame,
        moves: u64,
        length: f64,
        walkers: u8,
        options: &Options,
    ) -> Self {
        let (pitch, stride) = (frame.pitch(), length / moves.max(1) as f64);
        let side = frame.width.max(frame.height) as f64;
        let flat = frame.scope.lattice != Lattice::Cubic;
        // How often a line one pixel wide would cover the picture. A region may hold little of the
        // path, but no part of a plane is covered more often than once a cell.
        let coats = length * pitch / (side * side);
        let coats = if flat { coats.min(stride / pitch) } else { coats };
        let followed = coats <= if pitch >= 2.5 { 4.0 } else { 0.4 };
        let dense = if flat { 0.3 * pitch / stride.max(1.5) } else { 0.0 };
        let width = (0.3 / coats).min((side / 700.0).max(0.06 * pitch)).max(dense);
        let lined = options.format == Format::Svg || (followed && !frame.is_exact());
        Self {
            width: lined.then_some(width),
            tiled: lined && flat && pitch >= TILED,
            sheen: flat && coats > 0.35 && options.colors.is_none(),
            moves,
            walkers,
        }
    }

    /// The step of the colour map.
    #[inline(always)]
    pub(crate) fn shade(&self, time: u64, walker: u8) -> usize {
        let share = time as i64 as f64 / self.moves.max(1) as i64 as f64;
        (share_of_map(share, walker, self.walkers) * (SHADES - 1) as f64 + 0.5) as i32 as usize
    }
}

/// The place on the colour map for a share of the moves. Each of several walkers keeps to a part.
#[inline(always)]
pub(crate) fn share_of_map(share: f64, walker: u8, walkers: u8) -> f64 {
    match walkers {
        1 => share,
        _ => (f64::from(walker - 1) + 0.45 * share) / (f64::from(walkers) - 0.55),
    }
}

/// The colour of a visited cell under a line of `color`.
pub(crate) fn tile_color(palette: &Palette, color: Color) -> Color {
    palette.background().towards(color, 0.2)
}

pub(crate) struct Path {
    frame: Frame,
    style: Style,
    /// For each shade, the light of the line and of a tile.
    lights: Vec<[Light; 2]>,
    /// For each walker, where the line drawn so far ends.
    pens: Vec<Point>,
    paper: Light,
}

impl Path {
    pub(crate) fn new(frame: Frame, style: Style, palette: &Palette) -> Self {
        let lights = |&color: &Color| [color.light(), tile_color(palette, color).light()];
        let lights = palette.colors().iter().map(lights).collect();
        Self {
            frame,
            style,
            lights,
            paper: palette.background().light(),
            pens: vec![[0.0; 2]; usize::from(style.walkers) + 1],
        }
    }

    pub(crate) fn paint(&mut self, canvas: &mut Canvas, moves: &[Move]) {
        let Self { frame, style, lights, pens, paper } = self;
        for step in moves {
            let [line, tile] = &lights[style.shade(step.time, step.walker)];
            let line = &mut { *line };
            if style.sheen {
                color::cover(line, paper, 1.0 - sheen(frame.scope.lattice, step.to - step.from));
            } else if frame.scope.lattice == Lattice::Cubic {
                color::cover(line, paper, 1.0 - nearness(&frame.scope, step.from + step.to));
            }
            let arrives = step.kind != StepKind::Retreat && frame.scope.region.contains(step.to);
            let Some(width) = style.width else {
                if arrives {
                    field::paint_cell(canvas, frame, step.to, line);
                }
                continue;
            };
            if arrives && style.tiled {
                lay_tile(canvas, frame, step.to, tile);
            }
            let (pen, to) = (&mut pens[usize::from(step.walker)], frame.at(step.to));
            if step.kind == StepKind::Start {
                *pen = to;
            } else if (to[0] - pen[0]).abs().max((to[1] - pen[1]).abs()) >= 1.0 {
                // Moves within a pixel are drawn together.
                shape::stroke(canvas, std::mem::replace(pen, to), to, width, line);
            }
        }
    }
}

/// How much light a move catches, like a thread of satin. Where the path is too dense to follow,
/// this still shows which way it runs.
#[inline(always)]
fn sheen(lattice: Lattice, offset: Cell) -> f64 {
    let [x, y] = lattice.centre(offset);
    // The squared cosine of the angle to the light, which lies between a knight's directions.
    let towards = 0.866 * x + 0.5 * y;
    if offset == Cell::default() { 1.0 } else { 0.25 + 0.75 * towards * towards / (x * x + y * y) }
}

/// How much light reaches the eye from a move in space, given the sum of its ends.
fn nearness(scope: &Scope, ends: Cell) -> f64 {
    let Bounds { min, max, .. } = scope.region;
    let [radius, depth] = [depth(max - min, true), depth(ends - min - max, false)];
    let near = (0.55 + 0.75 * depth / radius.max(1.0)).clamp(0.0, 1.0);
    0.04 + 0.96 * near * near
}

/// How far an offset reaches towards the eye, or how far the box that it spans can.
fn depth(Cell { x, y, z }: Cell, of_box: bool) -> f64 {
    0.44 * x as f64 + if of_box { 0.8 } else { -0.8 } * y as f64 + 0.41 * z as f64
}

/// Slips a tile under whatever is there.
fn lay_tile(canvas: &mut Canvas, frame: &Frame, cell: Cell, light: &Light) {
    field::inside_cell(canvas, frame, cell, field::grout(frame), |pixel, share| {
        color::add(pixel, light, share * (1.0 - pixel[3]));
    });
}
