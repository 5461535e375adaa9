//! What a run has left on its board, and where the cells lie on the page.

mod formulas;
mod plane;
mod step_log;
mod values;

pub(crate) use formulas::Formulas;
pub(crate) use plane::{CellRef, Plane, Window, parse_reals};
pub(crate) use step_log::StepLog;
pub(crate) use values::{BlockSums, CellValues, CubicValues, points};
