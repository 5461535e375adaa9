//! One run on show. It advances only while a page asks, and a short while for each request, so a
//! run that is paused, superseded or forgotten costs no time.

use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Mutex, RwLock, RwLockReadGuard};
use std::time::Duration;

use gambado_core::board::{Bounds, Cell, Lattice, MAX_INDEX};
use gambado_core::internal::words::{grouped, in_units};
use gambado_core::{Error, Goal, Process, Reason, Result, Rules, Run, Sink, Slice, Status};
use gambado_store::Live;
use serde::Serialize;

use crate::app::board::{CellRef, CellValues, CubicValues, Plane, StepLog, Window};
use crate::app::host::{Clock, Host, SavedRun};
use crate::app::sync::{lock, read, write};

/// A saved walk of at most this many moves is walked again, which takes about a second, since its
/// file holds first visits and no path.
const REWALKED: u64 = 1 << 23;

pub(crate) struct Session {
    pub(crate) rules: Rules,
    pub(crate) plane: Plane,
    pub(crate) values: CellValues,
    /// Whether it shows the file that the server was started with.
    pub(crate) saved: bool,
    /// A walk's path, unless the walk is read from a file.
    steps: Option<RwLock<StepLog>>,
    /// The run, unless it is read from a file.
    work: Option<Mutex<Work>>,
    state: Mutex<State>,
    /// A second run of a walk, which is taken to earlier moves to tell what the choices were.
    pub(crate) replay: Mutex<Option<Run>>,
    pub(crate) clock: Clock,
    /// The least and the most time that one request works for.
    pub(crate) work_time: [Duration; 2],
    /// The bytes in the run and its board, and in the second run.
    pub(crate) memory: [AtomicU64; 2],
}

struct Work {
    run: Run,
    live: Option<Live>,
    /// The count to go no further than.
    end: u64,
    /// How long it last took to show readers the board.
    publishing: Duration,
}

#[derive(Clone, Default)]
struct State {
    count: u64,
    /// Why the run can go no further.
    stop: Option<String>,
    /// Where a walk that is read from a file stands.
    last: Option<Cell>,
}

/// How far a run has come, and where to look.
#[derive(Serialize)]
pub(crate) struct Progress {
    count: u64,
    shown: u64,
    stopped: bool,
    remark: Option<String>,
    bounds: Window,
    last: Option<CellRef>,
    starts: Vec<CellRef>,
    walkers: Vec<CellRef>,
}

impl Session {
    /// A run from its start.
    pub(crate) fn new(rules: &Rules, host: &Host) -> Result<Self> {
        check_reach(rules, host.memory)?;
        let (plane, walk) = (Plane::of(rules), rules.process() == Process::Walk);
        let flat = rules.board().lattice() != Lattice::Cubic;
        let live = flat.then(|| Live::new(rules)).transpose()?;
        let values = match &live {
            Some(live) => CellValues::Tiled(live.atlas().into()),
            None => CellValues::Cubic(CubicValues::new(rules)),
        };
        let work = Work { run: Run::new(rules)?, live, end: MAX_INDEX, publishing: Duration::ZERO };
        let steps = walk.then(|| RwLock::new(StepLog::new(plane)));
        Ok(Self { steps, work: Some(Mutex::new(work)), ..Self::on(rules, values, host) })
    }

    /// A saved run. If its file lacks the board, that is computed again.
    pub(crate) fn of_file(file: &SavedRun, host: &Host) -> Result<Self> {
        let SavedRun { rules, count, .. } = file;
        let count = *count;
        let walk = rules.process() == Process::Walk;
        let Some(atlas) = file.atlas.clone().filter(|_| !walk || count > REWALKED) else {
            let session = Self::new(rules, host)?;
            session.work.iter().for_each(|work| lock(work).end = count);
            return Ok(Self { saved: true, ..session });
        };
        let state = State {
            count,
            stop: Some(end_of(file.status, rules, || file.summary.to_string())),
            last: file.summary.as_walk().map(|walk| walk.last.cell()),
        };
        let session = Self::on(rules, CellValues::Tiled(atlas.into()), host);
        Ok(Self { saved: true, state: Mutex::new(state), ..session })
    }

