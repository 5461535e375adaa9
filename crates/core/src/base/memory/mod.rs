//! The count of allocated bytes, and the limit on it.
//!
//! An ordinary allocation cannot fail without ending the process, so the limit is kept in three ways:
//!
//! - Work that can stop at any point asks first, by [`admit`] or [`refusable`].
//! - An engine can write a checkpoint only between slices. Its watcher keeps room for the next slice,
//!   judging by [`take_growth`].
//! - Whatever passes the limit all the same goes to the [last resort](set_last_resort), if there is one.
//!
//! Nothing is counted in a program whose global allocator is not [`Counting`].

mod allocator;

use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Mutex, PoisonError};

use allocator::{CEILING, HARD_CEILING, THREAD};
pub use allocator::{Counting, held, peak, set_last_resort};

use super::error::{Error, Reason, Result};
use super::tuning::memory::{LEAST_HARD_CEILING, TOLERANCE};
use super::words::in_units;

/// What the process must stay under.
#[derive(Clone, Copy, Debug)]
pub struct Limit {
    /// Its size.
    pub bytes: u64,
    /// The part of it that goes to what is not counted, such as the program's code.
    pub uncounted: u64,
    /// What it is, such as "the limit of --memory".
    pub name: &'static str,
    /// How to get more.
    pub way_out: &'static str,
}

impl Limit {
    /// The limit of `--memory`.
    pub const fn asked_for(bytes: u64) -> Self {
        Self {
            bytes,
            uncounted: 0,
            name: "the limit of --memory",
            way_out: "give --memory a larger size",
        }
    }

    /// The most bytes that may be counted.
    pub fn ceiling(self) -> u64 {
        self.bytes.saturating_sub(self.uncounted)
    }

    /// The error of work that does not fit.
    pub fn error(self) -> Error {
        let Self { bytes, uncounted, name, way_out } = self;
        let taken = held() + uncounted;
        let passes = if taken > bytes { "has passed" } else { "would soon pass" };
        let (taken, bytes) = (in_units(taken), in_units(bytes));
        shortage(format!("it takes {taken} and {passes} {bytes}, {name}; {way_out}"))
    }
}

impl From<u64> for Limit {
    fn from(bytes: u64) -> Self {
        Self::asked_for(bytes)
    }
}

/// How every message about a lack of memory begins.
pub const SHORTAGE: &str = "the run stopped for lack of memory";

/// The error for a lack of memory.
pub fn shortage(cause: impl std::fmt::Display) -> Error {
    Error::because(Reason::Memory, format!("{SHORTAGE}: {cause}"))
}

static LIMIT: Mutex<Option<Limit>> = Mutex::new(None);

/// The limit on the process, if it has one.
pub fn limit() -> Option<Limit> {
    *LIMIT.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Sets the limit on the process.
pub fn set_limit(limit: impl Into<Limit>) {
    let limit = limit.into();
    let mut current = LIMIT.lock().unwrap_or_else(PoisonError::into_inner);
    *current = Some(limit);
    CEILING.store(limit.ceiling(), Relaxed);
    let tolerated = limit.bytes.saturating_add(limit.bytes / TOLERANCE);
    HARD_CEILING.store(tolerated.saturating_sub(limit.uncounted).max(LEAST_HARD_CEILING), Relaxed);
}

/// Lets work that has stopped write its checkpoint, whatever that takes, until a limit is next set.
pub fn suspend_last_resort() {
    HARD_CEILING.store(u64::MAX, Relaxed);
}

/// Lets this thread take at most `bytes` more than it holds now. `None` lifts the allowance.
pub fn set_allowance(bytes: Option<u64>) {
    THREAD.with(|thread| thread.allowance.set(bytes.map(|bytes| (thread.level.get(), bytes))));
}

/// The bytes that this thread has allocated, less those that it has freed.
pub fn held_by_thread() -> i64 {
    THREAD.with(|thread| thread.level.get())
}

/// How far a thread's count has risen, apart from [`refusable`] allocations.
#[derive(Clone, Copy, Debug, Default)]
pub struct Growth {
    /// The most that it stood above where it began.
    pub rise: u64,
    /// The largest block that was allocated.
    pub largest_block: u64,
}

/// This thread's growth since the last call.
pub fn take_growth() -> Growth {
    THREAD.with(|thread| {
        thread.mark.set(thread.level.get());
        thread.growth.take()
    })
}

/// Fails unless there is room for `bytes` more.
pub fn admit(bytes: u64) -> Result<()> {
    THREAD.with(|thread| thread.has_room(bytes)).then_some(()).ok_or_else(|| refusal(bytes))
}

/// Calls `reserve`, in which an allocation past the limit fails. It must allocate only by calls that
/// can fail, such as `try_reserve`.
pub fn refusable<T, E>(reserve: impl FnOnce() -> Result<T, E>) -> Result<T> {
    THREAD.with(|thread| {
        let before = thread.level.get();
        thread.refusable.set(true);
        let reserved = reserve();
        thread.refusable.set(false);
        thread.mark.update(|mark| mark + thread.level.get() - before);
        reserved.map_err(|_| refusal(thread.refused.take()))
    })
}

/// The error for `bytes` that could not be had.
pub fn refusal(bytes: u64) -> Error {
    match (THREAD.with(|thread| thread.exceeded_allowance(bytes)), limit()) {
        (Some(allowance), _) => past_allowance(allowance),
        (None, Some(limit)) => limit.error(),
        (None, None) => shortage("the system has no more to give; ask for less"),
    }
}

/// The error of a call that needs more than the `allowance` that it was given.
pub fn past_allowance(allowance: u64) -> Error {
    let most = in_units(allowance);
    shortage(format!("it needs more than {most}; ask for less, or give a larger `memory`"))
}
