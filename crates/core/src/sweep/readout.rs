//! From findings to terms: a field of each case, and then a view's transforms.

use super::{Case, Field, Finding, Sweep};
use crate::view::{Flow, Transforms};
use crate::{Result, Summary};

/// The view of a sweep, such as `moves + 1` or `last.number | distinct | sorted`.
///
/// A walk that its cap cuts short gives -1, as the OEIS has for one that never ends, and a remark.
///
/// ```
/// use gambado_core::sweep::{Readout, Runner, Sweep};
///
/// let sweep: Sweep = "--for n=1..3 -- walk --piece 1,{n} --moves 1e4".parse()?;
/// let mut readout = Readout::new(&sweep, "last.number")?;
/// let mut runner = Runner::new(&sweep, Default::default());
/// let (mut terms, mut remarks) = (Vec::new(), Vec::new());
/// for case in sweep.cases() {
///     let case = case?;
///     remarks.extend(readout.push(&case, &runner.finish(&case)?)?);
///     readout.pull(1, &mut terms)?;
/// }
/// assert_eq!(terms, [-1, 2084, 7081]);
/// assert!(remarks[0].contains("10000 moves"));
/// # Ok::<(), gambado_core::Error>(())
/// ```
pub struct Readout {
    field: Field,
    transforms: Transforms,
    offset: i64,
    plain: bool,
}

impl Readout {
    /// Reads a field, and any transforms after it.
    pub fn new(sweep: &Sweep, text: &str) -> Result<Self> {
        let read = || {
            let first = sweep.first_index().unwrap_or(1);
            let (field, transforms, offset) = Transforms::after(text, first, sweep.is_endless())?;
            let plain = field == text.trim();
            Ok(Self { field: Field::new(sweep, field)?, transforms, offset, plain })
        };
        read().map_err(|error: crate::Error| error.at("show"))
    }

    /// Takes a capped walk as it stands, in place of -1.
    #[must_use]
    pub fn keeping_capped(self, keep: bool) -> Self {
        Self { field: self.field.keeping_capped(keep), ..self }
    }

    /// The natural index of the first term: the first value of a lone variable that counts up by one,
    /// or else 1.
    pub fn offset(&self) -> i64 {
        self.offset
    }

    /// Whether it has no transforms, so that each case gives one term whatever the others give.
    #[doc(hidden)]
    pub fn is_plain(&self) -> bool {
        self.plain
    }

    /// Takes the next case. Returns a sentence for people if its term rests on a cap.
    pub fn push(&mut self, case: &Case, finding: &Finding) -> Result<Option<String>> {
        let value = self.field.of(case, finding)?;
        self.transforms.push([value.unwrap_or(-1)]);
        Ok(match (&finding.summary, value) {
            (Summary::Walk(walk), None) => Some(format!(
                "the -1 (never ends) for {case} rests on a cap: the walk is not trapped within {} \
                 moves{}",
                walk.moves,
                if self.plain { "" } else { ". The transforms take that -1 as it stands" }
            )),
            _ => None,
        })
    }

    /// Says that there is no further case.
    pub fn end(&mut self) {
        self.transforms.end();
    }

    /// Appends up to `most` final terms to `out`. After a fault, such as an overflow, it still
    /// hands out what came before. Every later call returns the error.
    pub fn pull(&mut self, most: usize, out: &mut Vec<i64>) -> Result<Flow> {
        self.transforms.pull(most, out)
    }

    pub(super) fn memory(&self) -> u64 {
        self.transforms.memory()
    }
}