    fn on(rules: &Rules, values: CellValues, host: &Host) -> Self {
        let (state, replay, memory) = Default::default();
        let (rules, plane) = (rules.clone(), Plane::of(rules));
        let Host { clock, work_time, .. } = *host;
        Self {
            rules,
            plane,
            values,
            clock,
            work_time,
            saved: false,
            steps: None,
            work: None,
            state,
            replay,
            memory,
        }
    }

    pub(crate) fn is_walk(&self) -> bool {
        self.rules.process() == Process::Walk
    }

    pub(crate) fn steps(&self) -> Option<RwLockReadGuard<'_, StepLog>> {
        self.steps.as_ref().map(read)
    }

    pub(crate) fn held(&self) -> u64 {
        self.memory.iter().map(|bytes| bytes.load(Ordering::Relaxed)).sum()
    }

    pub(crate) fn cell_ref(&self, cell: Cell) -> CellRef {
        self.plane.cell_ref(self.rules.board(), cell)
    }

    /// The count to show for one that is asked for. Only a walk can be wound back.
    pub(crate) fn shown(&self, asked: Option<u64>) -> u64 {
        let count = lock(&self.state).count;
        asked.filter(|_| self.is_walk()).map_or(count, |asked| asked.min(count))
    }

    /// Calls `look` with the run where it stands, unless the board is read from a file.
    pub(crate) fn with_run<T>(&self, look: impl FnOnce(&Run) -> T) -> Option<T> {
        self.work.as_ref().map(|work| look(&lock(work).run))
    }

    /// Works towards `count` for a short while. `room` tells how many bytes it may hold.
    pub(crate) fn advance(&self, count: u64, room: &dyn Fn() -> u64) {
        let begun = || self.steps().is_none_or(|steps| !steps.starts().is_empty());
        let due = || {
            let state = lock(&self.state).clone();
            state.stop.is_none() && (state.count < count || !begun())
        };
        // This is checked before taking the lock too, so that winding a walk back does not wait for
        // another request that is computing ahead.
        let Some(mut work) = self.work.as_ref().filter(|_| due()).map(lock).filter(|_| due())
        else {
            return;
        };
        let mut stop = self.advance_until_deadline(&mut work, count, room).transpose();
        let began = (self.clock)();
        if let Some(Err(fault)) = work.live.as_mut().map(Live::publish) {
            stop = Some(Err(fault));
        }
        work.publishing = (self.clock)() - began;
        let stop = stop.map(|stop| stop.unwrap_or_else(|fault| format!("Stopped: {fault}")));
        *lock(&self.state) =
            State { count: work.run.position().towards(Goal::End), stop, last: None };
    }

    /// Returns why the run can go no further, if it cannot.
    fn advance_until_deadline(
        &self,
        work: &mut Work,
        count: u64,
        room: &dyn Fn() -> u64,
    ) -> Result<Option<String>> {
        let [least, most] = self.work_time;
        let deadline = (self.clock)() + (4 * work.publishing).clamp(least, most);
        let Work { run, live, end, .. } = work;
        let fits = |held| {
            self.memory[0].store(held, Ordering::Relaxed);
            self.held() <= room()
        };
        let mut watcher = |progress: &gambado_core::Progress| {
            let go_on = fits(progress.memory()) && (self.clock)() < deadline;
            go_on.then_some(()).ok_or_else(Error::stopped)
        };
        let (goal, mut sink) =
            (self.rules.process().goal(count.min(*end)), Keep { session: self, live });
        let status = match run.drive(goal, &mut [&mut sink], &mut watcher) {
            Err(error) if error.reason() == Some(Reason::Stopped) => Status::Running,
            status => status?,
        };
        let fits = fits(run.memory() + sink.memory());
        Ok(if status == Status::Ended || (status == Status::Reached && count >= *end) {
            Some(end_of(status, &self.rules, || run.summary().to_string()))
        } else if fits {
            None
        } else {
            Some(format!(
                "The explorer's memory is full, with {} in this run. To go further, run its \
                 command with --save, and explore the file.",
                in_units(self.held())
            ))
        })
    }

    pub(crate) fn progress(&self, asked: u64) -> Result<Progress> {
        let State { count, stop, last } = lock(&self.state).clone();
        let shown = if self.is_walk() { asked.min(count) } else { count };
        let board = self.rules.board();
        let (bounds, last, starts, walkers) = if let Some(steps) = self.steps() {
            let bounds = steps.window(shown).grown(1.0);
            (bounds, steps.last(shown), steps.starts().to_vec(), steps.positions(shown))
        } else if self.is_walk() {
            let Bounds { min, max, .. } = self.values.bounds()?;
            let bounds = Window::at(self.plane.centre(min)).with(self.plane.centre(max));
            let last = last.filter(|_| shown == count);
            (bounds.grown(1.0), last, Vec::new(), Vec::from_iter(last))
        } else {
            let last = shown.checked_sub(1).map(|index| board.cell(index));
            (self.plane.around(board, shown), last, Vec::new(), Vec::new())
        };
        let places = |cells: Vec<Cell>| cells.into_iter().map(|cell| self.cell_ref(cell)).collect();
        Ok(Progress {
            count,
            shown,
            stopped: stop.is_some(),
            remark: stop,
            bounds,
            last: last.map(|cell| self.cell_ref(cell)),
            starts: places(starts),
            walkers: places(walkers),
        })
    }
}

