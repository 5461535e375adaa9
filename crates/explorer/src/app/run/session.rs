//! One run on show. It advances only while a page asks, and a short while for each request, so a
//! run that is paused, superseded or forgotten costs no time.

use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, Mutex, RwLock, RwLockReadGuard};
use std::time::Duration;

use gambado_core::board::{Cell, Lattice, MAX_INDEX};
use gambado_core::internal::memory;
use gambado_core::internal::words::{grouped, in_units};
use gambado_core::settle::Pattern;
use gambado_core::{
    Error, Goal, Process, Progress, Reason, Result, Rules, Run, Sink, Slice, Status,
};
use gambado_store::Live;

use super::search::Search;
use super::stop::Stop;
use crate::app::board::{CellRef, CellValues, CubicValues, Formulas, Plane, StepLog};
use crate::app::host::{Clock, Host, SavedRun};
use crate::app::sync::{lock, read, write};

/// So many moves of a saved walk are walked again, which takes about a second, since its file holds
/// first visits and no path.
const REWALKED: u64 = 1 << 23;

/// So many cells are played for a first picture, before a far count waits for the search for a pattern.
const PLAYED_FIRST: u64 = 1 << 18;

pub(crate) struct Session {
    pub(crate) rules: Rules,
    pub(crate) plane: Plane,
    pub(crate) values: CellValues,
    /// The saved run that it shows, and goes no further than.
    pub(crate) file: Option<SavedRun>,
    /// The first moves of a walk that is read from a file.
    early: Option<Box<Session>>,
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
    /// About how many bytes each [`Part`] holds.
    memory: [AtomicU64; 3],
    /// The most bytes that it has allocated in one slice.
    growth: AtomicU64,
}

/// What holds a session's memory.
#[derive(Clone, Copy)]
pub(super) enum Part {
    /// The run and its board.
    Run,
    Replay,
    Search,
}

struct Work {
    run: Run,
    live: Option<Live>,
    search: Search,
    /// How long it last took to show readers the board.
    publishing: Duration,
}

#[derive(Clone, Default)]
pub(super) struct State {
    pub(super) count: u64,
    pub(super) stop: Option<Stop>,
    /// Where a walk that is read from a file stands.
    pub(super) last: Option<Cell>,
    /// The pattern that a placement is proved to follow.
    pub(super) pattern: Option<Arc<Pattern>>,
}

impl Session {
    /// A run from its start.
    pub(crate) fn new(rules: &Rules, host: &Host) -> Result<Self> {
        check_reach(rules, host.memory)?;
        let (plane, walk) = (Plane::of(rules), rules.process() == Process::Walk);
        let flat = rules.board().lattice() != Lattice::Cubic;
        let live = flat.then(|| Live::new(rules)).transpose()?;
        let values = match &live {
            Some(live) => CellValues::tiled(live.atlas()),
            None => CellValues::Cubic(CubicValues::new(rules)),
        };
        let (run, search) = (Run::new(rules)?, Search::default());
        let work = Work { run, live, search, publishing: Duration::ZERO };
        let steps = walk.then(|| RwLock::new(StepLog::new(plane)));
        Ok(Self { steps, work: Some(Mutex::new(work)), ..Self::on(rules, values, host) })
    }

    /// A saved run. If its file lacks the board, that is computed again.
    pub(crate) fn of_file(file: SavedRun, host: &Host) -> Result<Self> {
        let (rules, count) = (&file.rules, file.count);
        let walk = rules.process() == Process::Walk;
        let Some(atlas) = file.atlas.clone().filter(|_| !walk || count > REWALKED) else {
            let session = Self::new(rules, host)?;
            return Ok(Self { file: Some(file), ..session });
        };
        let early = walk.then(|| Self::new(rules, host).map(Box::new)).transpose()?;
        early.iter().for_each(|early| early.advance(0, &|| u64::MAX));
        let last = file.summary.as_walk().map(|walk| walk.last.cell());
        let stop = Some(Stop::end_of_file(&file));
        let state = Mutex::new(State { count, stop, last, pattern: None });
        let session = Self::on(rules, CellValues::tiled(atlas), host);
        Ok(Self { file: Some(file), early, state, ..session })
    }

    fn on(rules: &Rules, values: CellValues, host: &Host) -> Self {
        let (file, early, steps, work, state, replay, memory, growth) = Default::default();
        let (rules, plane) = (rules.clone(), Plane::of(rules));
        let Host { clock, work_time, .. } = *host;
        Self {
            rules,
            plane,
            values,
            clock,
            work_time,
            file,
            early,
            steps,
            work,
            state,
            replay,
            memory,
            growth,
        }
    }

    /// The session that shows a count: this one, or the early part of a long saved walk.
    pub(crate) fn at(&self, count: Option<u64>) -> &Self {
        self.early
            .as_deref()
            .filter(|_| count.is_some_and(|count| count <= REWALKED))
            .unwrap_or(self)
    }

    pub(super) fn state(&self) -> State {
        lock(&self.state).clone()
    }

    pub(crate) fn is_walk(&self) -> bool {
        self.rules.process() == Process::Walk
    }

