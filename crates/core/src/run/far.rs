//! Far answers: a placement looks for a proof as it goes, and with one it jumps to its goal.

use std::sync::Arc;

use super::{Rules, Run};
use crate::base::tuning::settle::{LEAST_HORIZON, SEARCH_SHARE};
use crate::board::MAX_INDEX;
use crate::settle::{DEFAULT_RINGS, MAX_RING, Pattern, Prover};
use crate::{Error, Goal, Result, Slice, Status, Tuning, Wants};

/// How far a run has come with a proof.
pub(super) enum Far {
    /// It may not look for one, or there is none to be had.
    Never,
    /// It has not been worth looking yet.
    NotYet,
    Searching(Box<Prover>),
    /// It plays on until it comes to the cells that the formulas cover.
    Proved(Arc<Pattern>),
    /// Its engine has stopped, and the run stands at this count of cells.
    Jumped(Arc<Pattern>, u64),
}

impl Far {
    pub(super) fn new(tuning: Tuning) -> Self {
        if tuning.proof && !tuning.reference { Self::NotYet } else { Self::Never }
    }

    pub(super) fn memory(&self) -> u64 {
        if let Self::Searching(prover) = self { prover.memory() } else { 0 }
    }
}

impl Run {
    /// The proved pattern, once the run has jumped by it. Its slices are empty from then on.
    pub fn pattern(&self) -> Option<&Arc<Pattern>> {
        if let Far::Jumped(pattern, _) = &self.far { Some(pattern) } else { None }
    }

    /// Lets a new run of the pattern's rules jump by it.
    #[doc(hidden)]
    pub fn with_pattern(self, pattern: Arc<Pattern>) -> Self {
        Self { far: Far::Proved(pattern), ..self }
    }

    /// The cells that the engine has covered, however far the run has jumped.
    #[doc(hidden)]
    pub fn played_cells(&self) -> u64 {
        self.engine.position().cells
    }

    /// What shows progress towards `goal`: the position, or before the first slice the cells that
    /// the search for a pattern has played.
    pub(crate) fn done(&self, goal: Goal) -> u64 {
        match &self.far {
            Far::Searching(prover) if self.played_cells() == 0 => prover.cells(),
            _ => self.position().towards(goal),
        }
    }

    /// [`advance`](Self::advance), for a caller with a [`horizon`](super::Sink::horizon).
    pub(crate) fn advance_far(
        &mut self,
        goal: Goal,
        horizon: Option<u64>,
        slice: &mut Slice,
    ) -> Result<Status> {
        let (cells, horizon) = match (goal, horizon) {
            _ if matches!(self.far, Far::Never) => return self.advance(goal, slice),
            (Goal::Cells(cells), Some(horizon)) => (cells, horizon.min(cells)),
            (Goal::End, Some(horizon)) => (MAX_INDEX, horizon),
            _ => return self.advance(goal, slice),
        };
        goal.check(self.rules.process())?;
        let at = self.position().cells;
        // Whoever takes slices needs those before the formulas begin.
        let from = if slice.wants == Wants::NOTHING { cells } else { at };
        if let Far::Proved(pattern) | Far::Jumped(pattern, _) = &self.far
            && pattern.first_index() <= from
        {
            slice.clear();
            self.far = Far::Jumped(pattern.clone(), cells.max(at));
            Ok(Status::Reached)
        } else if self.search(at, horizon)? {
            slice.clear();
            Ok(Status::Running)
        } else {
            self.advance(goal, slice)
        }
    }

    /// Looks for a pattern for some milliseconds, if that is still cheap beside the cells that are
    /// played or sure to be needed. Tells whether it did.
    fn search(&mut self, played: u64, horizon: u64) -> Result<bool> {
        if matches!(self.far, Far::NotYet) && played.max(horizon) >= LEAST_HORIZON {
            let prover =
                if let Rules::Place(rules) = &self.rules { Prover::new(rules).ok() } else { None };
            self.far = prover.map_or(Far::Never, |prover| Far::Searching(Box::new(prover)));
        }
        let Far::Searching(prover) = &mut self.far else { return Ok(false) };
        // Past the usual rings a pattern is unlikely, and the run itself should not wait for it.
        let cells = if prover.is_exhausted(DEFAULT_RINGS) { played } else { played.max(horizon) };
        if prover.work() >= cells / SEARCH_SHARE {
            return Ok(false);
        } else if let Some(pattern) = prover.advance(MAX_RING)? {
            self.far = Far::Proved(Arc::new(pattern));
        } else if prover.is_exhausted(MAX_RING) {
            self.far = Far::Never;
        }
        Ok(true)
    }

    /// Refuses what only an engine can do, once the run has jumped.
    pub(super) fn check_not_jumped(&self) -> Result<()> {
        match self.pattern() {
            None => Ok(()),
            Some(_) => Err(Error::usage(
                "this run has jumped ahead by a proof, so it has no slices and no checkpoint; start \
                 it again without a proof",
            )),
        }
    }
}
