//! The search along a piece's rides.
//!
//! A free ride is searched both ways from its *valley*, the cell with the least lower bound, which
//! bisection finds. Cells that can never again be entered are remembered in runs and skipped, so a
//! move costs about the same however much of its lines is visited. The rides take a step each in
//! turn: one of them may hold no move at all, and only a move found on another can end its search.

use std::collections::{BTreeMap, VecDeque};

use super::best_move::{BestMove, Verdict};
use crate::Result;
use crate::base::bisect::bisect;
use crate::board::{Bounds, Cell};
use crate::walk::evaluator::MoveEvaluator;
use crate::walk::names::Name;

/// No board has cells this many steps apart.
const FARTHEST: i64 = 1 << 32;

/// A place on a ride, in steps from the walker, that moves one way along it.
struct Cursor {
    ride: Cell,
    at: i64,
    /// 1 or -1.
    heading: i64,
    valley: i64,
}

#[derive(Default)]
pub(super) struct Rides {
    cursors: VecDeque<Cursor>,
    closed: Runs,
    /// The rectangle around a bounded board.
    bounds: Option<Bounds>,
}

impl Rides {
    #[inline]
    pub(super) fn begin(&mut self, evaluator: &mut MoveEvaluator, best_move: &BestMove) {
        self.cursors.clear();
        for &ride in evaluator.piece.rides() {
            let board = evaluator.rules.board;
            self.bounds = self.bounds.or_else(|| Some(board.bounds(board.size()?)));
            let valley = self.valley(evaluator, best_move, ride);
            evaluator.effort += 2 * u64::from(valley.ilog2());
            let cursor = |at, heading| Cursor { ride, at, heading, valley };
            if evaluator.rules.rides_to_first || evaluator.piece.slides(ride) {
                self.cursors.push_back(cursor(1, 1));
            } else {
                self.cursors.extend([cursor(valley, 1), cursor(valley - 1, -1)]);
            }
        }
    }

    /// Whether a ride that reaches `cell` has left the board for good.
    fn is_outside(&self, evaluator: &MoveEvaluator, cell: Cell) -> bool {
        self.bounds
            .map_or_else(|| evaluator.rules.board.index(cell).is_none(), |b| !b.contains(cell))
    }

    /// The count of steps after which the lower bound stops falling, or the ride ends.
    fn valley(&self, evaluator: &MoveEvaluator, best_move: &BestMove, ride: Cell) -> i64 {
        let cell = |steps| evaluator.from.cell + ride * steps;
        let stops = |steps| {
            steps >= evaluator.rules.range.unwrap_or(FARTHEST)
                || self.is_outside(evaluator, cell(steps + 1))
                || best_move.lower_bound(cell(steps + 1)) >= best_move.lower_bound(cell(steps))
        };
        let mut high = 1;
        while !stops(high) {
            high *= 2;
        }
        bisect(high as u64 / 2 + 1..high as u64, |steps| stops(steps as i64)) as i64
    }

    /// Looks at one more cell, unless the rides are exhausted.
    #[inline]
    pub(super) fn step(
        &mut self,
        evaluator: &mut MoveEvaluator,
        best_move: &mut BestMove,
    ) -> Result<bool> {
        let Some(mut cursor) = self.cursors.pop_front() else { return Ok(false) };
        best_move.looked_at += 1;
        evaluator.effort += 4;
        if self.visit(&mut cursor, evaluator, best_move)? {
            self.cursors.push_back(Cursor { at: cursor.at + cursor.heading, ..cursor });
        }
        Ok(true)
    }

    /// Looks at a cursor's cell, and says whether the cursor should go on.
    fn visit(
        &mut self,
        cursor: &mut Cursor,
        evaluator: &mut MoveEvaluator,
        best_move: &mut BestMove,
    ) -> Result<bool> {
        let (rules, from, slides) =
            (evaluator.rules, evaluator.from.cell, evaluator.piece.slides(cursor.ride));
        let step = cursor.ride * cursor.heading;
        if !slides {
            cursor.at += cursor.heading * self.closed.length(from + cursor.ride * cursor.at, step);
        }
        let cell = from + cursor.ride * cursor.at;
        if !(1..=rules.range.unwrap_or(FARTHEST)).contains(&cursor.at) {
            return Ok(false);
        } else if self.is_outside(evaluator, cell) {
            return best_move.enter(evaluator, cell, &[]).map(|_| false);
        }
        let rising = cursor.heading < 0 || cursor.at >= cursor.valley;
        if rising && best_move.lower_bound(cell) > best_move.best_bound() {
            return Ok(false);
        }
        let closed = evaluator.is_used_up(cell)
            || match best_move.enter(evaluator, cell, &rules.tests)? {
                Verdict::Ranked if rules.rides_to_first => return Ok(false),
                Verdict::Failed(test) => !slides && !test.uses(Name::varies),
                Verdict::Ranked | Verdict::OffBoard => false,
            };
        if closed && !slides {
            self.closed.add(cell, step);
        }
        Ok(!slides || evaluator.state.visits.get(cell) == 0)
    }

    pub(super) fn memory(&self) -> u64 {
        self.closed.0.len() as u64 * 110
    }
}

/// Runs of cells. From a step, a line and the place along it where a run starts, to where it ends.
#[derive(Default)]
struct Runs(BTreeMap<(Cell, Cell, i64), i64>);

impl Runs {
    /// A cell that stands for the line through `cell`, and how many steps on from it `cell` is.
    fn locate(cell: Cell, step: Cell) -> (Cell, i64) {
        let parts = [(cell.x, step.x), (cell.y, step.y), (cell.z, step.z)];
        let along =
            parts.into_iter().find_map(|(part, by)| part.checked_div_euclid(by)).unwrap_or(0);
        (cell - step * along, along)
    }

    /// How many cells in a row, from `cell` on by `step`, are in a run.
    fn length(&self, cell: Cell, step: Cell) -> i64 {
        let (line, along) = Self::locate(cell, step);
        let before = self.0.range((step, line, i64::MIN)..=(step, line, along)).next_back();
        before.map_or(0, |(_, end)| (end - along).max(0))
    }

    fn add(&mut self, cell: Cell, step: Cell) {
        let (line, along) = Self::locate(cell, step);
        let end = self.0.remove(&(step, line, along + 1)).unwrap_or(along + 1);
        match self.0.range_mut((step, line, i64::MIN)..(step, line, along)).next_back() {
            Some((_, earlier_end)) if *earlier_end == along => *earlier_end = end,
            _ => drop(self.0.insert((step, line, along), end)),
        }
    }
}
