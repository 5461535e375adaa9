//! A row: one cell of a view's source, and the values of its fields.

use super::names::{CellField, Field};
use super::subject::Subject;
use crate::board::{Board, Cell};
use crate::expr::Expr;
use crate::walk::Labels;
use crate::{Error, Result, Rules};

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
    /// The same one move earlier.
    pub(super) before: u64,
    /// The walker, the owner, or the value as people see it.
    pub(super) mark: u32,
    pub(super) retreat: bool,
    /// Whether the cell is higher than that of every earlier row.
    pub(super) record: bool,
}

impl Row {
    pub(super) fn new(index: u64, mark: u32) -> Self {
        Self { index, from: index, before: index, mark, record: true, ..Self::default() }
    }
}

/// Gives the fields of rows their values.
pub(super) struct Fields {
    pub(super) cells: CellReader,
}

impl Fields {
    pub(super) fn new(subject: Subject) -> Self {
        Self { cells: CellReader::new(subject) }
    }

    #[inline]
    pub(super) fn eval(&mut self, expr: &Expr<Field>, row: &Row, term: i64) -> Result<i64> {
        expr.eval(&mut |field, arguments| {
            if field == Field::Term { Ok(term) } else { self.get(field, arguments, row) }
        })
    }

    #[inline]
    pub(super) fn get(&mut self, field: Field, arguments: &[i64], row: &Row) -> Result<i64> {
        let cells = &mut self.cells;
        Ok(match field {
            Field::Term => cells.get(CellField::Number, row.index)?,
            Field::Cell(field) => cells.get(field, row.index)?,
            Field::From(field) => cells.get(field, row.from)?,
            Field::At(field) => cells.at(field, arguments)?,
            Field::Step(axis) => cells.get(axis, row.index)? - cells.get(axis, row.from)?,
            Field::LastStep(axis) => cells.get(axis, row.from)? - cells.get(axis, row.before)?,
            Field::Angle => {
                let [before, from, to] =
                    [row.before, row.from, row.index].map(|at| cells.locate(at));
                cells.board.lattice().turn(from - before, to - from)
            }
            Field::Distance => {
                cells.board.lattice().euclid(cells.locate(row.index) - cells.locate(row.from))
            }
            Field::Record => row.record.into(),
            Field::Move | Field::Turn => row.time,
            Field::Walker | Field::Owner | Field::Value => row.mark.into(),
            Field::Retreat => row.retreat.into(),
            Field::Rank => row.rank as i64,
        })
    }
}

/// Reads what the cells of a board have.
pub(crate) struct CellReader {
    board: Board,
    first: u64,
    /// The last two cells whose coordinates were asked for, the later one first.
    located: [(u64, Cell); 2],
    labels: Option<Labels>,
}

impl CellReader {
    pub(crate) fn of(rules: &Rules) -> Self {
        Self::new(Subject::of(rules))
    }

    fn new(Subject { board, first, rules }: Subject) -> Self {
        let labels = if let Some(Rules::Walk(walk)) = rules { walk.labels() } else { None };
        Self { board, first, located: [(0, board.cell(0)); 2], labels }
    }

    /// A field of the cell with an index.
    #[inline]
    pub(crate) fn get(&mut self, field: CellField, index: u64) -> Result<i64> {
        let lattice = || self.board.lattice();
        Ok(match field {
            CellField::Number => (index + self.first) as i64,
            CellField::X => self.locate(index).x,
            CellField::Y => self.locate(index).y,
            CellField::Z => self.locate(index).z,
            CellField::Taxicab => lattice().taxicab(self.locate(index)),
            CellField::Euclid => lattice().euclid(self.locate(index)),
            CellField::Chebyshev => lattice().chebyshev(self.locate(index)),
            CellField::Ring => self.board.ring(index) as i64,
            CellField::Label => match &mut self.labels {
                Some(labels) => labels.get(index)? as i64,
                None => {
                    return Err(Error::usage("`label` needs labels on the cells; add --labels"));
                }
            },
        })
    }

    /// A field of the cell with two or three coordinates, or -1 if that is off the board.
    pub(crate) fn at(&mut self, field: CellField, coordinates: &[i64]) -> Result<i64> {
        let part = |axis: usize| coordinates.get(axis).copied().unwrap_or(0);
        let (board, cell) = (self.board, Cell { x: part(0), y: part(1), z: part(2) });
        match board.index(cell) {
            Some(index) => self.get(field, index),
            None if board.is_past_limit(cell) => Err(Error::failure(format!(
                "that cell's number is past the limit of {}",
                board.limit()
            ))),
            None => Ok(-1),
        }
    }

    #[inline]
    fn locate(&mut self, index: u64) -> Cell {
        if self.located[0].0 != index {
            self.located.swap(0, 1);
            if self.located[0].0 != index {
                self.located[0] = (index, self.board.cell(index));
            }
        }
        self.located[0].1
    }
}
