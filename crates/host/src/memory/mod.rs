//! The limit on a run's memory.
//!
//! Bytes are [counted](gambado_core::internal::memory) as they are allocated. A run can write its
//! checkpoint only between slices, so it has to stop while there is still room for its next growth.

mod process;
mod system;

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicU64, AtomicUsize};
use std::time::Instant;

use gambado_core::internal::memory;
use gambado_core::{Progress, Result, Watcher};
pub use process::{end_process_at_limit, memory_left};
pub use system::{return_large_blocks, share_arenas};

/// The room that all watchers keep for their runs' next slices.
static KEPT: AtomicU64 = AtomicU64::new(0);

/// A run that has come this far by its first check was restored, since a first slice is small.
const RESTORED_FROM: u64 = 1 << 16;

/// Watches a run's memory between slices, on the thread that drives it.
pub struct MemoryLimit {
    call: Option<Call>,
    /// The room that it keeps for the next slice. It is `None` until the first check.
    kept: Option<u64>,
    /// Where the work stood at the last check.
    done: u64,
    next_look: Instant,
}

impl MemoryLimit {
    /// The limit of `--memory`, which is on the whole process. Without one it is most of what is free.
    pub fn on_process(bytes: Option<u64>) -> Self {
        process::ask_for(bytes);
        Self::new(None)
    }

    /// A limit on what one call takes from now on, in a process that has other things in it. The limits
    /// that the system sets on the process apply too.
    pub fn on_call(bytes: Option<u64>) -> Self {
        process::limit();
        Self::new(Some(Call::begin(bytes)))
    }

    fn new(call: Option<Call>) -> Self {
        Self { call, kept: None, done: 0, next_look: Instant::now() }
    }

    /// Forgets the last run, before another or when it is over.
    pub fn restart(&mut self) {
        self.keep(None);
        memory::take_growth();
    }

    /// Fails unless there is room for `bytes` more.
    pub fn admit(&mut self, bytes: u64) -> Result<()> {
        self.call.as_ref().map_or(Ok(()), |call| call.admit(bytes))?;
        process::admit(bytes)
    }

    fn keep(&mut self, bytes: Option<u64>) {
        let before = std::mem::replace(&mut self.kept, bytes).unwrap_or(0);
        if bytes.unwrap_or(0) != before {
            KEPT.fetch_add(bytes.unwrap_or(0).wrapping_sub(before), Relaxed);
        }
    }
}

impl Watcher for MemoryLimit {
    fn check(&mut self, progress: &Progress) -> Result<()> {
        let (growth, done) = (memory::take_growth(), progress.done());
        // A table that has doubled will next ask for twice as much. What a run takes to start is no
        // guide to that, but a restored run's largest table is.
        let kept = match self.kept.filter(|_| done >= self.done) {
            Some(kept) => kept.max(2 * growth.rise),
            None if done >= RESTORED_FROM => 2 * growth.largest_block,
            None => 0,
        };
        self.keep(Some(kept));
        self.done = done;
        let now = Instant::now();
        if now < self.next_look && growth.rise == 0 {
            return Ok(());
        }
        self.next_look = now + process::LOOK_EVERY;
        let admitted = self.call.as_ref().map_or(Ok(()), |call| call.admit(kept));
        let admitted = admitted.and_then(|()| process::admit(KEPT.load(Relaxed)));
        admitted.inspect_err(|_| self.keep(None))
    }
}

impl Drop for MemoryLimit {
    fn drop(&mut self) {
        self.keep(None);
    }
}

/// How many calls have begun, and how many are under way.
static BEGUN: AtomicUsize = AtomicUsize::new(0);
static UNDER_WAY: AtomicUsize = AtomicUsize::new(0);

/// What one call may take.
struct Call {
    allowance: Option<u64>,
    /// The process's count when it began.
    held: u64,
    /// Its number, if no other call was under way when it began.
    alone_as: Option<usize>,
}

impl Call {
    fn begin(allowance: Option<u64>) -> Self {
        memory::set_allowance(allowance);
        memory::take_growth();
        let number = BEGUN.fetch_add(1, Relaxed) + 1;
        let alone_as = (UNDER_WAY.fetch_add(1, Relaxed) == 0).then_some(number);
        Self { allowance, held: memory::held(), alone_as }
    }

    fn admit(&self, bytes: u64) -> Result<()> {
        let Some(allowance) = self.allowance else { return Ok(()) };
        // What other threads take is this call's too, as long as there is no other.
        let is_alone = self.alone_as == Some(BEGUN.load(Relaxed));
        if is_alone && memory::held().saturating_sub(self.held).saturating_add(bytes) > allowance {
            return Err(memory::past_allowance(allowance));
        }
        memory::admit(bytes)
    }
}

impl Drop for Call {
    fn drop(&mut self) {
        memory::set_allowance(None);
        UNDER_WAY.fetch_sub(1, Relaxed);
    }
}
