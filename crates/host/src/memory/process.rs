//! The tightest of the limits on the process, kept up to date.

use std::io::{self, Write};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use gambado_core::Result;
use gambado_core::internal::memory::{self, Limit};

use super::system::{self, Usage};

/// How often to measure the process. That takes a few microseconds, and a slice can take 30.
pub(super) const LOOK_EVERY: Duration = Duration::from_millis(2);

/// How often to ask the system for its limits, which move as other processes come and go.
const ASK_EVERY: Duration = Duration::from_millis(250);

/// About the least that the program's code and stacks take.
const PROGRAM: u64 = 4 << 20;

/// What writing a checkpoint can take, kept free under the limits that the system enforces.
const RESERVE: u64 = 16 << 20;

/// A limit, and the measure that it bounds.
type Bound = (Limit, fn(Usage) -> u64);

struct Limits {
    asked_for: Option<u64>,
    /// The bounds, and when the system was asked for them.
    bounds: Option<(Vec<Bound>, Instant)>,
    /// The tightest, and when the process was measured for it.
    tightest: Option<(Limit, Instant)>,
}

fn limits() -> MutexGuard<'static, Limits> {
    static LIMITS: Mutex<Limits> =
        Mutex::new(Limits { asked_for: None, bounds: None, tightest: None });
    LIMITS.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Sets the limit of `--memory`, if there is one.
pub(super) fn ask_for(bytes: Option<u64>) {
    let mut limits = limits();
    if bytes.is_some() && bytes != limits.asked_for {
        *limits = Limits { asked_for: bytes, bounds: None, tightest: None };
    }
    limits.tightest(LOOK_EVERY);
}

/// The tightest limit.
pub(super) fn limit() -> Limit {
    limits().tightest(LOOK_EVERY)
}

/// The bytes that the process may still take.
pub fn memory_left() -> u64 {
    limit().ceiling().saturating_sub(memory::held())
}

/// Fails unless there is room for `bytes` more.
pub(super) fn admit(bytes: u64) -> Result<()> {
    let fits = |limit: Limit| memory::held().saturating_add(bytes) <= limit.ceiling();
    if fits(limit()) {
        return Ok(());
    }
    system::release_freed();
    let limit = limits().tightest(Duration::ZERO);
    fits(limit).then_some(()).ok_or_else(|| {
        memory::suspend_last_resort();
        limit.error()
    })
}

/// From now on, an allocation that nothing foresaw and that is well past the limit ends the process
/// with a message and status 1. This is for a process that does one job.
pub fn end_process_at_limit() {
    memory::set_last_resort(|bytes| {
        static ENDING: Mutex<()> = Mutex::new(());
        let _first = ENDING.lock();
        crate::replacement::remove_drafts();
        let _ = writeln!(io::stderr(), "error: {}", memory::refusal(bytes));
        std::process::exit(1)
    });
}

impl Limits {
    /// The tightest limit, from measures no older than `age`.
    fn tightest(&mut self, age: Duration) -> Limit {
        if let Some((limit, _)) = self.tightest.filter(|(_, when)| when.elapsed() < age) {
            return limit;
        }
        let (held, usage, now) = (memory::held(), system::usage(), Instant::now());
        // Another thread may allocate or free while the system is asked.
        let held = held.max(memory::held());
        self.bounds.take_if(|(_, when)| now - *when >= ASK_EVERY);
        let resident = usage.map_or(held, |usage| usage.resident);
        let (bounds, _) =
            self.bounds.get_or_insert_with(|| (bounds(self.asked_for, resident), now));
        let measured = bounds.iter().map(|&(limit, of)| {
            let uncounted = usage.map_or(0, of).saturating_sub(held).max(PROGRAM);
            Limit { uncounted, ..limit }
        });
        let limit = measured.min_by_key(|limit| limit.ceiling());
        let limit = limit.unwrap_or(Limit::asked_for(u64::MAX));
        memory::set_limit(limit);
        self.tightest.insert((limit, now)).0
    }
}

fn bounds(asked_for: Option<u64>, resident: u64) -> Vec<Bound> {
    // The process may take 90% of the sum of what it has and what is free. A fixed margin would
    // refuse even a small run on a machine that is nearly full.
    let most_of = |free: u64| resident.saturating_add(free) / 10 * 9;
    let short_of = |limit: u64| limit.saturating_sub(RESERVE.min(limit / 8));
    let in_memory: fn(Usage) -> u64 = |usage| usage.resident;
    let (address_space, data) = system::ulimits();
    let free = if asked_for.is_none() { system::free() } else { None };
    let raise = "raise that limit";
    let of_system = [
        (free.map(most_of), in_memory, "most of what is free", "free some, or set --memory"),
        (system::free_in_cgroup().map(most_of), in_memory, "most of what its cgroup allows", raise),
        (address_space.map(short_of), |usage| usage.mapped, "most of `ulimit -v`", raise),
        (data.map(short_of), |usage| usage.data, "most of `ulimit -d`", raise),
    ];
    let of_system = of_system.into_iter().filter_map(|(bytes, of, name, way_out)| {
        Some((Limit { bytes: bytes?, uncounted: 0, name, way_out }, of))
    });
    asked_for
        .map(|bytes| (Limit::asked_for(bytes), in_memory))
        .into_iter()
        .chain(of_system)
        .collect()
}
