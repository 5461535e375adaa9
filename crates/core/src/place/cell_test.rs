//! `--only`: a test that a cell must pass before a piece may stand on it.
//!
//! Every engine asks only about a cell that is otherwise free, so all meet the same faults.

use crate::board::{Board, Cell};
use crate::expr::{Expr, Names};
use crate::{Error, Result};

/// The most cells that one turn may pass over on an unbounded board. Without a limit, a test that
/// bars all the remaining cells would keep a player searching for ever.
const LONGEST_SEARCH: u64 = 1 << 24;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Name {
    Number,
    X,
    Y,
    Z,
    Taxicab,
    Euclid,
    Chebyshev,
    Ring,
    NumberAt,
}

const NAMES: Names<Name> = &[
    ("number", Name::Number),
    ("x", Name::X),
    ("y", Name::Y),
    ("z", Name::Z),
    ("taxicab", Name::Taxicab),
    ("euclid", Name::Euclid),
    ("chebyshev", Name::Chebyshev),
    ("ring", Name::Ring),
    ("number_at(X, Y)", Name::NumberAt),
    ("number_at(X, Y, Z)", Name::NumberAt),
];

#[derive(Clone, Debug)]
pub(super) struct CellTest {
    board: Board,
    first: u64,
    expr: Expr<Name>,
}

impl CellTest {
    pub(super) fn parse(text: &str, board: Board, first: u64) -> Result<Self> {
        Ok(Self { board, first, expr: Expr::parse(text, NAMES)? })
    }

    /// The test in its usual spelling.
    pub(super) fn spelling(&self) -> String {
        self.expr.to_string()
    }

    /// Whether `cell`, which has `index`, passes.
    #[inline]
    pub(super) fn allows(&self, index: u64, cell: Cell) -> Result<bool> {
        let (board, number) = (self.board, |index: u64| (index + self.first) as i64);
        let value = self.expr.eval(&mut |name, arguments| {
            Ok(match name {
                Name::Number => number(index),
                Name::X => cell.x,
                Name::Y => cell.y,
                Name::Z => cell.z,
                Name::Taxicab => board.lattice().taxicab(cell),
                Name::Euclid => board.lattice().euclid(cell),
                Name::Chebyshev => board.lattice().chebyshev(cell),
                Name::Ring => board.ring(index) as i64,
                Name::NumberAt => {
                    let z = arguments.get(2).copied().unwrap_or(0);
                    board.index(Cell { x: arguments[0], y: arguments[1], z }).map_or(-1, number)
                }
            })
        });
        value.map(|value| value != 0).map_err(|error| {
            error.reworded(format!("`--only` fails on cell {}: {error}", number(index)))
        })
    }

    /// About the nanoseconds that one cell takes.
    pub(super) fn cost(&self) -> u64 {
        4 * self.expr.effort()
    }

    /// The most cells that one turn may pass over.
    pub(super) fn longest_search(&self) -> u64 {
        if self.board.size().is_some() { u64::MAX } else { LONGEST_SEARCH }
    }

    /// The error for a `player`, from 0, who has passed over that many from the index `from` on.
    pub(super) fn nothing_found(&self, player: usize, from: u64) -> Error {
        Error::failure(format!(
            "player {} found no free cell that passes `--only` among {LONGEST_SEARCH} from cell {} \
             on; if no more cells pass, use a bounded board such as `--board {}:100`, where a \
             player with no cell left passes",
            player + 1,
            from + self.first,
            self.board
        ))
    }
}
