//! The three processes.

use std::str::FromStr;

use super::flags::{self, Flag};
use crate::{Error, Result};

/// What happens on the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Process {
    /// A piece keeps moving to the best cell that it has not visited.
    Walk,
    /// Players take turns putting a piece on the lowest cell that no enemy attacks.
    Place,
    /// Each cell gets the least value not on an earlier cell that it attacks.
    Mex,
}

impl Process {
    /// Every process.
    pub const ALL: &[Self] = &[Self::Walk, Self::Place, Self::Mex];

    /// The name of its subcommand.
    pub fn name(self) -> &'static str {
        match self {
            Self::Walk => "walk",
            Self::Place => "place",
            Self::Mex => "mex",
        }
    }

    /// What its runs are counted in: `moves` or `cells`.
    #[doc(hidden)]
    pub fn unit(self) -> &'static str {
        if self == Self::Walk { "moves" } else { "cells" }
    }

    /// The flags that make up its rules.
    pub fn flags(self) -> impl Iterator<Item = &'static Flag> {
        let own = match self {
            Self::Walk => flags::WALK,
            Self::Place => flags::PLACE,
            Self::Mex => flags::MEX,
        };
        own.iter().chain(flags::BOARD)
    }
}

impl FromStr for Process {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self> {
        let known = || Self::ALL.iter().copied();
        known()
            .find(|process| process.name().eq_ignore_ascii_case(name))
            .ok_or_else(|| Error::unknown("process", name, known().map(Self::name)))
    }
}
