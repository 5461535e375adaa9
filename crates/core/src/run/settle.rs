//! Proofs of settled patterns, under a watcher.

use super::Rules;
use super::watch::{Progress, Watcher};
use crate::settle::{Certificate, Pattern, Settlement, Settler};
use crate::{Error, Result};

impl Rules {
    /// Plays a placement of leapers up to `last_ring` at most, guesses its pattern, and proves that
    /// it holds on every later ring. It declines rules that no proof covers.
    pub fn settle(&self, last_ring: u64, watcher: &mut dyn Watcher) -> Result<Settlement> {
        self.settler(last_ring)?.finish(watcher)
    }

    pub(crate) fn settler(&self, last_ring: u64) -> Result<Settler> {
        match self {
            Self::Place(rules) => Settler::new(rules, last_ring),
            _ => Err(Error::usage("only a placement can be proved to settle; give its pieces")),
        }
    }
}

impl Pattern {
    /// The pattern of a [`certificate`](Self::certificate), if the checker accepts it.
    pub fn check(certificate: Certificate, watcher: &mut dyn Watcher) -> Result<Self> {
        let checked = Settler::checking(certificate)?.finish(watcher)?;
        Ok(checked.pattern.expect("a check ends in a pattern or an error"))
    }
}

impl Settler {
    pub(crate) fn finish(mut self, watcher: &mut dyn Watcher) -> Result<Settlement> {
        loop {
            if let Some(settlement) = self.advance()? {
                return Ok(settlement);
            }
            let [done, total] = self.cells();
            watcher.check(&Progress::new(done, done, &|| self.memory()).towards(Some(total)))?;
        }
    }
}
