//! A placement's cells as they arrive in a tile: straight runs, in any of eight directions.
//!
//! A run is only copied, a word at a time, and one with a single owner is not even that. When the
//! tile is due, runs along x go straight into its rows. The others go into the rows of a second
//! square, which is then transposed and, for diagonal runs, sheared. No step looks at a single cell.

use std::array;

use super::planes::{CLEAR, Plane, Planes, Row};
use super::{CELLS, SIDE, depth};

/// Consecutive cells in a straight line within one tile.
#[derive(Clone, Copy)]
pub(crate) struct Run {
    /// The column and row of the first.
    pub(crate) from: (u8, u8),
    /// The step from each to the next: -1, 0 or 1 in each coordinate.
    pub(crate) step: (i8, i8),
    pub(crate) len: u16,
}

/// The runs that have come to a tile.
#[derive(Default)]
pub(crate) struct Runs {
    /// Each run, with its owner if it has but one.
    runs: Vec<(Run, Option<u8>)>,
    /// For each other run, the words of each plane in turn. The bits past its end mean nothing.
    words: Vec<u64>,
}

impl Runs {
    /// Adds a run with a single owner.
    #[inline]
    pub(crate) fn push_solid(&mut self, run: Run, owner: u8) {
        self.runs.push((run, Some(owner)));
    }

    /// Adds a run whose owners are the bits from `at` on in `planes`, which end in four spare words.
    #[inline(always)]
    pub(crate) fn push(&mut self, run: Run, planes: &[Vec<u64>], at: usize) {
        self.runs.push((run, None));
        if self.words.capacity() == 0 {
            // Doubling then arrives at exactly a tile's worth.
            self.words.reserve_exact(4 * planes.len());
        }
        for plane in planes {
            let words = &plane[at / 64..][..5];
            let shift = at % 64;
            let row: Row =
                array::from_fn(|i| words[i] >> shift | words[i + 1] << 1 << (63 - shift));
            let end = self.words.len() + usize::from(run.len).div_ceil(64);
            self.words.extend_from_slice(&row);
            self.words.truncate(end);
        }
    }

    /// About how many bytes it has in use.
    #[inline]
    pub(crate) fn bytes(&self) -> usize {
        size_of_val(&self.runs[..]) + size_of_val(&self.words[..])
    }

    pub(crate) fn clear(&mut self) {
        self.runs.clear();
        self.words.clear();
    }

    /// The owner, if all the runs have the same single one.
    pub(crate) fn sole_owner(&self) -> Option<u8> {
        let first = self.runs.first()?.1?;
        self.runs.iter().all(|&(_, owner)| owner == Some(first)).then_some(first)
    }

    /// Lays the runs out as a tile. `cells` is their total length.
    #[inline(always)]
    pub(crate) fn to_planes(&self, players: usize, cells: u64) -> Planes {
        let mut tile = Planes::new(players, cells == CELLS);
        let (depth, count) = (depth(players), tile.planes.len());
        // For runs with dx/dy of -1, 0 and 1: cell (x, y) is bit y of row x - y dx/dy.
        let mut turned: [Vec<Plane>; 3] = Default::default();
        let mut words = &self.words[..];
        for &(Run { from: (x, y), step: (dx, dy), len }, owner) in &self.runs {
            let (planes, row, start, forward) = if dy == 0 {
                (&mut tile.planes, y, x, dx > 0)
            } else {
                let planes = &mut turned[(dx * dy + 1) as usize];
                planes.resize_with(count, || CLEAR);
                (planes, x.wrapping_sub(y.wrapping_mul((dx * dy) as u8)), y, dy > 0)
            };
            if usize::from(len) == SIDE && owner.is_none() && count == depth {
                // Nearly every run of a large board crosses its whole tile, and needs no shift.
                let own = words.split_off(..4 * depth).expect("every such run has its words");
                for (plane, &bits) in planes.iter_mut().zip(own.as_chunks().0) {
                    plane[usize::from(row)] = if forward { bits } else { reversed(bits) };
                }
                continue;
            }
            let mask = ones(len.into());
            for (bit, plane) in planes.iter_mut().enumerate() {
                let bits = match owner {
                    None if bit < depth => {
                        let own = words.split_off(..usize::from(len).div_ceil(64));
                        let own = own.expect("every such run has its words");
                        array::from_fn(|i| own.get(i).map_or(0, |word| word & mask[i]))
                    }
                    Some(owner) if bit < depth && owner >> bit & 1 == 0 => continue,
                    _ => mask,
                };
                let placed = match forward {
                    true => rotated(bits, start),
                    false => rotated(reversed(bits), start.wrapping_add(1)),
                };
                or(&mut plane[usize::from(row)], placed);
            }
        }
        for (slope, planes) in (-1i8..).zip(&mut turned) {
            for (turned, plane) in planes.iter_mut().zip(&mut tile.planes) {
                transpose(turned);
                for (y, (&turned, row)) in turned.iter().zip(plane).enumerate() {
                    or(row, rotated(turned, (y as u8).wrapping_mul(slope as u8)));
                }
            }
        }
        tile
    }
}

/// A row with its first `len` bits set.
#[inline(always)]
fn ones(len: usize) -> Row {
    array::from_fn(|i| !u64::MAX.unbounded_shl(len.saturating_sub(64 * i) as u32))
}

#[inline(always)]
fn or(row: &mut Row, bits: Row) {
    *row = array::from_fn(|i| row[i] | bits[i]);
}

#[inline(always)]
fn reversed(row: Row) -> Row {
    array::from_fn(|i| row[3 - i].reverse_bits())
}

/// Moves bit `i` to `i + by`, round the end.
#[inline(always)]
fn rotated(row: Row, by: u8) -> Row {
    if by == 0 {
        return row;
    }
    let word = |i: usize| u128::from(row[(i + 4 - usize::from(by / 64)) % 4]);
    array::from_fn(|i| ((word(i) << 64 | word(i + 3)) << (by % 64) >> 64) as u64)
}

/// Swaps rows with columns, by swapping the off-diagonal quarters of ever larger squares.
#[inline(always)]
fn transpose(plane: &mut Plane) {
    for half in [1, 2, 4, 8, 16, 32] {
        let mask = u64::MAX / ((1 << half) + 1);
        for rows in plane.as_flattened_mut().chunks_exact_mut(8 * half) {
            let (low, high) = rows.split_at_mut(4 * half);
            for (low, high) in low.iter_mut().zip(high) {
                let differ = (*low >> half ^ *high) & mask;
                (*low, *high) = (*low ^ differ << half, *high ^ differ);
            }
        }
    }
    let words = plane.as_flattened_mut();
    for y in 0..SIDE {
        for word in 0..y / 64 {
            words.swap(4 * y + word, 4 * (64 * word + y % 64) + y / 64);
        }
    }
}
