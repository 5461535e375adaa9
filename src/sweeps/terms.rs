//! `--show`: a field of each case, as the terms of a sequence.

use gambado_core::sweep::{Case, Finding, Readout};
use gambado_core::view::Flow;

use crate::fault::{Fault, Outcome};
use crate::interrupt;
use crate::outputs::printer::Printer;

pub struct Shown {
    readout: Readout,
    printer: Printer,
    /// How many terms are still to be left out before the first that is printed.
    to_skip: u64,
    /// Whether no more terms will come.
    done: bool,
    /// Whether the sweep has a last case. If not, the cases at hand are only its first.
    pub ends: bool,
    gaps: u64,
    terms: Vec<i64>,
}

impl Shown {
    pub fn new(readout: Readout, printer: Printer, ends: bool) -> Self {
        Self {
            readout,
            to_skip: printer.skipped(),
            printer,
            done: false,
            ends,
            gaps: 0,
            terms: Vec::new(),
        }
    }

    /// The count of next cases that it has no use for. The caller must now leave them out.
    pub fn dispense(&mut self) -> u64 {
        if self.readout.is_plain() { std::mem::take(&mut self.to_skip) } else { 0 }
    }

    /// Whether it has no use for the next case, which then counts as taken.
    pub fn passes_over(&mut self) -> bool {
        let wanted = self.wants_next();
        self.to_skip -= u64::from(self.is_early());
        !wanted
    }

    pub fn wants_next(&self) -> bool {
        !self.is_early() && !self.satisfied()
    }

    fn is_early(&self) -> bool {
        self.readout.is_plain() && self.to_skip > 0
    }

    pub fn satisfied(&self) -> bool {
        self.done || self.printer.room() == 0
    }

    /// Takes a case, and returns any remark on its term.
    pub fn push(&mut self, case: &Case, finding: &Finding) -> gambado_core::Result<Option<String>> {
        self.readout.push(case, finding)
    }

    /// Takes a case that has no term. Tells whether the later terms can still be right.
    pub fn miss(&mut self) -> bool {
        self.done = !(self.readout.is_plain() && self.printer.leave_gap());
        self.gaps += 1;
        !self.done
    }

    pub fn has_one_gap(&self) -> bool {
        self.gaps == 1
    }

    /// Prints all that is final.
    pub fn drain(&mut self) -> Outcome {
        let mut flow = Flow::Ready;
        while flow == Flow::Ready && !self.satisfied() {
            self.terms.clear();
            flow = self.readout.pull(self.printer.room(), &mut self.terms)?;
            self.done = flow == Flow::Done;
            let skipped = self.to_skip.min(self.terms.len() as u64);
            self.to_skip -= skipped;
            self.printer.print(&self.terms[skipped as usize..])?;
            if flow == Flow::Ready && interrupt::requested() {
                return Err(Fault::Interrupted);
            }
        }
        Ok(())
    }

    pub fn pause(&mut self) -> Outcome {
        self.printer.pause()
    }

    /// Completes the output. `complete` says that every case has been taken.
    pub fn finish(mut self, complete: bool) -> Outcome {
        let complete = complete && !self.done;
        let mut outcome = Ok(());
        if complete && self.ends {
            self.readout.end();
            outcome = self.drain();
        }
        let cause =
            if self.ends { "the sweep has no more cases" } else { "no more are final so far" };
        let cause = (complete && outcome.is_ok()).then_some(cause);
        outcome.and(self.printer.finish(cause))
    }
}
