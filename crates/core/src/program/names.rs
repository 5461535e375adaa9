//! The code of each name that an expression can use.
//!
//! `«z:»` marks a name that needs a third coordinate.

use std::sync::LazyLock;

use crate::expr::Names;

type Table = Names<&'static str>;

/// What a cell has. Each other table of names begins with these.
pub(super) const CELL: Table = &[
    ("number", "number(«xy»)"),
    ("x", "x"),
    ("y", "y"),
    ("z", "«z:z»«!z:0»"),
    ("taxicab", "taxicab(«xy»)"),
    ("euclid", "euclid(«xy»)"),
    ("chebyshev", "chebyshev(«xy»)"),
    ("ring", "ring(«xy»)"),
    ("label", "label(«xy»)"),
    ("on_board", "on_board(«xy»)"),
    ("number_at(X, Y)", "number_at"),
    ("number_at(X, Y, Z)", "«z:»number_at"),
    ("label_at(X, Y)", "label_at"),
    ("label_at(X, Y, Z)", "«z:»label_at"),
];

/// What a move has, in the rules and in a view.
const MOVE: Table = &[
    ("from_number", "number(«from»)"),
    ("from_x", "from_x"),
    ("from_y", "from_y"),
    ("from_z", "«z:from_z»«!z:0»"),
    ("from_taxicab", "taxicab(«from»)"),
    ("from_euclid", "euclid(«from»)"),
    ("from_chebyshev", "chebyshev(«from»)"),
    ("from_ring", "ring(«from»)"),
    ("from_label", "label(«from»)"),
    ("walker", "«several:walker»«!several:1»"),
];

const CANDIDATE: Table = &[
    ("dx", "dx"),
    ("dy", "dy"),
    ("dz", "«z:dz»«!z:0»"),
    ("distance", "euclid(«step»)"),
    ("turn", "angle(from_x - x_back(1), from_y - y_back(1)«z:, from_z - z_back(1)», «step»)"),
    ("crossings", "crossings(«step»)"),
    ("visited_between", "visited_between(«step»)"),
    ("last_dx", "(from_x - x_back(1))"),
    ("last_dy", "(from_y - y_back(1))"),
    ("last_dz", "«z:(from_z - z_back(1))»«!z:0»"),
    ("unvisited", "«unvisited»"),
    ("visits", "visits_at(«xy»)"),
    ("neighbours", "neighbours(«xy»)"),
    ("exits", "exits(«xy»)"),
    ("moves", "moves"),
    ("move", "(moves + 1)"),
    ("visited", "visited()"),
    ("visits_at(X, Y)", "visits_at"),
    ("visits_at(X, Y, Z)", "«z:»visits_at"),
    ("number_back(K)", "number_back"),
    ("x_back(K)", "x_back"),
    ("y_back(K)", "y_back"),
    ("z_back(K)", "z_back"),
    // The rest serve the search for far moves, and `exits`.
    ("r", "r"),
    ("on_board_shifted", "on_board(«shifted»)"),
    ("visits_shifted", "visits_at(«shifted»)"),
];

const ROW: Table = &[
    ("term", "term"),
    ("position", "position"),
    ("record", "record"),
    ("move", "moves"),
    ("dx", "(x - from_x)"),
    ("dy", "(y - from_y)"),
    ("dz", "«z:(z - from_z)»«!z:0»"),
    ("distance", "euclid(x - from_x, y - from_y«z:, z - from_z»)"),
    ("retreat", "«backtracks:retreat»«!backtracks:0»"),
    ("owner", "owner"),
    ("turn", "«start:angle(«last-step», x - from_x, y - from_y«z:, z - from_z»)»«!start:turn»"),
    ("last_dx", "last_dx"),
    ("last_dy", "last_dy"),
    ("last_dz", "«z:last_dz»«!z:0»"),
    ("rank", "rank"),
    ("value", "value"),
];

/// The names of a board's [formulas](crate::board::Board::formulas).
pub(super) const FORMULA: Table = &[
    ("k", "k"),
    ("n", "n"),
    ("s", "s"),
    ("t", "t"),
    ("x", "x"),
    ("y", "y"),
    ("z", "z"),
    ("index(X, Y)", "«own_index»"),
    ("cell(N)", "«own_cell»"),
    ("spiral_index(X, Y)", "spiral_index"),
    ("spiral_cell(N)", "spiral_cell"),
    ("cube_root(N)", "cube_root"),
];

/// The names of `--prefer` and a walk's `--only`.
pub(super) fn candidate() -> Table {
    static NAMES: LazyLock<Vec<(&str, &str)>> = LazyLock::new(|| [CELL, MOVE, CANDIDATE].concat());
    &NAMES
}

/// The names of a view.
pub(super) fn row() -> Table {
    static NAMES: LazyLock<Vec<(&str, &str)>> = LazyLock::new(|| [CELL, MOVE, ROW].concat());
    &NAMES
}
