//! How far a walk may go before its plan must be made again.

use crate::base::tuning::general_walk::Sizes;
use crate::board::{Board, Bounds, Cell, Lattice};
use crate::walk::WalkRules;
use crate::walk::names::Name;

/// Bounds on all that the rules read. The tighter they are, the more keys fit in a word, and the
/// fewer operations can overflow.
#[derive(Clone, Copy)]
pub(super) struct Horizon {
    /// It holds every hot tile.
    pub(super) cells: Bounds,
    /// The count of moves stays below this.
    pub(super) moves: u64,
    /// No hot cell has more visits.
    pub(super) visits: u32,
}

impl Horizon {
    pub(super) fn new(rules: &WalkRules, Sizes { radius, moves, visits, .. }: Sizes) -> Self {
        let start = rules.board.cell(rules.starts[0]);
        let counts_moves =
            rules.uses(|name| matches!(name, Name::Moves | Name::Move | Name::Visited));
        Self {
            cells: widened(Bounds::new(start, start), radius, rules.board.lattice()),
            moves: if counts_moves { moves } else { u64::MAX },
            visits: if rules.uses(|name| name == Name::Visits) { visits } else { u32::MAX },
        }
    }

    /// One that no walk can pass.
    pub(super) fn whole(rules: &WalkRules) -> Self {
        let cells = widened(Bounds::default(), 1 << 32, rules.board.lattice());
        Self { cells, moves: u64::MAX, visits: u32::MAX }
    }

    /// Grows to cover some cells and counts, with room to spare. Tells whether it had to.
    pub(super) fn cover(
        &mut self,
        cells: Bounds,
        moves: u64,
        visits: u32,
        lattice: Lattice,
    ) -> bool {
        let before = (self.cells, self.moves, self.visits);
        let both = self.cells.with(cells.min).with(cells.max);
        if both != self.cells {
            self.cells = widened(both, (both.max - both.min).reach() / 2, lattice);
        }
        if moves >= self.moves {
            self.moves = moves.saturating_mul(16);
        }
        if visits > self.visits {
            self.visits = visits.saturating_mul(16);
        }
        before != (self.cells, self.moves, self.visits)
    }
}

pub(super) fn widened(Bounds { min, max }: Bounds, margin: i64, lattice: Lattice) -> Bounds {
    let by = Cell { x: margin, y: margin, z: if lattice == Lattice::Cubic { margin } else { 0 } };
    Bounds::new(min - by, max + by)
}

/// Whether every one of some cells is on the board, with an index below `end`. Boards are convex.
pub(super) fn is_inside(board: Board, cells: Bounds, end: u64) -> bool {
    cells.corners().all(|corner| board.index(corner).is_some())
        && board.highest_within(cells).is_some_and(|highest| highest < end.min(board.last()))
}
