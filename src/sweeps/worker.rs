//! What one thread needs to turn a case into an entry.

use gambado_core::sweep::{Case, Finding, Runner, Sweep};
use gambado_core::{Error, Progress, Reason, Result, Watcher};
use gambado_host::MemoryLimit;
use gambado_picture::{Image, Options, Painter};

use super::entry::Entry;

pub struct Worker {
    pub sweep: Sweep,
    pub runner: Runner,
    pub memory: MemoryLimit,
    /// How to draw each case, for a contact sheet.
    pub thumbnails: Option<Options>,
    /// Whether the entries' lines are wanted, which is work that threads can share.
    pub writes_lines: bool,
}

impl Worker {
    /// Plays out a case. It asks `go_on` before each slice, and gives `None` if that says no.
    pub fn play(&mut self, case: Case, go_on: &mut dyn FnMut() -> bool) -> Option<Entry> {
        let (result, thumbnail) = match go_on().then(|| self.compute(&case, go_on))? {
            Ok((finding, thumbnail)) => (Ok(finding), thumbnail),
            Err(error) if error.reason() == Some(Reason::Stopped) => return None,
            Err(error) => {
                if error.reason() == Some(Reason::Memory) {
                    // The run is freed at once, for the sake of the other threads.
                    self.runner.clear();
                }
                (Err(error.to_string()), None)
            }
        };
        let mut entry = Entry::new(case, result);
        entry.thumbnail = thumbnail;
        if self.writes_lines {
            entry.line();
        }
        Some(entry)
    }

    fn compute(
        &mut self,
        case: &Case,
        go_on: &mut dyn FnMut() -> bool,
    ) -> Result<(Finding, Option<Image>)> {
        self.memory.restart();
        let mut painter = match &self.thumbnails {
            Some(how) => Some(Painter::new(&self.sweep.rules(case)?, self.sweep.goal(case)?, how)?),
            None => None,
        };
        let mut watcher = |progress: &Progress| match go_on() {
            true => self.memory.check(progress),
            false => Err(Error::stopped()),
        };
        let sink = painter.as_mut().map(|painter| painter as _);
        let finding = self.runner.drive(case, sink, &mut watcher)?;
        let drawn = painter.zip(self.runner.run());
        let thumbnail = drawn.map(|(painter, run)| painter.finish(run)?.into_image());
        Ok((finding, thumbnail.transpose()?))
    }
}
