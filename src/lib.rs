//! Chess pieces on infinite numbered boards: the trapped knight, Red & Black Knights, and the OEIS
//! sequences like them.
//!
//! Rules are written as on the command line. A [`Run`] plays them to a [`Goal`]:
//!
//! ```
//! use gambado::{Goal, Run};
//!
//! let mut run = Run::new(&"place knight --players 7".parse()?)?;
//! run.finish(Goal::Cells(1_000_000))?;
//! println!("{}", run.summary());
//! # assert_eq!(run.summary().as_place().unwrap().pieces.len(), 7);
//! # Ok::<(), gambado::Error>(())
//! ```
//!
//! [`Terms`](view::Terms) are those of a [catalogued](catalogue) sequence, or of any [`view`]:
//!
//! ```
//! let mut terms = gambado::catalogue::find("A316667")?.terms()?;
//! let first: Vec<i64> = terms.iter().take(5).collect::<Result<_, _>>()?;
//! assert_eq!(first, [1, 10, 3, 6, 9]);
//! # Ok::<(), gambado::Error>(())
//! ```
//!
//! A [`Picture`](picture::Picture) gives the bytes of a PNG, an SVG or an animation:
//!
//! ```
//! use gambado::Goal;
//! use gambado::picture::{Options, Picture};
//!
//! let png = Picture::draw(&"walk".parse()?, Goal::End, &Options::default())?.into_bytes()?;
//! assert_eq!(&png[1..4], b"PNG");
//! # Ok::<(), gambado::Error>(())
//! ```
//!
//! [`Run::drive`] hands a run's moves or cells to your own code, and lets a [`Watcher`] stop it.
//! [`store`] saves runs and reads them. [`Error::reason`] tells a lack of memory, a fault of input or
//! output, and a failed check apart.

#[doc(inline)]
pub use gambado_core::*;
#[doc(inline)]
pub use gambado_picture as picture;
#[doc(inline)]
pub use gambado_store as store;

#[cfg(feature = "cli")]
#[doc(hidden)]
pub use entry::{run_command, terms_of};

// The `gambado` command.
#[cfg(feature = "cli")]
mod args;
#[cfg(feature = "cli")]
mod cells;
#[cfg(feature = "cli")]
mod checking;
#[cfg(feature = "cli")]
mod commands;
#[cfg(feature = "cli")]
mod entry;
#[cfg(feature = "cli")]
mod fault;
#[cfg(feature = "cli")]
mod interrupt;
#[cfg(feature = "cli")]
mod outputs;
#[cfg(feature = "cli")]
mod play;
#[cfg(feature = "cli")]
mod progress;
#[cfg(feature = "cli")]
mod recipe;
#[cfg(feature = "cli")]
mod selftest;
#[cfg(feature = "cli")]
mod subject;
#[cfg(feature = "cli")]
mod submission;
#[cfg(feature = "cli")]
mod sweeps;
#[cfg(feature = "cli")]
mod threads;
#[cfg(feature = "cli")]
mod watch;
#[cfg(feature = "cli")]
mod words;
