//! Pictures from a board that is kept in tiles, with no need to run it again.

use gambado_core::board::{Bounds, Cell, Lattice};
use gambado_core::{Error, Goal, Result, Rules};
#[cfg(feature = "file")]
use gambado_core::{Run, Spot, Summary};
#[cfg(feature = "file")]
use gambado_store::Saved;
use gambado_store::{Area, Atlas, Block};

use crate::canvas::Canvas;
use crate::color::{self, Light};
use crate::frame::{Frame, Scope};
use crate::layout::Layout;
use crate::page::Watch;
use crate::picture::Source;
use crate::story::Story;
use crate::table::Table;
use crate::{Format, Options, Palette, Picture, field};

/// Up to this many cells are read one by one. For more, the overviews are far quicker.
const MOST_CELLS: u64 = 1 << 27;

/// The overviews are read at the finest level that has no more blocks than this.
const MOST_BLOCKS: u64 = 1 << 26;

/// A shorter walk is quickly made again, which gives its path.
#[cfg(feature = "file")]
const LONG_WALK: u64 = 1 << 28;

/// The side of the squares that are read at once.
const WINDOW: i64 = 256;

impl Picture {
    /// The picture of a board in tiles, which cannot be animated. A walk shows as its visited cells.
    ///
    /// ```
    /// use gambado_core::{Goal, Run};
    /// use gambado_picture::{Options, Picture};
    ///
    /// let mut run = Run::new(&"place knight knight".parse()?)?;
    /// let mut live = gambado_store::Live::new(run.rules())?;
    /// run.drive(Goal::Cells(100), &mut [&mut live], &mut ())?;
    /// live.publish()?;
    ///
    /// let kept = Picture::from_atlas(&live.atlas(), &Options::default())?;
    /// let fresh = Picture::draw(run.rules(), Goal::Cells(100), &Options::default())?;
    /// assert_eq!(kept.into_bytes()?, fresh.into_bytes()?);
    /// # Ok::<(), gambado_core::Error>(())
    /// ```
    pub fn from_atlas(atlas: &Atlas, options: &Options) -> Result<Self> {
        let (rules, extent) = (atlas.rules().clone(), atlas.extent()?);
        let (palette, board) = (options.check(&rules)?, rules.board());
        if options.format.is_animated() {
            return Err(not_animated());
        }
        let mut story = Story { count: extent.cells, largest: extent.largest, ..Story::default() };
        let (whole, goal) = if let Rules::Walk(_) = rules {
            story.count = extent.largest;
            let region = extent.bounds.map(Area::bounds).unwrap_or_default();
            (Scope::of_layer(board, region), Goal::Moves(story.count))
        } else {
            for quarter in atlas.blocks(32, Area::new(-1, -1, 2, 2))?.iter() {
                story.pieces.resize(quarter.pieces().len(), 0);
                story.pieces.iter_mut().zip(quarter.pieces()).for_each(|(sum, more)| *sum += more);
            }
            (Scope::of_first(board, extent.cells), Goal::Cells(extent.cells))
        };
        let (layout, source) = (Layout::new(&rules, options, whole)?, Source::Atlas(atlas.clone()));
        if options.format == Format::Svg && !layout.is_listable() {
            return Err(crate::layout::too_many_moves());
        }
        Ok(Self { rules, goal, options: options.clone(), palette, layout, story, source })
    }

    /// The picture of a saved run as far as it has come, or `None` if it takes a new run: the file
    /// lacks the board, the order of its cells, or a walk's path. Which pictures those are may
    /// change, so be ready for either answer.
    #[cfg(feature = "file")]
    pub fn from_saved(saved: &Saved, options: &Options) -> Result<Option<Self>> {
        let (rules, moves) = (saved.rules(), saved.position().moves);
        let needs_run = options.format.is_animated()
            || matches!(saved.goal(), Goal::Turns(_))
            || matches!(rules, Rules::Walk(walk)
                if moves < LONG_WALK || walk.walkers() > 1 || options.format != Format::Png);
        let Some(atlas) = saved.atlas().filter(|_| !needs_run) else { return Ok(None) };
        let mut picture = Self::from_atlas(&atlas, options)?;
        if let (Rules::Walk(walk), Summary::Walk(summary)) = (rules, saved.summary()) {
            if picture.layout.frame.pitch() > 1.0 {
                return Ok(None);
            }
            let starts: Vec<Cell> = Run::new(rules)?.walker_at().into_iter().collect();
            let (last, trapped) = (summary.last.cell(), summary.trapped);
            let reached = walk.pieces()[0].leaps().iter().map(|&leap| last + leap);
            let trapping = reached.filter(|&cell| trapped && rules.board().index(cell).is_some());
            let lowest = summary.lowest_unvisited.map(Spot::cell);
            let marks = crate::story::marks(&starts, last, trapped, lowest, trapping);
            picture.story = Story { count: moves, largest: moves, marks, ..picture.story };
            picture.goal = Goal::Moves(moves);
        }
        Ok(Some(picture))
    }
}

pub(crate) fn not_animated() -> Error {
    Error::usage("tiles do not keep the order of their cells; animate a new run instead")
}

fn area(cells: Bounds) -> Area {
    Area::covering(cells, 0)
}

/// The squares of side 2^`level` that a rectangle touches.
fn coarser(cells: Bounds, level: u32) -> Bounds {
    Area::covering(cells, level).bounds()
}

/// The cells of one square of this side.
fn square(at: Cell, side: i64) -> Bounds {
    Bounds::new(at * side, at * side + Cell::new(side - 1, side - 1))
}

fn count(rectangle: Bounds) -> u64 {
    u64::from(area(rectangle).width) * u64::from(area(rectangle).height)
}

pub(crate) fn table(atlas: &Atlas, scope: Scope) -> Result<Table> {
    Ok(Table { scope, values: atlas.cells(area(scope.region))? })
}

/// Paints the board. `largest` is the value at the end of the colour map.
pub(crate) fn paint(
    atlas: &Atlas,
    canvas: &mut Canvas,
    frame: &Frame,
    palette: &Palette,
    largest: u64,
    watch: Watch,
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
