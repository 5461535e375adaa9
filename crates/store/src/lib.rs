//! Runs of gambado, kept: checkpoints, and boards as compressed tiles with overviews.
//!
//! A [`Recorder`] writes a run to one SQLite file and [`Saved`] reads it. [`Live`] keeps the same
//! tiles in memory. Either way an [`Atlas`] reads the board, by region and at any zoom.
//!
//! Without its default features the crate is plain Rust, and uses no files or threads. It then
//! builds for WebAssembly, and lacks `Recorder`, `Saved` and `Options`.
//!
//! ```
//! # #[cfg(feature = "file")] {
//! use gambado_core::{Goal, Run};
//! use gambado_store::{Area, Options, Recorder, Saved};
//!
//! # let folder = tempfile::tempdir().unwrap();
//! # let path = folder.path().join("two.gambado");
//! let (mut run, goal) = (Run::new(&"place knight knight".parse()?)?, Goal::Cells(10_000));
//! let mut recorder = Recorder::create(&path, &run, goal, Options::default())?;
//! let status = run.drive(goal, &mut [&mut recorder], &mut ())?;
//! recorder.commit(&run, goal, status)?;
//! recorder.close()?;
//!
//! let atlas = Saved::open(&path)?.atlas().expect("the board was kept");
//! assert_eq!(atlas.cells(Area::new(0, 0, 2, 1))?, [Some(1), Some(2)]);
//! # }
//! # Ok::<(), gambado_core::Error>(())
//! ```

mod area;
mod atlas;
mod batch;
mod blocks;
#[cfg(feature = "file")]
mod file;
mod live;
mod pack;
mod spill;
mod spilled_board;
mod tile;
mod tiler;

pub use area::Area;
pub use atlas::{Atlas, Extent};
pub use blocks::{Block, Blocks};
#[cfg(feature = "file")]
pub use file::{Options, Recorder, Saved};
#[cfg(feature = "file")]
#[doc(hidden)]
pub use file::{draft_for, follow_links};
pub use gambado_core::Digest;
pub use live::Live;
#[doc(hidden)]
pub use spill::{SpillBuffer, Spilled};
#[doc(hidden)]
pub use spilled_board::SpilledBoard;
