//! A run's board in the forms that the page draws: tiles, numbered cells, lines and curves.

mod paint;
mod plot;
mod shapes;
mod tile;

pub(crate) use paint::Paint;
pub(crate) use plot::plot;
pub(crate) use shapes::{numbered_cells, path};
pub(crate) use tile::Tile;
