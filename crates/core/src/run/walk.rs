//! The questions that only a walk answers.

use super::{Rules, Run};
use crate::board::Cell;
use crate::walk::{self, Choice, Islands, WalkEngine};
use crate::{Error, Result};

impl Run {
    /// How often a walk has stood on a cell, retreats apart. It is 0 for other processes.
    pub fn visits(&self, cell: Cell) -> u32 {
        self.engine.as_walk().map_or(0, |walk| walk.visits(cell))
    }

    /// The cell that a walk's last move went to.
    #[doc(hidden)]
    pub fn walker_at(&self) -> Option<Cell> {
        self.engine.as_walk().map(WalkEngine::at)
    }

    /// The moves of the walker whose turn it is, or that was trapped last: the allowed ones from the
    /// best down, then the barred ones. Other processes have none.
    ///
    /// Of a piece without a limit to its reach it lists the nearer moves, and the one to be made.
    ///
    /// ```
    /// use gambado_core::{Goal, Run};
    ///
    /// let mut run = Run::new(&"walk".parse()?)?;
    /// run.finish(Goal::Moves(1))?;
    /// let choices = run.choices()?;
    /// assert_eq!(choices[0].cell.number, 3);
    /// assert_eq!((choices[7].cell.number, choices[7].barred.as_deref()), (1, Some("visited")));
    /// # Ok::<(), gambado_core::Error>(())
    /// ```
    pub fn choices(&self) -> Result<Vec<Choice>> {
        let (Rules::Walk(rules), Some(walk)) = (self.rules(), self.engine.as_walk()) else {
            return Ok(Vec::new());
        };
        walk::choices(rules, walk)
    }

    /// Searches a walk's board for islands. It takes time in proportion to the frontier's length.
    ///
    /// The walk must be one that `tiles` or `general` plays, on an unbounded board, by a piece without
    /// one-way leaps. Any other run is a usage error.
    ///
    /// ```
    /// use gambado_core::{Goal, Run};
    ///
    /// let mut run = Run::new(&"walk --piece knight".parse()?)?;
    /// run.finish(Goal::End)?;
    /// let islands = run.islands()?;
    /// assert_eq!((islands.growth[0].moves, islands.growth[0].lowest_unvisited.number), (10, 12));
    /// assert_eq!(islands.count, 0);
    /// # Ok::<(), gambado_core::Error>(())
    /// ```
    pub fn islands(&self) -> Result<Islands> {
        let walk = self.engine.as_walk();
        walk.ok_or_else(|| Error::usage("only a walk has islands"))?.islands().unwrap_or_else(
            || {
                Err(Error::usage(
                    "islands need the engine `tiles` or `general`; leave out riders, `anywhere`, \
                     `crossings`, pieces of over 64 leaps and `--engine reference`",
                ))
            },
        )
    }
}
