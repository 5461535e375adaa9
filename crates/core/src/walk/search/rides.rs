//! The search along a piece's rides.
//!
//! Each cell has a *lower bound* on its rank that falls and then rises along any line. As a rule it is
//! the first key. A free ride is searched both ways from its line's *valley*, where that bound is
//! least. A ride that can be blocked, or that stops at its first move, is searched from the walker on.
//! Runs of closed cells are remembered and skipped, so a move costs about the same however much of
//! its lines is visited.

use super::best_move::BestMove;
use super::lines::Lines;
use super::open_cells::OpenCells;
use crate::base::bisect::bisect;
use crate::base::tuning::walk::{self as tuning, SHORTEST_LOOSE_RUN};
use crate::board::{Board, Bounds, Cell, Lattice, Ride};
use crate::walk::WalkRules;
use crate::walk::evaluator::{MoveEvaluator, WalkState};
use crate::walk::far_moves::FirstKey;
use crate::walk::norm_rules::Norm;
use crate::walk::state::Site;
use crate::{Error, Piece, Tuning};

/// No board has cells this many steps apart.
const FARTHEST: i64 = 1 << 32;

/// One ride of a piece, or two opposite ones.
pub(super) struct RidePlan {
    ride: Ride,
    /// The number of its step, which pieces with that ride share.
    number: u32,
    /// Whether a visited cell ends it.
    slides: bool,
}

/// A place on a line that moves one way along it.
struct Cursor {
    /// The line's place among the lines, unless the ride slides.
    line: Option<usize>,
    /// The cell at place 0, and the step to place 1.
    origin: Cell,
    step: Cell,
    at: i64,
    /// 1 or -1.
    heading: i64,
    /// The last place within the ride's range.
    end: i64,
    /// The lower bound of an earlier cell. Once a cell's is no less, the bound keeps rising.
    earlier_bound: i64,
    /// Under `--ride-to first`, a fault in a test that the rest of the ride depends on.
    fault: Option<Box<Error>>,
}

/// The lower bound on the rank of a cell.
#[derive(Clone, Copy)]
struct LowerBound {
    board: Board,
    lattice: Lattice,
    first_key: FirstKey,
    /// Whether the largest coordinate stands in for a number that is not unimodal along lines.
    by_reach: bool,
    /// The rectangle around a bounded board that a line may leave and come back to.
    outline: Option<Bounds>,
}

impl LowerBound {
    /// The bound of a cell, unless a ride that has come to it has left the board for good.
    #[inline]
    fn of(&self, from: Cell, cell: Cell, index: Option<u64>) -> Option<i64> {
        let inside = index.is_some() || self.outline.is_some_and(|outline| outline.contains(cell));
        inside.then(|| match self.by_reach {
            true => cell.reach(),
            false => self.first_key.of(self.lattice, from, cell, index.unwrap_or(0)),
        })
    }

    /// The count of steps from `from`, forwards or back, to a cell where the bound is least.
    fn valley(&self, from: Cell, step: Cell) -> i64 {
        let bound = |steps| {
            let cell = from + step * steps;
            self.of(from, cell, self.board.index(cell)).unwrap_or(i64::MAX)
        };
        let heading = if bound(1) < bound(0) { 1 } else { -1 };
        let stops =
            |steps: u64| bound(heading * (steps as i64 + 1)) >= bound(heading * steps as i64);
        let (mut low, mut high) = (0, 0);
        while !stops(high) {
            (low, high) = (high + 1, 2 * high + 1);
        }
        heading * bisect(low..high, stops) as i64
    }
}

pub(super) struct Rides {
    bound: LowerBound,
    /// The steps that have been given numbers.
    steps: Vec<Cell>,
    lines: Lines,
    cursors: Vec<Cursor>,
    /// The most closed cells that a cursor passes in its turn.
    burst: i64,
    /// An index, and the largest coordinate up to it.
    known_reach: (i64, i64),
}

impl Rides {
    pub(super) fn new(rules: &WalkRules, tuning: Tuning) -> Self {
        let WalkRules { board, first_key, .. } = *rules;
        let bound = LowerBound {
            board,
            lattice: board.lattice(),
            first_key,
            by_reach: first_key == FirstKey::Norm(Norm::Number) && !board.is_unimodal(),
            outline: board.size().filter(|_| !board.is_unimodal()).map(|size| board.bounds(size)),
        };
        let (steps, lines, cursors) = Default::default();
        Self {
            bound,
            steps,
            lines,
            cursors,
            burst: tuning::ride_burst(tuning),
            known_reach: (0, 0),
        }
    }

    pub(super) fn plan(&mut self, piece: &Piece) -> Vec<RidePlan> {
        let mut plans = Vec::new();
        for slides in [false, true] {
            let steps = piece.rides().iter().copied().filter(|&step| piece.slides(step) == slides);
            for ride in Ride::all(&steps.collect::<Vec<_>>()) {
                let number = self.steps.iter().position(|&known| known == ride.step);
                let number = number.unwrap_or_else(|| {
                    self.steps.push(ride.step);
                    self.steps.len() - 1
                });
                plans.push(RidePlan { ride, number: number as u32, slides });
            }
        }
        plans
    }

