//! Pictures of gambado runs.

#[expect(dead_code, reason = "the painters are to use the rest")]
mod color;
mod palette;

pub use crate::color::Color;
pub use palette::Palette;
