//! What one thread needs to turn a case into an entry.

use gambado_core::sweep::{Case, Finding, Runner, Sweep};
use gambado_core::{Error, Slice};

use super::entry::Entry;
use crate::fault::{Fault, Outcome};
use crate::memory::Ceiling;

pub struct Worker {
    pub sweep: Sweep,
    pub runner: Runner,
    /// The runner of `--double-check`.
    pub checker: Option<Runner>,
    pub ceiling: Ceiling,
    /// Whether the entries' lines are wanted, which is work that threads can share.
    pub writes_lines: bool,
}

impl Worker {
    /// Plays out a case. It asks `go_on` before each slice, and gives `None` if that says no.
    pub fn play(&mut self, case: Case, go_on: &mut dyn FnMut() -> bool) -> Option<Entry> {
        let result = match self.check(&case, go_on) {
            Ok(finding) => Ok(finding),
            Err(Fault::Error(error)) => Err(error.to_string()),
            Err(Fault::Interrupted | Fault::ClosedPipe) => return None,
        };
        let mut entry = Entry::new(case, result);
        if self.writes_lines {
            entry.line();
        }
        Some(entry)
    }

    fn check(&mut self, case: &Case, go_on: &mut dyn FnMut() -> bool) -> Outcome<Finding> {
        let finding = finish(&mut self.runner, case, &mut self.ceiling, go_on)?;
        if let Some(checker) = &mut self.checker
            && finish(checker, case, &mut self.ceiling, go_on)? != finding
        {
            Err(Error::failure(
                "the double check failed: two computations gave different summaries; trust \
                 neither, run `gambado selftest` to try this machine, and report the command",
            ))?;
        }
        Ok(finding)
    }
}

fn finish(
    runner: &mut Runner,
    case: &Case,
    ceiling: &mut Ceiling,
    go_on: &mut dyn FnMut() -> bool,
) -> Outcome<Finding> {
    runner.begin(case)?;
    let mut slice = Slice::default();
    while go_on() {
        let finding = runner.advance(&mut slice)?;
        if let Some(finding) = finding {
            return Ok(finding);
        }
        // A run that is too large is freed at once, for the sake of the other threads.
        runner.run().map_or(Ok(()), |run| ceiling.check(run)).inspect_err(|_| runner.clear())?;
    }
    Err(Fault::Interrupted)
}
