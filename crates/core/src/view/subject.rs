//! What a view looks at.

use crate::board::Board;
use crate::{Process, Rules};

/// A numbered board, with the rules that are played on it, if any are.
#[derive(Clone, Copy)]
pub(crate) struct Subject<'a> {
    pub(crate) board: Board,
    /// The number of the first cell.
    pub(crate) first: u64,
    pub(crate) rules: Option<&'a Rules>,
}

impl<'a> Subject<'a> {
    pub(crate) fn of(rules: &'a Rules) -> Self {
        Self { board: rules.board(), first: rules.first(), rules: Some(rules) }
    }

    pub(crate) fn process(self) -> Option<Process> {
        self.rules.map(Rules::process)
    }

    /// Whether its run, or else its board, is known to have no end.
    pub(crate) fn endless(self) -> bool {
        self.rules.map_or(self.board.size().is_none(), Rules::endless)
    }
}
