//! What a run hands out as it advances.

use crate::Process;
use crate::base::bits;
use crate::board::Cell;

/// Which parts of a [`Slice`] to fill. A run that fills none is the fastest.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Wants(u8);

impl Wants {
    /// Nothing but the summary.
    pub const NOTHING: Self = Self(0);
    /// A walk's [`steps`](Slice::steps), or a placement's [`turns`](Slice::turns).
    pub const EVENTS: Self = Self(1);
    /// A placement's [`owners`](Slice::owners), or a colouring's [`values`](Slice::values).
    pub const CELLS: Self = Self(2);

    /// What tells all of a run: a walk's steps, or else the cells.
    pub fn whole(process: Process) -> Self {
        if process == Process::Walk { Self::EVENTS } else { Self::CELLS }
    }

    /// Whether all of `other` is wanted.
    pub(crate) fn has(self, other: Self) -> bool {
        self.0 & other.0 == other.0
    }
}

impl std::ops::BitOr for Wants {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

/// How a walker came to a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum StepKind {
    /// It starts there. Each walker has one such step, before anyone moves.
    Start,
    /// By a move forward.
    Forward,
    /// By backtracking.
    Retreat,
}

/// A walker standing on a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Step {
    /// The cell's index.
    pub index: u64,
    /// The cell.
    pub cell: Cell,
    /// The walker, from 1.
    pub walker: u8,
    /// How it came there.
    pub kind: StepKind,
}

impl Step {
    /// A step that was read from a saved board.
    #[doc(hidden)]
    pub fn new(index: u64, cell: Cell, walker: u8, kind: StepKind) -> Self {
        Self { index, cell, walker, kind }
    }
}

/// A piece being placed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Turn {
    /// The cell's index.
    pub index: u64,
    /// The player, from 1.
    pub player: u8,
}

/// The owners of consecutive cells, as one bit plane a player.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Owners {
    /// The index of the first cell.
    pub start: u64,
    /// The count of cells.
    pub len: u64,
    /// Bit `i % 64` of `planes[p - 1][i / 64]` is set if player `p` owns cell `start + i`.
    /// Bits past `len` are clear.
    pub planes: Vec<Vec<u64>>,
}

impl Owners {
    /// The owner of cell `start + offset`, or 0 if it is empty.
    pub fn owner(&self, offset: u64) -> u8 {
        let plane = self.planes.iter().position(|plane| bits::get(plane, offset));
        plane.map_or(0, |p| p as u8 + 1)
    }

    /// Makes this `len` empty cells from `start`.
    pub(crate) fn reset(&mut self, players: usize, start: u64, len: u64) {
        (self.start, self.len) = (start, len);
        self.planes.resize_with(players, Vec::new);
        for plane in &mut self.planes {
            plane.clear();
            plane.resize(len.div_ceil(64) as usize, 0);
        }
    }
}

/// What one call of [`Run::advance`](crate::Run::advance) made final. Successive slices join up
/// without gap or overlap.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Slice {
    /// The parts to fill.
    pub wants: Wants,
    /// A walk's steps, in order.
    pub steps: Vec<Step>,
    /// A placement's turns, in order.
    pub turns: Vec<Turn>,
    /// A placement's cells that can no longer change.
    pub owners: Owners,
    /// A colouring's values, counted from 0 whatever `--least` is, for the cells from `values_start`.
    pub values: Vec<u32>,
    /// The index of the cell that has `values[0]`.
    pub values_start: u64,
}

impl Slice {
    /// An empty slice that asks for `wants`.
    pub fn new(wants: Wants) -> Self {
        Self { wants, ..Self::default() }
    }

    pub(crate) fn clear(&mut self) {
        self.steps.clear();
        self.turns.clear();
        self.values.clear();
        self.owners.reset(self.owners.planes.len(), self.owners.start + self.owners.len, 0);
    }
}
