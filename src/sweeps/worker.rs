//! What one thread needs to turn a case into an entry.

use std::sync::RwLock;

use gambado_core::internal::memory::held;
use gambado_core::sweep::{Case, Finding, Runner, Sweep};
use gambado_core::{Error, Progress, Reason, Result, Watcher};
use gambado_host::{MemoryLimit, memory_left};
use gambado_picture::{Image, Options, Painter};

use super::entry::Entry;
use crate::args::MemoryArgs;

/// Cases share this while they run. One that runs out of memory takes it whole, and tries again alone.
static MEMORY: RwLock<()> = RwLock::new(());

/// The bytes of a finished run up to which its tables are always kept for the next case.
const ALWAYS_KEPT: u64 = 8 << 20;

/// Larger ones are kept while this many times what the process holds is still left. Laying out the
/// tables for far starts takes as long as a thousand short walks.
const PLENTY: u64 = 8;

/// Whether a finished run of so many bytes is kept, given the bytes that the process has left.
fn is_kept(bytes: u64, held: u64, left: impl FnOnce() -> u64) -> bool {
    bytes <= ALWAYS_KEPT || held.saturating_mul(PLENTY) <= left()
}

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

    /// Computes a case, and frees a run that is not kept before it gives up its `_share` of the memory.
    fn attempt(
        &mut self,
        case: &Case,
        _share: impl Sized,
        go_on: &mut dyn FnMut() -> bool,
    ) -> Result<(Finding, Option<Image>)> {
        let outcome = if go_on() { self.compute(case, go_on) } else { Err(Error::stopped()) };
        let bytes = self.runner.run().map_or(0, |run| run.memory());
        if outcome.is_err() || !is_kept(bytes, held(), memory_left) {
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

#[cfg(test)]
mod tests {
    use super::is_kept;

    #[test]
    fn large_tables_are_kept_unless_memory_is_short() {
        let (tables, held) = (30 << 20, 40 << 20);
        assert!(is_kept(tables, held, || 1 << 30));
        assert!(!is_kept(tables, held, || 100 << 20));
        assert!(is_kept(1 << 20, held, || 0));
    }
}
