//! A run: rules being played out, a bounded slice at a time.

mod digest;
mod drive;
mod engines;
mod far;
mod rules;
mod settle;
mod summary;
#[cfg(test)]
mod tests;
mod walk;
mod watch;

use std::fmt;
use std::io::{self, Read, Write};

pub use digest::Digest;
pub use drive::{Need, Sink};
pub use rules::Rules;
pub use summary::Summary;
pub use watch::{Progress, Watcher};

use crate::base::checkpoint::{self, Reader, Writer};
use crate::place::PlaceSummary;
use crate::{Error, Goal, Owners, Position, Result, Slice, Status, Tuning};
use engines::AnyEngine;
use far::Far;

/// The first slice is this small and each is twice the last, so that a few terms cost little.
const FIRST_WORK: u64 = 256;

/// Rules being played out.
///
/// [`finish`](Self::finish) takes it to a goal, and [`drive`](Self::drive) also hands out what
/// happens on the way.
///
/// ```
/// use gambado_core::{Goal, Run};
///
/// let mut run = Run::new(&"place knight knight".parse()?)?;
/// run.finish(Goal::Cells(1_000_000))?;
/// assert_eq!(run.summary().as_place().unwrap().pieces, [476_841, 477_284]);
/// # Ok::<(), gambado_core::Error>(())
/// ```
pub struct Run {
    rules: Rules,
    tuning: Tuning,
    engine: AnyEngine,
    far: Far,
    work: u64,
    fault: Option<Error>,
}

impl Run {
    /// Starts a run on the fastest engine that the rules allow.
    pub fn new(rules: &Rules) -> Result<Self> {
        Self::with_tuning(rules, Tuning::default())
    }

    /// Starts a run that is computed in a chosen way.
    pub fn with_tuning(rules: &Rules, tuning: Tuning) -> Result<Self> {
        Ok(Self::on(AnyEngine::start(rules, tuning)?, rules, tuning))
    }

    /// Goes on from what [`checkpoint`](Self::checkpoint) wrote for the same rules.
    pub fn restore(rules: &Rules, tuning: Tuning, checkpoint: &mut dyn Read) -> Result<Self> {
        let input = &mut Reader(checkpoint);
        if input.word()? != checkpoint::VERSION {
            return Err(Error::failure(
                "the checkpoint is from a newer gambado, or is none; upgrade to read it",
            ));
        }
        Ok(Self::on(AnyEngine::restore(rules, tuning, input)?, rules, tuning))
    }

    fn on(engine: AnyEngine, rules: &Rules, tuning: Tuning) -> Self {
        Self {
            rules: rules.clone(),
            tuning,
            engine,
            far: Far::new(tuning),
            work: FIRST_WORK,
            fault: None,
        }
    }

    /// Starts afresh on other rules. It is cheaper than a new run when only the start differs.
    pub(crate) fn restart(&mut self, rules: &Rules) -> Result<()> {
        if let (AnyEngine::Walk(walk), Rules::Walk(walk_rules)) = (&mut self.engine, rules)
            && walk.restart(walk_rules)
        {
            (self.rules, self.fault) = (rules.clone(), None);
        } else {
            *self = Self::with_tuning(rules, self.tuning)?;
        }
        Ok(())
    }

    /// Works towards `goal` for some milliseconds, and refills `slice` with what became final.
    ///
    /// When the rules fail on the way, say by dividing by zero, the call still hands out what came
    /// before the fault. Every later call returns the error.
    pub fn advance(&mut self, goal: Goal, slice: &mut Slice) -> Result<Status> {
        slice.clear();
        goal.check(self.rules.process())?;
        self.check_not_jumped()?;
        if let Some(fault) = &self.fault {
            return Err(fault.clone());
        }
        self.check_strip(goal)?;
        // Events take tens of bytes each, so a slice holds fewer of them.
        let most = if slice.wants.has(crate::Wants::EVENTS) { 1 << 16 } else { u64::MAX };
        let full = self.work.min(self.engine.stride()).min(most).max(1);
        self.work = full.saturating_mul(2);
        let work = self.tuning.pick(0, full, &[full - full / 3, full / 7 + 1, full / 50 + 1]);
        self.engine.advance(goal, work, slice).or_else(|fault| {
            self.fault = Some(fault);
            Ok(Status::Running)
        })
    }

