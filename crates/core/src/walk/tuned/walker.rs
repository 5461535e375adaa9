//! The piece on its board. Each move is made in the fastest of three ways that applies:
//!
//! 1. in a sector, by the kernel;
//! 2. in a sector, with leaps too long for the window, by trying them in order;
//! 3. between sectors, by ranking the open leaps.

use super::backtrack::{BacktrackStack, Mark};
use super::geometry::Point;
use super::kernel;
use super::layout::Layout;
use super::sector::Sectors;
use super::tiles::Tiles;
use super::window::Window;
use crate::base::cpu::{self, Cpu, Kernel, Width};
use crate::base::tuning::walk as tuning;
use crate::board::Cell;
use crate::walk::limit::{is_past_limit, limit_error};
use crate::walk::norm_rules::NormWalkRules;
use crate::{Result, Step, StepKind, Tuning};

/// The counts of a walk.
#[derive(Clone, Copy, Default)]
pub(super) struct MoveCounts {
    pub(super) moves: u64,
    pub(super) retreats: u64,
    /// The retreats since the last move forward.
    pub(super) retreating: u64,
    pub(super) deepest_retreat: u64,
}

/// Why a walker has stopped.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Stop {
    /// It has made the moves asked for, or is trapped.
    Done,
    /// It has to retreat, and its stack has dropped the cell to retreat to.
    PathForgotten,
}

pub(super) struct Walker {
    pub(super) rules: NormWalkRules,
    pub(super) tiles: Tiles,
    pub(super) stack: Option<BacktrackStack>,
    pub(super) at: Point,
    pub(super) counts: MoveCounts,
    pub(super) leaps: Vec<Point>,
    window: Window,
    sectors: Sectors,
    /// The marks of the points that the kernel has just come to.
    path: Vec<Mark>,
    widest: Width,
}

impl Walker {
    /// A walker whose start is not yet marked as visited.
    pub(super) fn unplaced(rules: &NormWalkRules, tuning: Tuning, shift: Point) -> Self {
        let layout = Layout::new(rules, shift);
        let leaps: Vec<Point> = rules.leaps.iter().map(|&leap| layout.offset(leap)).collect();
        let reach = leaps.iter().map(|leap| leap.reach()).max().unwrap_or(0) as usize;
        let at = layout.point(rules.board.cell(rules.start)).expect("the start has a point");
        let room = tuning::planes_between_coolings(tuning).div_ceil(layout.planes);
        let chunk = tuning::backtrack_chunk(tuning);
        let batch = tuning::moves_per_batch(tuning);
        Self {
            rules: rules.clone(),
            tiles: Tiles::new(layout, room),
            stack: rules.backtrack.then(|| BacktrackStack::new(at, &leaps, chunk)),
            at,
            counts: MoveCounts::default(),
            leaps,
            window: Window::new(layout.planes, reach, tuning::unused_window_rows(tuning)),
            sectors: Sectors::new(rules, batch as i64, tuning::misses_per_sector(tuning)),
            path: vec![Mark::default(); batch],
            widest: Width::allowed_by(tuning),
        }
    }

    pub(super) fn new(rules: &NormWalkRules, tuning: Tuning) -> Self {
        let (x, y) = tuning::origin_in_tile(tuning);
        let mut walker = Self::unplaced(rules, tuning, Point::new(x, y));
        walker.tiles.visit(walker.at);
        walker
    }

    pub(super) fn cell(&self) -> Cell {
        self.tiles.layout.cell(self.at)
    }

    /// Walks until it has made `until` moves in all, and appends them to `steps`.
    pub(super) fn walk(&mut self, until: u64, steps: Option<&mut Vec<Step>>) -> Result<Stop> {
        let stop = self.walk_in_window(until, steps);
        self.window.close(&mut self.tiles);
        stop
    }

    fn walk_in_window(&mut self, until: u64, mut steps: Option<&mut Vec<Step>>) -> Result<Stop> {
        while self.counts.moves < until {
            if self.tiles.is_crowded() {
                self.window.close(&mut self.tiles);
                self.tiles.cool();
            }
            let (from, cell) = (self.at, self.cell());
            let assured = self.sectors.enter(cell, &self.tiles.layout);
            let wanted =
                assured.min(until - self.counts.moves).min(self.moves_within_limit()) as usize;
            let (made, stuck) = match wanted {
                0 => self.rank_leaps()?,
                _ if self.sectors.current().table.is_none() => self.try_leaps(wanted),
                _ => cpu::dispatch(self.widest, KernelLoop { walker: self, wanted }),
            };
            if made > 0 {
                self.counts.moves += made as u64;
                self.counts.retreating = 0;
                if let Some(stack) = &mut self.stack {
                    stack.extend(&self.path[..made]);
                }
                if let Some(steps) = &mut steps {
                    let mut at = from;
                    steps.extend(self.path[..made].iter().map(|&mark| {
                        at = at + Mark::of(at).to(mark);
                        self.step(at, StepKind::Forward)
                    }));
                }
            }
            if stuck {
                let Some(stack) = self.stack.as_mut().filter(|stack| !stack.is_empty()) else {
                    break;
                };
                let Some(leap) = stack.pop() else { return Ok(Stop::PathForgotten) };
                self.at = self.at - leap;
                let MoveCounts { moves, retreats, retreating, deepest_retreat } = &mut self.counts;
                (*moves, *retreats, *retreating) = (*moves + 1, *retreats + 1, *retreating + 1);
                *deepest_retreat = (*retreating).max(*deepest_retreat);
                if let Some(steps) = &mut steps {
                    steps.push(self.step(self.at, StepKind::Retreat));
                }
            }
        }
        Ok(Stop::Done)
    }

