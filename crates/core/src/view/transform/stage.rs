//! A transform while it runs.

use crate::{Error, Result};

pub(super) trait Stage: Send {
    /// Takes a term, and may hand one on. It is called only after `pop` has given `None`.
    fn put(&mut self, term: i64) -> Result<Option<i64>>;

    /// The next of the final terms that it holds.
    fn pop(&mut self) -> Option<i64> {
        None
    }

    /// Learns that the input is complete.
    fn end(&mut self) {}

    /// Whether it will take no more.
    fn is_full(&self) -> bool {
        false
    }

    /// About how many words it holds.
    fn words(&self) -> usize {
        0
    }
}

/// The result of checked arithmetic, or else the error of an overflow in `place`.
pub(in crate::view) fn exact(value: Option<i64>, place: &str) -> Result<i64> {
    let message = || format!("overflow in {place}; terms must stay within 2^63 - 1");
    value.ok_or_else(|| Error::failure(message()))
}

/// A stage that gives at most one term for each term and its position.
pub(super) fn each(
    step: impl FnMut(i64, i64) -> Result<Option<i64>> + Send + 'static,
) -> Box<dyn Stage> {
    struct Each<F>(F, i64);

    impl<F: FnMut(i64, i64) -> Result<Option<i64>> + Send> Stage for Each<F> {
        fn put(&mut self, term: i64) -> Result<Option<i64>> {
            self.1 += 1;
            self.0(term, self.1)
        }
    }

    Box::new(Each(step, 0))
}
