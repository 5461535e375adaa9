//! The search along a piece's rides.
//!
//! Each cell has a *lower bound* on its rank that falls and then rises along any line. As a rule it is
//! the first key. A free ride is searched both ways from its line's *valley*, where that bound is
//! least. A ride that can be blocked, or that stops at its first move, is searched from the walker on.
//! The cursor with the least bound moves next. Closed cells are remembered and skipped, so a move
//! costs about the same however much of its lines is visited.

use std::hint::select_unpredictable;

use super::best_move::BestMove;
use super::lines::{Front, Lines};
use super::lower_bound::LowerBound;
use super::open_cells::OpenCells;
use crate::base::tuning::walk::{self as tuning, RIDE_TURNS_PER_STEP, SHORTEST_LOOSE_RUN};
use crate::board::{Cell, Ride};
use crate::walk::WalkRules;
use crate::walk::evaluator::MoveEvaluator;
use crate::walk::far_moves::FirstKey;
use crate::walk::norm_rules::Norm;
use crate::walk::walk_state::Site;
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
#[derive(Clone, Copy)]
struct Cursor {
    /// Its cell, and the step to the next.
    cell: Cell,
    step: Cell,
    /// Its place along the line, and whether that goes up or down by 1 with a step.
    at: i64,
    heading: i64,
    /// The count of places left within the ride's range.
    left: i64,
    /// The lower bound of an earlier cell. Once a cell's is no less, the bound keeps rising.
    earlier_bound: i64,
    /// The most closed cells that it passes in its next turn.
    burst: i64,
    /// Its ride's place in the piece's plan, and its line's among the lines once that is needed.
    plan: usize,
    line: Option<usize>,
    /// Whether it stands on its line's front.
    at_front: bool,
    /// Under `--ride-to first`, a fault in a test that the rest of the ride depends on.
    fault: Option<usize>,
}

impl Cursor {
    #[inline(always)]
    fn skip(&mut self, steps: i64) {
        self.cell = self.cell + self.step * steps;
        (self.at, self.left) = (self.at + steps * self.heading, self.left - steps);
    }
}

/// The floor of a cursor that has stopped.
const STOPPED: i64 = i64::MAX;

pub(super) struct Rides {
    bound: LowerBound,
    /// The steps that have been given numbers.
    steps: Vec<Cell>,
    lines: Lines,
    cursors: Vec<Cursor>,
    /// For each cursor, a bound that none of its cells goes below.
    floors: Vec<i64>,
    faults: Vec<Error>,
    /// The most closed cells that a cursor passes in its turn.
    burst: i64,
}

impl Rides {
    pub(super) fn new(rules: &WalkRules, tuning: Tuning) -> Self {
        let bound = LowerBound::new(rules);
        let (steps, lines, cursors, floors, faults) = Default::default();
        Self { bound, steps, lines, cursors, floors, faults, burst: tuning::ride_burst(tuning) }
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
        self.floors.clear();
        self.faults.clear();
        let (rules, from) = (evaluator.rules, evaluator.from);
        let range = rules.range.unwrap_or(FARTHEST);
        let from_valley = matches!(rules.first_key, FirstKey::Norm(_)) && !rules.rides_to_first;
        let own_bound = self.bound.of(from.cell, from.cell, Some(from.index)).unwrap_or(0);
        for (plan, &RidePlan { ride, number, slides }) in plans.iter().enumerate() {
            let (origin, here) = ride.locate(from.cell);
            let valley = || here + self.bound.valley(from.cell, ride.step);
            let line = (from_valley && !slides).then(|| self.lines.find(number, origin, valley));
            let ends = [if ride.both_ways { here - range } else { here + 1 }, here + range];
            for (side, heading) in [(0, -1), (1, 1)] {
                let front = line.map(|line| self.lines.lines[line].fronts[side]);
                let (at, floor, earlier_bound, burst) = match front {
                    Some(Front { at, floor }) => {
                        let at = if side == 0 { at.min(ends[1]) } else { at.max(ends[0]) };
                        (at, floor, i64::MIN, self.burst)
                    }
                    None if rules.first_key == FirstKey::Distance => {
                        (here + heading, self.bound.lattice.euclid(ride.step), 0, 1)
                    }
                    None => (here + heading, i64::MIN, own_bound, 1),
                };
                let left = (ends[side] - at) * heading + 1;
                self.floors.push(if left > 0 { floor } else { STOPPED });
                self.cursors.push(Cursor {
                    cell: origin + ride.step * at,
                    step: ride.step * heading,
                    at,
                    heading,
                    left,
                    earlier_bound,
                    burst,
                    plan,
                    line,
                    at_front: front.is_some_and(|front| front.at == at),
                    fault: None,
                });
            }
        }
    }

    /// Gives some turns to the cursors with the least floors, and says whether any may still win.
    #[inline]
    pub(super) fn step(
        &mut self,
        plans: &[RidePlan],
        evaluator: &mut MoveEvaluator,
        cells: &mut OpenCells,
        best: &mut BestMove,
    ) -> bool {
        let (mut next, mut least) = (0, STOPPED);
        for _ in 0..RIDE_TURNS_PER_STEP {
            // A cursor keeps the turn until its floor rises.
            if least == STOPPED || self.floors[next] > least {
                least = STOPPED;
                for (place, &floor) in self.floors.iter().enumerate() {
                    (next, least) =
                        select_unpredictable(floor < least, (place, floor), (next, least));
                }
            }
            if least == STOPPED || least > self.bound.most(best) {
                return false;
            }
            let mut cursor = self.cursors[next];
            let plan = &plans[cursor.plan];
            self.floors[next] = self.advance(&mut cursor, plan, evaluator, cells, best);
            if self.floors[next] != STOPPED {
                self.cursors[next] = cursor;
            }
        }
        true
    }

