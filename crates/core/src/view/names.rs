//! The names that a view's expressions can use.

use std::sync::LazyLock;

use crate::Process;
use crate::expr::Names;

/// Something that a cell has, whatever is played on it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum CellField {
    Number,
    X,
    Y,
    Z,
    Taxicab,
    Euclid,
    Chebyshev,
    Ring,
    Label,
}

impl CellField {
    pub(crate) const NAMES: [(&str, Self); 9] = [
        ("number", Number),
        ("x", X),
        ("y", Y),
        ("z", Z),
        ("taxicab", Taxicab),
        ("euclid", Euclid),
        ("chebyshev", Chebyshev),
        ("ring", Ring),
        ("label", Label),
    ];
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Field {
    Term,
    /// Of the row's cell.
    Cell(CellField),
    /// Of the cell that the walker came from.
    From(CellField),
    /// Of the cell that the arguments give.
    At(CellField),
    Record,
    Move,
    Walker,
    /// A coordinate of the move.
    Step(CellField),
    /// The same of the walker's move before, and the angle from that one to this.
    LastStep(CellField),
    Angle,
    Distance,
    Retreat,
    Owner,
    Turn,
    Rank,
    Value,
}

impl Field {
    pub(super) const NUMBER: Self = Self::Cell(CellField::Number);
    pub(super) const FROM: Self = Self::From(CellField::Number);

    /// What it reads of some cell.
    pub(super) fn of_cell(self) -> Option<CellField> {
        let (Self::Cell(field) | Self::From(field) | Self::At(field)) = self else { return None };
        Some(field)
    }
}

use CellField::{Chebyshev, Euclid, Label, Number, Ring, Taxicab, X, Y, Z};

const COMMON: Names<Field> = &[
    ("term", Field::Term),
    ("number", Field::NUMBER),
    ("x", Field::Cell(X)),
    ("y", Field::Cell(Y)),
    ("z", Field::Cell(Z)),
    ("taxicab", Field::Cell(Taxicab)),
    ("euclid", Field::Cell(Euclid)),
    ("chebyshev", Field::Cell(Chebyshev)),
    ("ring", Field::Cell(Ring)),
    ("record", Field::Record),
    ("number_at(X, Y)", Field::At(Number)),
    ("number_at(X, Y, Z)", Field::At(Number)),
];

const WALK: Names<Field> = &[
    ("label", Field::Cell(Label)),
    ("labels", Field::Cell(Label)),
    ("label_at(X, Y)", Field::At(Label)),
    ("label_at(X, Y, Z)", Field::At(Label)),
    ("move", Field::Move),
    ("walker", Field::Walker),
    ("from_number", Field::FROM),
    ("from", Field::FROM),
    ("from_x", Field::From(X)),
    ("from_y", Field::From(Y)),
    ("from_z", Field::From(Z)),
    ("from_taxicab", Field::From(Taxicab)),
    ("from_euclid", Field::From(Euclid)),
    ("from_chebyshev", Field::From(Chebyshev)),
    ("from_ring", Field::From(Ring)),
    ("from_label", Field::From(Label)),
    ("dx", Field::Step(X)),
    ("dy", Field::Step(Y)),
    ("dz", Field::Step(Z)),
    ("last_dx", Field::LastStep(X)),
    ("last_dy", Field::LastStep(Y)),
    ("last_dz", Field::LastStep(Z)),
    ("turn", Field::Angle),
    ("distance", Field::Distance),
    ("retreat", Field::Retreat),
];

const PLACE: Names<Field> = &[
    ("owner", Field::Owner),
    ("owners", Field::Owner),
    ("player", Field::Owner),
    ("turn", Field::Turn),
    ("rank", Field::Rank),
];

const MEX: Names<Field> = &[("value", Field::Value), ("values", Field::Value)];

/// The names in a view of a process, or of a board alone.
pub(super) fn of(process: Option<Process>) -> Names<Field> {
    static TABLES: LazyLock<[Vec<(&str, Field)>; 3]> =
        LazyLock::new(|| [WALK, PLACE, MEX].map(|own| [COMMON, own].concat()));
    match process {
        Some(Process::Walk) => &TABLES[0],
        Some(Process::Place) => &TABLES[1],
        Some(Process::Mex) => &TABLES[2],
        None => COMMON,
    }
}
