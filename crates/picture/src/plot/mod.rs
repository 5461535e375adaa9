//! Plots of terms, of each player's share by ring, and of sweeps, as PNG or SVG.
//!
//! A [`TermPlot`], a [`SharePlot`] or a [`SweepPlot`] takes its data as they come, in bounded memory,
//! and becomes a [`Plot`].
//!
//! ```
//! use gambado_picture::plot::{PlotOptions, TermPlot};
//!
//! let mut plot = TermPlot::new(1);
//! plot.extend(&gambado_core::catalogue::find("A316667")?.terms()?.take(500)?);
//! let mut options = PlotOptions::default();
//! options.title = Some("The trapped knight".to_owned());
//! let png = plot.finish().to_bytes(&options)?;
//! assert_eq!(&png[1..4], b"PNG");
//! # Ok::<(), gambado_core::Error>(())
//! ```

mod axis;
mod backend;
mod chart;
mod heat_map;
mod lines;
mod options;
mod output;
mod scatter;
mod series;
mod shares;
mod sweeps;
mod terms;
#[cfg(test)]
mod tests;

pub use options::{PlotOptions, PlotScale};
pub use output::Plot;
pub use shares::SharePlot;
pub use sweeps::SweepPlot;
pub use terms::TermPlot;
