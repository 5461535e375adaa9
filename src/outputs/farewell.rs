//! How far a walk had come when it stopped short, which is a bound on its length.

use std::io::{self, Write};

use gambado_core::{Run, Slice, Status, Wants};

use crate::drive::Output;
use crate::fault::Outcome;
use crate::interrupt;

/// Speaks for a walk that has neither terms nor a saved file to show for its work.
pub struct Farewell;

impl Output for Farewell {
    fn wants(&self) -> Wants {
        Wants::NOTHING
    }

    fn take(&mut self, _slice: &Slice, _run: &Run) -> Outcome {
        Ok(())
    }

    fn finish(self: Box<Self>, run: &Run, status: Option<Status>) -> Outcome {
        if status.is_none() && interrupt::requested() {
            let moves = run.position().moves;
            let _ = writeln!(io::stderr(), "The walk had made {moves} moves, and was not trapped.");
        }
        Ok(())
    }
}
