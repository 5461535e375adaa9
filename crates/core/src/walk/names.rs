//! The names that `--prefer` and `--only` can use.

use super::norm_rules::Norm;
use super::walk_state::Site;
use crate::board::Board;
use crate::expr::{Expr, Names};

/// A key or a test.
pub(super) type Formula = Expr<Name>;

/// Something that a cell has, whatever the walk does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum CellProperty {
    Norm(Norm),
    /// x, y or z.
    Axis(usize),
    Ring,
    Label,
}

impl CellProperty {
    pub(super) const NUMBER: Self = Self::Norm(Norm::Number);

    /// Its value on a board whose first cell has the number `first`. A label must be read elsewhere.
    #[inline]
    pub(super) fn of(self, board: Board, first: u64, Site { index, cell }: Site) -> i64 {
        match self {
            Self::NUMBER => (index + first) as i64,
            Self::Norm(norm) => norm.of(board.lattice(), cell, index),
            Self::Axis(axis) => [cell.x, cell.y, cell.z][axis],
            Self::Ring => board.ring(index) as i64,
            Self::Label => unreachable!("labels are not a function of the board"),
        }
    }
}

/// The names that `--labels` can use.
pub(super) const CELL_NAMES: Names<CellProperty> = &[
    ("number", CellProperty::NUMBER),
    ("x", CellProperty::Axis(0)),
    ("y", CellProperty::Axis(1)),
    ("z", CellProperty::Axis(2)),
    ("taxicab", CellProperty::Norm(Norm::Taxicab)),
    ("euclid", CellProperty::Norm(Norm::Euclid)),
    ("chebyshev", CellProperty::Norm(Norm::Chebyshev)),
    ("ring", CellProperty::Ring),
];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Name {
    /// Of the candidate cell.
    To(CellProperty),
    /// Of the cell that the walker stands on.
    From(CellProperty),
    /// Of the cell that the arguments give.
    At(CellProperty),
    /// Of the walker's cell so many moves back as the argument gives.
    Back(CellProperty),
    /// A part of the move.
    Step(usize),
    /// A part of the walker's move before.
    LastStep(usize),
    Distance,
    Turn,
    Visits,
    VisitsAt,
    VisitedBetween,
    Neighbours,
    Exits,
    Crossings,
    Moves,
    Move,
    Visited,
    Walker,
}

use Name::{At, Back, From, To};

pub(super) const NUMBER: Name = To(CellProperty::NUMBER);

pub(super) const NAMES: Names<Name> = &[
    ("number", NUMBER),
    ("x", To(CellProperty::Axis(0))),
    ("y", To(CellProperty::Axis(1))),
    ("z", To(CellProperty::Axis(2))),
    ("taxicab", To(CellProperty::Norm(Norm::Taxicab))),
    ("euclid", To(CellProperty::Norm(Norm::Euclid))),
    ("chebyshev", To(CellProperty::Norm(Norm::Chebyshev))),
    ("ring", To(CellProperty::Ring)),
    ("label", To(CellProperty::Label)),
    ("labels", To(CellProperty::Label)),
    ("visits", Name::Visits),
    ("neighbours", Name::Neighbours),
    ("neighbors", Name::Neighbours),
    ("exits", Name::Exits),
    ("from_number", From(CellProperty::NUMBER)),
    ("from", From(CellProperty::NUMBER)),
    ("from_x", From(CellProperty::Axis(0))),
    ("from_y", From(CellProperty::Axis(1))),
    ("from_z", From(CellProperty::Axis(2))),
    ("from_taxicab", From(CellProperty::Norm(Norm::Taxicab))),
    ("from_euclid", From(CellProperty::Norm(Norm::Euclid))),
    ("from_chebyshev", From(CellProperty::Norm(Norm::Chebyshev))),
    ("from_ring", From(CellProperty::Ring)),
    ("from_label", From(CellProperty::Label)),
    ("dx", Name::Step(0)),
    ("dy", Name::Step(1)),
    ("dz", Name::Step(2)),
    ("last_dx", Name::LastStep(0)),
    ("last_dy", Name::LastStep(1)),
    ("last_dz", Name::LastStep(2)),
    ("distance", Name::Distance),
    ("turn", Name::Turn),
    ("crossings", Name::Crossings),
    ("visited_between", Name::VisitedBetween),
    ("moves", Name::Moves),
    ("move", Name::Move),
    ("visited", Name::Visited),
    ("walker", Name::Walker),
    ("visits_at(X, Y)", Name::VisitsAt),
    ("visits_at(X, Y, Z)", Name::VisitsAt),
    ("number_at(X, Y)", At(CellProperty::NUMBER)),
    ("number_at(X, Y, Z)", At(CellProperty::NUMBER)),
    ("label_at(X, Y)", At(CellProperty::Label)),
    ("label_at(X, Y, Z)", At(CellProperty::Label)),
    ("number_back(K)", Back(CellProperty::NUMBER)),
    ("x_back(K)", Back(CellProperty::Axis(0))),
    ("y_back(K)", Back(CellProperty::Axis(1))),
    ("z_back(K)", Back(CellProperty::Axis(2))),
];

impl Name {
    pub(super) fn reads_labels(self) -> bool {
        matches!(
            self,
            To(CellProperty::Label) | From(CellProperty::Label) | At(CellProperty::Label)
        )
    }

    /// Whether it looks at every cell one move from the candidate.
    pub(super) fn looks_around(self) -> bool {
        matches!(self, Self::Neighbours | Self::Exits)
    }

    /// Whether its value for one candidate can change as the walk goes on.
    pub(super) fn varies(self) -> bool {
        !matches!(self, To(_) | At(_))
    }
}

/// The norm of the candidate that is the whole of a key, if one is.
pub(super) fn as_norm(key: &Formula) -> Option<Norm> {
    match key.as_variable()? {
        To(CellProperty::Norm(norm)) => Some(norm),
        _ => None,
    }
}
