//! Pieces: sets of leaps and rides, and pieces that change with each turn.

mod cycle;
mod lame;
mod moves;
mod names;
#[cfg(test)]
mod tests;

pub(crate) use cycle::PieceCycle;
pub use moves::Piece;
