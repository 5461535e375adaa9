//! The cells that a walk could come to, were nothing in its way.

use crate::Piece;
use crate::board::Cell;
use crate::walk::WalkRules;

/// The cells that some walker's moves add up to.
pub(crate) struct ReachableCells(Vec<Span>);

impl ReachableCells {
    pub(crate) fn new(rules: &WalkRules) -> Self {
        let starts = rules.starts.iter().map(|&start| rules.board.cell(start));
        Self(rules.pieces().iter().zip(starts).map(|(piece, at)| Span::new(piece, at)).collect())
    }

    pub(super) fn holds(&self, cell: Cell) -> bool {
        self.0.iter().any(|span| span.holds(cell))
    }

    /// [`holds`](Self::holds) as a test of the first `axes` coordinates, unless it always passes.
    pub(crate) fn test(&self, axes: usize) -> Option<String> {
        let mut tests: Vec<String> =
            self.0.iter().map(|span| span.test(axes)).collect::<Option<_>>()?;
        tests.dedup();
        Some(tests.join(" or "))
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

    fn test(&self, count: usize) -> Option<String> {
        let (mut rest, mut tests) = (["x", "y", "z"].map(str::to_owned), Vec::new());
        for (part, start) in rest.iter_mut().zip(axes(self.start)).filter(|(_, start)| *start != 0)
        {
            *part += &format!(" + {}", -start);
        }
        for (axis, pivot) in self.basis.iter().enumerate().take(count) {
            let part = rest[axis].clone();
            match pivot[axis].abs() {
                0 => tests.push(format!("{part} == 0")),
                1 => {}
                step => tests.push(format!("({part}) % {step} == 0")),
            }
            for later in (axis + 1..count).filter(|&later| pivot[later] != 0) {
                rest[later] += &format!(" - ({part}) / {} * {}", pivot[axis], pivot[later]);
            }
        }
        (!tests.is_empty()).then(|| tests.join(" and "))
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
