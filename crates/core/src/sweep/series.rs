//! The terms of a swept sequence, computed one case after another.

use super::{Case, Cases, Readout, Runner, Sweep};
use crate::view::{Flow, Producer, Terms};
use crate::{Goal, Result, Run, Slice, Tuning};

/// The most terms that one call computes only to drop them.
const DROP_AT_ONCE: u64 = 1 << 12;

pub(crate) struct Series {
    cases: Cases,
    runner: Runner,
    readout: Readout,
    /// The case that is under way.
    case: Option<Case>,
    to_skip: u64,
    /// The work of the finished cases.
    work: u64,
    effort: u64,
    remarks: Vec<String>,
}

impl Series {
    pub(crate) fn terms(sweep: &Sweep, view: &str, offset: i64, tuning: Tuning) -> Result<Terms> {
        let series = Self {
            cases: sweep.cases(),
            runner: Runner::new(sweep, tuning),
            readout: Readout::new(sweep, view)?,
            case: None,
            to_skip: 0,
            work: 0,
            effort: 0,
            remarks: Vec::new(),
        };
        Ok(Terms::of(Box::new(series), offset))
    }

    /// Works on a case, and hands it to the readout if that completes it.
    fn feed(&mut self) -> Result<()> {
        if self.to_skip > 0 && self.readout.is_plain() {
            let skipped = match self.case.take() {
                Some(_) => 1,
                None => self.cases.leap(self.to_skip)?,
            };
            self.to_skip = if skipped == 0 { 0 } else { self.to_skip - skipped };
            return Ok(());
        }
        let case = match self.case.take() {
            Some(case) => case,
            None => {
                let Some(case) = self.cases.next().transpose()? else {
                    self.readout.end();
                    return Ok(());
                };
                self.runner.begin(&case).map_err(|error| case.blame(&error))?;
                case
            }
        };
        match self.runner.advance(&mut Slice::default()).map_err(|error| case.blame(&error))? {
            Some(finding) => {
                self.work += self.case_work();
                self.effort += self.case_effort();
                self.remarks.extend(self.readout.push(&case, &finding)?);
            }
            None => self.case = Some(case),
        }
        Ok(())
    }

    fn case_effort(&self) -> u64 {
        self.runner.run().map_or(0, |run| run.effort())
    }

    fn case_work(&self) -> u64 {
        self.runner.run().map_or(0, |run| run.position().towards(Goal::End))
    }
}

impl Producer for Series {
    fn skip(&mut self, count: u64) {
        self.to_skip = self.to_skip.saturating_add(count);
    }

    fn advance(&mut self, most: usize, out: &mut Vec<i64>) -> Result<bool> {
        let before = out.len();
        let most = if self.to_skip > 0 { self.to_skip.min(DROP_AT_ONCE) as usize } else { most };
        let flow = self.readout.pull(most, out)?;
        if self.to_skip > 0 {
            self.to_skip -= out.drain(before..).len() as u64;
        }
        if flow == Flow::Waiting && out.len() == before {
            self.feed()?;
        }
        Ok(flow != Flow::Done)
    }

    fn remarks(&mut self) -> Vec<String> {
        std::mem::take(&mut self.remarks)
    }

    fn work(&self) -> u64 {
        self.work + self.case.as_ref().map_or(0, |_| self.case_work())
    }

    fn effort(&self) -> u64 {
        self.effort + self.case.as_ref().map_or(0, |_| self.case_effort())
    }

    fn memory(&self) -> u64 {
        self.runner.run().map_or(0, Run::memory) + self.readout.memory()
    }
}
