//! The runs that the explorer keeps, within its caps on their number and memory.

use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use super::session::Session;
use crate::app::host::{Clock, Host};
use crate::app::limits;
use crate::app::message::{Answer, Refusal};
use crate::app::sync::lock;

pub(crate) struct Sessions {
    /// The bytes that they may hold together.
    memory: u64,
    clock: Clock,
    /// The one that was asked about last comes last.
    kept: Mutex<Vec<Kept>>,
    next_id: AtomicU64,
}

struct Kept {
    id: String,
    session: Arc<Session>,
    asked: Duration,
}

impl Sessions {
    pub(crate) fn new(host: &Host) -> Self {
        let Host { memory, clock, first_id, .. } = *host;
        Self { memory, clock, kept: Mutex::default(), next_id: first_id.into() }
    }

    /// Keeps a run, and returns its id.
    pub(crate) fn add(&self, session: Arc<Session>) -> String {
        let id = format!("{:016x}", self.next_id.fetch_add(1, Ordering::Relaxed));
        let mut kept = lock(&self.kept);
        kept.push(Kept { id: id.clone(), session, asked: (self.clock)() });
        if kept.len() > limits::RUNS {
            kept.remove(0);
        }
        id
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
            let idle = |kept: &Kept| is_other(kept) && (self.clock)() > kept.asked + limits::IDLE;
            match kept.iter().position(idle) {
                Some(at) if session.held() > room => drop(kept.remove(at)),
                _ => return room,
            }
        }
    }
}
