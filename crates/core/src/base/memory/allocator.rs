//! The system's allocator, with a count.
//!
//! The count is exact, but it is spread over several counters so that threads do not contend. A thread
//! adds them up, and compares the sum with the limit, only when it has grown by a step.

use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;
use std::ptr::null_mut;
use std::sync::OnceLock;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicI64, AtomicU64, AtomicUsize};

use super::Growth;
use crate::base::tuning::memory::{COUNTERS, STEP};

/// A counter with a cache line to itself.
#[repr(align(128))]
struct Counter(AtomicI64);

static COUNTS: [Counter; COUNTERS] = [const { Counter(AtomicI64::new(0)) }; COUNTERS];
static THREADS: AtomicUsize = AtomicUsize::new(0);
static PEAK: AtomicU64 = AtomicU64::new(0);
static LAST_RESORT: OnceLock<fn(u64) -> !> = OnceLock::new();

/// The count past which an allocation is refused, if it can be.
pub(super) static CEILING: AtomicU64 = AtomicU64::new(u64::MAX);
/// The count past which any other allocation goes to the last resort.
pub(super) static HARD_CEILING: AtomicU64 = AtomicU64::new(u64::MAX);

/// The bytes that are allocated now.
pub fn held() -> u64 {
    COUNTS.iter().map(|count| count.0.load(Relaxed)).sum::<i64>().max(0) as u64
}

/// The most bytes that were allocated at once since the last call, to within a step for each thread.
pub fn peak() -> u64 {
    let now = held();
    PEAK.swap(now, Relaxed).max(now)
}

/// Names the function that ends the process when an allocation cannot be refused, and yet is well past
/// the limit or is denied by the system. It gets the bytes that were asked for.
pub fn set_last_resort(end: fn(u64) -> !) {
    let _ = LAST_RESORT.set(end);
}

/// One thread's part of the count. It has no destructor, so using it never allocates.
pub(super) struct Thread {
    counter: Cell<usize>,
    /// The bytes that it has allocated, less those that it has freed.
    pub(super) level: Cell<i64>,
    /// The level past which it next looks at the limit.
    next_look: Cell<i64>,
    /// The level from which its growth is measured.
    pub(super) mark: Cell<i64>,
    pub(super) growth: Cell<Growth>,
    /// A level, and how far it may rise above that.
    pub(super) allowance: Cell<Option<(i64, u64)>>,
    pub(super) refusable: Cell<bool>,
    /// The bytes that it was last refused.
    pub(super) refused: Cell<u64>,
}

thread_local! {
    pub(super) static THREAD: Thread = const {
        Thread {
            counter: Cell::new(usize::MAX),
            level: Cell::new(0),
            next_look: Cell::new(0),
            mark: Cell::new(0),
            growth: Cell::new(Growth { rise: 0, largest_block: 0 }),
            allowance: Cell::new(None),
            refusable: Cell::new(false),
            refused: Cell::new(0),
        }
    };
}

impl Thread {
    /// Its allowance, if `bytes` more would pass that.
    pub(super) fn exceeded_allowance(&self, bytes: u64) -> Option<u64> {
        let (from, allowance) = self.allowance.get()?;
        (bytes.saturating_add_signed(self.level.get() - from) > allowance).then_some(allowance)
    }

    pub(super) fn has_room(&self, bytes: u64) -> bool {
        held().saturating_add(bytes) <= CEILING.load(Relaxed)
            && self.exceeded_allowance(bytes).is_none()
    }

    #[inline]
    fn count(&self, bytes: i64) {
        if self.counter.get() >= COUNTERS {
            self.counter.set(THREADS.fetch_add(1, Relaxed) % COUNTERS);
        }
        COUNTS[self.counter.get() % COUNTERS].0.fetch_add(bytes, Relaxed);
        self.level.update(|level| level + bytes);
        self.next_look.update(|look| look.min(self.level.get() + STEP));
    }

    /// Calls `allocate` for a block of `size` bytes, of which `more` are new, if the limit allows it.
    #[inline]
    fn grow(&self, more: i64, size: usize, allocate: impl FnOnce() -> *mut u8) -> *mut u8 {
        let looks = more > self.next_look.get() - self.level.get();
        let block = if !looks || self.may_take(more as u64) { allocate() } else { null_mut() };
        if block.is_null() {
            self.fail(more.max(0) as u64);
        } else {
            self.count(more);
            if looks {
                self.note(size as u64);
            }
        }
        block
    }

    #[cold]
    fn may_take(&self, bytes: u64) -> bool {
        if self.refusable.get() {
            return self.has_room(bytes);
        }
        LAST_RESORT.get().is_none() || held().saturating_add(bytes) <= HARD_CEILING.load(Relaxed)
    }

    #[cold]
    fn fail(&self, bytes: u64) {
        self.refused.set(bytes);
        if let Some(end) = LAST_RESORT.get().filter(|_| !self.refusable.get()) {
            // It may allocate its message, and must not come back here.
            self.refusable.set(true);
            self.next_look.set(self.level.get() + STEP);
            end(bytes);
        }
    }

    #[cold]
    fn note(&self, block: u64) {
        self.next_look.set(self.level.get() + STEP);
        let held = held();
        if held > PEAK.load(Relaxed) {
            PEAK.fetch_max(held, Relaxed);
        }
        if !self.refusable.get() {
            let rise = (self.level.get() - self.mark.get()).max(0) as u64;
            self.growth.update(|so_far| Growth {
                rise: so_far.rise.max(rise),
                largest_block: so_far.largest_block.max(block),
            });
        }
    }
}

/// The system's allocator, which also counts.
pub struct Counting;

// SAFETY: every block comes from `System` and goes back to it, with the caller's own arguments. A
// refusal is a null pointer, which leaves any old block as it was. Nothing here unwinds.
unsafe impl GlobalAlloc for Counting {
    #[inline]
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        // SAFETY: the caller keeps the same contract.
        let allocate = || unsafe { System.alloc(layout) };
        THREAD.with(|thread| thread.grow(layout.size() as i64, layout.size(), allocate))
    }

    #[inline]
    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        // SAFETY: the caller keeps the same contract.
        let allocate = || unsafe { System.alloc_zeroed(layout) };
        THREAD.with(|thread| thread.grow(layout.size() as i64, layout.size(), allocate))
    }

    #[inline]
    unsafe fn realloc(&self, block: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        // SAFETY: the caller keeps the same contract.
        let allocate = || unsafe { System.realloc(block, layout, size) };
        THREAD.with(|thread| thread.grow(size as i64 - layout.size() as i64, size, allocate))
    }

    #[inline]
    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        THREAD.with(|thread| thread.count(-(layout.size() as i64)));
        // SAFETY: the caller keeps the same contract.
        unsafe { System.dealloc(block, layout) }
    }
}
