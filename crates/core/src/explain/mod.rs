//! Why a cell is as it is, or a move was made: structured data with a plain-text form.
//!
//! [`cell`] and [`walk_move`] run the rules themselves. [`cell_in`] reads a [`Record`] of a run that
//! its caller keeps.
//!
//! ```
//! let explanation = gambado_core::explain::walk_move(&"walk".parse()?, 2, &mut ())?;
//! assert!(explanation.to_string().contains("ranked by number"));
//! assert_eq!(explanation.groups[0].related[0].cell.number, 3);
//! # Ok::<(), gambado_core::Error>(())
//! ```

mod explanation;
mod labels;
mod mex;
mod place;
mod record;
mod replay;
#[cfg(test)]
mod tests;
mod turns;
mod walk;

pub use explanation::{Explanation, Group, Related, Role};
pub use labels::labels;
pub use record::{Choices, Record};

use crate::board::Cell;
use crate::{Error, Result, Rules, Watcher};

/// Explains the cell with `number` of a placement or a colouring, which it runs as far as that.
pub fn cell(rules: &Rules, number: u64, watcher: &mut dyn Watcher) -> Result<Explanation> {
    let numbers = rules.board().numbers(rules.first());
    if !numbers.contains(&number) {
        let (first, last) = numbers.into_inner();
        let message = format!("the board has no cell {number}; give {first} to {last}");
        return Err(Error::usage(message).at("explain"));
    }
    let index = number - rules.first();
    match rules {
        Rules::Place(place) => turns::explain(rules, place, index, watcher),
        Rules::Mex(mex) => {
            cell_in(&replay::Replay::up_to(rules, mex, index, watcher)?, rules.board().cell(index))
        }
        Rules::Walk(_) => {
            Err(Error::usage("a walk is explained by its moves; give a move").at("explain"))
        }
    }
}

/// Explains a walk's move, counted from 1. The move after a trapped walk's last explains the trap.
pub fn walk_move(rules: &Rules, time: u64, watcher: &mut dyn Watcher) -> Result<Explanation> {
    match rules {
        Rules::Walk(_) if time == 0 => {
            Err(Error::usage("there is no move 0; the first is move 1").at("explain"))
        }
        Rules::Walk(walk) => walk::explain_move(rules, walk, time, watcher),
        _ => Err(Error::usage("only a walk has moves; give a cell").at("explain")),
    }
}

/// Explains a cell of a run, as far as a record of the run tells.
pub fn cell_in(record: &dyn Record, cell: Cell) -> Result<Explanation> {
    let mut explanation = Explanation::new(record.rules(), cell)?;
    match (record.rules(), record.values(&[cell])?[0]) {
        (Rules::Walk(walk), _) => walk::explain_cell(&mut explanation, record, walk)?,
        (Rules::Place(place), Some(owner)) => {
            place::explain(&mut explanation, record, place, owner as u8)?;
        }
        (Rules::Mex(mex), Some(value)) => mex::explain(&mut explanation, record, mex, value)?,
        _ => {}
    }
    Ok(explanation)
}
