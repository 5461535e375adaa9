//! What every engine does, and what it hands out.

mod slice;
mod status;
mod step_codec;

use std::io;

pub use slice::{Owners, Slice, Step, StepKind, Turn, Wants};
pub use status::{Position, Status};
pub use step_codec::{Move, StepCodec};

use crate::base::checkpoint::Writer;
use crate::{Goal, Result};

/// One way to play out a process.
pub(crate) trait Engine: Send {
    /// Does about `work` moves or cells towards `goal`, never past it, and appends what is wanted to
    /// the empty `slice`.
    fn advance(&mut self, goal: Goal, work: u64, slice: &mut Slice) -> Result<Status>;

    /// The `work` that takes some ten milliseconds.
    fn stride(&self) -> u64;

    /// `reference`, or the name of a tuned engine.
    fn name(&self) -> &'static str;

    fn position(&self) -> Position;

    /// The moves or cells so far, or more if the rules make them costly.
    fn effort(&self) -> u64 {
        self.position().towards(Goal::End)
    }

    /// About how many bytes it holds.
    fn memory(&self) -> u64;

    /// Writes all that its process's `restore` needs.
    fn save(&self, out: &mut Writer) -> io::Result<()>;
}
