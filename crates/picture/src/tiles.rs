//! Painting a board that is kept in tiles, from its cells or from its overviews.

use gambado_core::board::{Bounds, Cell, Lattice};
use gambado_core::{Result, Rules};
use gambado_store::{Area, Atlas, Block};

use crate::canvas::Canvas;
use crate::color::{self, Light};
use crate::frame::{Frame, Scope};
use crate::grid::CellGrid;
use crate::rows::OnProgress;
use crate::{Palette, field};

/// Up to this many cells are read one by one. For more, the overviews are far quicker.
const MOST_CELLS: u64 = 1 << 27;

/// The overviews are read at the finest level that has no more blocks than this.
const MOST_BLOCKS: u64 = 1 << 26;

/// The side of the squares that are read at once.
const WINDOW: i64 = 256;

fn area(cells: Bounds) -> Area {
    Area::covering(cells, 0)
}

/// The squares of side 2^`level` that a rectangle touches.
fn coarser(cells: Bounds, level: u32) -> Bounds {
    Area::covering(cells, level).bounds()
}

/// The cells of one square of this side.
pub(crate) fn square(at: Cell, side: i64) -> Bounds {
    Bounds::new(at * side, at * side + Cell::new(side - 1, side - 1))
}

fn count(rectangle: Bounds) -> u64 {
    u64::from(area(rectangle).width) * u64::from(area(rectangle).height)
}

pub(crate) fn grid(atlas: &Atlas, scope: Scope) -> Result<CellGrid> {
    Ok(CellGrid { scope, values: atlas.cells(area(scope.region))? })
}

/// Paints the board. `largest` is the value at the end of the colour map.
pub(crate) fn paint(
    atlas: &Atlas,
    canvas: &mut Canvas,
    frame: &Frame,
    palette: &Palette,
    largest: u64,
    watch: OnProgress,
) -> Result<()> {
    let Some(kept) = atlas.extent()?.bounds.map(Area::bounds) else { return Ok(()) };
    let Some(shown) = kept.overlap(frame.scope.region) else { return Ok(()) };
    let owners: Vec<Light> =
        field::owner_colors(palette, frame).iter().map(|c| c.light()).collect();
    let is_place = matches!(atlas.rules(), Rules::Place(_));
    let of_value = |value: f64| palette.of_value(value, largest).light();
    // Mex values vary from cell to cell, so the colour of their mean is not their mean colour.
    let by_cell = count(shown) <= MOST_CELLS || matches!(atlas.rules(), Rules::Mex(_));
    let coarsest = if by_cell { 0 } else { (1.0 / frame.pitch()).max(1.0).log2() as u32 };
    let level = (1..coarsest).find(|&level| count(coarser(shown, level)) <= MOST_BLOCKS);
    let level = level.unwrap_or(coarsest);

    let units = coarser(shown, level);
    let windows = coarser(units, WINDOW.ilog2());
    for (done, window) in windows.cells().enumerate() {
        let window = square(window, WINDOW).overlap(units).expect("the window touches the units");
        if level == 0 {
            for (cell, value) in window.cells().zip(atlas.cells(area(window))?) {
                let light = |v: u64| if is_place { owners[v as usize] } else { of_value(v as f64) };
                if let Some(light) = value.map(light) {
                    field::paint_cell(canvas, frame, cell, &light);
                }
            }
        } else {
            for (at, block) in window.cells().zip(atlas.blocks(level, area(window))?.iter()) {
                let Some(part) = square(at, 1 << level).overlap(kept) else { continue };
                let mut sum = [0.0; 4];
                match block.mean() {
                    Some(mean) => color::add(&mut sum, &of_value(mean), block.cells() as f64),
                    None if block.cells() == 0 => continue,
                    None => add_owners(&mut sum, block, &owners),
                }
                spread(canvas, frame, part, &sum);
            }
        }
        canvas.check()?;
        watch(done as f64 / count(windows) as f64)?;
    }
    Ok(())
}

fn add_owners(sum: &mut Light, block: Block, lights: &[Light]) {
    let empty = block.cells().saturating_sub(block.pieces().iter().sum());
    for (light, &count) in lights.iter().zip([empty].iter().chain(block.pieces())) {
        color::add(sum, light, count as f64);
    }
}

/// Spreads the sum of some cells' light evenly over them. Hexagons make a brick again.
fn spread(canvas: &mut Canvas, frame: &Frame, cells: Bounds, sum: &Light) {
    debug_assert_ne!(frame.scope.lattice, Lattice::Cubic);
    let (Area { width, height, .. }, brick) = (area(cells), frame.brick());
    let size = [brick[0] * f64::from(width), brick[1] * f64::from(height)];
    let (first, last) = (frame.at(cells.min), frame.at(cells.max));
    let min = [0, 1].map(|axis| (first[axis] + last[axis] - size[axis]) / 2.0);
    canvas.add(min, size, &sum.map(|light| light / count(cells) as f64));
}
