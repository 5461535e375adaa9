//! Chess pieces on infinite numbered boards.
//!
//! Every front end writes a [`Spec`], checks it into [`Rules`], and advances a [`Run`] in bounded
//! slices. The crate touches no files, threads, clock or terminal.
//!
//! What these pages show keeps working in later releases. Hidden items are for gambado's own
//! crates, and may change.
//!
//! ```
//! use gambado_core::{Goal, Rules, Run, Summary};
//!
//! let rules: Rules = "walk --piece knight".parse()?;
//! let mut run = Run::new(&rules)?;
//! run.finish(Goal::End)?;
//! let Summary::Walk(walk) = run.summary() else { unreachable!() };
//! assert_eq!((walk.moves, walk.last.number), (2015, 2084));
//! # Ok::<(), gambado_core::Error>(())
//! ```

pub mod bfile;
pub mod board;
pub mod catalogue;
#[doc(hidden)]
pub mod internal;
pub mod mex;
pub mod place;
pub mod sweep;
pub mod view;
pub mod walk;

mod bisect;
mod bits;
mod checkpoint;
mod count;
mod cpu;
mod error;
mod expr;
mod piece;
mod rules;
mod run;
mod shell;
mod slice;
mod spec;
mod summary;
mod tuning;

pub use count::{parse_count, parse_integer};
pub use error::{Error, ErrorKind, Result};
pub use piece::Piece;
pub use rules::Rules;
pub use run::{Goal, Position, Run, Status};
pub use shell::shell_join;
pub(crate) use shell::shell_split;
pub use slice::{Owners, Slice, Step, StepKind, Turn, Wants};
pub use spec::{Flag, Process, Spec};
pub use summary::{Spot, Summary};
pub use tuning::Tuning;
