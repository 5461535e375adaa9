//! Rows from the board that a run has left.

mod cells;
mod steps;
mod tiles;

pub use tiles::{KeptBoard, KeptTile};

use super::contents::CellFilter;
use super::kind::SourceKind;
use super::stream::Source;
use crate::view::names::Field;
use crate::{Goal, Piece, Rules, Summary};
use cells::KeptCells;
use steps::KeptSteps;
use tiles::Tiles;

/// A run of which the board and the summary are left.
pub struct KeptRun {
    /// Each cell's owner, its mex value from 0, or the move that first came to it.
    pub board: Box<dyn KeptBoard>,
    /// The count of cells that have a value.
    pub cells: u64,
    /// What it came to.
    pub summary: Summary,
    /// How far it came.
    pub reached: Goal,
    /// Whether it could go no further.
    pub ended: bool,
}

impl KeptRun {
    /// The rows of a source, unless the board does not tell them. `uses` tells whether the view
    /// mentions a field that passes a test.
    pub(in crate::view) fn source(
        self,
        rules: &Rules,
        kind: &SourceKind,
        uses: impl Fn(fn(Field) -> bool) -> bool,
    ) -> Option<Box<dyn Source>> {
        let (Goal::Moves(count) | Goal::Cells(count)) = self.reached else { return None };
        let path = if let SourceKind::Path(path) = kind { Some(path.clone()) } else { None };
        let tiles = Tiles::new(self.board, path.as_ref().is_some_and(|path| path.is_ray()));
        let tells_order = uses(|field| matches!(field, Field::Turn | Field::Rank));
        let tells_step = uses(|field| {
            !matches!(field, Field::Term | Field::Cell(_) | Field::At(_) | Field::Move)
        });
        let filter = match (kind, rules) {
            (SourceKind::Turns, _) => return None,
            (_, Rules::Place(_)) if tells_order => return None,
            (SourceKind::Path(_), Rules::Walk(_)) if tells_step => return None,
            // Riders leave nearly every cell empty, so their turns are less to play than to look for.
            (SourceKind::Board(filter), Rules::Place(place))
                if !filter.keeps(0) && !place.pieces().iter().any(Piece::is_leaper) =>
            {
                return None;
            }
            (SourceKind::Board(filter), _) => *filter,
            (SourceKind::Path(_) | SourceKind::Unvisited, _) => CellFilter::All,
            (_, Rules::Walk(walk)) => {
                let steps = KeptSteps::new(tiles, walk, kind, self.summary.as_walk()?, self.cells)?;
                return Some(Box::new(steps));
            }
            _ => return None,
        };
        Some(Box::new(KeptCells::new(tiles, rules, path, filter, count)))
    }
}
