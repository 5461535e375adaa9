//! The search engine, which takes any rules and is tuned for [far moves](super::far_moves).
//!
//! Rides and areas are searched from where the first key is least, until it has grown past that of
//! the [best move](best_move). The search can pause, since a move may be far to seek.
//!
//! | module | job |
//! |---|---|
//! | [`open_cells`] | remembers which cells are used up or fail a test of the cell alone |
//! | [`batch`] | works out tests for many cells at once |
//! | [`rides`] | follows rides, and skips the closed runs that [`lines`] remembers |
//! | [`area`] | scans the tiles around the walker |
//! | [`nearest`] | spares that scan if the first key is `distance` and the move is short |
//! | [`ordered`] | lists the open cells in order, for an area that holds the origin |

mod area;
mod batch;
mod best_move;
mod lines;
mod lower_bound;
mod nearest;
mod open_cells;
mod ordered;
mod rectangles;
mod rides;
#[cfg(test)]
mod tests;

use area::Area;
use best_move::BestMove;
use open_cells::OpenCells;
use ordered::OrderedCells;
use rides::{RidePlan, Rides};

use super::WalkRules;
use super::engine::SEARCH_TAG;
use super::evaluator::MoveEvaluator;
use super::far_moves::{MAX_SEARCH, area_radius, search_limit_error};
use super::turns::{MoveSearch, Outcome};
use super::walk_state::{Site, WalkState};
use crate::board::Cell;
use crate::{Piece, Result, Tuning};

/// How one piece's moves are shared out.
struct Plan {
    /// The leaps outside the area.
    leaps: Vec<Cell>,
    rides: Vec<RidePlan>,
    /// How far, in king's steps, the piece can jump to every cell.
    radius: i64,
}

/// The part of a search that comes next.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Stage {
    Leaps,
    /// The rides and the area take turns: one of them may hold no move at all, and only a move found
    /// by the other can end its search.
    Far {
        listed: bool,
        scanned: bool,
    },
}

pub(super) struct Search {
    /// For each walker, one for each piece of its cycle.
    plans: Vec<Vec<Plan>>,
    stage: Stage,
    best: BestMove,
    cells: OpenCells,
    rides: Rides,
    area: Area,
    ordered: OrderedCells,
}

impl MoveSearch for Search {
    const NAME: &str = "search";
    const TAG: u64 = SEARCH_TAG;

    fn new(rules: &WalkRules, tuning: Tuning) -> Self {
        let (lattice, mut rides) = (rules.board.lattice(), Rides::new(rules, tuning));
        let mut plan = |piece: &Piece| {
            let radius = area_radius(piece, lattice, rules.range);
            let leaps = piece.leaps().iter().filter(|&&leap| lattice.chebyshev(leap) > radius);
            Plan { leaps: leaps.copied().collect(), rides: rides.plan(piece), radius }
        };
        let cycles = rules.cycles.iter();
        Self {
            plans: cycles.map(|cycle| cycle.pieces().iter().map(&mut plan).collect()).collect(),
            stage: Stage::Leaps,
            best: BestMove::new(rules),
            cells: OpenCells::new(rules, tuning),
            rides,
            area: Area::new(rules, tuning),
            ordered: OrderedCells::new(rules, tuning),
        }
    }

    #[inline]
    fn run(&mut self, evaluator: &mut MoveEvaluator, budget: u64) -> Result<Outcome> {
        let Self { plans, stage, best, cells, rides, area, ordered } = self;
        let plan = match &plans[evaluator.state.walker()][..] {
            [only] => only,
            cycle => &cycle[(evaluator.state.depth() % cycle.len() as u64) as usize],
        };
        if *stage == Stage::Leaps {
            best.begin();
            cells.begin(evaluator);
            try_leaps(&plan.leaps, evaluator, cells, best)?;
            rides.begin(&plan.rides, evaluator);
            let listed = plan.radius > 0 && ordered.begin(evaluator, plan.radius);
            let scanned =
                plan.radius > 0 && !listed && area.start(evaluator, cells, best, plan.radius);
            *stage = Stage::Far { listed, scanned };
        }
        while let Stage::Far { listed, scanned } = stage {
            let riding = rides.step(&plan.rides, evaluator, cells, best);
            if *listed {
                *listed = ordered.step(evaluator, cells, best, plan.radius);
                *scanned = !*listed && ordered.overflowed();
                if *scanned {
                    area.begin(evaluator, plan.radius);
                }
            } else if *scanned {
                *scanned = area.step(evaluator, cells, best);
            }
            if !(riding || *listed || *scanned) {
                *stage = Stage::Leaps;
            } else if best.looked_at > MAX_SEARCH {
                return Err(search_limit_error(evaluator.state.moves()));
            } else if evaluator.effort > budget {
                return Ok(Outcome::Paused);
            }
        }
        Ok(best.winner()?.map_or(Outcome::NoMove, Outcome::Best))
    }

    fn abandon(&mut self) {
        self.stage = Stage::Leaps;
    }

    #[inline]
    fn close(&mut self, site: Site) {
        self.cells.close(site.cell);
        self.ordered.close(site);
    }

    fn memory(&self) -> u64 {
        (self.cells.memory() + self.rides.memory() + self.ordered.memory()) as u64
    }
}

/// Evaluates every leap, in order, as far as the first fault.
#[inline]
fn try_leaps(
    leaps: &[Cell],
    evaluator: &mut MoveEvaluator,
    cells: &mut OpenCells,
    best: &mut BestMove,
) -> Result<()> {
    let rules = evaluator.rules;
    // Otherwise a test that comes before those of the cell alone might have a fault.
    let remembered = !rules.tests.is_empty() && rules.tests.len() == rules.cell_tests.len();
    evaluator.effort += 1 + leaps.len() as u64;
    for &leap in leaps {
        let cell = evaluator.from.cell + leap;
        let open =
            if remembered { cells.is_open(evaluator, cell) } else { !evaluator.is_used_up(cell) };
        if !open || evaluator.is_blocked(leap) {
            continue;
        }
        let Some(index) = rules.board.index(cell) else {
            best.offer_unnumbered(evaluator, cell);
            continue;
        };
        let site = Site { index, cell };
        let tests = if remembered { cells.other_tests(rules) } else { &rules.tests };
        if evaluator.failed(tests, site)?.is_none() {
            best.rank(evaluator, site, best.first_key(evaluator, site))?;
        }
    }
    Ok(())
}
