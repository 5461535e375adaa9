//! A row: one cell of a view's source, and the names that expressions know it by.

use crate::board::{Board, Cell};
use crate::expr::{Expr, Names};
use crate::walk::Labels;
use crate::{Error, Process, Result, Rules};

/// A cell with what happened on it. Whatever does not apply is 0.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Row {
    pub(super) index: u64,
    /// The move or the turn.
    pub(super) time: i64,
    /// Which of its owner's pieces this is, from 1.
    pub(super) rank: u64,
    /// The index of the cell that the walker came from.
    pub(super) from: u64,
    /// The walker, the owner, or the value as people see it.
    pub(super) mark: u32,
    pub(super) retreat: bool,
    /// Whether the cell is higher than that of every earlier row.
    pub(super) record: bool,
}

impl Row {
    pub(super) fn new(index: u64, mark: u32) -> Self {
        Self { index, from: index, mark, record: true, ..Self::default() }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Field {
    Term,
    Number,
    X,
    Y,
    Z,
    Taxicab,
    Euclid,
    Chebyshev,
    Ring,
    Record,
    Label,
    Move,
    Walker,
    From,
    Dx,
    Dy,
    Dz,
    Retreat,
    Owner,
    Turn,
    Rank,
    Value,
}

/// A process's table of names: those that every cell has, and then its own.
macro_rules! names {
    ($($own:expr),*) => {
        &[
            ("term", Field::Term),
            ("number", Field::Number),
            ("x", Field::X),
            ("y", Field::Y),
            ("z", Field::Z),
            ("taxicab", Field::Taxicab),
            ("euclid", Field::Euclid),
            ("chebyshev", Field::Chebyshev),
            ("ring", Field::Ring),
            ("record", Field::Record),
            $($own),*
        ]
    };
}

pub(super) fn names(process: Process) -> Names<Field> {
    match process {
        Process::Walk => names![
            ("label", Field::Label),
            ("labels", Field::Label),
            ("move", Field::Move),
            ("walker", Field::Walker),
            ("from", Field::From),
            ("dx", Field::Dx),
            ("dy", Field::Dy),
            ("dz", Field::Dz),
            ("retreat", Field::Retreat)
        ],
        Process::Place => names![
            ("owner", Field::Owner),
            ("owners", Field::Owner),
            ("player", Field::Owner),
            ("turn", Field::Turn),
            ("rank", Field::Rank)
        ],
        Process::Mex => names![("value", Field::Value), ("values", Field::Value)],
    }
}

/// Gives the fields of rows their values.
pub(super) struct Fields {
    board: Board,
    first: u64,
    /// The last cell whose coordinates were asked for.
    located: (u64, Cell),
    labels: Option<Labels>,
}

impl Fields {
    pub(super) fn new(rules: &Rules) -> Self {
        let board = rules.board();
        let labels = if let Rules::Walk(walk) = rules { walk.labels() } else { None };
        Self { board, first: rules.first(), located: (0, board.cell(0)), labels }
    }

    #[inline]
    pub(super) fn eval(&mut self, expr: &Expr<Field>, row: &Row, term: i64) -> Result<i64> {
        expr.eval(&mut |field, _| {
            if field == Field::Term { Ok(term) } else { self.get(field, row) }
        })
    }

    #[inline]
    pub(super) fn get(&mut self, field: Field, row: &Row) -> Result<i64> {
        let lattice = || self.board.lattice();
        Ok(match field {
            Field::Term | Field::Number => (row.index + self.first) as i64,
            Field::X => self.cell(row).x,
            Field::Y => self.cell(row).y,
            Field::Z => self.cell(row).z,
            Field::Taxicab => lattice().taxicab(self.cell(row)),
            Field::Euclid => lattice().euclid(self.cell(row)),
            Field::Chebyshev => lattice().chebyshev(self.cell(row)),
            Field::Ring => self.board.ring(row.index) as i64,
            Field::Record => row.record.into(),
            Field::Label => match &mut self.labels {
                Some(labels) => labels.value(row.index)?,
                None => {
                    return Err(Error::usage("`label` needs labels on the cells; add --labels"));
                }
            },
            Field::Move | Field::Turn => row.time,
            Field::Walker | Field::Owner | Field::Value => row.mark.into(),
            Field::From => (row.from + self.first) as i64,
            Field::Dx => self.leap(row).x,
            Field::Dy => self.leap(row).y,
            Field::Dz => self.leap(row).z,
            Field::Retreat => row.retreat.into(),
            Field::Rank => row.rank as i64,
        })
    }

    fn cell(&mut self, row: &Row) -> Cell {
        if self.located.0 != row.index {
            self.located = (row.index, self.board.cell(row.index));
        }
        self.located.1
    }

    fn leap(&mut self, row: &Row) -> Cell {
        self.cell(row) - self.board.cell(row.from)
    }
}
