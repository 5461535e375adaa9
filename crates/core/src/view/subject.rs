//! What a view looks at.

use crate::board::Board;
use crate::{Process, Rules};

/// A numbered board, with the rules that are played on it, if any are.
#[derive(Clone, Copy)]
pub(super) struct Subject<'a> {
    pub(super) board: Board,
    /// The number of the first cell.
    pub(super) first: u64,
    pub(super) rules: Option<&'a Rules>,
}

impl<'a> Subject<'a> {
    pub(super) fn of(rules: &'a Rules) -> Self {
        Self { board: rules.board(), first: rules.first(), rules: Some(rules) }
    }

    pub(super) fn process(self) -> Option<Process> {
        self.rules.map(Rules::process)
    }

    /// Whether its run, or else its board, is known to have no end.
    pub(super) fn endless(self) -> bool {
        self.rules.map_or(self.board.size().is_none(), Rules::endless)
    }
}
