//! One run on show. It advances only while a page asks, and a short while for each request, so a
//! run that is paused, superseded or forgotten costs no time.

use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Mutex, RwLock, RwLockReadGuard};
use std::time::{Duration, Instant};

use gambado_core::board::{Bounds, Cell, Lattice, MAX_INDEX};
use gambado_core::internal::words::{grouped, in_units};
use gambado_core::{Error, Goal, Process, Result, Rules, Run, Slice, Status, Summary, Wants};
use gambado_store::{Live, Saved};
use serde::Serialize;

use crate::ground::{Ground, Space};
use crate::plane::{Place, Plane, Window};
use crate::sync::{lock, read, write};
use crate::trail::Trail;

/// The least and the most time that one request works for.
const STINT: [Duration; 2] = [Duration::from_millis(40), Duration::from_millis(250)];

/// A saved walk of at most this many moves is walked again, which takes about a second, since its
/// file holds first visits and no path.
const REWALKED: u64 = 1 << 23;

pub(crate) struct Session {
    pub(crate) rules: Rules,
    pub(crate) plane: Plane,
    pub(crate) ground: Ground,
    /// Whether it shows the file that the server was started with.
    pub(crate) saved: bool,
    /// A walk's path, unless the walk is read from a file.
    trail: Option<RwLock<Trail>>,
    /// The run, unless it is read from a file.
    work: Option<Mutex<Work>>,
    state: Mutex<State>,
    /// A second walker, which goes over the path again to tell what its choices were.
    pub(crate) replay: Mutex<Option<Run>>,
    /// The bytes in the run and its board, and in the second walker.
    pub(crate) memory: [AtomicU64; 2],
}

struct Work {
    run: Run,
    slice: Slice,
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
    last: Option<Place>,
    starts: Vec<Place>,
    walkers: Vec<Place>,
}

impl Session {
    /// A run from its start, which may take `room` bytes.
    pub(crate) fn new(rules: &Rules, room: u64) -> Result<Self> {
        check_reach(rules, room)?;
        let (plane, walk) = (Plane::of(rules), rules.process() == Process::Walk);
        let flat = rules.board().lattice() != Lattice::Cubic;
        let live = flat.then(|| Live::new(rules)).transpose()?;
        let ground = match &live {
            Some(live) => Ground::Plane(live.atlas().into()),
            None => Ground::Space(Space::new(rules)),
        };
        let slice = Slice::new(Wants::whole(rules.process()));
        let work =
            Work { run: Run::new(rules)?, slice, live, end: MAX_INDEX, publishing: Duration::ZERO };
        let trail = walk.then(|| RwLock::new(Trail::new(plane)));
        Ok(Self { trail, work: Some(Mutex::new(work)), ..Self::on(rules, ground) })
    }

    /// A saved run. If its file lacks the board, that is computed again.
    pub(crate) fn of_file(file: &Saved, room: u64) -> Result<Self> {
        let (rules, position) = (file.rules(), file.position());
        let count = position.towards(Goal::End);
        let walk = rules.process() == Process::Walk;
        let Some(atlas) = file.atlas().filter(|_| !walk || count > REWALKED) else {
            let session = Self::new(rules, room)?;
            session.work.iter().for_each(|work| lock(work).end = count);
            return Ok(Self { saved: true, ..session });
        };
        let state = State {
            count,
            stop: Some(end_of(file.status(), rules, || file.summary().to_string())),
            last: if let Summary::Walk(walk) = file.summary() {
                Some(walk.last.cell())
            } else {
                None
            },
        };
        let session = Self::on(rules, Ground::Plane(atlas.into()));
        Ok(Self { saved: true, state: Mutex::new(state), ..session })
    }

    fn on(rules: &Rules, ground: Ground) -> Self {
        let (state, replay, memory) = Default::default();
        let (rules, plane) = (rules.clone(), Plane::of(rules));
        Self { rules, plane, ground, saved: false, trail: None, work: None, state, replay, memory }
    }

    pub(crate) fn is_walk(&self) -> bool {
        self.rules.process() == Process::Walk
    }

