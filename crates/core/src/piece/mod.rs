//! Pieces: sets of leaps and rides, and pieces that change with each turn.

#[allow(dead_code)]
mod cycle;
mod lame;
mod moves;
mod names;
#[cfg(test)]
mod tests;

#[allow(unused_imports)]
pub(crate) use cycle::PieceCycle;
pub use moves::Piece;
