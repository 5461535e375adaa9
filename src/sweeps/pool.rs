//! Plays out cases on several threads, and hands their entries on in order.
//!
//! A thread takes as many cases at once as it expects to finish in a few milliseconds, so that small
//! cases seldom meet at the lock. If they turn out slow, it hands back those that it has not begun.

use std::collections::{BTreeMap, VecDeque};
use std::ops::ControlFlow;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::{Duration, Instant};

use gambado_core::sweep::Case;
use gambado_core::{Error, Result, parse_count};

use super::entry::Entry;
use super::worker::Worker;
use crate::fault::{Fault, Outcome};
use crate::{interrupt, threads};

const MAX_JOBS: u64 = 4096;

/// The time that a batch is meant to take. After four times as long, its rest is handed back.
const BATCH_TIME: Duration = Duration::from_millis(4);

const MAX_BATCH: usize = 1024;

/// How far the threads may run ahead of a slow case or a slow reader. A case holds about 1 kB.
const MAX_AHEAD: u64 = 1 << 16;

/// How long the caller's thread sleeps before it looks for Ctrl-C and moves the progress bar.
const TICK: Duration = Duration::from_millis(50);

#[derive(clap::Args)]
pub struct JobsArgs {
    /// Run N cases at a time [default: one for each core]
    #[arg(long, value_name = "N", value_parser = parse_jobs)]
    jobs: Option<u64>,
}

impl JobsArgs {
    /// The count of threads for so many cases.
    pub fn for_cases(&self, cases: u64) -> u64 {
        self.jobs.unwrap_or(threads::cores() as u64).min(cases).max(1)
    }
}

fn parse_jobs(text: &str) -> Result<u64> {
    match parse_count(text)? {
        jobs @ 1..=MAX_JOBS => Ok(jobs),
        _ => Err(Error::usage(format!("`{text}` is out of range; give 1 to {MAX_JOBS}"))),
    }
}

struct Pool<I> {
    state: Mutex<State<I>>,
    /// Wakes the threads that wait for cases.
    for_workers: Condvar,
    /// Wakes the caller's thread.
    for_caller: Condvar,
    stop: AtomicBool,
}

/// Cases are known by their places in the order of `cases`.
struct State<I> {
    /// `None` once they have run out.
    cases: Option<I>,
    /// Why they ran out early.
    error: Option<Error>,
    issued: u64,
    finished: u64,
    delivered: u64,
    handed_back: BTreeMap<u64, VecDeque<Case>>,
    done: BTreeMap<u64, Vec<Entry>>,
}

/// Plays out `cases`, one thread for each of the `workers`. `take` gets the next entries, which may
/// be none, and the count of all finished cases.
pub fn play(
    cases: impl Iterator<Item = Result<Case>> + Send,
    workers: Vec<Worker>,
    take: impl FnMut(Vec<Entry>, u64) -> Outcome<ControlFlow<()>>,
) -> Outcome {
    let pool = &Pool {
        state: Mutex::new(State {
            cases: Some(cases),
            error: None,
            issued: 0,
            finished: 0,
            delivered: 0,
            handed_back: BTreeMap::new(),
            done: BTreeMap::new(),
        }),
        for_workers: Condvar::new(),
        for_caller: Condvar::new(),
        stop: AtomicBool::new(false),
    };
    thread::scope(|scope| {
        let _stop = Stop(pool);
        for worker in workers {
            thread::Builder::new().spawn_scoped(scope, || pool.work(worker)).map_err(|error| {
                Error::failure(format!("cannot start a thread: {error}; lower --jobs"))
            })?;
        }
        pool.deliver(take)
    })
}

/// Stops every thread when it is dropped, be that by a panic.
struct Stop<'a, I>(&'a Pool<I>);

impl<I> Drop for Stop<'_, I> {
    fn drop(&mut self) {
        let _state = self.0.lock();
        self.0.stop.store(true, Ordering::Relaxed);
        self.0.for_workers.notify_all();
    }
}

impl<I> Pool<I> {
    fn lock(&self) -> MutexGuard<'_, State<I>> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn stopped(&self) -> bool {
        self.stop.load(Ordering::Relaxed)
    }
}

