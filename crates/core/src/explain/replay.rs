//! Runs a colouring as far as one cell, and keeps only the cells that bear on it.

use std::collections::BTreeMap;

use super::explanation::Explanation;
use super::record::Record;
use crate::board::Cell;
use crate::mex::MexRules;
use crate::{Goal, Result, Rules, Run, Slice, Watcher};

pub(super) struct Replay {
    run: Run,
    /// By index.
    values: BTreeMap<u64, Option<u64>>,
}

impl Replay {
    pub(super) fn up_to(
        rules: &Rules,
        mex: &MexRules,
        index: u64,
        watcher: &mut dyn Watcher,
    ) -> Result<Self> {
        let board = rules.board();
        let mut here = Explanation::new(rules, board.cell(index))?;
        let seen = here.reach(mex.piece(), 1, board.bounds(index + 1)).into_iter();
        let indices = seen.filter_map(|cell| board.index(cell)).chain([index]);
        let mut values = BTreeMap::from_iter(indices.map(|index| (index, None)));
        let mut keep = |slice: &Slice| {
            let Slice { values: colours, values_start: start, .. } = slice;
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
