//! The runs that the explorer keeps, within its caps on their number and memory.

use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, Mutex, MutexGuard};
use std::time::Duration;

use gambado_core::internal::memory::shortage;
use gambado_core::{Reason, Result};

use super::session::Session;
use crate::app::host::{Admits, Clock, Host};
use crate::app::limits;
use crate::app::message::{Answer, Refusal};
use crate::app::sync::lock;

pub(crate) struct Sessions {
    /// The bytes that they may hold together.
    memory: u64,
    admits: Admits,
    clock: Clock,
    /// The one that was asked about last comes last.
    kept: Mutex<Vec<Kept>>,
    next_id: AtomicU64,
    drawing: Mutex<()>,
}

struct Kept {
    id: String,
    session: Arc<Session>,
    asked: Duration,
}

impl Sessions {
    pub(crate) fn new(host: &Host) -> Self {
        let Host { memory, admits, clock, first_id, .. } = *host;
        let (kept, drawing) = Default::default();
        Self { memory, admits, clock, kept, next_id: first_id.into(), drawing }
    }

    /// Starts a run, for which idle runs make room, and returns it with its id.
    pub(crate) fn add(
        &self,
        start: impl Fn() -> Result<Session>,
    ) -> Result<(String, Arc<Session>)> {
        let full = "the explorer is full; close its other pages, or give --memory a larger size";
        let session = loop {
            let has_room = self.has_room(&lock(&self.kept));
            match if has_room { start() } else { Err(shortage(full)) } {
                Err(error)
                    if error.reason() == Some(Reason::Memory)
                        && self.drop_idle(&mut lock(&self.kept)) => {}
                started => break Arc::new(started?),
            }
        };
        let id = format!("{:016x}", self.next_id.fetch_add(1, Ordering::Relaxed));
        let mut kept = lock(&self.kept);
        kept.push(Kept { id: id.clone(), session: session.clone(), asked: (self.clock)() });
        if kept.len() > limits::RUNS {
            kept.remove(0);
        }
        Ok((id, session))
    }

    pub(crate) fn get(&self, id: &str) -> Answer<Arc<Session>> {
        let mut kept = lock(&self.kept);
        let at = kept.iter().position(|kept| kept.id == id).ok_or_else(|| Refusal::gone(id))?;
        let found = Kept { asked: (self.clock)(), ..kept.remove(at) };
        let session = found.session.clone();
        kept.push(found);
        Ok(session)
    }

    pub(crate) fn remove(&self, id: &str) {
        lock(&self.kept).retain(|kept| kept.id != id);
    }

    /// The bytes that `session` may hold, once idle runs have made room. A dropped run has none.
    pub(crate) fn room_for(&self, session: &Session) -> u64 {
        let mut kept = lock(&self.kept);
        let is_other = |kept: &Kept| !std::ptr::eq(&*kept.session, session);
        if kept.iter().all(is_other) {
            return 0;
        }
        loop {
            let others = kept.iter().filter(|kept| is_other(kept));
            let room = self.memory.saturating_sub(others.map(|kept| kept.session.held()).sum());
            let room = if self.has_room(&kept) { room } else { 0 };
            if session.held() < room || !self.drop_idle(&mut kept) {
                return room;
            }
        }
    }

    /// Waits for a turn to draw, unless there is room for many drawings. The runs leave room for one.
    pub(crate) fn turn_to_draw(&self) -> Option<MutexGuard<'_, ()>> {
        (!(self.admits)(limits::DRAWINGS_AT_ONCE * limits::DRAWING)).then(|| lock(&self.drawing))
    }

    /// Whether the process has room to draw the runs, and for the next slice of each.
    fn has_room(&self, kept: &[Kept]) -> bool {
        let growth: u64 = kept.iter().map(|kept| kept.session.next_growth()).sum();
        (self.admits)(growth + limits::DRAWING.min(self.memory / 4))
    }

    /// Drops a run that no request is using or has asked about of late, and tells whether there was one.
    fn drop_idle(&self, kept: &mut Vec<Kept>) -> bool {
        let is_idle = |kept: &Kept| {
            Arc::strong_count(&kept.session) == 1 && (self.clock)() > kept.asked + limits::IDLE
        };
        kept.iter().position(is_idle).map(|at| kept.remove(at)).is_some()
    }
}
