//! Chess pieces on infinite numbered boards.
//!
//! Every front end writes a [`Spec`], checks it into [`Rules`], and [drives](Run::drive) a [`Run`],
//! whose slices go to [`Sink`]s. The crate touches no files, threads, clock or terminal.
//!
//! What these pages show keeps working in later releases. Hidden items are for gambado's own
//! crates, and may change.
//!
//! ```
//! use gambado_core::{Goal, Rules, Run};
//!
//! let rules: Rules = "walk --piece knight".parse()?;
//! let mut run = Run::new(&rules)?;
//! run.finish(Goal::End)?;
//! let summary = run.summary();
//! let walk = summary.as_walk().unwrap();
//! assert_eq!((walk.moves, walk.last.number), (2015, 2084));
//! # Ok::<(), gambado_core::Error>(())
//! ```

pub mod bfile;
pub mod board;
pub mod catalogue;
#[doc(hidden)]
pub mod describe;
#[doc(hidden)]
pub mod explain;
#[doc(hidden)]
pub mod internal;
pub mod mex;
pub mod place;
#[doc(hidden)]
pub mod program;
pub mod settle;
pub mod sweep;
pub mod view;
pub mod walk;

mod base;
mod check;
mod engine;
mod expr;
mod piece;
mod run;
mod spec;

pub use base::count::{parse_count, parse_integer};
pub use base::error::{Error, ErrorKind, Reason, Result};
pub use base::tuning::Tuning;
pub use board::spot::Spot;
pub use engine::{Owners, Position, Slice, Status, Step, StepKind, Turn, Wants};
pub use piece::Piece;
pub use run::{Digest, Need, Progress, Rules, Run, Sink, Summary, Watcher};
pub(crate) use spec::shell_split;
pub use spec::{Flag, Goal, Process, Spec, shell_join};