    pub(crate) fn steps(&self) -> Option<RwLockReadGuard<'_, StepLog>> {
        self.steps.as_ref().map(read)
    }

    pub(crate) fn held(&self) -> u64 {
        let own = self.memory.iter().map(|bytes| bytes.load(Ordering::Relaxed));
        own.chain(self.early.as_deref().map(Self::held)).sum()
    }

    /// The bytes that its next slice may take. A table that has doubled will ask for twice as much.
    pub(super) fn next_growth(&self) -> u64 {
        let own = if self.state().stop.is_some() { 0 } else { self.growth.load(Ordering::Relaxed) };
        2 * own + self.early.as_deref().map_or(0, Self::next_growth)
    }

    pub(super) fn holds(&self, part: Part, bytes: u64) {
        self.memory[part as usize].store(bytes, Ordering::Relaxed);
    }

    /// Notes what a part holds after a slice, and tells whether the session may go on.
    pub(super) fn fits(&self, part: Part, bytes: u64, room: &dyn Fn() -> u64) -> bool {
        self.holds(part, bytes);
        self.note_growth();
        self.held() < room()
    }

    fn note_growth(&self) {
        self.growth.fetch_max(memory::take_growth().rise, Ordering::Relaxed);
    }

    pub(crate) fn cell_ref(&self, cell: Cell) -> CellRef {
        self.plane.cell_ref(self.rules.board(), cell)
    }

    /// The count to show for one that is asked for. Only a walk can be wound back.
    pub(crate) fn shown(&self, asked: Option<u64>) -> u64 {
        let count = lock(&self.state).count;
        asked.filter(|_| self.is_walk()).map_or(count, |asked| asked.min(count))
    }

    /// Calls `look` with the run where it stands, unless the board is from a file or from formulas.
    pub(crate) fn with_run<T>(&self, look: impl FnOnce(&Run) -> T) -> Option<T> {
        let work = self.work.as_ref().filter(|_| self.values.formulas().is_none());
        work.map(|work| look(&lock(work).run))
    }

    /// Looks for a pattern in the first rings for a short while, and tells whether there is more to do.
    pub(crate) fn search(&self, room: &dyn Fn() -> u64) -> bool {
        self.work.as_ref().map(lock).is_some_and(|mut work| {
            let rings = work.search.first_rings();
            self.search_rings(&mut work.search, rings, room)
        })
    }

    fn search_rings(&self, search: &mut Search, rings: u64, room: &dyn Fn() -> u64) -> bool {
        // The run itself must not stop for want of what the search has taken.
        let fits = |held| held <= room() / 4;
        let rings = if self.file.is_some() { 0 } else { rings };
        let more = search.advance(&self.rules, rings, (self.clock, self.work_time[0]), &fits);
        self.holds(Part::Search, search.memory());
        lock(&self.state).pattern = search.pattern();
        more
    }

    /// Works towards `count` for a short while. `room` tells how many bytes it may hold.
    pub(crate) fn advance(&self, count: u64, room: &dyn Fn() -> u64) {
        let due = || {
            let begun = self.steps().is_none_or(|steps| !steps.starts().is_empty());
            let state = lock(&self.state);
            state.stop.is_none() && (state.count < count || !begun)
        };
        // This is checked before taking the lock too, so that winding a walk back does not wait for
        // another request that is computing ahead.
        let Some(mut work) = self.work.as_ref().filter(|_| due()).map(lock).filter(|_| due())
        else {
            return;
        };
        let rings = Search::rings_towards(&self.rules, count);
        let searching = self.search_rings(&mut work.search, rings, room);
        // A settled pattern is played only until its formulas begin.
        let (pattern, played) = (work.search.pattern(), work.run.position().cells);
        if let Some(pattern) = pattern.clone().filter(|pattern| pattern.first_index() <= played) {
            let board = self.rules.board();
            self.values.set_formulas(Formulas { board, pattern, indices: played..count });
            let mut state = lock(&self.state);
            (state.count, state.stop) = (count, (count == MAX_INDEX).then(Stop::last_cell));
            return;
        }
        if searching && played >= PLAYED_FIRST {
            return;
        }
        let count = pattern.as_ref().map_or(count, |pattern| count.min(pattern.first_index()));
        let mut stop = self.advance_until_deadline(&mut work, count, room).transpose();
        let began = (self.clock)();
        if let Some(Err(fault)) = work.live.as_mut().map(Live::publish) {
            stop = Some(Err(fault));
        }
        work.publishing = (self.clock)() - began;
        self.note_growth();
        let stop = stop.map(|stop| stop.unwrap_or_else(|fault| Stop::fault(&fault)));
        *lock(&self.state) =
            State { count: work.run.position().towards(Goal::End), stop, last: None, pattern };
    }

    /// Returns why the run can go no further, if it cannot.
    fn advance_until_deadline(
        &self,
        work: &mut Work,
        count: u64,
        room: &dyn Fn() -> u64,
    ) -> Result<Option<Stop>> {
        let [least, most] = self.work_time;
        let deadline = (self.clock)() + (4 * work.publishing).clamp(least, most);
        let Work { run, live, .. } = work;
        let end = self.file.as_ref().map_or(MAX_INDEX, |file| file.count);
        let fits = |held| self.fits(Part::Run, held, room);
        memory::take_growth();
        let mut watcher = |progress: &Progress| {
            let go_on = fits(progress.memory()) && (self.clock)() < deadline;
            go_on.then_some(()).ok_or_else(Error::stopped)
        };
        let (goal, mut sink) =
            (self.rules.process().goal(count.min(end)), Keep { session: self, live });
        let status = match run.drive(goal, &mut [&mut sink], &mut watcher) {
            Err(error) if error.reason() == Some(Reason::Stopped) => Status::Running,
            status => status?,
        };
        let fits = fits(run.memory() + sink.memory());
        Ok(match &self.file {
            _ if status == Status::Ended => Some(Stop::end_of_run(run)),
            Some(file) if status == Status::Reached && count >= end => {
                Some(Stop::end_of_file(file))
            }
            _ => (!fits).then(Stop::memory_full),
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
