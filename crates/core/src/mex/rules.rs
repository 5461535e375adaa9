//! The rules of a mex colouring.

use crate::board::Board;
use crate::{Error, Piece, Result, Spec};

/// A piece, and the least value.
#[derive(Clone, Debug)]
pub struct MexRules {
    pub(crate) board: Board,
    pub(crate) first: u64,
    pub(crate) piece: Piece,
    pub(crate) least: u32,
}

impl MexRules {
    /// The piece.
    pub fn piece(&self) -> &Piece {
        &self.piece
    }

    /// The least value, which people see added to each of a slice's values.
    pub fn least(&self) -> u32 {
        self.least
    }

    pub(crate) fn new(spec: &Spec) -> Result<Self> {
        let (board, first) = spec.board()?;
        let piece = spec.read("piece", |text| match Piece::split_list(text).len() {
            ..=1 => Piece::parse(text, board.lattice()),
            count => Err(Error::usage(format!(
                "`{text}` is {count} pieces; give one, or join them with `+`"
            ))),
        })?;
        let piece =
            piece.ok_or_else(|| Error::usage("give a piece, as in `mex queen`").at("piece"))?;
        Ok(Self { board, first, piece, least: spec.count("least", 0..=1)?.unwrap_or(0) as u32 })
    }

    pub(crate) fn write(&self, spec: &mut Spec) {
        spec.put("piece", &self.piece, "");
        spec.put("least", self.least, 0);
    }
}
