//! The terms of a saved run.

use gambado_core::board::Bounds;
use gambado_core::view::{KeptBoard, KeptRun, KeptTile, Terms, View};
use gambado_core::{Error, Goal, Process, Result, Status, Tuning};

use super::Saved;
use crate::{Area, Atlas};

impl Saved {
    /// The terms of a view of its rules that are final as far as the run has come. They are read from
    /// the board where that is enough, and otherwise come from playing the run again.
    ///
    /// ```
    /// use gambado_core::view::View;
    /// use gambado_core::{Goal, Run};
    /// use gambado_store::{Options, Recorder, Saved};
    ///
    /// # let folder = tempfile::tempdir().unwrap();
    /// # let path = folder.path().join("knight.gambado");
    /// let (mut run, goal) = (Run::new(&"walk".parse()?)?, Goal::Moves(4));
    /// let mut recorder = Recorder::create(&path, &run, goal, Options::default())?;
    /// let status = run.drive(goal, &mut [&mut recorder], &mut ())?;
    /// recorder.commit(&run, goal, status)?;
    /// recorder.close()?;
    ///
    /// let saved = Saved::open(&path)?;
    /// assert_eq!(saved.terms(&View::usual(saved.rules()))?.take(9)?, [1, 10, 3, 6, 9]);
    /// # Ok::<(), gambado_core::Error>(())
    /// ```
    pub fn terms(&self, view: &View) -> Result<Terms> {
        match self.kept_terms(view)? {
            Some(terms) => Ok(terms),
            None => Terms::within(view, self.replay_goal(), Tuning::default()),
        }
    }

    /// The same terms, if the board is enough for them.
    #[doc(hidden)]
    pub fn kept_terms(&self, view: &View) -> Result<Option<Terms>> {
        if view.rules() != self.rules() {
            return Err(Error::usage("the view is of other rules; make it from the saved run's"));
        }
        let Some(atlas) = self.atlas() else { return Ok(None) };
        let extent = atlas.extent()?;
        let Some(area) = extent.bounds else { return Ok(None) };
        let run = KeptRun {
            board: Box::new(Board { atlas, bounds: area.bounds() }),
            cells: extent.cells,
            summary: self.summary().clone(),
            reached: self.reached(),
            ended: self.status() == Status::Ended,
        };
        Ok(Terms::kept(view, run))
    }

    /// The goal at which a new run has come as far as this one, and knows whether it has ended.
    #[doc(hidden)]
    pub fn replay_goal(&self) -> Goal {
        if self.status() == Status::Ended { Goal::End } else { self.reached() }
    }
}

struct Board {
    atlas: Atlas,
    bounds: Bounds,
}

impl KeptBoard for Board {
    fn bounds(&self) -> Bounds {
        self.bounds
    }

    fn tile(&self, bounds: Bounds) -> Result<KeptTile> {
        let area = Area::covering(bounds, 0);
        if self.atlas.rules().process() == Process::Place {
            return self.atlas.owner_codes(area).map(KeptTile::Bytes);
        }
        let codes =
            self.atlas.cells(area)?.into_iter().map(|cell| cell.map_or(0, |value| value + 1));
        Ok(KeptTile::Words(codes.collect()))
    }
}
