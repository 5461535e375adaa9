//! What one thread needs to turn a case into an entry.

use std::sync::RwLock;

use gambado_core::sweep::{Case, Finding, Runner, Sweep};
use gambado_core::{Error, Progress, Reason, Result, Watcher};
use gambado_host::MemoryLimit;
use gambado_picture::{Image, Options, Painter};

use super::entry::Entry;
use crate::args::MemoryArgs;

/// Cases share this while they run. One that runs out of memory takes it whole, and tries again alone.
static MEMORY: RwLock<()> = RwLock::new(());

/// The bytes of a finished run up to which its tables are kept for the next case.
const LARGEST_KEPT: u64 = 8 << 20;

pub struct Worker {
    sweep: Sweep,
    runner: Runner,
    memory: MemoryLimit,
    /// Whether there is no other worker.
    alone: bool,
    /// How to draw each case, for a contact sheet.
    pub thumbnails: Option<Options>,
    /// Whether the entries' lines are wanted, which is work that threads can share.
    pub writes_lines: bool,
}

impl Worker {
    /// A worker that draws nothing and writes no lines.
    pub fn new(sweep: &Sweep, runner: Runner, memory: &MemoryArgs, alone: bool) -> Self {
        let (sweep, memory) = (sweep.clone(), memory.limit());
        Self { sweep, runner, memory, alone, thumbnails: None, writes_lines: false }
    }

    /// Plays out a case. It asks `go_on` before each slice, and gives `None` if that says no.
    pub fn play(&mut self, case: Case, go_on: &mut dyn FnMut() -> bool) -> Option<Entry> {
        let mut outcome = self.attempt(&case, MEMORY.read(), go_on);
        if !self.alone
            && outcome.as_ref().is_err_and(|error| error.reason() == Some(Reason::Memory))
        {
            outcome = self.attempt(&case, MEMORY.write(), go_on);
        }
        let (result, thumbnail) = match outcome {
            Ok((finding, thumbnail)) => (Ok(finding), thumbnail),
            Err(error) if error.reason() == Some(Reason::Stopped) => return None,
            Err(error) => (Err(error.to_string()), None),
        };
        let mut entry = Entry::new(case, result);
        entry.thumbnail = thumbnail;
        if self.writes_lines {
            entry.line();
        }
        Some(entry)
    }

    /// Computes a case, and frees a large run before it gives up its `_share` of the memory.
    fn attempt(
        &mut self,
        case: &Case,
        _share: impl Sized,
        go_on: &mut dyn FnMut() -> bool,
    ) -> Result<(Finding, Option<Image>)> {
        let outcome = if go_on() { self.compute(case, go_on) } else { Err(Error::stopped()) };
        if outcome.is_err() || self.runner.run().is_some_and(|run| run.memory() > LARGEST_KEPT) {
            self.runner.clear();
        }
        self.memory.restart();
        outcome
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
