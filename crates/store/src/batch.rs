//! The cells or steps of a slice, copied into batches that another thread can own.

use gambado_core::board::Cell;
use gambado_core::internal::vectorised;
use gambado_core::{Owners, Process, Result, Slice, StepKind, Wants};

use crate::tile::depth;

/// The most words in a plane of one batch: few enough to stay in the cache on their way.
const WORDS: usize = 1 << 15;

/// Some cells, with their owners or values.
#[derive(Default)]
pub(crate) struct Batch {
    /// The index of the first cell of `planes` or `values`.
    pub(crate) start: u64,
    /// The count of cells in `planes`.
    pub(crate) len: u64,
    /// A placement's owners: a plane for each bit of their numbers, ending in four spare words.
    pub(crate) planes: Vec<Vec<u64>>,
    /// A colouring's values.
    pub(crate) values: Vec<u32>,
    /// The x and y of the cells that a walk has gone forward to, and the move that led there.
    pub(crate) visits: Vec<(i32, i32, u64)>,
}

/// Cuts a run's slices into batches.
#[derive(Clone, Copy)]
pub(crate) struct Batcher {
    process: Process,
    /// The moves or cells that the slices so far have brought the run to.
    done: u64,
}

impl Batcher {
    pub(crate) fn new(process: Process, done: u64) -> Self {
        Self { process, done }
    }

    pub(crate) fn wants(&self) -> Wants {
        Wants::whole(self.process)
    }

    /// Whether it has had every slice of `run`.
    #[cfg(feature = "file")]
    pub(crate) fn is_up_to_date(&self, run: &gambado_core::Run) -> bool {
        self.done == run.position().moves.max(run.position().cells)
    }

    /// The count of batches in a slice.
    pub(crate) fn pieces(&self, slice: &Slice) -> usize {
        match self.process {
            Process::Place => slice.owners.len.div_ceil(64 * WORDS as u64) as usize,
            _ => 1,
        }
    }

    /// Calls `each` with every batch of a slice, all made in the one buffer `batch`.
    pub(crate) fn cut_all(
        &mut self,
        slice: &Slice,
        batch: &mut Batch,
        mut each: impl FnMut(&Batch) -> Result<()>,
    ) -> Result<()> {
        (0..self.pieces(slice)).try_for_each(|piece| {
            self.cut(slice, piece, batch);
            each(batch)
        })
    }

    /// Fills `batch` with one piece of a slice. Each piece must be cut once, in order.
    pub(crate) fn cut(&mut self, slice: &Slice, piece: usize, batch: &mut Batch) {
        if self.process == Process::Place {
            vectorised(
                #[inline(always)]
                || batch.take_owners(&slice.owners, piece * WORDS),
            );
            self.done += batch.len;
            return;
        }
        batch.start = slice.values_start;
        batch.values.clone_from(&slice.values);
        self.done += slice.values.len() as u64;
        batch.visits.clear();
        for step in &slice.steps {
            self.done += u64::from(step.kind != StepKind::Start);
            if step.kind != StepKind::Retreat {
                let Cell { x, y, .. } = step.cell;
                batch.visits.push((x as i32, y as i32, self.done));
            }
        }
    }
}

impl Batch {
    /// False if one quick look shows that the `len` cells from offset `at` have several owners.
    #[inline(always)]
    pub(crate) fn may_be_solid(&self, at: u64, len: u64) -> bool {
        let inside = at.div_ceil(64) as usize;
        len < 128 || self.planes.iter().all(|plane| matches!(plane[inside], 0 | u64::MAX))
    }

    /// The owner at offset `at`, and the offset at which that owner's stretch of cells ends.
    #[inline]
    pub(crate) fn stretch(&self, at: u64) -> (u8, u64) {
        /// So many words are compared at once.
        const STRIDE: usize = 64;
        let first = (at / 64) as usize;
        let solid = |plane: &[u64]| (plane[first] >> (at % 64) & 1).wrapping_neg();
        let others = |word: usize| self.planes.iter().fold(0, |any, p| any | p[word] ^ solid(p));
        let leap = |word: usize| {
            let like = |p: &[u64]| if solid(p) == 0 { &[0; STRIDE] } else { &[u64::MAX; STRIDE] };
            self.planes.iter().all(|p| p[word..].first_chunk() == Some(like(p)))
        };
        let (mut word, mut found) = (first, others(first) & u64::MAX << (at % 64));
        while found == 0 && 64 * (word as u64 + 1) < self.len {
            word += 1;
            while word.is_multiple_of(8) && leap(word) {
                word += STRIDE;
            }
            word = word.min((self.len / 64) as usize);
            found = others(word);
        }
        let owner = self.planes.iter().rev().fold(0, |owner, p| owner << 1 | solid(p) as u8 & 1);
        (owner, self.len.min(64 * word as u64 + u64::from(found.trailing_zeros())))
    }

    /// Takes the owners from word `first` on. Binary numbers need 3 planes where 7 players need 7.
    #[inline(always)]
    fn take_owners(&mut self, owners: &Owners, first: usize) {
        self.start = owners.start + 64 * first as u64;
        self.len = (owners.len - 64 * first as u64).min(64 * WORDS as u64);
        let words = first..first + self.len.div_ceil(64) as usize;
        self.planes.resize_with(depth(owners.planes.len()), Vec::new);
        for (bit, plane) in self.planes.iter_mut().enumerate() {
            let players = (1..).zip(&owners.planes).filter(|(player, _)| player >> bit & 1 != 0);
            plane.clear();
            plane.reserve_exact(words.len() + 4);
            for (_, owned) in players {
                let owned = &owned[words.clone()];
                if plane.is_empty() {
                    plane.extend_from_slice(owned);
                } else {
                    plane.iter_mut().zip(owned).for_each(|(word, owned)| *word |= owned);
                }
            }
            plane.extend([0; 4]);
        }
    }
}
