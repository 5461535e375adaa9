//! Long work without the GIL, which still answers Ctrl-C and `stop`, and stays within its memory.

use std::cell::Cell;
use std::time::{Duration, Instant};

use gambado_core::{Error, Progress, Reason, Result, Watcher};
use gambado_host::{MemoryLimit, parse_size};
use pyo3::prelude::*;

use crate::fault::Outcome;

/// Taking the GIL from a busy thread costs 5 ms, so it must not be done much more often.
const SIGNALS_EVERY: Duration = Duration::from_millis(50);

/// The keywords `memory` and `stop`.
#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub struct Limits {
    /// It is read at each use, since a fault in making this struct would be a `TypeError`.
    pub memory: Option<String>,
    /// A `threading.Event`.
    stop: Option<Py<PyAny>>,
}

impl Limits {
    /// The limits of a run that was pickled, which has no event.
    pub fn of_memory(memory: Option<String>) -> Self {
        Self { memory, stop: None }
    }

    /// Does `work` with the GIL released.
    pub fn watch<T: Send>(
        &self,
        py: Python<'_>,
        work: impl FnOnce(&mut Watch) -> Result<T> + Send,
    ) -> Outcome<T> {
        is_set(py, self.stop.as_ref())?.then(Error::stopped).map_or(Ok(()), Err)?;
        self.watch_until(py, self.stop.as_ref(), work)
    }

    /// The same, for a question about a run that is finished. An event that has already stopped other
    /// runs does not stop this.
    pub fn watch_later<T: Send>(
        &self,
        py: Python<'_>,
        work: impl FnOnce(&mut Watch) -> Result<T> + Send,
    ) -> Outcome<T> {
        let spent = is_set(py, self.stop.as_ref())?;
        self.watch_until(py, self.stop.as_ref().filter(|_| !spent), work)
    }

    fn watch_until<T: Send>(
        &self,
        py: Python<'_>,
        stop: Option<&Py<PyAny>>,
        work: impl FnOnce(&mut Watch) -> Result<T> + Send,
    ) -> Outcome<T> {
        let memory = self.memory.as_deref().map(parse_size).transpose()?;
        let (outcome, raised, notes) = py.detach(|| {
            let (memory, kept) = (MemoryLimit::on_call(memory), &Cell::new(0));
            let (last_look, notes) = (Instant::now(), Vec::new());
            let mut watch = Watch { memory, kept, notes, stop, last_look, raised: None };
            (work(&mut watch), watch.raised, watch.notes)
        });
        let value = match (outcome, raised) {
            (Err(error), Some(raised)) if error.reason() == Some(Reason::Stopped) => Err(raised)?,
            (outcome, _) => outcome?,
        };
        for note in notes {
            py.import("warnings")?.call_method1("warn", (note, py.None(), 2))?;
        }
        Ok(value)
    }
}

fn is_set(py: Python<'_>, event: Option<&Py<PyAny>>) -> PyResult<bool> {
    event.map_or(Ok(false), |event| event.call_method0(py, "is_set")?.is_truthy(py))
}

pub struct Watch<'a> {
    memory: MemoryLimit,
    /// The bytes of the arrays so far.
    pub kept: &'a Cell<u64>,
    /// Sentences that become warnings when the work is done.
    pub notes: Vec<String>,
    stop: Option<&'a Py<PyAny>>,
    last_look: Instant,
    /// The exception that stopped the work, such as `KeyboardInterrupt`.
    raised: Option<PyErr>,
}

impl Watch<'_> {
    /// An empty array with room for `len` items, if the limit allows that.
    pub fn reserve<T>(&mut self, len: u64) -> Result<Vec<T>> {
        let (mut items, bytes) = (Vec::new(), len.saturating_mul(size_of::<T>() as u64));
        self.memory.admit(bytes)?;
        self.kept.update(|kept| kept + bytes);
        grow(&mut items, usize::try_from(len).unwrap_or(usize::MAX)).map(|()| items)
    }

    /// The check between the steps of work that is no run.
    pub fn check_idle(&mut self) -> Result<()> {
        self.check(&Progress::new(0, 0, &|| 0))
    }
}

impl Watcher for Watch<'_> {
    fn check(&mut self, progress: &Progress) -> Result<()> {
        let held = || progress.memory() + self.kept.get();
        self.memory.check(&Progress::new(progress.done(), progress.effort(), &held))?;
        if self.last_look.elapsed() < SIGNALS_EVERY {
            return Ok(());
        }
        let stopped = Python::attach(|py| py.check_signals().and_then(|()| is_set(py, self.stop)));
        self.last_look = Instant::now();
        match stopped.map_err(|raised| self.raised = Some(raised)) {
            Ok(false) => Ok(()),
            Ok(true) | Err(()) => Err(Error::stopped()),
        }
    }
}

/// Makes room in an array for `more` items.
pub fn grow<T>(items: &mut Vec<T>, more: usize) -> Result<()> {
    gambado_core::internal::memory::refusable(|| items.try_reserve(more))
}
