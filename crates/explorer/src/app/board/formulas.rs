//! The cells of a settled pattern that its formulas give, past those that were played.

use std::ops::Range;
use std::sync::Arc;

use gambado_core::board::{Board, Cell};
use gambado_core::settle::{Census, Pattern};
use gambado_store::{Area, Atlas};

use super::values::BlockSums;

#[derive(Clone)]
pub(crate) struct Formulas {
    pub(crate) board: Board,
    pub(crate) pattern: Arc<Pattern>,
    /// From the first cell that was not played, to the count on show.
    pub(crate) indices: Range<u64>,
}

impl Formulas {
    /// The owner of a cell that was not played, however far out it lies.
    pub(super) fn owner(&self, cell: Cell) -> Option<u64> {
        let index = self.board.index(cell).filter(|&index| index >= self.indices.start)?;
        self.pattern.owner(index).map(u64::from)
    }

    /// [`CellValues::blocks`](super::CellValues::blocks), where the `played` cells have tiles.
    pub(super) fn blocks(
        &self,
        played: &Atlas,
        level: u32,
        area: Area,
        mut each: impl FnMut(BlockSums),
    ) -> gambado_core::Result<()> {
        if area.width == 0 || area.height == 0 {
            return Ok(());
        }
        let census = Census::new(&self.pattern, self.indices.clone(), level, area.bounds());
        let (whole, mut pieces) = (1u64 << (2 * level), Vec::new());
        for (block, far) in played.blocks(level, area)?.iter().zip(census.squares()) {
            // A large block's figures are estimates, which must leave no seam where the tiles end.
            let rest = (whole - block.cells()) as f64;
            let fills = far[0] > rest || (block.cells() > 0 && far[0] > 0.0 && level > 2);
            let scale = if fills { rest / far[0] } else { 1.0 };
            let scaled = |count: f64| (count * scale).round() as u64;
            pieces.clear();
            pieces
                .extend(block.pieces().iter().zip(&far[1..]).map(|(own, &far)| own + scaled(far)));
            each(BlockSums { cells: block.cells() + scaled(far[0]), pieces: &pieces, mean: 0.0 });
        }
        Ok(())
    }
}
