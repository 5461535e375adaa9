//! The tests and keys that depend on one thing alone, and the words that they make.

use super::inputs::Cells;
use super::terms::Input;
use super::word::{BARRED, DOUBTFUL, Field, NO_MOVE};
use crate::base::cpu::{Cpu, Kernel, Width, dispatch};
use crate::expr::lanes::{
    BLOCK, Graph, MAX_LANES, Machine, Registers, Routine, TermId, UNKNOWN, lanes_where,
};

/// Tests and keys, before they are compiled.
#[derive(Default)]
pub(super) struct Draft {
    pub(super) tests: Vec<TermId>,
    pub(super) keys: Vec<(TermId, Field)>,
}

pub(super) struct Table {
    /// The tests, then the keys.
    routines: Vec<Routine<Input>>,
    /// One for each key.
    fields: Vec<Field>,
}

impl Table {
    pub(super) fn new(draft: Draft, graph: &Graph<Input>, machine: &mut Machine) -> Self {
        let (keys, fields): (Vec<_>, _) = draft.keys.into_iter().unzip();
        Self { routines: machine.compile(graph, [draft.tests, keys].concat()), fields }
    }

    pub(super) fn is_empty(&self) -> bool {
        self.routines.is_empty()
    }

    pub(super) fn steps(&self) -> usize {
        self.routines.iter().map(Routine::steps).sum()
    }

    /// The keys of a table that has no tests.
    #[inline(always)]
    pub(super) fn keys(&self) -> impl Iterator<Item = (&Routine<Input>, &Field)> {
        self.routines.iter().zip(&self.fields)
    }
}

/// Works out a word for each lane. Those that are not `wanted` get [`NO_MOVE`].
pub(super) struct Words<'a, 'b, 'c> {
    pub(super) table: &'a Table,
    pub(super) machine: &'a mut Machine,
    /// They have all the lanes.
    pub(super) registers: &'a mut Registers,
    pub(super) cells: Cells<'b, 'c>,
    pub(super) wanted: u64,
    pub(super) out: &'a mut [u64; MAX_LANES],
}

impl Words<'_, '_, '_> {
    pub(super) fn fill(self, width: Width) {
        dispatch(width, self);
    }
}

impl Kernel for Words<'_, '_, '_> {
    type Output = ();

    #[inline(always)]
    fn run(self, _: impl Cpu) {
        let Self { table, machine, registers, mut cells, mut wanted, out } = self;
        let (absent, mut barred, mut doubtful) = (!wanted, 0, 0);
        let tests = table.routines.len() - table.fields.len();
        out.fill(0);
        for (place, routine) in table.routines.iter().enumerate() {
            let values = machine.run::<_, 0, _>(routine, registers, wanted, &mut cells);
            if routine.may_fail {
                doubtful |= wanted & lanes_where(values, |value| value == UNKNOWN);
            }
            match place.checked_sub(tests).map(|key| table.fields[key]) {
                None => barred |= wanted & lanes_where(values, |value| value == 0),
                Some(field) => {
                    let pairs = out.iter_mut().zip(values.as_flattened());
                    pairs.for_each(|(word, &key)| *word |= field.pack(key));
                }
            }
            wanted &= !(barred | doubtful);
        }
        for (lanes, flag) in [(absent, NO_MOVE), (barred, BARRED), (doubtful, DOUBTFUL)] {
            if lanes != 0 {
                set_flag(out.as_chunks_mut().0, lanes, flag);
            }
        }
    }
}

/// Sets a flag in the words of some lanes.
#[inline(always)]
pub(super) fn set_flag(words: &mut [[u64; BLOCK]], lanes: u64, flag: u64) {
    for (place, block) in words.iter_mut().enumerate() {
        let lanes = lanes >> (place * BLOCK);
        for (i, word) in block.iter_mut().enumerate() {
            *word |= if lanes & 1 << i != 0 { flag } else { 0 };
        }
    }
}
