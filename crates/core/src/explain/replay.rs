//! Runs a placement or a colouring as far as one cell, and keeps only the cells that bear on it.

use std::collections::BTreeMap;

use super::explanation::Explanation;
use super::record::Record;
use crate::board::Cell;
use crate::{Goal, Result, Rules, Run, Slice, Watcher};

pub(super) struct Replay {
    run: Run,
    /// By index.
    values: BTreeMap<u64, Option<u64>>,
}

impl Replay {
    pub(super) fn up_to(rules: &Rules, index: u64, watcher: &mut dyn Watcher) -> Result<Self> {
        let (pieces, sign) = match rules {
            Rules::Place(place) => (place.pieces(), -1),
            Rules::Mex(mex) => (std::slice::from_ref(mex.piece()), 1),
            Rules::Walk(walk) => (walk.pieces(), -1),
        };
        let (board, mut values) = (rules.board(), BTreeMap::from([(index, None)]));
        let (mut here, bounds) =
            (Explanation::new(rules, board.cell(index))?, board.bounds(index + 1));
        for cell in pieces.iter().flat_map(|piece| here.reach(piece, sign, bounds)) {
            values.extend(board.index(cell).map(|index| (index, None)));
        }
        let mut keep = |slice: &Slice| {
            let Slice { owners, values: colours, values_start: start, .. } = slice;
            for (index, value) in values.range_mut(owners.start..owners.start + owners.len) {
                *value = Some(owners.owner(index - owners.start).into());
            }
            for (index, value) in values.range_mut(*start..start + colours.len() as u64) {
                *value = Some(colours[(index - start) as usize].into());
            }
            Ok(())
        };
        let mut run = Run::new(rules)?;
        run.drive(Goal::Cells(index + 1), &mut [&mut keep], watcher)?;
        Ok(Self { run, values })
    }
}

impl Record for Replay {
    fn rules(&self) -> &Rules {
        self.run.rules()
    }

    fn count(&self) -> u64 {
        self.run.position().cells
    }

    fn values(&self, cells: &[Cell]) -> Result<Vec<Option<u64>>> {
        let value = |&cell: &Cell| *self.values.get(&self.rules().board().index(cell)?)?;
        Ok(cells.iter().map(value).collect())
    }

    fn with_run(&self, look: &mut dyn FnMut(&Run)) {
        look(&self.run);
    }
}
