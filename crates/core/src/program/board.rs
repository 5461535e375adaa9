//! The functions of a board: a cell's number, ring and norms, and the cell with an index.

use super::names::{CELL, FORMULA};
use super::script::{Script, mentions};
use super::tables::plus;
use crate::Result;
use crate::board::{Board, Lattice};

pub(super) fn define(script: &mut Script, board: Board, first: u64) -> Result<()> {
    let lattice = board.lattice();
    script.flag("z", lattice == Lattice::Cubic);
    script.flag("hex", lattice == Lattice::Hex);
    script.flag("from_one", first == 1);
    script.flag("bounded", board.size().is_some());
    script.set("first", first);
    script.set_if("size", board.size());

    let hex_ring = "max(abs(x), abs(y), abs(x + y))";
    let norms = match lattice {
        Lattice::Square => ["abs(x) + abs(y)", "max(abs(x), abs(y))", "x^2 + y^2"],
        Lattice::Hex => [hex_ring, hex_ring, "x^2 + x*y + y^2"],
        Lattice::Cubic => {
            ["abs(x) + abs(y) + abs(z)", "max(abs(x), abs(y), abs(z))", "x^2 + y^2 + z^2"]
        }
    };
    let names = ["taxicab", "chebyshev", "euclid", "ring"];
    for (name, formula) in names.into_iter().zip(norms.into_iter().chain([board.formulas().ring])) {
        let value = script.value(formula, CELL)?;
        of_cell(script, name, &value);
    }

    let bound = board.size().map(|size| format!("number < {}", size + first));
    let tests = Vec::from_iter(board.region_test().into_iter().chain(bound));
    script.flag("edged", !tests.is_empty());
    if !tests.is_empty() {
        let test = script.test(&tests.join(" and "), CELL)?;
        of_cell(script, "on_board", &test);
    }

    define_index(script, Board::default(), "spiral_index", 0)?;
    define_cell(script, Board::default(), "spiral_cell")?;
    define_index(script, board, "index", 0)?;
    define_cell(script, board, "cell")?;
    if mentions(&board.formulas().index, &["index"]) {
        let value = script.fill("xy", &[]);
        of_cell(script, "number", &format!("index({value}){}", plus(first as i64)));
        return Ok(());
    }
    define_index(script, board, "number", first)
}

/// Defines a function of a cell's coordinates.
fn of_cell(script: &mut Script, name: &str, value: &str) {
    let (parameters, body) = (script.fill("xy", &[]), script.fill("return", &[("value", value)]));
    let values = [("name", name), ("parameters", &parameters), ("body", &body), ("short", "")];
    let code = script.fill("function", &values);
    script.define(name, code);
}

/// Defines the function that gives a cell's index plus `first`.
fn define_index(script: &mut Script, board: Board, name: &str, first: u64) -> Result<()> {
    let formulas = board.formulas();
    let ring = mentions(&formulas.index, &["k"]).then(|| format!("k = {}", formulas.ring));
    let statements = formulas.index.split(';').map(|statement| match first {
        1.. if statement.ends_with("return 0") => statement.replace("return 0", "return 1"),
        1.. if statement.contains("return") => format!("{statement} + {first}"),
        _ => statement.to_owned(),
    });
    let statements = Vec::from_iter(ring.into_iter().chain(statements)).join(";");
    let parameters = if board.lattice() == Lattice::Cubic { "x, y, z" } else { "x, y" };
    script.set("own_index", name);
    function(script, name, parameters, &statements, &format!("On {}, from {first}.", board.about()))
}

/// Defines the function that gives the cell with an index.
pub(super) fn define_cell(script: &mut Script, board: Board, name: &str) -> Result<()> {
    script.set("own_cell", name);
    let about = format!("Cell n of {}, from 0.", board.about());
    function(script, name, "n", &board.formulas().cell, &about)
}

fn function(
    script: &mut Script,
    name: &str,
    parameters: &str,
    statements: &str,
    about: &str,
) -> Result<()> {
    let mut lines = Vec::new();
    for statement in statements.split(';').map(str::trim) {
        let (names, values) = statement
            .split_once("return ")
            .or_else(|| statement.split_once(" = "))
            .expect("a statement assigns or returns");
        let value = match &script.values(values, FORMULA)?[..] {
            [one] => one.clone(),
            several => script.language.choose(several.join(", "), script.tuple(several)),
        };
        lines.push(match names.strip_prefix("when ") {
            Some(test) => {
                let test = script.test(test.trim_end_matches([':', ' ']), FORMULA)?;
                script.fill("return-when", &[("test", &test), ("value", &value)])
            }
            None if names.is_empty() => script.fill("return", &[("value", &value)]),
            None => {
                let template = if names.contains(',') { "assign-all" } else { "assign" };
                script.fill(template, &[("names", names), ("value", &value)])
            }
        });
    }
    let body = lines.join("\n");
    let values = [("name", name), ("parameters", parameters), ("body", &body), ("about", about)];
    let code = script.fill("function", &values);
    script.define(name, code);
    Ok(())
}
