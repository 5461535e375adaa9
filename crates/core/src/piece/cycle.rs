//! A piece that changes with each turn.

use std::fmt;

use super::moves::{Piece, unbracketed};
use crate::board::Lattice;
use crate::{Error, Result};

/// The most pieces in a cycle.
const MAX_PIECES: usize = 64;

/// The pieces that a player or a walker uses in turn, over and over, written `knight/zebra`. A piece
/// that never changes is a cycle of one.
///
/// It is cut to its shortest period, so `knight/knight` equals `knight`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct PieceCycle(Vec<Piece>);

impl PieceCycle {
    /// Reads a player's pieces, each as [`Piece::parse`] does.
    pub(crate) fn parse(text: &str, lattice: Lattice) -> Result<Self> {
        Self::read(text, |part| Piece::parse(part, lattice))
    }

    /// Reads a walker's pieces, which may also have lame moves or go `anywhere`.
    pub(crate) fn parse_walker(text: &str, lattice: Lattice) -> Result<Self> {
        Self::read(text, |part| Piece::parse_walker(part, lattice))
    }

    fn read(text: &str, parse: impl Fn(&str) -> Result<Piece>) -> Result<Self> {
        let parts: Vec<&str> = unbracketed(text).split('/').collect();
        if parts.len() > MAX_PIECES {
            return Err(Error::usage(format!(
                "`{text}` changes between too many pieces; the limit is {MAX_PIECES}"
            )));
        } else if parts.len() > 1 && parts.iter().any(|part| part.trim().is_empty()) {
            return Err(Error::usage(format!(
                "`{text}` needs a piece on each side of `/`, as in `knight/zebra`"
            )));
        }
        let mut pieces = parts.into_iter().map(parse).collect::<Result<Vec<_>>>()?;
        let repeats = |&period: &usize| pieces.chunks(period).all(|part| part == &pieces[..period]);
        let period = (1..pieces.len()).find(repeats).unwrap_or(pieces.len());
        pieces.truncate(period);
        Ok(Self(pieces))
    }

    /// The pieces of one period, in order. There is at least one.
    pub(crate) fn pieces(&self) -> &[Piece] {
        &self.0
    }

    /// The piece for its owner's turn or its walker's move, counted from 0.
    pub(crate) fn at(&self, turn: u64) -> &Piece {
        &self.0[(turn % self.0.len() as u64) as usize]
    }

    /// The piece, if it never changes.
    pub(crate) fn single(&self) -> Option<&Piece> {
        (self.0.len() == 1).then(|| &self.0[0])
    }

    /// A piece with every move of any of these, which displays as the cycle does.
    pub(crate) fn union(&self) -> Piece {
        Piece::union(&self.0, self.to_string())
    }
}

impl From<Piece> for PieceCycle {
    fn from(piece: Piece) -> Self {
        Self(vec![piece])
    }
}

impl fmt::Display for PieceCycle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0.iter().map(Piece::to_string).collect::<Vec<_>>().join("/"))
    }
}