    pub(crate) fn trail(&self) -> Option<RwLockReadGuard<'_, Trail>> {
        self.trail.as_ref().map(read)
    }

    pub(crate) fn held(&self) -> u64 {
        self.memory.iter().map(|bytes| bytes.load(Ordering::Relaxed)).sum()
    }

    pub(crate) fn place(&self, cell: Cell) -> Place {
        self.plane.place(self.rules.board(), cell)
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
    pub(crate) fn advance(&self, count: u64, room: impl Fn() -> u64) {
        let begun = || self.trail().is_none_or(|trail| !trail.starts().is_empty());
        let due = || {
            let state = lock(&self.state).clone();
            state.stop.is_none() && (state.count < count || !begun())
        };
        // The first look spares a scrubber the wait for a request that works ahead.
        let Some(mut work) = self.work.as_ref().filter(|_| due()).map(lock).filter(|_| due())
        else {
            return;
        };
        let mut stop = self.stint(&mut work, count, room).transpose();
        let began = Instant::now();
        if let Some(Err(fault)) = work.live.as_mut().map(Live::publish) {
            stop = Some(Err(fault));
        }
        work.publishing = began.elapsed();
        let stop = stop.map(|stop| stop.unwrap_or_else(|fault| format!("Stopped: {fault}")));
        *lock(&self.state) =
            State { count: work.run.position().towards(Goal::End), stop, last: None };
    }

    /// Returns why the run can go no further, if it cannot.
    fn stint(&self, work: &mut Work, count: u64, room: impl Fn() -> u64) -> Result<Option<String>> {
        let deadline = Instant::now() + (4 * work.publishing).clamp(STINT[0], STINT[1]);
        let Work { run, slice, live, end, .. } = work;
        let goal = self.goal(count.min(*end));
        loop {
            let status = run.advance(goal, slice)?;
            let mut held = run.memory();
            if let Some(live) = live {
                live.record(slice)?;
                held += live.memory();
            }
            if let Ground::Space(space) = &self.ground {
                held += space.record(slice);
            }
            if let Some(mut trail) = self.trail.as_ref().map(write) {
                trail.record(&slice.steps);
                held += trail.memory();
            }
            self.memory[0].store(held, Ordering::Relaxed);
            if status == Status::Ended || (status == Status::Reached && count >= *end) {
                return Ok(Some(end_of(status, &self.rules, || run.summary().to_string())));
            } else if self.held() > room() {
                return Ok(Some(format!(
                    "The explorer's memory is full, with {} in this run. To go further, run its \
                     command with --save, and explore the file.",
                    in_units(self.held())
                )));
            } else if status == Status::Reached || Instant::now() > deadline {
                return Ok(None);
            }
        }
    }

    pub(crate) fn goal(&self, count: u64) -> Goal {
        self.rules.process().goal(count)
    }

    pub(crate) fn progress(&self, asked: u64) -> Result<Progress> {
        let State { count, stop, last } = lock(&self.state).clone();
        let shown = if self.is_walk() { asked.min(count) } else { count };
        let board = self.rules.board();
        let (bounds, last, starts, walkers) = if let Some(trail) = self.trail() {
            let bounds = trail.window(shown).grown(1.0);
            (bounds, trail.last(shown), trail.starts().to_vec(), trail.stands(shown))
        } else if self.is_walk() {
            let Bounds { min, max, .. } = self.ground.bounds()?;
            let bounds = Window::at(self.plane.centre(min)).with(self.plane.centre(max));
            let last = last.filter(|_| shown == count);
            (bounds.grown(1.0), last, Vec::new(), Vec::from_iter(last))
        } else {
            let last = shown.checked_sub(1).map(|index| board.cell(index));
            (self.plane.around(board, shown), last, Vec::new(), Vec::new())
        };
        let places = |cells: Vec<Cell>| cells.into_iter().map(|cell| self.place(cell)).collect();
        Ok(Progress {
            count,
            shown,
            stopped: stop.is_some(),
            remark: stop,
            bounds,
            last: last.map(|cell| self.place(cell)),
            starts: places(starts),
            walkers: places(walkers),
        })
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
