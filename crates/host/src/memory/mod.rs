//! The limit on a run's memory.
//!
//! An allocation that fails ends the process, and so does the system's killer, so a run has to stop
//! while there is still room for its next growth and its checkpoint.

mod system;

use std::time::{Duration, Instant};

use gambado_core::internal::words::in_units;
use gambado_core::{Error, Progress, Reason, Result, Watcher};
use system::{Gauge, Usage};

/// How often to look at the process. A look takes a few microseconds, and a slice can take 30.
const LOOK_EVERY: Duration = Duration::from_millis(2);

/// How often to ask the system for its limits, which move as other processes come and go.
const ASK_EVERY: Duration = Duration::from_millis(250);

/// What writing a checkpoint can take, kept free under the limits that the system enforces.
const RESERVE: u64 = 16 << 20;

/// Something that the process must stay under.
#[derive(Clone, Copy)]
struct Limit {
    bytes: u64,
    /// The measure that it bounds.
    of: fn(Usage) -> u64,
    /// What it is, and the way out.
    words: (&'static str, &'static str),
}

/// Watches a run's memory between slices.
pub struct MemoryLimit {
    /// The most bytes that the whole process may take.
    asked_for: Option<u64>,
    /// The most bytes that the watched work itself may hold.
    most_held: u64,
    gauge: Gauge,
    limits: Vec<Limit>,
    next_look: Instant,
    next_ask: Instant,
    /// What the engine held at the last look.
    held: Option<u64>,
    /// The most that the engine has grown from one look to the next.
    largest_growth: u64,
}

impl MemoryLimit {
    /// The limit of `--memory`, which is on the whole process. Without one it is most of what is free.
    pub fn on_process(bytes: Option<u64>) -> Self {
        let now = Instant::now();
        Self {
            asked_for: bytes,
            most_held: u64::MAX,
            gauge: Gauge::new(),
            limits: Vec::new(),
            next_look: now,
            next_ask: now,
            held: None,
            largest_growth: 0,
        }
    }

    /// A limit on what one call holds, in a process that has other things in it. The limits that the
    /// system sets on the process apply too.
    pub fn on_call(bytes: Option<u64>) -> Self {
        Self { most_held: bytes.unwrap_or(u64::MAX), ..Self::on_process(None) }
    }

    /// Fails unless there is room for `bytes` more.
    pub fn admit(&mut self, bytes: u64) -> Result<()> {
        self.allow_held(bytes)?;
        let usage = self.gauge.read().unwrap_or(Usage { resident: 0, mapped: 0, data: 0 });
        self.limits = limits(self.asked_for, usage);
        self.allow(usage, bytes)
    }

    /// Fails if the process is near a limit, where the work holds `held()` bytes, perhaps all in
    /// `one_table`.
    fn check_process(&mut self, held: impl FnOnce() -> u64, one_table: bool) -> Result<()> {
        let now = Instant::now();
        if now < self.next_look {
            return Ok(());
        }
        self.next_look = now + LOOK_EVERY;
        let held = held();
        let usage = self.gauge.read().unwrap_or(Usage { resident: held, mapped: held, data: held });
        if now >= self.next_ask {
            (self.limits, self.next_ask) = (limits(self.asked_for, usage), now + ASK_EVERY);
        }
        self.largest_growth = match self.held.replace(held).filter(|&before| before / 2 <= held) {
            Some(before) => self.largest_growth.max(held.saturating_sub(before)),
            // It is a new run, or a restored one. A reference engine is one large table.
            None if one_table => held / 2,
            None => 0,
        };
        // A table that grew by so much when it last doubled will ask for four times that.
        self.allow(usage, 4 * self.largest_growth)
    }

    fn allow_held(&self, bytes: u64) -> Result<()> {
        if bytes <= self.most_held {
            return Ok(());
        }
        let most = in_units(self.most_held);
        let message = format!(
            "this needs more than {most} of memory; ask for less, or give a larger `memory`"
        );
        Err(Error::because(Reason::Memory, message))
    }

    fn allow(&self, usage: Usage, growth: u64) -> Result<()> {
        let Some(limit) =
            self.limits.iter().find(|limit| (limit.of)(usage).saturating_add(growth) > limit.bytes)
        else {
            return Ok(());
        };
        let (what, way_out) = limit.words;
        Err(Error::because(
            Reason::Memory,
            format!(
                "the run stopped for lack of memory: it takes {} and would soon pass {}, {what}; {way_out}",
                in_units((limit.of)(usage)),
                in_units(limit.bytes),
            ),
        ))
    }
}

impl Watcher for MemoryLimit {
    fn check(&mut self, progress: &Progress) -> Result<()> {
        if self.most_held < u64::MAX {
            self.allow_held(progress.memory())?;
        }
        let one_table = progress.run().is_some_and(|(run, _)| run.engine() == "reference");
        self.check_process(|| progress.memory(), one_table)
    }
}

fn limits(asked_for: Option<u64>, usage: Usage) -> Vec<Limit> {
    // The process may take 90% of the sum of what it has and what is free. A fixed margin would
    // refuse even a small run on a machine that is nearly full.
    let most_of = |free: u64| usage.resident.saturating_add(free) / 10 * 9;
    let short_of = |limit: u64| limit.saturating_sub(RESERVE.min(limit / 8));
    let resident: fn(Usage) -> u64 = |usage| usage.resident;
    let (address_space, data) = system::ulimits();
    let free = if asked_for.is_none() { system::free() } else { None };
    let raise = "raise that limit";
    [
        (asked_for, resident, ("the limit of --memory", "give --memory a larger size")),
        (free.map(most_of), resident, ("most of what is free", "free some, or set --memory")),
        (
            system::free_in_cgroup().map(most_of),
            resident,
            ("most of what its cgroup allows", raise),
        ),
        (address_space.map(short_of), |usage| usage.mapped, ("most of `ulimit -v`", raise)),
        (data.map(short_of), |usage| usage.data, ("most of `ulimit -d`", raise)),
    ]
    .into_iter()
    .filter_map(|(bytes, of, words)| Some(Limit { bytes: bytes?, of, words }))
    .collect()
}
