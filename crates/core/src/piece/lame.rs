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
    /// Whether a leap's route passes no offset that is `taken`. Its two ends do not count.
    pub(super) fn is_clear(self, leap: Cell, taken: impl Fn(Cell) -> bool) -> bool {
        let unit = |leg: Cell| Cell::new(leg.x.signum(), leg.y.signum());
        let leg = |from: Cell, by: Cell| {
            (1..=by.x.abs().max(by.y.abs())).map(move |steps| from + unit(by) * steps)
        };
        let by_way_of = |corner: Cell| {
            let mut cells = leg(Cell::default(), corner).chain(leg(corner, leap - corner));
            cells.all(|cell| cell == leap || !taken(cell))
        };
        let diagonal = unit(leap) * leap.x.abs().min(leap.y.abs());
        match self {
            Self::Plain if diagonal != leap => {
                by_way_of(Cell::new(leap.x, 0)) || by_way_of(Cell::new(0, leap.y))
            }
            Self::Mao => by_way_of(leap - diagonal),
            Self::Plain | Self::Moa => by_way_of(diagonal),
        }
    }
}