    #[inline]
    pub(super) fn step(&self, point: Point, kind: StepKind) -> Step {
        let cell = self.tiles.layout.cell(point);
        Step { index: self.rules.board.index(cell).unwrap_or(0), cell, walker: 1, kind }
    }

    /// How many moves surely have no leap past the last index that any board has.
    fn moves_within_limit(&self) -> u64 {
        let NormWalkRules { board, .. } = self.rules;
        let Cell { x, y, .. } = self.cell();
        // That index is in ring 5 · 10⁸ or later, and one batch crosses fewer than 10⁸ rings.
        if x.abs() + y.abs() < 100_000_000 {
            return u64::MAX;
        }
        let ring = board.index(self.cell()).map_or(u64::MAX, |index| board.ring(index));
        let rings_a_move = 2 * self.window.reach as u64 * self.tiles.layout.scale as u64;
        (board.ring(board.max_index()) - 1).saturating_sub(ring) / rings_a_move
    }

    /// Makes up to `wanted` moves in the current sector. Returns their count, and whether the
    /// piece was stuck before it had made them all.
    fn try_leaps(&mut self, wanted: usize) -> (usize, bool) {
        for (made, mark) in self.path[..wanted].iter_mut().enumerate() {
            let mut targets = self.sectors.current().order.iter().map(|&leap| self.at + leap);
            let Some(to) = targets.find(|&to| self.tiles.is_open(to)) else { return (made, true) };
            self.tiles.visit(to);
            (self.at, *mark) = (to, Mark::of(to));
        }
        (wanted, false)
    }

    /// Makes one move anywhere, and answers like [`try_leaps`](Self::try_leaps).
    fn rank_leaps(&mut self) -> Result<(usize, bool)> {
        let Some(to) = self.best()? else { return Ok((0, true)) };
        self.window.visit(&mut self.tiles, to);
        (self.at, self.path[0]) = (to, Mark::of(to));
        Ok((1, false))
    }

    /// The open point with the least keys, then the least index.
    fn best(&mut self) -> Result<Option<Point>> {
        let (layout, lattice) = (self.tiles.layout, self.rules.board.lattice());
        let keys = |(point, index)| {
            self.rules.keys.iter().map(move |key| key.of(lattice, layout.cell(point), index))
        };
        let targets = self.leaps.iter().map(|&leap| self.at + leap);
        let open = targets.filter(|&to| self.window.is_open(&mut self.tiles, to));
        let numbered = open.filter_map(|to| Some((to, layout.index(to)?)));
        let best = numbered.min_by(|&a, &b| keys(a).cmp(keys(b)).then(a.1.cmp(&b.1)));
        if self.moves_within_limit() == 0 {
            // A cell past the limit has a higher number than any other, but may have a lesser norm.
            let may_win = |cell| match (self.rules.keys.first(), best) {
                (Some(norm), Some(best)) => {
                    keys(best).next() >= Some(norm.of(lattice, cell, u64::MAX >> 1))
                }
                (_, best) => best.is_none(),
            };
            let mut cells = self.rules.leaps.iter().map(|&leap| self.cell() + leap);
            let board = self.rules.board;
            if cells.any(|cell| {
                board.index(cell).is_none() && is_past_limit(board, cell) && may_win(cell)
            }) {
                return Err(limit_error(self.counts.moves + 1));
            }
        }
        Ok(best.map(|(to, _)| to))
    }

    /// Whether it can neither move on nor retreat.
    pub(super) fn is_trapped(&mut self) -> bool {
        self.stack.as_ref().is_none_or(BacktrackStack::is_empty) && matches!(self.best(), Ok(None))
    }

    pub(super) fn memory(&self) -> usize {
        self.tiles.memory()
            + self.stack.as_ref().map_or(0, BacktrackStack::memory)
            + self.sectors.memory()
            + size_of_val(&self.window.planes[..])
            + size_of_val(&self.path[..])
    }
}

/// Up to `wanted` moves by the kernel, through as many windows as they take.
struct KernelLoop<'a> {
    walker: &'a mut Walker,
    wanted: usize,
}

impl Kernel for KernelLoop<'_> {
    type Output = (usize, bool);

    #[inline(always)]
    fn run(self, _cpu: impl Cpu) -> (usize, bool) {
        let Walker { tiles, window, sectors, path, at, .. } = self.walker;
        let table = sectors.current().table.as_ref().expect("the leaps fit the window");
        let (mut made, mut stuck) = (0, false);
        while made < self.wanted && !stuck {
            let place = window.frame_around(tiles, table.frame, *at);
            let path = &mut path[made..self.wanted];
            let result = kernel::run(window, table, place, path);
            *at = window.frame.unview(window.corner + result.place);
            (made, stuck) = (made + result.moves, result.stuck);
        }
        // The last move may have come to the window's edge, with no window to follow.
        tiles.surround(*at);
        let frame = table.frame;
        path[..made].iter_mut().for_each(|mark| *mark = Mark(frame.unview_packed(mark.0)));
        (made, stuck)
    }
}
