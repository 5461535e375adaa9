//! `--explain`: the reason for a move or a cell, on stdout.

use std::io::{self, Write};

use gambado_core::{Rules, explain, parse_count};

use super::summary::print_json;
use crate::cells::index_of;
use crate::fault::Outcome;
use crate::watch::Terminal;

/// Plays as far as the move or the cell that `text` names, and explains it.
pub fn print(rules: &Rules, text: &str, json: bool, mut watcher: Terminal) -> Outcome {
    let explanation = match rules {
        Rules::Walk(_) => explain::walk_move(rules, parse_count(text)?, &mut watcher)?,
        _ => {
            let number = index_of(text, rules.board(), rules.first())? + rules.first();
            explain::cell(rules, number, &mut watcher)?
        }
    };
    drop(watcher);
    if json { print_json(&explanation) } else { Ok(writeln!(io::stdout(), "{explanation}")?) }
}
