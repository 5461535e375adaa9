//! The rules of a walk.

use super::plain::{Norm, Plain};
use crate::board::{Board, MAX_INDEX};
use crate::{Error, Flag, Piece, Result, Spec};

pub(crate) const FLAGS: &[Flag] = &[
    Flag::new(
        "piece",
        "PIECE",
        "A name (knight), a leap (1,2) or a sum (knight+ferz) [default: knight]",
    ),
    Flag::new("start", "NUMBER", "The number of the cell to start on [default: the first]"),
    Flag::new(
        "prefer",
        "KEYS",
        "Keys that rank the moves, least first; ties go to the lower number",
    ),
    Flag::new("visits", "N", "How often a cell may be stood on [default: 1]"),
    Flag::new("when-trapped", "stop|backtrack", "What to do with no move left [default: stop]"),
];

const NORMS: [(&str, Norm); 4] = [
    ("number", Norm::Number),
    ("taxicab", Norm::Taxicab),
    ("euclid", Norm::Euclid),
    ("chebyshev", Norm::Chebyshev),
];

/// A piece, where it starts, and how it chooses its moves.
#[derive(Clone, Debug)]
pub struct WalkRules {
    pub(crate) board: Board,
    pub(crate) first: u64,
    pub(crate) piece: Piece,
    /// The index of the start.
    pub(crate) start: u64,
    pub(crate) keys: Vec<Norm>,
    pub(crate) visits: u32,
    pub(crate) backtrack: bool,
}

impl WalkRules {
    /// The piece.
    pub fn piece(&self) -> &Piece {
        &self.piece
    }

    /// The count of walkers.
    pub fn walkers(&self) -> u8 {
        1
    }

    pub(crate) fn new(spec: &Spec) -> Result<Self> {
        let (board, first) = spec.board()?;
        let piece = Piece::parse(spec.get("piece").unwrap_or("knight"), board.lattice())
            .map_err(|e| e.at("piece"))?;
        let last = board.size().map_or(MAX_INDEX, |size| size - 1 + first);
        let key = |key: &str| {
            let found = NORMS.iter().find(|(name, _)| name.eq_ignore_ascii_case(key.trim()));
            found
                .map(|&(_, norm)| norm)
                .ok_or_else(|| Error::unknown("key", key, NORMS.map(|(name, _)| name)))
        };
        let backtrack = spec.read("when-trapped", |text| match text.to_lowercase().as_str() {
            "stop" => Ok(false),
            "backtrack" => Ok(true),
            _ => Err(Error::unknown("choice", text, ["stop", "backtrack"])),
        })?;
        Ok(Self {
            board,
            first,
            piece,
            start: spec.count("start", first..=last)?.map_or(0, |number| number - first),
            keys: spec
                .read("prefer", |text| text.split(',').map(key).collect())?
                .unwrap_or_default(),
            visits: spec.count("visits", 1..=1_000_000)?.unwrap_or(1) as u32,
            backtrack: backtrack.unwrap_or(false),
        })
    }

    pub(crate) fn write(&self, spec: &mut Spec) {
        let name =
            |key: &Norm| NORMS.iter().find(|(_, norm)| norm == key).map_or("", |(name, _)| name);
        spec.put("piece", &self.piece, "knight");
        spec.put("start", self.start + self.first, self.first);
        spec.put("prefer", self.keys.iter().map(name).collect::<Vec<_>>().join(","), "");
        spec.put("visits", self.visits, 1);
        spec.put("when-trapped", if self.backtrack { "backtrack" } else { "stop" }, "stop");
    }

    /// Whether nothing can end the walk on an unbounded board.
    pub(crate) fn endless(&self) -> bool {
        self.backtrack
    }

    /// The same rules in the tuned engine's terms, if they can be put so.
    pub(crate) fn plain(&self) -> Option<Plain> {
        self.piece.is_leaper().then(|| Plain {
            board: self.board,
            first: self.first,
            leaps: self.piece.leaps().to_vec(),
            keys: self.keys.clone(),
            start: self.start,
            visits: self.visits,
            backtrack: self.backtrack,
        })
    }
}