    /// Takes a cursor past some closed cells and at most one open one. Returns its new floor.
    #[inline(always)]
    fn advance(
        &mut self,
        cursor: &mut Cursor,
        plan: &RidePlan,
        evaluator: &mut MoveEvaluator,
        cells: &mut OpenCells,
        best: &mut BestMove,
    ) -> i64 {
        let (rules, from) = (evaluator.rules, evaluator.from.cell);
        let Some(open) = self.pass_closed(cursor, plan, evaluator, cells, best) else {
            return STOPPED;
        };
        // If it has met no open cell, the last closed one tells how far it has come.
        let cell = if open { cursor.cell } else { cursor.cell - cursor.step };
        let index = rules.board.index(cell);
        let bound = self.bound.of(from, cell, index);
        if let Some(line) = cursor.line.filter(|_| cursor.at_front && (bound.is_some() || !open)) {
            let front = Front { at: cursor.at, floor: bound.unwrap_or(STOPPED) };
            self.lines.lines[line].fronts[usize::from(cursor.heading > 0)] = front;
        }
        let Some(bound) = bound else {
            if open {
                best.offer_unnumbered(evaluator, cell);
            }
            return STOPPED;
        };
        let rising = bound >= cursor.earlier_bound;
        let floor = if rising { bound } else { i64::MIN };
        cursor.earlier_bound = cursor.earlier_bound.min(bound);
        if !open {
            return floor;
        } else if floor > self.bound.most(best) {
            return STOPPED;
        }
        cursor.skip(1);
        cursor.at_front = false;
        let Some(index) = index.filter(|_| cell != from) else { return floor };
        let site = Site { index, cell };
        let key = if self.bound.by_reach { index as i64 } else { bound };
        if rules.rides_to_first {
            if !self.offer_first(cursor, evaluator, cells, best, site, key) {
                return STOPPED;
            }
        } else if key <= best.bound {
            best.offer(evaluator, cells, site, key);
        }
        // No later cell has the same number, or is at the same distance.
        let strict = matches!(rules.first_key, FirstKey::Norm(Norm::Number) | FirstKey::Distance);
        match plan.slides && rules.visits != Some(1) && cells.is_visited(evaluator, cell) {
            true => STOPPED,
            false => floor + i64::from(strict && !self.bound.by_reach),
        }
    }

    /// Moves a cursor over some closed cells, and says whether it has come to an open one. There is no
    /// answer if its ride has ended.
    #[inline(always)]
    fn pass_closed(
        &mut self,
        cursor: &mut Cursor,
        plan: &RidePlan,
        evaluator: &mut MoveEvaluator,
        cells: &mut OpenCells,
        best: &mut BestMove,
    ) -> Option<bool> {
        if cursor.line.is_none() && !plan.slides && cursor.burst >= SHORTEST_LOOSE_RUN {
            cursor.line = Some(self.lines.find(plan.number, plan.ride.locate(cursor.cell).0, || 0));
        }
        if let Some(line) = cursor.line {
            let beyond = self.lines.lines[line].skip(cursor.at, cursor.heading);
            cursor.skip((beyond - cursor.at) * cursor.heading);
        }
        let (most, mut closed, mut cell) = (cursor.burst.min(cursor.left), 0, cursor.cell);
        while closed < most && !cells.is_open(evaluator, cell) {
            if plan.slides && cells.is_visited(evaluator, cell) {
                return None;
            }
            (closed, cell) = (closed + 1, cell + cursor.step);
        }
        if closed >= SHORTEST_LOOSE_RUN.min(self.burst)
            && let Some(line) = cursor.line.filter(|_| !cursor.at_front)
        {
            let last = cursor.at + (closed - 1) * cursor.heading;
            self.lines.lines[line].close(cursor.at.min(last), cursor.at.max(last));
        }
        cursor.skip(closed);
        cursor.burst = self.burst.min(4 * cursor.burst);
        best.looked_at += closed as u64 + u64::from(closed < most);
        evaluator.effort += 2 + closed as u64;
        (most > 0).then_some(closed < most)
    }

    /// Offers an open cell of a ride that stops at its first move, and says whether the ride goes on.
    fn offer_first(
        &mut self,
        cursor: &mut Cursor,
        evaluator: &mut MoveEvaluator,
        cells: &mut OpenCells,
        best: &mut BestMove,
        site: Site,
        key: i64,
    ) -> bool {
        let tested = match cursor.fault {
            Some(fault) => Err(self.faults[fault].clone()),
            None => cells.passes_other_tests(evaluator, site),
        };
        match tested {
            Ok(false) => true,
            Ok(true) => {
                best.offer_tested(evaluator, site, key);
                false
            }
            Err(fault) => {
                cursor.fault.get_or_insert_with(|| {
                    self.faults.push(fault.clone());
                    self.faults.len() - 1
                });
                best.offer_fault(key, site.index, fault);
                evaluator.rules.first_key != FirstKey::Other
            }
        }
    }

    pub(super) fn memory(&self) -> usize {
        self.lines.memory()
    }
}
