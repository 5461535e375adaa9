//! Rows about the cells that a walk does or does not come to.
//!
//! A cell is known never to be visited once the walk has ended, or at once if no sum of the piece's
//! moves leads there from the start.

use rustc_hash::FxHashMap;

use super::events::Stepper;
use super::path::Path;
use super::{Source, flow};
use crate::board::{Board, Cell, MAX_INDEX};
use crate::view::Flow;
use crate::view::row::Row;
use crate::view::transforms::BATCH;
use crate::walk::WalkRules;
use crate::{Piece, Run, Slice, Wants};

/// The cells that some walker's moves add up to.
struct Reach(Vec<Span>);

impl Reach {
    fn new(rules: &WalkRules) -> Self {
        let starts = rules.starts.iter().map(|&start| rules.board.cell(start));
        Self(rules.pieces().iter().zip(starts).map(|(piece, at)| Span::new(piece, at)).collect())
    }

    fn holds(&self, cell: Cell) -> bool {
        self.0.iter().any(|span| span.holds(cell))
    }
}

/// The cells that whole multiples of a piece's moves add up to.
struct Span {
    start: Cell,
    /// A basis of those sums in echelon form: `basis[a]` is 0 on the axes before `a`, and either
    /// is not on that axis or is 0 altogether.
    basis: [[i128; 3]; 3],
}

impl Span {
    fn new(piece: &Piece, start: Cell) -> Self {
        let unit = i128::from(piece.goes_anywhere());
        let mut basis = [[unit, 0, 0], [0, unit, 0], [0, 0, unit]];
        for &offset in piece.leaps().iter().chain(piece.rides()) {
            let mut rest = axes(offset);
            for (axis, pivot) in basis.iter_mut().enumerate() {
                while rest[axis] != 0 {
                    rest = std::mem::replace(pivot, rest);
                    reduce(&mut rest, pivot, axis);
                }
            }
            // Small entries keep the products in range.
            for (row, axis) in [(1, 2), (0, 1), (0, 2)] {
                let pivot = basis[axis];
                reduce(&mut basis[row], &pivot, axis);
            }
        }
        Self { start, basis }
    }

    fn holds(&self, cell: Cell) -> bool {
        let mut rest = axes(cell - self.start);
        self.basis.iter().enumerate().for_each(|(axis, pivot)| reduce(&mut rest, pivot, axis));
        rest == [0; 3]
    }
}

fn axes(cell: Cell) -> [i128; 3] {
    [cell.x, cell.y, cell.z].map(i128::from)
}

/// Takes `pivot` from `vector` as often as it goes on one axis.
fn reduce(vector: &mut [i128; 3], pivot: &[i128; 3], axis: usize) {
    let times = vector[axis].checked_div(pivot[axis]).unwrap_or(0);
    vector.iter_mut().zip(pivot).for_each(|(part, pivot)| *part -= times * pivot);
}

/// The cells that a walk never stands on, by their numbers.
pub(super) struct Unvisited {
    board: Board,
    reach: Reach,
    next: u64,
}

impl Unvisited {
    pub(super) fn new(rules: &WalkRules) -> Self {
        Self { board: rules.board, reach: Reach::new(rules), next: 0 }
    }
}

impl Source for Unvisited {
    fn wants(&self) -> Wants {
        Wants::NOTHING
    }

    fn feed(&mut self, _: &Slice, _: &Run) {}

    fn rows(&mut self, run: &Run, ended: bool, out: &mut Vec<Row>) -> Flow {
        for cell in self.board.cells_from(self.next).take(BATCH) {
            if run.visits(cell) == 0 {
                if !ended && self.reach.holds(cell) {
                    return Flow::Waiting;
                }
                out.push(Row::new(self.next, 0));
            }
            self.next += 1;
        }
        flow(self.next < self.board.size().unwrap_or(MAX_INDEX + 1), true)
    }

    fn floor(&self) -> u64 {
        self.next
    }
}

/// The first step onto each cell of a ray. A cell that has none gets the move -1.
pub(super) struct Arrivals {
    path: Path,
    reach: Reach,
    stepper: Stepper,
    /// The next place along the ray, and the count of places.
    next: u64,
    end: u64,
    arrived: FxHashMap<u64, Row>,
}

impl Arrivals {
    pub(super) fn new(rules: &WalkRules, path: &Path) -> Self {
        let (stepper, arrived) = Default::default();
        Self {
            path: path.clone(),
            reach: Reach::new(rules),
            stepper,
            next: 0,
            end: path.end(),
            arrived,
        }
    }
}

impl Source for Arrivals {
    fn wants(&self) -> Wants {
        Wants::EVENTS
    }

    fn feed(&mut self, slice: &Slice, _: &Run) {
        for step in &slice.steps {
            let row = self.stepper.row(step);
            if let Some(place) = self.path.place_of(step.cell).filter(|&place| place >= self.next) {
                self.arrived.entry(place).or_insert(row);
            }
        }
    }

    fn rows(&mut self, _: &Run, ended: bool, out: &mut Vec<Row>) -> Flow {
        for place in (self.next..self.end).take(BATCH) {
            if let Some((cell, index)) = self.path.at(place) {
                match self.arrived.remove(&place) {
                    Some(row) => out.push(row),
                    None if !ended && self.reach.holds(cell) => return Flow::Waiting,
                    None => out.push(Row { time: -1, record: false, ..Row::new(index, 0) }),
                }
            }
            self.next += 1;
        }
        flow(self.next < self.end, true)
    }

    fn memory(&self) -> u64 {
        (self.arrived.capacity() * size_of::<(u64, Row)>()) as u64
    }
}
