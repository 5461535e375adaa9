//! Pictures from a board that is kept in tiles, with no need to run it again.

use gambado_core::{Error, Goal, Result, Rules};
#[cfg(feature = "file")]
use gambado_store::Saved;
use gambado_store::{Area, Atlas};

use crate::facts::LegendFacts;
use crate::frame::Scope;
use crate::layout::Layout;
use crate::picture::Source;
use crate::{Format, Options, Picture};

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
        Ok(Self {
            rules,
            goal,
            options: options.clone(),
            palette,
            layout,
            whole,
            facts,
            source,
            proved: None,
        })
    }

    /// The picture of a saved run as far as it has come, or `None` if it takes a new run: the file
    /// lacks the board, the order of its cells, or a walk's path. Which pictures those are may
    /// change, so be ready for either answer.
    #[cfg(feature = "file")]
    pub fn from_saved(saved: &Saved, options: &Options) -> Result<Option<Self>> {
        let needs_run = options.format.is_animated() || matches!(saved.goal(), Goal::Turns(_));
        match saved.atlas().filter(|_| !needs_run) {
            None => Ok(None),
            Some(atlas) if saved.summary().as_walk().is_some() => {
                crate::saved_walk::picture(saved, atlas, options)
            }
            Some(atlas) => Self::from_atlas(&atlas, options).map(Some),
        }
    }
}

pub(crate) fn not_animated() -> Error {
    Error::usage("tiles do not keep the order of their cells; animate a new run instead")
}
