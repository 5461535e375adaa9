//! A run: rules being played out, a bounded slice at a time.

use std::io::{self, Read, Write};

use crate::board::MAX_INDEX;
use crate::checkpoint::{self, Reader, Writer};
use crate::{Error, Owners, Process, Result, Rules, Slice, Summary, Tuning, mex, place, walk};

/// Where a run is to stop, counted from its very start.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Goal {
    /// When it can go no further, which may be never.
    End,
    /// When a walk has made this many moves.
    Moves(u64),
    /// When this many cells of a placement or colouring are final.
    Cells(u64),
    /// When a placement has this many pieces in all.
    Turns(u64),
}

impl Goal {
    /// The name of its flag and its count.
    pub fn count(self) -> Option<(&'static str, u64)> {
        match self {
            Self::End => None,
            Self::Moves(count) => Some(("moves", count)),
            Self::Cells(count) => Some(("cells", count)),
            Self::Turns(count) => Some(("turns", count)),
        }
    }

    /// The inverse of [`count`](Self::count).
    #[doc(hidden)]
    pub fn named(flag: &str, count: u64) -> Option<Self> {
        let mut goals = [Self::Moves(count), Self::Cells(count), Self::Turns(count)].into_iter();
        goals.find(|goal| goal.count() == Some((flag, count)))
    }

    /// Refuses a goal that is past the limits, or that does not suit the process.
    pub fn check(self, process: Process) -> Result<()> {
        let Some((flag, count)) = self.count() else { return Ok(()) };
        let suited: &[&str] = match process {
            Process::Walk => &["moves"],
            Process::Place => &["cells", "turns"],
            Process::Mex => &["cells"],
        };
        let message = if !suited.contains(&flag) {
            format!("`{}` does not count {flag}; use --{}", process.name(), suited.join(" or --"))
        } else if count > MAX_INDEX {
            format!("`--{flag} {count}` is too large; the limit is 10^18")
        } else {
            return Ok(());
        };
        Err(Error::usage(message).at(flag))
    }
}

/// How far a run has come. A count that its process lacks is 0.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Position {
    /// The moves made.
    pub moves: u64,
    /// The cells that slices have covered.
    pub cells: u64,
    /// The pieces placed.
    pub turns: u64,
}

impl Position {
    /// The count that `goal` looks at.
    pub fn towards(self, goal: Goal) -> u64 {
        match goal {
            Goal::End => self.moves.max(self.cells),
            Goal::Moves(_) => self.moves,
            Goal::Cells(_) => self.cells,
            Goal::Turns(_) => self.turns,
        }
    }
}

/// What a slice came to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Status {
    /// There is more to do.
    Running,
    /// The goal is reached, and the run could go on to a later one.
    Reached,
    /// The run can go no further: the walk is trapped, or the bounded board is complete.
    Ended,
}

/// One way to play out a process.
pub(crate) trait Engine: Send {
    /// Does about `work` moves or cells towards `goal`, never past it, and appends what is wanted to
    /// the empty `slice`.
    fn advance(&mut self, goal: Goal, work: u64, slice: &mut Slice) -> Result<Status>;

    /// The `work` that takes some ten milliseconds.
    fn stride(&self) -> u64;

    /// `reference`, or the name of a tuned engine.
    fn name(&self) -> &'static str;

    fn position(&self) -> Position;

    /// The moves or cells so far, or more if the rules make them costly.
    fn effort(&self) -> u64 {
        self.position().towards(Goal::End)
    }

    fn summary(&self) -> Summary;

    /// About how many bytes it holds.
    fn memory(&self) -> u64;

    /// Writes all that its process's `restore` needs.
    fn save(&self, out: &mut Writer) -> io::Result<()>;

    /// See [`Run::unsettled`].
    fn unsettled(&self, _from: u64, _owners: &mut Owners) -> bool {
        false
    }

    /// Starts afresh on `rules` with the tables that it has, if they still apply.
    fn restart(&mut self, _rules: &Rules) -> bool {
        false
    }