impl<I: Iterator<Item = Result<Case>>> Pool<I> {
    fn deliver(
        &self,
        mut take: impl FnMut(Vec<Entry>, u64) -> Outcome<ControlFlow<()>>,
    ) -> Outcome {
        while !self.stopped() {
            let is_over =
                |state: &State<I>| state.cases.is_none() && state.delivered == state.issued;
            let idle = |state: &mut State<I>| {
                !is_over(state) && !state.done.contains_key(&state.delivered)
            };
            let waited = self.for_caller.wait_timeout_while(self.lock(), TICK, idle);
            let (mut guard, _) = waited.unwrap_or_else(PoisonError::into_inner);
            let state = &mut *guard;
            if is_over(state) {
                return state.error.take().map_or(Ok(()), |error| Err(error.into()));
            }
            let entries = state.done.remove(&state.delivered).unwrap_or_default();
            state.delivered += entries.len() as u64;
            let finished = state.finished;
            drop(guard);
            self.for_workers.notify_all();
            if take(entries, finished)?.is_break() {
                break;
            } else if interrupt::requested() {
                return Err(Fault::Interrupted);
            }
        }
        Ok(())
    }

    fn work(&self, mut worker: Worker) {
        let _stop = Stop(self);
        let mut size = 1;
        while let Some((mut place, mut batch)) = self.next_batch(size) {
            let began = Instant::now();
            let mut entries = Vec::with_capacity(batch.len());
            while let Some(case) = batch.pop_front() {
                let entry = worker.play(case, &mut || {
                    if (!entries.is_empty() || !batch.is_empty())
                        && began.elapsed() > 4 * BATCH_TIME
                    {
                        place = self.hand_in(place, std::mem::take(&mut entries));
                        self.hand_back(place + 1, std::mem::take(&mut batch));
                    }
                    !self.stopped()
                });
                let Some(entry) = entry else { return };
                entries.push(entry);
            }
            let count = entries.len();
            size = if began.elapsed() < BATCH_TIME { 2 * count } else { count - count / 2 };
            self.hand_in(place, entries);
        }
    }

    /// Up to `size` cases and the place of the first, or `None` once the pool is stopped.
    fn next_batch(&self, size: usize) -> Option<(u64, VecDeque<Case>)> {
        let mut state = self.lock();
        while !self.stopped() {
            if let Some((place, mut batch)) = state.handed_back.pop_first() {
                if batch.len() > 1 {
                    state.handed_back.insert(place + 1, batch.split_off(1));
                }
                return Some((place, batch));
            } else if state.cases.is_none() || state.issued - state.delivered > MAX_AHEAD {
                state = self.for_workers.wait(state).unwrap_or_else(PoisonError::into_inner);
                continue;
            }
            let (place, batch) = (state.issued, state.issue(size.min(MAX_BATCH)));
            if !batch.is_empty() {
                return Some((place, batch));
            }
            self.for_caller.notify_one();
        }
        None
    }

    /// Leaves the entries from `place` on for the caller, and returns the place after them.
    fn hand_in(&self, place: u64, entries: Vec<Entry>) -> u64 {
        let count = entries.len() as u64;
        if count > 0 {
            let mut state = self.lock();
            state.finished += count;
            state.done.insert(place, entries);
            if place == state.delivered {
                self.for_caller.notify_one();
            }
        }
        place + count
    }

    fn hand_back(&self, place: u64, cases: VecDeque<Case>) {
        if !cases.is_empty() {
            self.lock().handed_back.insert(place, cases);
            self.for_workers.notify_all();
        }
    }
}

impl<I: Iterator<Item = Result<Case>>> State<I> {
    fn issue(&mut self, size: usize) -> VecDeque<Case> {
        let mut batch = VecDeque::with_capacity(size);
        while let Some(cases) = self.cases.as_mut().filter(|_| batch.len() < size) {
            match cases.next().transpose() {
                Ok(Some(case)) => batch.push_back(case),
                end => (self.cases, self.error) = (None, end.err()),
            }
        }
        self.issued += batch.len() as u64;
        batch
    }
}
