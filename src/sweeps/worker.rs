//! What one thread needs to turn a case into an entry.

use gambado_core::Slice;
use gambado_core::sweep::{Case, Finding, Runner, Sweep};
use gambado_picture::{Image, Options, Painter};

use super::entry::Entry;
use crate::double_check::disagreement;
use crate::fault::{Fault, Outcome};
use crate::memory::Ceiling;

pub struct Worker {
    pub sweep: Sweep,
    pub runner: Runner,
    /// The runner of `--double-check`.
    pub checker: Option<Runner>,
    pub ceiling: Ceiling,
    /// How to draw each case, for a contact sheet.
    pub thumbnails: Option<Options>,
    /// Whether the entries' lines are wanted, which is work that threads can share.
    pub writes_lines: bool,
}

impl Worker {
    /// Plays out a case. It asks `go_on` before each slice, and gives `None` if that says no.
    pub fn play(&mut self, case: Case, go_on: &mut dyn FnMut() -> bool) -> Option<Entry> {
        let (result, thumbnail) = match self.check(&case, go_on) {
            Ok((finding, thumbnail)) => (Ok(finding), thumbnail),
            Err(Fault::Error(error)) => (Err(error.to_string()), None),
            Err(Fault::Interrupted | Fault::ClosedPipe) => return None,
        };
        let mut entry = Entry::new(case, result);
        entry.thumbnail = thumbnail;
        if self.writes_lines {
            entry.line();
        }
        Some(entry)
    }

    fn check(
        &mut self,
        case: &Case,
        go_on: &mut dyn FnMut() -> bool,
    ) -> Outcome<(Finding, Option<Image>)> {
        let mut painter = match &self.thumbnails {
            Some(how) => Some(Painter::new(&self.sweep.rules(case)?, self.sweep.goal(case)?, how)?),
            None => None,
        };
        let finding = finish(&mut self.runner, case, painter.as_mut(), &mut self.ceiling, go_on)?;
        if let Some(checker) = &mut self.checker
            && finish(checker, case, None, &mut self.ceiling, go_on)? != finding
        {
            Err(disagreement("different summaries"))?;
        }
        let drawn = painter.zip(self.runner.run());
        let thumbnail = drawn.map(|(painter, run)| painter.finish(run)?.into_image());
        Ok((finding, thumbnail.transpose()?))
    }
}

fn finish(
    runner: &mut Runner,
    case: &Case,
    mut painter: Option<&mut Painter>,
    ceiling: &mut Ceiling,
    go_on: &mut dyn FnMut() -> bool,
) -> Outcome<Finding> {
    runner.begin(case)?;
    let mut slice = Slice::new(painter.as_ref().map(|painter| painter.wants()).unwrap_or_default());
    while go_on() {
        let finding = runner.advance(&mut slice)?;
        if let Some(painter) = &mut painter {
            painter.paint(&slice)?;
        }
        if let Some(finding) = finding {
            return Ok(finding);
        }
        // A run that is too large is freed at once, for the sake of the other threads.
        runner.run().map_or(Ok(()), |run| ceiling.check(run)).inspect_err(|_| runner.clear())?;
    }
    Err(Fault::Interrupted)
}
