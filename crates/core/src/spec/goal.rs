//! Where a run stops.

use super::Process;
use crate::board::MAX_INDEX;
use crate::{Error, Result};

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

impl Process {
    /// The goal of so many of its [`unit`](Self::unit).
    #[doc(hidden)]
    pub fn goal(self, count: u64) -> Goal {
        if self == Self::Walk { Goal::Moves(count) } else { Goal::Cells(count) }
    }
}
