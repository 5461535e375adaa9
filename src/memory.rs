//! The ceiling on a run's memory.

use gambado_core::{Result, Run};

#[derive(clap::Args, Default)]
pub struct MemoryArgs {}

/// Watches a run's memory between slices.
pub struct Ceiling {}

impl Ceiling {
    pub fn new(_args: &MemoryArgs) -> Result<Self> {
        Ok(Self {})
    }

    /// Fails if the run should stop now.
    pub fn check(&mut self, _run: &Run) -> Result<()> {
        Ok(())
    }
}