    /// The questions that only a walk answers.
    fn as_walk(&self) -> Option<&dyn walk::Inspect> {
        None
    }
}

/// The first slice is this small and each is twice the last, so that a few terms cost little.
const FIRST_WORK: u64 = 256;

/// Rules being played out.
///
/// ```
/// use gambado_core::{Goal, Run, Slice, Status, Wants};
///
/// let mut run = Run::new(&"place knight knight".parse()?)?;
/// let mut slice = Slice::new(Wants::EVENTS);
/// let mut taken = Vec::new();
/// loop {
///     let status = run.advance(Goal::Turns(6), &mut slice)?;
///     taken.extend(slice.turns.iter().map(|turn| turn.index));
///     if status != Status::Running {
///         break;
///     }
/// }
/// assert_eq!(taken, [0, 1, 2, 3, 5, 4]);
/// # Ok::<(), gambado_core::Error>(())
/// ```
pub struct Run {
    rules: Rules,
    tuning: Tuning,
    pub(crate) engine: Box<dyn Engine>,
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
        let engine = match rules {
            Rules::Walk(rules) => walk::start(rules, tuning)?,
            Rules::Place(rules) => place::start(rules, tuning)?,
            Rules::Mex(rules) => mex::start(rules, tuning)?,
        };
        Ok(Self::on(engine, rules, tuning))
    }

    /// Goes on from what [`checkpoint`](Self::checkpoint) wrote for the same rules.
    pub fn restore(rules: &Rules, tuning: Tuning, checkpoint: &mut dyn Read) -> Result<Self> {
        let input = &mut Reader(checkpoint);
        if input.word()? != checkpoint::VERSION {
            return Err(Error::failure(
                "the checkpoint is from a newer gambado, or is none; upgrade to read it",
            ));
        }
        let engine = match rules {
            Rules::Walk(rules) => walk::restore(rules, tuning, input)?,
            Rules::Place(rules) => place::restore(rules, tuning, input)?,
            Rules::Mex(rules) => mex::restore(rules, tuning, input)?,
        };
        Ok(Self::on(engine, rules, tuning))
    }

    fn on(engine: Box<dyn Engine>, rules: &Rules, tuning: Tuning) -> Self {
        Self { rules: rules.clone(), tuning, engine, work: FIRST_WORK, fault: None }
    }

    /// Starts afresh on other rules. It is cheaper than a new run when only the start differs.
    pub(crate) fn restart(&mut self, rules: &Rules) -> Result<()> {
        if self.engine.restart(rules) {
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
        if let Some(fault) = &self.fault {
            return Err(fault.clone());
        }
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

    /// Advances all the way to `goal`, keeping nothing but the summary.
    pub fn finish(&mut self, goal: Goal) -> Result<Status> {
        let mut slice = Slice::default();
        loop {
            match self.advance(goal, &mut slice)? {
                Status::Running => {}
                status => return Ok(status),
            }
        }
    }

    /// The rules.
    pub fn rules(&self) -> &Rules {
        &self.rules
    }

    /// The name of the engine: `reference`, or that of a tuned one.
    pub fn engine(&self) -> &'static str {
        self.engine.name()
    }

    /// How far the run has come.
    pub fn position(&self) -> Position {
        self.engine.position()
    }

    /// What the run has come to. For a walk this searches the board for unvisited cells.
    pub fn summary(&self) -> Summary {
        self.engine.summary()
    }

    /// About how many bytes the run holds.
    pub fn memory(&self) -> u64 {
        self.engine.memory()
    }

    /// A placement's cells as they stand now, from the first that no slice has covered to its
    /// farthest piece. Later turns may still fill the empty ones.
    pub fn unsettled(&self) -> impl Iterator<Item = Owners> {
        let mut from = self.position().cells;
        std::iter::from_fn(move || {
            let mut owners = Owners::default();
            self.engine.unsettled(from, &mut owners).then(|| {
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
        let out = &mut Writer(out);
        out.word(checkpoint::VERSION)?;
        self.engine.save(out)
    }
}
