//! One field of each case in turn: the terms of a swept sequence.

use super::{Case, Cases, Field, Finding, Runner, Sweep};
use crate::{Result, Run, Slice, Status, Summary, Tuning};

/// The terms that a field takes over a sweep, computed in bounded slices.
///
/// A walk that hits its cap gives -1, as the OEIS has for one that never ends, and a remark.
///
/// ```
/// use gambado_core::Status;
/// use gambado_core::sweep::{Series, Sweep};
///
/// let sweep = Sweep::new(&["n=1..3"], &["walk", "--piece", "1,{n}", "--moves", "1e4"])?;
/// let mut series = Series::new(&sweep, "last.number")?;
/// let mut terms = Vec::new();
/// while series.advance(&mut terms)? == Status::Running {}
/// assert_eq!(terms, [-1, 2084, 7081]);
/// assert!(series.take_remarks()[0].contains("10000 moves"));
/// # Ok::<(), gambado_core::Error>(())
/// ```
pub struct Series {
    cases: Cases,
    field: Field,
    runner: Runner,
    slice: Slice,
    /// The case that is under way.
    case: Option<Case>,
    to_skip: u64,
    remarks: Vec<String>,
}

impl Series {
    /// The terms of `field`, such as `last.number` or `moves + 1`.
    pub fn new(sweep: &Sweep, field: &str) -> Result<Self> {
        Self::with_tuning(sweep, field, Tuning::default())
    }

    /// The same terms, computed in a chosen way.
    pub fn with_tuning(sweep: &Sweep, field: &str, tuning: Tuning) -> Result<Self> {
        Ok(Self {
            cases: sweep.cases(),
            field: Field::parse(field, sweep.process())?,
            runner: Runner::new(sweep, tuning),
            slice: Slice::default(),
            case: None,
            to_skip: 0,
            remarks: Vec::new(),
        })
    }

    /// Drops the next `count` terms without computing them.
    pub fn skip(&mut self, count: u64) {
        let dropped = count > 0 && self.case.take().is_some();
        self.to_skip = self.to_skip.saturating_add(count - u64::from(dropped));
    }

    /// Works for some milliseconds at most, and appends the next term if that completes its case.
    /// The status is `Ended` once there is no case left.
    pub fn advance(&mut self, terms: &mut Vec<i64>) -> Result<Status> {
        if self.to_skip > 0 {
            let skipped = self.cases.leap(self.to_skip)?;
            self.to_skip -= skipped;
            return Ok(if skipped == 0 { Status::Ended } else { Status::Running });
        }
        let case = match self.case.take() {
            Some(case) => case,
            None => {
                let Some(case) = self.cases.next().transpose()? else { return Ok(Status::Ended) };
                self.runner.begin(&case).map_err(|error| case.blame(&error))?;
                case
            }
        };
        match self.runner.advance(&mut self.slice).map_err(|error| case.blame(&error))? {
            Some(finding) => {
                let (term, remark) = self.field.term(&case, &finding)?;
                terms.push(term);
                self.remarks.extend(remark);
            }
            None => self.case = Some(case),
        }
        Ok(Status::Running)
    }

    /// The sentences for stderr since the last call: one for each term that rests on a cap.
    pub fn take_remarks(&mut self) -> Vec<String> {
        std::mem::take(&mut self.remarks)
    }

    /// The run of the case that is under way, or was last.
    pub fn run(&self) -> Option<&Run> {
        self.runner.run()
    }
}

impl Field {
    /// Its value as a term of a sequence. For a case that [is cut short](Self::is_cut_short) that is
    /// -1, with a sentence that says so.
    pub fn term(&self, case: &Case, finding: &Finding) -> Result<(i64, Option<String>)> {
        match &finding.summary {
            Summary::Walk(walk) if self.is_cut_short(finding) => {
                let remark = format!(
                    "the -1 (never ends) for {case} rests on a cap: the walk is not trapped within \
                     {} moves",
                    walk.moves
                );
                Ok((-1, Some(remark)))
            }
            _ => Ok((self.of(finding).map_err(|error| case.blame(&error))?, None)),
        }
    }
}
