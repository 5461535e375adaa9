//! Pictures from a board that is kept in tiles, with no need to run it again.

use gambado_core::{Error, Goal, Result, Rules};
#[cfg(feature = "file")]
use gambado_core::{Run, Spot, Summary, board::Cell};
#[cfg(feature = "file")]
use gambado_store::Saved;
use gambado_store::{Area, Atlas};

use crate::facts::LegendFacts;
use crate::frame::Scope;
use crate::layout::Layout;
use crate::picture::Source;
use crate::{Format, Options, Picture};

/// A shorter walk is quickly made again, which gives its path.
#[cfg(feature = "file")]
const LONG_WALK: u64 = 1 << 28;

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
        let mut facts =
            LegendFacts { count: extent.cells, largest: extent.largest, ..LegendFacts::default() };
        let (whole, goal) = if let Rules::Walk(_) = rules {
            facts.count = extent.largest;
            let region = extent.bounds.map(Area::bounds).unwrap_or_default();
            (Scope::of_layer(board, region), Goal::Moves(facts.count))
        } else {
            for quarter in atlas.blocks(32, Area::new(-1, -1, 2, 2))?.iter() {
                facts.pieces.resize(quarter.pieces().len(), 0);
                facts.pieces.iter_mut().zip(quarter.pieces()).for_each(|(sum, more)| *sum += more);
            }
            (Scope::of_first(board, extent.cells), Goal::Cells(extent.cells))
        };
        let (layout, source) = (Layout::new(&rules, options, whole)?, Source::Atlas(atlas.clone()));
        if options.format == Format::Svg && !layout.is_listable() {
            return Err(crate::layout::too_many_moves());
        }
        Ok(Self { rules, goal, options: options.clone(), palette, layout, whole, facts, source })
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
            let marks = crate::facts::marks(&starts, last, trapped, lowest, trapping);
            picture.facts = LegendFacts { count: moves, largest: moves, marks, ..picture.facts };
            picture.goal = Goal::Moves(moves);
        }
        Ok(Some(picture))
    }
}

pub(crate) fn not_animated() -> Error {
    Error::usage("tiles do not keep the order of their cells; animate a new run instead")
}
