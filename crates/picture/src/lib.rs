//! Pictures of gambado runs: PNG, SVG, text diagrams, animations and plots.
//!
//! A [`Painter`] takes a run's slices and becomes a [`Picture`], which is then written.
//! [`Picture::draw`] does the running too.
//!
//! ```
//! use gambado_picture::{Options, Picture};
//!
//! let rules = "place knight --players 7".parse()?;
//! let mut options = Options::default();
//! options.size = Some(200);
//! let png = Picture::draw(&rules, options.goal(&rules)?, &options)?.into_bytes()?;
//! assert_eq!(&png[1..4], b"PNG");
//! # Ok::<(), gambado_core::Error>(())
//! ```

mod animation;
mod annotation;
mod canvas;
mod color;
mod defaults;
mod deflate;
mod diagram;
mod encode;
mod facts;
mod field;
mod format;
mod frame;
mod grid;
mod image;
mod layers;
mod layout;
mod legend;
mod levels;
mod notes;
mod options;
mod output;
mod page;
mod painter;
mod palette;
mod panel;
mod path;
mod picture;
mod pixel;
#[cfg(feature = "plot")]
pub mod plot;
mod proved;
mod recording;
mod resample;
#[cfg(feature = "file")]
mod retrace;
mod rows;
mod saved;
#[cfg(feature = "file")]
mod saved_walk;
mod shape;
mod sheet;
mod svg;
mod tiles;

pub use crate::color::Color;
pub use annotation::Annotation;
pub use format::Format;
pub use image::Image;
pub use options::{Options, parse_region};
pub use painter::Painter;
pub use palette::Palette;
pub use picture::Picture;
pub use sheet::ContactSheet;
