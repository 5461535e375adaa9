//! Copying between a window and the tiles beneath it, in bands of rows that fill a cache line.

use std::hint::select_unpredictable;

use super::geometry::{Plane, SIDE};
use crate::cpu::Cpu;

/// The rows in a band.
pub(super) const BAND: usize = super::aligned::LINE;
const BANDS: usize = SIDE / BAND;
/// The rows of a window that follows a fairly level frontier. Any other has a plane's.
pub(super) const THIN: usize = 5 * BAND;

type Band = [u64; BAND];

/// The numbers of some bands in the arena, each lying above the last.
#[derive(Clone, Copy, Default)]
pub(super) struct Stack([u32; BANDS]);

impl Stack {
    /// From the band of row `y` upwards, given the arena's places of its tile and of the one above.
    #[inline(always)]
    pub(super) fn new([lower, upper]: [u32; 2], y: i64) -> Self {
        const COUNT: u32 = BANDS as u32;
        let mut bands = [0; BANDS];
        for (band, above) in bands.iter_mut().zip((y & 63) as u32 / BAND as u32..) {
            *band = select_unpredictable(above < COUNT, lower, upper) * COUNT + above % COUNT;
        }
        Self(bands)
    }

    /// Has the bands fetched that a thin window would read, in each of a tile's `planes`.
    #[inline(always)]
    pub(super) fn prefetch(&self, cpu: impl Cpu, arena: &[Plane], planes: usize) {
        let arena = arena.as_flattened().as_chunks::<BAND>().0;
        for digit in 0..planes {
            for &band in &self.0[..THIN / BAND] {
                cpu.prefetch(&arena[digit * BANDS + band as usize]);
            }
        }
    }
}

/// Where a window lies on the tiles.
#[derive(Default)]
pub(super) struct Footprint {
    pub(super) left: Stack,
    pub(super) right: Stack,
    /// The columns of the left tiles that lie outside the window, from 1 to 63.
    pub(super) shift: u32,
    /// [`THIN`] or [`SIDE`].
    pub(super) height: usize,
}

impl Footprint {
    /// Fills the window's planes from the tiles.
    #[inline(always)]
    pub(super) fn read(&self, window: &mut [Plane], arena: &mut [Plane]) {
        let (shift, rest) = (self.shift & 63, self.shift.wrapping_neg() & 63);
        self.for_each_band(
            window,
            arena,
            #[inline(always)]
            |arena, rows, left, right| {
                let (left, right) = (arena[left], arena[right]);
                for y in 0..BAND {
                    rows[y] = left[y] >> shift | right[y] << rest;
                }
            },
        );
    }

    /// Copies the window's planes back to the tiles.
    #[inline(always)]
    pub(super) fn write(&self, window: &mut [Plane], arena: &mut [Plane]) {
        let (shift, rest) = (self.shift & 63, self.shift.wrapping_neg() & 63);
        let outside_left = (1 << shift) - 1;
        self.for_each_band(
            window,
            arena,
            #[inline(always)]
            |arena, rows, left, right| {
                let (rows, mut low, mut high) = (*rows, arena[left], arena[right]);
                for y in 0..BAND {
                    low[y] = low[y] & outside_left | rows[y] << shift;
                    high[y] = high[y] & !outside_left | rows[y] >> rest;
                }
                (arena[left], arena[right]) = (low, high);
            },
        );
    }

    /// Shows `copy` each band of the window, with the places of the left and the right band under
    /// it. The loops have fixed counts, so that they are unrolled and never mispredicted.
    #[inline(always)]
    fn for_each_band(
        &self,
        window: &mut [Plane],
        arena: &mut [Plane],
        copy: impl Fn(&mut [Band], &mut Band, usize, usize),
    ) {
        let Self { left: Stack(left), right: Stack(right), .. } = self;
        for (digit, plane) in window.iter_mut().enumerate() {
            let arena = arena[digit..].as_flattened_mut().as_chunks_mut().0;
            let own = plane.as_chunks_mut().0;
            for band in 0..THIN / BAND {
                copy(arena, &mut own[band], left[band] as usize, right[band] as usize);
            }
            if self.height > THIN {
                for band in THIN / BAND..BANDS {
                    copy(arena, &mut own[band], left[band] as usize, right[band] as usize);
                }
            }
        }
    }
}
