//! What a saved file says about its run, as one JSON object.

use gambado_core::{Goal, Position, Run, Status};
use serde::{Deserialize, Serialize};

use crate::{Digest, Extent};

const STATUSES: [(&str, Status); 3] =
    [("unfinished", Status::Running), ("reached", Status::Reached), ("ended", Status::Ended)];

/// A run at one commit.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Header {
    /// The version of gambado that wrote it.
    gambado: String,
    pub(super) rules: String,
    /// What the goal counts, and how many. Absent if the run is to go on until it ends.
    goal: Option<(String, u64)>,
    status: String,
    moves: u64,
    cells: u64,
    turns: u64,
    pub(super) engine: String,
    pub(super) summary: serde_json::Value,
    /// For other programs. This one words the summary afresh.
    summary_text: String,
    /// Absent if the board is not kept.
    pub(super) digest: Option<Digest>,
    /// Absent if the board is not kept.
    pub(super) board: Option<Extent>,
    pub(super) ledger: Ledger,
}

/// What ties the other tables to the header.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Ledger {
    /// The count of commits before this one.
    pub(super) commit: i64,
    /// The count of rows in the checkpoint.
    pub(super) parts: i64,
    /// The sum of the tiles' checksums, modulo 2^64.
    pub(super) tiles: i64,
}

impl Header {
    /// The header for `run`, but for what the writer knows about the tables.
    pub(super) fn new(run: &Run, goal: Goal, status: Status, digest: Option<Digest>) -> Self {
        let Position { moves, cells, turns, .. } = run.position();
        let summary = run.summary();
        Self {
            gambado: env!("CARGO_PKG_VERSION").to_owned(),
            rules: run.rules().to_string(),
            goal: goal.count().map(|(unit, count)| (unit.to_owned(), count)),
            status: STATUSES.iter().find(|pair| pair.1 == status).unwrap_or(&STATUSES[0]).0.into(),
            moves,
            cells,
            turns,
            engine: run.engine().to_owned(),
            summary: serde_json::to_value(&summary).expect("a summary is plain data"),
            summary_text: summary.to_string(),
            digest,
            board: None,
            ledger: Ledger::default(),
        }
    }

    pub(super) fn goal(&self) -> Option<Goal> {
        let Some((unit, count)) = &self.goal else { return Some(Goal::End) };
        Goal::named(unit, *count)
    }

    pub(super) fn status(&self) -> Option<Status> {
        STATUSES.iter().find(|pair| pair.0 == self.status).map(|pair| pair.1)
    }

    pub(super) fn position(&self) -> Position {
        let mut position = Position::default();
        (position.moves, position.cells, position.turns) = (self.moves, self.cells, self.turns);
        position
    }
}
