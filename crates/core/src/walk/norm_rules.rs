//! The walks that need nothing but leaps and norms, which the tuned engine can take.

use crate::board::{Board, Cell, Lattice};

/// A key that depends on the candidate cell alone, and that the tuned engine knows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Norm {
    Number,
    Taxicab,
    Euclid,
    Chebyshev,
}

impl Norm {
    #[inline]
    pub(crate) fn of(self, lattice: Lattice, cell: Cell, index: u64) -> i64 {
        match self {
            Self::Number => index as i64,
            Self::Taxicab => lattice.taxicab(cell),
            Self::Euclid => lattice.euclid(cell),
            Self::Chebyshev => lattice.chebyshev(cell),
        }
    }
}

/// One leaper that moves to the cell with the least `keys`, then the least index.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct NormWalkRules {
    pub(crate) board: Board,
    pub(crate) first: u64,
    pub(crate) leaps: Vec<Cell>,
    pub(crate) keys: Vec<Norm>,
    /// The index of the start.
    pub(crate) start: u64,
    /// How often a cell may be stood on. A retreat uses no visit.
    pub(crate) visits: u32,
    pub(crate) backtrack: bool,
}