/// Keeps a run's slices in its session.
struct Keep<'a> {
    session: &'a Session,
    live: &'a mut Option<Live>,
}

impl Sink for Keep<'_> {
    fn take(&mut self, slice: &Slice, _run: &Run) -> Result<()> {
        if let CellValues::Cubic(cubic) = &self.session.values {
            cubic.record(slice);
        }
        self.session.steps.iter().for_each(|steps| write(steps).record(&slice.steps));
        self.live.as_mut().map_or(Ok(()), |live| live.record(slice))
    }

    fn memory(&self) -> u64 {
        let values = match &self.session.values {
            CellValues::Cubic(cubic) => cubic.memory(),
            _ => self.live.as_ref().map_or(0, Live::memory),
        };
        values + self.session.steps().map_or(0, |steps| steps.memory())
    }
}

/// Says why a run goes no further. Only the end of a file stops one that has not ended.
fn end_of(status: Status, rules: &Rules, summary: impl FnOnce() -> String) -> String {
    match (status, rules.process()) {
        (Status::Ended, Process::Walk) => summary().lines().next().unwrap_or_default().to_owned(),
        (Status::Ended, _) => "The board is complete.".to_owned(),
        _ => "The saved run ends here.".to_owned(),
    }
}

/// Refuses a placement whose very first pieces attack further ahead than the memory reaches: a bit
/// for each player on each cell up to there.
pub(crate) fn check_reach(rules: &Rules, room: u64) -> Result<()> {
    let Rules::Place(place) = rules else { return Ok(()) };
    let leaps = place.pieces().iter().flat_map(|piece| piece.leaps());
    let reach = leaps.filter_map(|&leap| rules.board().index(leap)).max().unwrap_or(0);
    if (reach / 8).saturating_mul(place.pieces().len() as u64) <= room {
        return Ok(());
    }
    let message = format!(
        "the first pieces attack {} cells ahead, which takes more than the explorer's {}; try \
         shorter leaps or fewer players",
        grouped(reach),
        in_units(room)
    );
    Err(Error::failure(message).at("pieces"))
}
