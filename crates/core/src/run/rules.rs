//! Checked rules.

use std::fmt;
use std::str::FromStr;

use crate::board::Board;
use crate::mex::MexRules;
use crate::place::PlaceRules;
use crate::walk::WalkRules;
use crate::{Error, Goal, Process, Result, Spec};

/// A process with all its parameters, checked. Rules are equal if their [`spec`](Self::spec)s are.
///
/// ```
/// use gambado_core::Rules;
///
/// let rules: Rules = "place 2,1 KNIGHT --board square".parse()?;
/// assert_eq!(rules.to_string(), "place knight --players 2");
/// # Ok::<(), gambado_core::Error>(())
/// ```
#[derive(Clone, Debug)]
#[non_exhaustive]
#[allow(clippy::large_enum_variant, reason = "callers match on the variants, unboxed")]
pub enum Rules {
    /// The rules of a walk.
    Walk(WalkRules),
    /// The rules of a placement.
    Place(PlaceRules),
    /// The rules of a mex colouring.
    Mex(MexRules),
}

impl Rules {
    /// Checks a spec.
    pub fn new(spec: &Spec) -> Result<Self> {
        Ok(match spec.process() {
            Process::Walk => Self::Walk(WalkRules::new(spec)?),
            Process::Place => Self::Place(PlaceRules::new(spec)?),
            Process::Mex => Self::Mex(MexRules::new(spec)?),
        })
    }

    /// The rules as text, in their usual spelling and without defaults.
    pub fn spec(&self) -> Spec {
        let mut spec = Spec::new(self.process());
        match self {
            Self::Walk(rules) => rules.write(&mut spec),
            Self::Place(rules) => rules.write(&mut spec),
            Self::Mex(rules) => rules.write(&mut spec),
        }
        spec.put_board(self.board(), self.first());
        spec
    }

    /// The process.
    pub fn process(&self) -> Process {
        match self {
            Self::Walk(_) => Process::Walk,
            Self::Place(_) => Process::Place,
            Self::Mex(_) => Process::Mex,
        }
    }

    /// The board.
    pub fn board(&self) -> Board {
        match self {
            Self::Walk(rules) => rules.board,
            Self::Place(rules) => rules.board,
            Self::Mex(rules) => rules.board,
        }
    }

    /// The number of the board's first cell: a cell's number is its index plus this.
    pub fn first(&self) -> u64 {
        match self {
            Self::Walk(rules) => rules.first,
            Self::Place(rules) => rules.first,
            Self::Mex(rules) => rules.first,
        }
    }

    /// Whether a run is known never to end, so that it needs a count.
    pub fn endless(&self) -> bool {
        match self {
            Self::Walk(rules) => rules.endless(),
            Self::Place(_) | Self::Mex(_) => self.board().size().is_none(),
        }
    }

    /// Refuses a goal that a run is known never to reach.
    #[doc(hidden)]
    pub fn check_reachable(&self, goal: Goal) -> Result<()> {
        if goal != Goal::End || !self.endless() {
            return Ok(());
        }
        let unit = self.process().unit();
        Err(Error::usage(format!("this run never ends; give it a count such as `--{unit} 1e6`")))
    }
}

impl PartialEq for Rules {
    fn eq(&self, other: &Self) -> bool {
        self.spec() == other.spec()
    }
}

impl FromStr for Rules {
    type Err = Error;

    fn from_str(line: &str) -> Result<Self> {
        Self::new(&line.parse()?)
    }
}

impl fmt::Display for Rules {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.spec().fmt(f)
    }
}
