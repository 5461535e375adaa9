//! Pictures of gambado runs: PNG, SVG, text diagrams and animations.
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
mod canvas;
mod color;
mod defaults;
mod diagram;
mod encode;
mod field;
mod frame;
mod image;
mod layers;
mod layout;
mod legend;
mod options;
mod page;
mod painter;
mod palette;
mod path;
mod picture;
mod saved;
mod shape;
mod sheet;
mod story;
mod svg;
mod table;
mod tape;

pub use crate::color::Color;
pub use image::Image;
pub use options::{Annotation, Format, Options, parse_region};
pub use painter::Painter;
pub use palette::Palette;
pub use picture::Picture;
pub use sheet::ContactSheet;
