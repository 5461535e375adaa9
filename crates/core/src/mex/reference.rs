//! The reference colouring: look at every cell that the piece attacks, straight from the rules.

use std::io;

use super::{MexEngine, MexRules};
use crate::base::checkpoint::Writer;
use crate::base::tuning::mex::REFERENCE_COST;
use crate::board::{Bounds, Cell};

pub(super) struct Reference {
    rules: MexRules,
    values: Vec<u32>,
    /// The rectangle around the cells so far. No ride comes back into it.
    bounds: Bounds,
    /// For each value, the last cell to have seen it.
    seen_by: Vec<Option<usize>>,
}

impl Reference {
    pub(super) fn new(rules: &MexRules) -> Self {
        let rules = rules.clone();
        Self { rules, values: Vec::new(), bounds: Bounds::default(), seen_by: vec![None] }
    }

    fn value(&mut self, cell: Cell) -> usize {
        let (MexRules { board, piece, .. }, me) = (&self.rules, Some(self.values.len()));
        self.bounds = self.bounds.with(cell);
        let ray = |&ride: &Cell| {
            let cells = (1..).map(move |steps| cell + ride * steps);
            cells.take_while(|&target| self.bounds.contains(target))
        };
        let leaps = piece.leaps().iter().map(|&leap| cell + leap);
        for target in leaps.chain(piece.rides().iter().flat_map(ray)) {
            let at = board.index(target).and_then(|index| usize::try_from(index).ok());
            if let Some(&value) = at.and_then(|at| self.values.get(at)) {
                self.seen_by[value as usize] = me;
            }
        }
        self.seen_by.iter().take_while(|&&seer| seer == me).count()
    }
}

impl MexEngine for Reference {
    fn coloured(&self) -> u64 {
        self.values.len() as u64
    }

    fn colour(&mut self, count: u64, out: &mut Vec<u32>) {
        for cell in self.rules.board.cells_from(self.coloured()).take(count as usize) {
            let value = self.value(cell);
            self.seen_by.resize(self.seen_by.len().max(value + 1), None);
            self.values.push(value as u32);
            out.push(value as u32);
        }
    }

    fn save(&self, out: &mut Writer) -> io::Result<()> {
        out.word(0)
    }

    fn cost(&self) -> u64 {
        let (piece, reach) = (&self.rules.piece, self.bounds.max.x as u64 + 1);
        REFERENCE_COST * (1 + piece.leaps().len() as u64 + piece.rides().len() as u64 * reach)
    }

    fn name(&self) -> &'static str {
        "reference"
    }

    fn memory(&self) -> usize {
        4 * self.values.capacity() + 16 * self.seen_by.capacity()
    }
}
