//! The piece on its board. Each move is made in the fastest of three ways that applies:
//!
//! 1. in a sector, by the kernel;
//! 2. in a sector, with leaps that are too long for it or may leave the wide tile, by trying them
//!    in order;
//! 3. between sectors, by ranking the open leaps.

use std::ops::Range;

use super::backtrack::{BacktrackStack, Mark};
use super::geometry::Point;
use super::kernel::{self, Job, KernelResult};
use super::layout::Layout;
use super::sector::Sectors;
use super::tiles::Tiles;
use super::wide::{Grid, Side, WIDTH, is_inner};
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
    /// The longest part of any leap.
    reach: usize,
    /// The moves in a frame that does not suit them, after which a wide tile is turned.
    patience: u16,
    /// How far it came in its last long batch.
    drift: Point,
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
        let side = if reach <= tuning::MAX_WIDE_REACH { Side::USUAL } else { Side::NARROW };
        let room = tuning::bytes_between_coolings(tuning).div_ceil(layout.planes * side.plane());
        let chunk = tuning::backtrack_chunk(tuning);
        let batch = tuning::moves_per_batch(tuning);
        Self {
            rules: rules.clone(),
            tiles: Tiles::new(
                layout,
                Grid { shift: tuning::origin_in_wide_tile(tuning), side },
                room,
            ),
            stack: rules.backtrack.then(|| BacktrackStack::new(at, &leaps, chunk)),
            at,
            counts: MoveCounts::default(),
            leaps,
            reach,
            drift: Point::default(),
            patience: tuning::moves_before_turning(tuning),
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
    pub(super) fn walk(&mut self, until: u64, mut steps: Option<&mut Vec<Step>>) -> Result<Stop> {
        while self.counts.moves < until {
            if self.tiles.is_crowded() {
                self.tiles.cool();
            }
            let (from, cell) = (self.at, self.cell());
            let assured = self.sectors.enter(cell, &self.tiles.layout);
            let wanted =
                assured.min(until - self.counts.moves).min(self.moves_within_limit()) as usize;
            let (made, stuck) = match wanted {
                0 => self.rank_leaps()?,
                _ if self.sectors.current().table.is_none() => self.try_leaps(0..wanted),
                _ => cpu::dispatch(self.widest, SectorLoop { walker: self, wanted }),
            };
            if made > tuning::MOVES_PER_DRIFT {
                self.drift = self.at - from;
            }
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
        let rings_a_move = 2 * self.reach as u64 * self.tiles.layout.scale as u64;
        (board.ring(board.max_index()) - 1).saturating_sub(ring) / rings_a_move
    }

    /// Makes some of these moves of the path, by trying the sector's leaps in order. It answers like
    /// [`rank_leaps`](Self::rank_leaps).
    #[inline(never)]
    fn try_leaps(&mut self, moves: Range<usize>) -> (usize, bool) {
        let Self { tiles, sectors, path, at, .. } = self;
        'moves: for (made, mark) in path[moves.clone()].iter_mut().enumerate() {
            for &leap in &sectors.current().order {
                let to = *at + leap;
                if tiles.is_open(to) {
                    tiles.visit(to);
                    (*at, *mark) = (to, Mark::of(to));
                    // Each long leap may let in a wide tile.
                    if tiles.is_crowded() {
                        return (made + 1, false);
                    }
                    continue 'moves;
                }
            }
            return (made, true);
        }
        (moves.len(), false)
    }

    /// The same by the kernel, if it can start from here.
    #[inline(always)]
    fn run_kernel(&mut self, cpu: impl Cpu, moves: Range<usize>) -> Option<(usize, bool)> {
        let Self { tiles, sectors, path, at, patience, drift, .. } = self;
        let (table, (key, offset)) = (sectors.current().table.as_ref()?, tiles.grid.locate(*at));
        if !is_inner(offset, table.reach) {
            return None;
        }
        tiles.frame = table.best;
        let (corner, digits, path) = (*at - offset, tiles.layout.planes - 1, &mut path[moves]);
        let Some((wide, arena)) = tiles.wide(key) else {
            tiles.heat(*at);
            return Some((0, false));
        };
        if wide.ill_suited > *patience {
            wide.turn(arena, digits + 1, table.best);
        }
        let (planes, frame, place) = (&mut arena[wide.start()..], wide.frame, wide.place(offset));
        let climb = frame.view_offset(*drift).y.signum() | 1;
        let job = Job { planes, digits, held: wide.held, frame, table, place, climb, path };
        let KernelResult { moves, place, stuck, missing } = kernel::run(cpu, job);
        wide.ill_suited = if table.suits(frame) { 0 } else { wide.ill_suited + moves as u16 };
        *at = corner + wide.offset(place);
        let (lowest, width) = (Mark::of(corner), WIDTH as u32);
        for mark in &mut path[..moves] {
            let offset = frame.unview_packed((mark.0 % width) | (mark.0 / width) << 16);
            *mark = lowest.plus(Mark(offset & ((width - 1) * 0x1_0001)));
        }
        if missing != 0 {
            tiles.heat_all(key, missing);
        }
        if !is_inner(place, table.reach) {
            let (offset, reach) = (*at - corner, table.reach as i64);
            let outward = |part| i64::from(part >= WIDTH as i64 - reach) - i64::from(part < reach);
            let beyond = Point::new(reach * outward(offset.x), reach * outward(offset.y));
            tiles.prefetch_from(*at + beyond, *drift);
        }
        // The last move may have come to the edge of its window.
        tiles.surround(*at);
        Some((moves, stuck))
    }

    /// Makes one move anywhere. Returns the count of moves made, and whether the piece was stuck.
    fn rank_leaps(&mut self) -> Result<(usize, bool)> {
        let Some(to) = self.best()? else { return Ok((0, true)) };
        self.tiles.visit(to);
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
        let open = targets.filter(|&to| self.tiles.is_open(to));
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
            + size_of_val(&self.path[..])
    }
}

/// Up to `wanted` moves in the current sector.
struct SectorLoop<'a> {
    walker: &'a mut Walker,
    wanted: usize,
}

impl Kernel for SectorLoop<'_> {
    type Output = (usize, bool);

    #[inline(always)]
    fn run(self, cpu: impl Cpu) -> (usize, bool) {
        let mut made = 0;
        while made < self.wanted {
            let (moves, stuck) = match self.walker.run_kernel(cpu, made..self.wanted) {
                Some(result) => result,
                None => self.walker.try_leaps(made..made + 1),
            };
            made += moves;
            if stuck {
                return (made, true);
            }
        }
        (made, false)
    }
}
