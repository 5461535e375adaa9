//! The engine of a run, whatever its process.

use std::ops::{Deref, DerefMut};

use super::{Rules, Summary};
use crate::base::checkpoint::Reader;
use crate::engine::Engine;
use crate::mex::{self, Colouring};
use crate::place::{self, Game};
use crate::walk::{self, WalkEngine};
use crate::{Result, Tuning};

/// It dereferences to the [`Engine`], for what all processes have in common.
pub(super) enum AnyEngine {
    Walk(Box<dyn WalkEngine>),
    Place(Game),
    Mex(Colouring),
}

impl AnyEngine {
    pub(super) fn start(rules: &Rules, tuning: Tuning) -> Result<Self> {
        match rules {
            Rules::Walk(rules) => walk::start(rules, tuning).map(Self::Walk),
            Rules::Place(rules) => place::start(rules, tuning).map(Self::Place),
            Rules::Mex(rules) => mex::start(rules, tuning).map(Self::Mex),
        }
    }

    pub(super) fn restore(rules: &Rules, tuning: Tuning, input: &mut Reader) -> Result<Self> {
        match rules {
            Rules::Walk(rules) => walk::restore(rules, tuning, input).map(Self::Walk),
            Rules::Place(rules) => place::restore(rules, tuning, input).map(Self::Place),
            Rules::Mex(rules) => mex::restore(rules, tuning, input).map(Self::Mex),
        }
    }

    pub(super) fn summary(&self) -> Summary {
        match self {
            Self::Walk(walk) => Summary::Walk(walk.summary()),
            Self::Place(game) => Summary::Place(game.summary()),
            Self::Mex(colouring) => Summary::Mex(colouring.summary()),
        }
    }

    pub(super) fn as_walk(&self) -> Option<&dyn WalkEngine> {
        if let Self::Walk(walk) = self { Some(&**walk) } else { None }
    }
}

impl Deref for AnyEngine {
    type Target = dyn Engine;

    fn deref(&self) -> &Self::Target {
        match self {
            Self::Walk(walk) => &**walk,
            Self::Place(game) => game,
            Self::Mex(colouring) => colouring,
        }
    }
}

impl DerefMut for AnyEngine {
    fn deref_mut(&mut self) -> &mut Self::Target {
        match self {
            Self::Walk(walk) => &mut **walk,
            Self::Place(game) => game,
            Self::Mex(colouring) => colouring,
        }
    }
}