    #[inline]
    pub(super) fn begin(&mut self, plans: &[RidePlan], evaluator: &mut MoveEvaluator) {
        self.cursors.clear();
        let (rules, from) = (evaluator.rules, evaluator.from);
        let range = rules.range.unwrap_or(FARTHEST);
        let has_valley = matches!(rules.first_key, FirstKey::Norm(_));
        for &RidePlan { ride, number, slides } in plans {
            let (origin, here) = ride.locate(from.cell);
            let valley =
                || if has_valley { here + self.bound.valley(from.cell, ride.step) } else { 0 };
            let line = (!slides).then(|| self.lines.find(number, origin, valley));
            let (low, high) = (if ride.both_ways { here - range } else { here + 1 }, here + range);
            let (up, down, earlier_bound) = match line {
                Some(line) if has_valley && !rules.rides_to_first => {
                    let valley = self.lines.lines[line].valley;
                    (valley.max(low), (valley - 1).min(high), i64::MIN)
                }
                _ => {
                    let bound = self.bound.of(from.cell, from.cell, Some(from.index));
                    (here + 1, here - 1, bound.unwrap_or(0))
                }
            };
            for (at, heading, end) in [(up, 1, high), (down, -1, low)] {
                let (step, fault) = (ride.step, None);
                self.cursors.push(Cursor {
                    line,
                    origin,
                    step,
                    at,
                    heading,
                    end,
                    earlier_bound,
                    fault,
                });
            }
        }
    }

    /// Gives each cursor a turn, and says whether any goes on.
    #[inline]
    pub(super) fn step(
        &mut self,
        evaluator: &mut MoveEvaluator,
        cells: &mut OpenCells,
        best: &mut BestMove,
    ) -> bool {
        let mut cursors = std::mem::take(&mut self.cursors);
        cursors.retain_mut(|cursor| self.advance(cursor, evaluator, cells, best));
        self.cursors = cursors;
        !self.cursors.is_empty()
    }

    /// Takes a cursor past some closed cells and at most one open one. Says whether it goes on.
    #[inline]
    fn advance(
        &mut self,
        cursor: &mut Cursor,
        evaluator: &mut MoveEvaluator,
        cells: &mut OpenCells,
        best: &mut BestMove,
    ) -> bool {
        let Cursor { origin, step, heading, end, .. } = *cursor;
        let (rules, from) = (evaluator.rules, evaluator.from.cell);
        let start =
            cursor.line.map_or(cursor.at, |line| self.lines.lines[line].skip(cursor.at, heading));
        let (mut closed, mut cell, mut open) = (0, origin + step * start, false);
        let most = self.burst.min((end - start) * heading + 1);
        if most <= 0 {
            return false;
        }
        while closed < most {
            open = cells.is_open(evaluator, cell);
            if open {
                break;
            } else if cursor.line.is_none() && evaluator.state.visits(cell) > 0 {
                return false;
            }
            (closed, cell) = (closed + 1, cell + step * heading);
        }
        let shortest = if cursor.earlier_bound == i64::MIN { 1 } else { SHORTEST_LOOSE_RUN };
        if let Some(line) = cursor.line.filter(|_| closed >= shortest.min(self.burst)) {
            let last = start + (closed - 1) * heading;
            self.lines.lines[line].close(start.min(last), start.max(last));
        }
        best.looked_at += closed as u64 + u64::from(open);
        evaluator.effort += 2 + closed as u64;
        cursor.at = start + (closed + i64::from(open)) * heading;
        if !open {
            cell = cell - step * heading;
        }
        let index = rules.board.index(cell);
        let Some(bound) = self.bound.of(from, cell, index) else {
            if open {
                best.offer_unnumbered(evaluator, cell);
            }
            return false;
        };
        let rising = bound >= cursor.earlier_bound;
        if rising && bound > self.best_bound(best) {
            return false;
        } else if !rising {
            cursor.earlier_bound = bound;
        }
        let Some(index) = index.filter(|_| open && cell != from) else { return true };
        let site = Site { index, cell };
        let key = if self.bound.by_reach { index as i64 } else { bound };
        if rules.rides_to_first {
            if !offer_first(cursor, evaluator, cells, best, site, key) {
                return false;
            }
        } else if key <= best.bound {
            best.offer(evaluator, cells, site, key);
        }
        // No two cells have the same number.
        let by_number = rules.first_key == FirstKey::Norm(Norm::Number) && !self.bound.by_reach;
        let blocked = cursor.line.is_none() && evaluator.state.visits(cell) > 0;
        !(blocked || by_number && rising && key >= best.bound)
    }

    /// The greatest lower bound of a cell that may still win.
    #[inline]
    fn best_bound(&mut self, best: &BestMove) -> i64 {
        if !self.bound.by_reach || best.bound == i64::MAX {
            return best.bound;
        }
        if self.known_reach.0 != best.bound {
            let Bounds { min, max } = self.bound.board.bounds(best.bound as u64 + 1);
            self.known_reach = (best.bound, min.reach().max(max.reach()));
        }
        self.known_reach.1
    }

    pub(super) fn memory(&self) -> usize {
        self.lines.memory()
    }
}

/// Offers an open cell of a ride that stops at its first move, and says whether the ride goes on.
fn offer_first(
    cursor: &mut Cursor,
    evaluator: &mut MoveEvaluator,
    cells: &mut OpenCells,
    best: &mut BestMove,
    site: Site,
    key: i64,
) -> bool {
    let tested = match &cursor.fault {
        Some(fault) => Err(Error::clone(fault)),
        None => cells.passes_other_tests(evaluator, site),
    };
    match tested {
        Ok(false) => true,
        Ok(true) => {
            best.offer_tested(evaluator, site, key);
            false
        }
        Err(fault) => {
            cursor.fault = Some(Box::new(fault.clone()));
            best.offer_fault(key, site.index, fault);
            evaluator.rules.first_key != FirstKey::Other
        }
    }
}
