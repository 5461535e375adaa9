//! The ceiling on a run's memory.
//!
//! An allocation that fails ends the process, and so does the system's killer, so a run has to stop
//! while there is still room for its next growth and its checkpoint.

mod system;

use std::time::{Duration, Instant};

use gambado_core::internal::words::in_units;
use gambado_core::{Error, Result, Run, parse_count};
use system::{Gauge, Usage};

/// How often to look at the process. A look takes a few microseconds, and a slice can take 30.
const LOOK_EVERY: Duration = Duration::from_millis(2);

/// How often to ask the system for its limits, which move as other processes come and go.
const ASK_EVERY: Duration = Duration::from_millis(250);

/// What writing a checkpoint can take, kept free under the limits that the system enforces.
const RESERVE: u64 = 16 << 20;

#[derive(clap::Args, Default)]
pub struct MemoryArgs {
    /// Stop before the process takes more than this, such as 500M or 8G [default: most of what is free]
    #[arg(long, value_name = "SIZE", value_parser = parse_size)]
    memory: Option<u64>,
}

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
pub struct Ceiling {
    asked_for: Option<u64>,
    gauge: Gauge,
    limits: Vec<Limit>,
    next_look: Instant,
    next_ask: Instant,
    /// What the engine held at the last look.
    held: Option<u64>,
    /// The most that the engine has grown from one look to the next.
    spurt: u64,
}

impl Ceiling {
    pub fn new(args: &MemoryArgs) -> Self {
        let now = Instant::now();
        Self {
            asked_for: args.memory,
            gauge: Gauge::new(),
            limits: Vec::new(),
            next_look: now,
            next_ask: now,
            held: None,
            spurt: 0,
        }
    }

    /// Fails if the run should stop now.
    pub fn check(&mut self, run: &Run) -> Result<()> {
        self.check_held(|| run.memory(), run.engine() == "reference")
    }

    /// The same for any work that holds `held()` bytes, perhaps all in `one_table`.
    pub fn check_held(&mut self, held: impl FnOnce() -> u64, one_table: bool) -> Result<()> {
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
        self.spurt = match self.held.replace(held).filter(|&before| before / 2 <= held) {
            Some(before) => self.spurt.max(held.saturating_sub(before)),
            // It is a new run, or a restored one. A reference engine is one large table.
            None if one_table => held / 2,
            None => 0,
        };
        // A table that grew by so much when it last doubled will ask for four times that.
        self.allow(usage, 4 * self.spurt)
    }

    /// Fails unless there is room for `bytes` more.
    pub fn admit(&mut self, bytes: u64) -> Result<()> {
        let usage = self.gauge.read().unwrap_or(Usage { resident: 0, mapped: 0, data: 0 });
        self.limits = limits(self.asked_for, usage);
        self.allow(usage, bytes)
    }

    fn allow(&self, usage: Usage, growth: u64) -> Result<()> {
        let Some(limit) = self.limits.iter().find(|limit| (limit.of)(usage) + growth > limit.bytes)
        else {
            return Ok(());
        };
        let (what, way_out) = limit.words;
        Err(Error::failure(format!(
            "the run stopped for lack of memory: it takes {} and would soon pass {}, {what}; {way_out}",
            in_units((limit.of)(usage)),
            in_units(limit.bytes),
        )))
    }
}

fn limits(asked_for: Option<u64>, usage: Usage) -> Vec<Limit> {
    // As a share of our own and the free memory together, it spares a small run on a full machine.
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

/// Reads a count of bytes, or a number with K, M, G or T for the powers of 1024.
pub fn parse_size(text: &str) -> Result<u64> {
    let lower = text.trim().to_ascii_lowercase();
    let bare = lower.strip_suffix("ib").or(lower.strip_suffix('b')).unwrap_or(&lower);
    let power = (1..).zip(['k', 'm', 'g', 't']).find(|&(_, unit)| bare.ends_with(unit));
    let (number, power) = power.map_or((bare, 0), |(power, _)| (&bare[..bare.len() - 1], power));
    let count = parse_count(number.trim()).map(|count| count as f64);
    let bytes = count.or(number.trim().parse()).map(|number| number * 1024f64.powi(power));
    let bytes = bytes.ok().filter(|bytes| (1.0..2f64.powi(63)).contains(bytes));
    bytes.map(|bytes| bytes as u64).ok_or_else(|| {
        Error::usage(format!("`{text}` is not a size; give one such as 500M, 1.5G or 2^30"))
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn sizes_are_read_as_people_write_them() {
        for text in
            ["1.5G", "1536M", "1536 MiB", "1.5gb", "1_572_864k", "1610612736", "1610612736B"]
        {
            assert_eq!(parse_size(text), Ok(3 << 29), "{text}");
        }
        assert_eq!(parse_size("2^30"), Ok(1 << 30));
        assert_eq!(in_units(parse_size("1e9").unwrap()), "953.7 MiB");
        for text in ["", "G", "0", "0M", "-1G", "1,5G", "lots", "nan", "inf", "1e30", "5X", "é"] {
            assert!(parse_size(text).is_err(), "{text}");
        }
    }
}