    /// Refuses a count of cells past a strip's limit, and stops a run that has come to it.
    fn check_strip(&self, goal: Goal) -> Result<()> {
        let (board, covered) = (self.rules.board(), self.position().cells);
        let most = board.coverable();
        let limit = || format!("`{board}` is played on at most {most} cells");
        match goal {
            Goal::Cells(cells) if cells > most => {
                Err(Error::usage(format!("{}; give fewer", limit())))
            }
            // A game in which every player is shut out covers the whole strip at once.
            _ if (most + 1..board.playable()).contains(&covered) => Err(Error::failure(limit())),
            _ => Ok(()),
        }
    }

    pub(crate) fn tuning(&self) -> Tuning {
        self.tuning
    }

    /// The rules.
    pub fn rules(&self) -> &Rules {
        &self.rules
    }

    /// The name of the engine: `reference`, that of a tuned one, or `proof` after a jump.
    pub fn engine(&self) -> &'static str {
        if self.pattern().is_some() { "proof" } else { self.engine.name() }
    }

    /// How far the run has come.
    pub fn position(&self) -> Position {
        match &self.far {
            Far::Jumped(pattern, cells) => {
                let turns = pattern.pieces(*cells).into_iter().flatten().sum();
                Position { cells: *cells, turns, ..Position::default() }
            }
            _ => self.engine.position(),
        }
    }

    /// The moves or cells so far, or more if the rules make them costly.
    pub(crate) fn effort(&self) -> u64 {
        self.engine.effort()
    }

    /// What the run has come to. For a walk this searches the board for unvisited cells.
    pub fn summary(&self) -> Summary {
        let (Far::Jumped(pattern, cells), Rules::Place(rules)) = (&self.far, &self.rules) else {
            return self.engine.summary();
        };
        let pieces = pattern.pieces(*cells).expect("a run jumps only to where the formulas hold");
        let mut summary = PlaceSummary::new(rules, *cells, *cells, pieces);
        summary.proof = Some(pattern.proof());
        Summary::Place(summary)
    }

    /// About how many bytes the run holds.
    pub fn memory(&self) -> u64 {
        self.engine.memory() + self.far.memory()
    }

    /// A placement's cells as they stand now, from the first that no slice has covered to its
    /// farthest piece. Later turns may still fill the empty ones.
    pub fn unsettled(&self) -> impl Iterator<Item = Owners> {
        let mut from = self.position().cells;
        std::iter::from_fn(move || {
            let mut owners = Owners::default();
            let AnyEngine::Place(game) = &self.engine else { return None };
            (self.pattern().is_none() && game.unsettled(from, &mut owners)).then(|| {
                from = owners.start + owners.len;
                owners
            })
        })
    }

    /// Writes the run's whole state, apart from its rules, for [`restore`](Self::restore).
    /// After a fault it refuses, since the engine may have stopped halfway through a step.
    pub fn checkpoint(&self, out: &mut dyn Write) -> io::Result<()> {
        if let Some(fault) = &self.fault {
            return Err(io::Error::other(fault.clone()));
        }
        self.check_not_jumped().map_err(io::Error::other)?;
        let out = &mut Writer(out);
        out.word(checkpoint::VERSION)?;
        self.engine.save(out)
    }
}

impl fmt::Debug for Run {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut run = f.debug_struct("Run");
        run.field("rules", &self.rules.to_string()).field("engine", &self.engine());
        run.field("position", &self.position()).finish_non_exhaustive()
    }
}
