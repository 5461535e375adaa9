//! Any number of points in a fixed amount of memory, with none of them lost.
//!
//! A bit says whether any point lies in a cell of a grid that is finer than a plot. When a point
//! falls outside the grid, the cells are made wider or taller, and the old ones are merged.

/// The cells along each side of the grid. More than half of them are in use, unless each holds
/// one key alone.
const SIDE: usize = 2048;

/// The keys along one side of the grid. A cell has those that agree above their lowest `shift` bits,
/// and the cells wrap round, so the grid never has to be moved.
#[derive(Clone, Copy, PartialEq)]
struct KeyRange {
    min: i64,
    max: i64,
    shift: u32,
}

impl KeyRange {
    #[inline]
    fn with(self, key: i64) -> Self {
        let mut wider = Self { min: self.min.min(key), max: self.max.max(key), ..self };
        while (wider.max >> wider.shift).abs_diff(wider.min >> wider.shift) >= SIDE as u64 {
            wider.shift += 1;
        }
        wider
    }

    #[inline]
    fn cell(self, key: i64) -> usize {
        (key >> self.shift) as usize % SIDE
    }

    /// The key in the middle of a cell, or the nearest that is in the range.
    fn key(self, cell: usize) -> i64 {
        let first = self.min >> self.shift;
        let own = first + (cell.wrapping_sub(first as usize) % SIDE) as i64;
        ((own << self.shift) + (1 << self.shift) / 2).clamp(self.min, self.max)
    }
}

pub(super) struct Scatter {
    ranges: [KeyRange; 2],
    /// Column after column.
    bits: Vec<u64>,
}

impl Scatter {
    /// A grid with one point.
    pub(super) fn new(first: [i64; 2]) -> Self {
        let mut scatter = Self::empty(first.map(|key| KeyRange { min: key, max: key, shift: 0 }));
        scatter.add(first);
        scatter
    }

    fn empty(ranges: [KeyRange; 2]) -> Self {
        Self { ranges, bits: vec![0; SIDE * SIDE / 64] }
    }

    #[inline]
    pub(super) fn add(&mut self, [x, y]: [i64; 2]) {
        let ranges = [self.ranges[0].with(x), self.ranges[1].with(y)];
        if (ranges[0].shift, ranges[1].shift) != (self.ranges[0].shift, self.ranges[1].shift) {
            self.merge_into(ranges);
        }
        self.ranges = ranges;
        let at = ranges[0].cell(x) * SIDE + ranges[1].cell(y);
        self.bits[at / 64] |= 1 << (at % 64);
    }

    #[cold]
    fn merge_into(&mut self, ranges: [KeyRange; 2]) {
        let old = std::mem::replace(self, Self::empty(ranges));
        old.points().for_each(|point| self.add(point));
    }

    /// A point for each cell that has any.
    pub(super) fn points(&self) -> impl Iterator<Item = [i64; 2]> {
        let words = self.bits.iter().enumerate().filter(|(_, word)| **word != 0);
        let set = words.flat_map(|(at, word)| {
            (0..64).filter(move |bit| word >> bit & 1 != 0).map(move |bit| 64 * at + bit)
        });
        set.map(|at| [self.ranges[0].key(at / SIDE), self.ranges[1].key(at % SIDE)])
    }
}

/// A key that grows much as the value's logarithm does: the bits of a float. The key of 0 is where
/// that of 1/2 would be, and negative values mirror positive ones.
#[inline]
pub(super) fn log_key(value: i64) -> i64 {
    value.signum() * ((value as f64).abs().to_bits() as i64 - HALF)
}

/// The integer that is nearest to a [`log_key`].
pub(super) fn of_log_key(key: i64) -> i64 {
    (key.signum() as f64 * (f64::from_bits((key.abs() + HALF) as u64) + 0.25).floor()) as i64
}

const HALF: i64 = 0.5f64.to_bits() as i64;
