//! The command line's watcher: Ctrl-C, the limit on memory, and the progress bar.

use gambado_core::{Progress, Result, Watcher};
use gambado_host::MemoryLimit;

use crate::args::MemoryArgs;
use crate::interrupt;
use crate::progress::ProgressBar;

pub struct Terminal {
    memory: MemoryLimit,
    /// Whether it shows how far a run has come.
    shows_progress: bool,
    bar: Option<ProgressBar>,
}

impl Terminal {
    pub fn new(memory: &MemoryArgs) -> Self {
        interrupt::listen();
        Self { memory: memory.limit(), shows_progress: true, bar: None }
    }

    /// Takes the bar off the terminal, and says whether there is to be one from now on.
    pub fn show_progress(&mut self, shown: bool) {
        (self.shows_progress, self.bar) = (shown, None);
    }
}

impl Watcher for Terminal {
    fn check(&mut self, progress: &Progress) -> Result<()> {
        interrupt::check()?;
        self.memory.check(progress)?;
        if self.shows_progress && (progress.run().is_some() || progress.total().is_some()) {
            let (done, total) = (progress.done(), progress.total());
            let unit = progress.run().map_or("cells", |(run, goal)| {
                goal.count().map_or(run.rules().process().unit(), |(unit, _)| unit)
            });
            // A double check starts its second run with the same watcher.
            self.bar.take_if(|bar| !bar.goes_on(unit, done, total));
            self.bar.get_or_insert_with(|| ProgressBar::new(unit, done, total)).set(done);
        }
        Ok(())
    }
}
