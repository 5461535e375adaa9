//! The search for a walker's best move. It can pause after any cell, since a move may be far to seek.
//!
//! Every leap is ranked. Rides ([`rides`]) and areas ([`area`]) have too many cells for that, so they
//! are searched from where the first key is least until it has grown past the best move's.

mod area;
mod best_move;
mod rides;

use area::Area;
use best_move::BestMove;
use rides::Rides;

use super::WalkRules;
use super::evaluator::MoveEvaluator;
use super::state::Site;
use crate::board::{Cell, Lattice};
use crate::{Error, Piece, Result};

/// The most cells that the search for one move looks at.
const MAX_SEARCH: u64 = 100_000_000;

/// How one piece's moves are shared out.
struct Plan {
    /// The leaps outside the area.
    leaps: Vec<Cell>,
    /// How far, in king's steps, the piece can jump to every cell.
    radius: i64,
}

impl Plan {
    fn new(piece: &Piece, rules: &WalkRules) -> Self {
        let lattice = rules.board.lattice();
        let jump = if piece.goes_anywhere() { rules.range.unwrap_or(i64::MAX) } else { 0 };
        let radius = jump.max(full_box(piece, lattice));
        let leaps = piece.leaps().iter().copied().filter(|&leap| lattice.chebyshev(leap) > radius);
        Self { leaps: leaps.collect(), radius }
    }
}

/// The radius of the largest box that a piece's leaps fill, or 0 if ranking them is as quick.
fn full_box(piece: &Piece, lattice: Lattice) -> i64 {
    let within =
        |radius| piece.leaps().iter().filter(|&&leap| lattice.chebyshev(leap) <= radius).count();
    let cells = |r: i64| match lattice {
        Lattice::Square => (2 * r + 1).pow(2),
        Lattice::Hex => 3 * r * (r + 1) + 1,
        Lattice::Cubic => (2 * r + 1).pow(3),
    };
    let full = (3..).take_while(|&r| !piece.is_lame() && within(r) as i64 + 1 == cells(r));
    full.last().unwrap_or(0)
}

pub(super) struct Search {
    /// One for each walker.
    plans: Vec<Plan>,
    /// Whether a search is paused.
    underway: bool,
    best_move: BestMove,
    /// The count of leaps that have been tried.
    leaps: usize,
    rides: Rides,
    area: Area,
}

/// How far a search has come.
pub(super) enum Outcome {
    Paused,
    Best(Site),
    NoMove,
}

impl Search {
    pub(super) fn new(rules: &WalkRules) -> Self {
        Self {
            plans: rules.pieces.iter().map(|piece| Plan::new(piece, rules)).collect(),
            underway: false,
            best_move: BestMove::new(rules),
            leaps: 0,
            rides: Rides::default(),
            area: Area::new(rules),
        }
    }

    /// Starts or goes on with a search, until it is over or the evaluator's effort passes `budget`.
    #[inline]
    pub(super) fn run(&mut self, evaluator: &mut MoveEvaluator, budget: u64) -> Result<Outcome> {
        let Self { plans, best_move, rides, area, .. } = self;
        let plan = &plans[evaluator.state.turn];
        // An error leaves this false, so that the next call meets it again.
        if !std::mem::take(&mut self.underway) {
            self.leaps = 0;
            best_move.begin(evaluator.from.cell);
            rides.begin(evaluator, best_move);
            area.begin(evaluator, best_move, plan.radius);
        }
        while evaluator.effort <= budget {
            evaluator.effort += 1;
            if let Some(&leap) = plan.leaps.get(self.leaps) {
                self.leaps += 1;
                let cell = evaluator.from.cell + leap;
                if !evaluator.is_used_up(cell) && !evaluator.is_blocked(leap) {
                    best_move.enter(evaluator, cell, &evaluator.rules.tests)?;
                }
            } else if !rides.step(evaluator, best_move)? && !area.step(evaluator, best_move)? {
                return Ok(best_move.winner(evaluator)?.map_or(Outcome::NoMove, Outcome::Best));
            } else if best_move.looked_at > MAX_SEARCH {
                return Err(Error::failure(format!(
                    "move {} is not settled after looking at 10^8 cells, so the walker may be \
                     trapped; give a shorter reach with `--range N`",
                    evaluator.state.moves + 1
                )));
            }
        }
        self.underway = true;
        Ok(Outcome::Paused)
    }

    pub(super) fn memory(&self) -> u64 {
        self.rides.memory() + self.area.memory()
    }
}
