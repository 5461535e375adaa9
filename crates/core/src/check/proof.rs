//! The double check of an answer that rests on a proof.

use std::sync::Arc;

use super::disagreement;
use crate::settle::Pattern;
use crate::{Digest, Goal, Owners, Result, Rules, Run, Slice, Summary, Tuning, Watcher};

/// A pattern that the whole checker has accepted, and that plain play has borne out.
pub(crate) struct Confirmed {
    pub(super) pattern: Arc<Pattern>,
    /// The digest of the rings that were played, and the engine that played them.
    pub(super) digest: Digest,
    pub(super) engine: &'static str,
}

/// Checks the certificate of `pattern`, and compares its formulas with every cell of plain play, to
/// twice the last ring that the guess was made from.
pub(crate) fn confirm_pattern(
    pattern: &Pattern,
    rules: &Rules,
    watcher: &mut dyn Watcher,
) -> Result<Confirmed> {
    let board = rules.board();
    let guessed = board.ring(pattern.first_index()) + 2 * pattern.period();
    let cells = board.ring_start(2 * guessed);
    let pattern = Pattern::check(pattern.certificate(), watcher)?;
    let (mut expected, mut digest) = (Owners::default(), Digest::default());
    let mut compare = |slice: &Slice| {
        let Owners { start, len, .. } = slice.owners;
        pattern.read(start..start + len, &mut expected);
        match expected == slice.owners {
            true => Ok(()),
            false => Err(disagreement(&format!("other cells near ring {}", board.ring(start)))),
        }
    };
    let mut run = Run::with_tuning(rules, Tuning::DOUBLE_CHECK)?;
    run.drive(Goal::Cells(pattern.first_index()), &mut [&mut digest], watcher)?;
    run.drive(Goal::Cells(cells), &mut [&mut digest, &mut compare], watcher)?;
    match run.summary() {
        Summary::Place(played) if Some(&played.pieces) == pattern.pieces(cells).as_ref() => {
            Ok(Confirmed { pattern: Arc::new(pattern), digest, engine: run.engine() })
        }
        _ => Err(disagreement(&format!("other counts on the first {cells} cells"))),
    }
}
