//! Lists of constants, such as the leaps of each player's pieces.

use super::script::{Script, WIDTH};
use crate::Piece;
use crate::base::words::wrapped;
use crate::board::Cell;
use crate::piece::PieceCycle;

pub(super) fn list(items: impl IntoIterator<Item: ToString>) -> String {
    format!("[{}]", Vec::from_iter(items.into_iter().map(|item| item.to_string())).join(", "))
}

/// What adds a constant to a sum: " + 2", " - 2" or nothing.
pub(super) fn plus(constant: i64) -> String {
    match constant {
        0 => String::new(),
        _ => format!(" {} {}", if constant < 0 { '-' } else { '+' }, constant.unsigned_abs()),
    }
}

/// A cell's coordinates, one by one.
pub(super) fn parts(script: &Script, cell: Cell) -> Vec<String> {
    cell.parts().iter().take(if script.has("z") { 3 } else { 2 }).map(i64::to_string).collect()
}

pub(super) fn cell(script: &Script, cell: Cell) -> String {
    script.tuple(&parts(script, cell))
}

pub(super) fn cells(script: &Script, cells: impl IntoIterator<Item = Cell>) -> Vec<String> {
    cells.into_iter().map(|one| cell(script, one)).collect()
}

pub(super) fn define(script: &mut Script, name: &str, value: &str, about: Option<&str>) {
    // Only the spaces between numbers and brackets are safe to break at, and that is all of them.
    let lines = wrapped(value, WIDTH - name.len() - 5);
    let value = lines.join(&format!("\n{}", " ".repeat(name.len() + 4)));
    let mut values = vec![("name", name), ("value", &value)];
    values.extend(about.map(|about| ("about", about)));
    values.extend((lines.len() > 1).then_some(("long", "")));
    let code = script.fill("table", &values);
    script.define(name, code);
}

/// Whose pieces a table lists, as the code of the walker or player, from 1, and of their turn, from 0.
#[derive(Clone, Copy)]
pub(super) struct Owners<'a> {
    pub(super) cycles: &'a [PieceCycle],
    pub(super) who: &'a str,
    pub(super) turn: &'a str,
}

impl Owners<'_> {
    pub(super) fn pieces(&self) -> impl Iterator<Item = &Piece> {
        self.cycles.iter().flat_map(PieceCycle::pieces)
    }

    /// Defines a table of some items of each piece, and gives the code of those of the piece whose
    /// turn it is. There is none if no piece has an item.
    pub(super) fn table(
        self,
        script: &mut Script,
        name: &str,
        items: impl Fn(&Script, &Piece) -> Vec<String>,
    ) -> Option<String> {
        self.pieces().find(|piece| !items(script, piece).is_empty())?;
        let Self { cycles, who, turn } = self;
        let differ = cycles.iter().any(|cycle| *cycle != cycles[0]);
        let change = cycles.iter().any(|cycle| cycle.single().is_none());
        let of_cycle = |cycle: &PieceCycle| match cycle.pieces() {
            [piece] if !change => list(items(script, piece)),
            pieces => list(pieces.iter().map(|piece| list(items(script, piece)))),
        };
        let value = if differ { list(cycles.iter().map(of_cycle)) } else { of_cycle(&cycles[0]) };
        define(script, name, &value, None);
        let language = script.language;
        let mut code = name.to_owned();
        if differ {
            code += &language.choose(format!("[{who} - 1]"), format!("[{who}]"));
        }
        if change {
            code += &language
                .choose(format!("[{turn} % len({code})]"), format!("[{turn} % #{code} + 1]"));
        }
        Some(code)
    }
}
