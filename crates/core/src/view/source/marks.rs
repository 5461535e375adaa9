//! The owners or values of a board's first cells, in as few bits as they need.

use crate::Owners;
use crate::base::bits;

#[derive(Default)]
pub(super) struct Marks {
    /// The count of cells.
    pub(super) len: u64,
    /// Plane k has bit k of each cell's mark.
    planes: Vec<Vec<u64>>,
}

impl Marks {
    /// Adds cells with the mark 0, until there are `len`.
    pub(super) fn grow(&mut self, len: u64) {
        self.len = self.len.max(len);
        let words = self.words();
        self.planes.iter_mut().for_each(|plane| plane.resize(words, 0));
    }

    #[inline]
    pub(super) fn get(&self, index: u64) -> u32 {
        let bit = |(k, plane): (u32, &Vec<u64>)| u32::from(bits::get(plane, index)) << k;
        (0..).zip(&self.planes).map(bit).sum()
    }

    /// Marks a cell that has the mark 0.
    pub(super) fn set(&mut self, index: u64, mark: u32) {
        self.planes_of(mark).for_each(|plane| bits::set(plane, index));
    }

    /// The same for each cell of `owners`.
    pub(super) fn set_owners(&mut self, owners: &Owners) {
        let (first, shift) = ((owners.start / 64) as usize, owners.start % 64);
        for (owned, player) in owners.planes.iter().zip(1..) {
            for plane in self.planes_of(player) {
                for (at, &word) in (first..).zip(owned) {
                    let shifted = u128::from(word) << shift;
                    plane[at] |= shifted as u64;
                    plane[at + 1] |= (shifted >> 64) as u64;
                }
            }
        }
    }

    pub(super) fn memory(&self) -> u64 {
        self.planes.iter().map(|plane| 8 * plane.capacity() as u64).sum()
    }

    /// The words of a plane. One is spare, for the end of a shifted word.
    fn words(&self) -> usize {
        self.len.div_ceil(64) as usize + 1
    }

    /// The planes in which a mark has its bits.
    fn planes_of(&mut self, mark: u32) -> impl Iterator<Item = &mut Vec<u64>> {
        while u64::from(mark) >> self.planes.len() != 0 {
            self.planes.push(vec![0; self.words()]);
        }
        (0..).zip(&mut self.planes).filter(move |(k, _)| mark >> k & 1 != 0).map(|(_, plane)| plane)
    }
}
