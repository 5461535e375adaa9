//! The search for a pattern that a placement is proved to follow for ever.

use std::sync::Arc;
use std::time::Duration;

use gambado_core::Rules;
use gambado_core::settle::{DEFAULT_RINGS, Pattern, Prover};

use crate::app::host::Clock;

/// The rings that are searched unasked, which are enough for two knights and for four.
const FIRST_RINGS: u64 = 8000;

/// So many of those are searched however slow the machine is.
const LEAST_RINGS: u64 = 1000;

/// The most time that is spent on the rest.
const FIRST_TIME: Duration = Duration::from_secs(4);

#[derive(Default)]
pub(super) enum Search {
    #[default]
    NotBegun,
    /// With the time that it has taken.
    UnderWay(Box<Prover>, Duration),
    Proved(Arc<Pattern>),
    /// No proof covers the rules, or none was found.
    GivenUp,
}

impl Search {
    /// The rings that are worth searching on the way to `count` cells: a quarter of those cells.
    pub(super) fn rings_towards(rules: &Rules, count: u64) -> u64 {
        let rings = rules.board().ring(count.saturating_sub(1)) / 2;
        if rings < FIRST_RINGS / 2 { 0 } else { rings.min(DEFAULT_RINGS) }
    }

    /// The rings that are worth searching although no far count is asked for.
    pub(super) fn first_rings(&self) -> u64 {
        match self {
            Self::UnderWay(_, spent) if *spent > FIRST_TIME => LEAST_RINGS,
            _ => FIRST_RINGS,
        }
    }

    pub(super) fn pattern(&self) -> Option<Arc<Pattern>> {
        if let Self::Proved(pattern) = self { Some(pattern.clone()) } else { None }
    }

    pub(super) fn memory(&self) -> u64 {
        if let Self::UnderWay(prover, _) = self { prover.memory() } else { 0 }
    }

    /// Searches the first `rings` rings for some `time`, and gives up once its memory no longer
    /// `fits`. Tells whether there is more to do.
    pub(super) fn advance(
        &mut self,
        rules: &Rules,
        rings: u64,
        (clock, time): (Clock, Duration),
        fits: &dyn Fn(u64) -> bool,
    ) -> bool {
        if matches!(self, Self::NotBegun) && rings > 0 {
            let prover =
                if let Rules::Place(rules) = rules { Prover::new(rules).ok() } else { None };
            *self = prover.map_or(Self::GivenUp, |new| Self::UnderWay(new.into(), Duration::ZERO));
        }
        let began = clock();
        while let Self::UnderWay(prover, spent) = self
            && !prover.is_exhausted(rings)
        {
            let before = clock();
            if before > began + time {
                return true;
            }
            match prover.advance(rings) {
                Ok(Some(pattern)) => *self = Self::Proved(pattern.into()),
                Ok(None) if fits(prover.memory()) && !prover.is_exhausted(DEFAULT_RINGS) => {
                    *spent += clock() - before;
                }
                _ => *self = Self::GivenUp,
            }
        }
        false
    }
}
