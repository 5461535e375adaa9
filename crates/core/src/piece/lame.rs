//! Lame moves, which visited cells can block.

use crate::board::Cell;

/// The route that a lame move needs clear.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Route {
    /// A row, column or diagonal, or else either of the two L shapes.
    Plain,
    /// Along a row or column, then along a diagonal.
    Mao,
    /// Along a diagonal, then along a row or column.
    Moa,
}

impl Route {
    /// Whether a leap's route passes no offset that is `taken`.
    pub(super) fn is_clear(self, leap: Cell, taken: impl Fn(Cell) -> bool) -> bool {
        self.ways(leap).any(|mut way| way.all(|cell| !taken(cell)))
    }

    /// The offsets that a leap passes on each way that it may take. Its two ends do not count.
    pub(super) fn ways(self, leap: Cell) -> impl Iterator<Item = impl Iterator<Item = Cell>> {
        let unit = |leg: Cell| Cell::new(leg.x.signum(), leg.y.signum());
        let leg = move |from: Cell, by: Cell| {
            (1..=by.x.abs().max(by.y.abs())).map(move |steps| from + unit(by) * steps)
        };
        let diagonal = unit(leap) * leap.x.abs().min(leap.y.abs());
        let corners = match self {
            Self::Plain if diagonal != leap => {
                [Some(Cell::new(leap.x, 0)), Some(Cell::new(0, leap.y))]
            }
            Self::Mao => [Some(leap - diagonal), None],
            Self::Plain | Self::Moa => [Some(diagonal), None],
        };
        corners.into_iter().flatten().map(move |corner| {
            let cells = leg(Cell::default(), corner).chain(leg(corner, leap - corner));
            cells.filter(move |&cell| cell != leap)
        })
    }
}
