//! Vectors of 512 bits, for each instruction set of [`Cpu`](super::cpu::Cpu).
//!
//! Left to itself, the compiler cuts loops over eight words into odd pieces and shuffles them.

use std::array::from_fn;
use std::ops::{BitAnd, BitOr};

/// A string of 512 bits, lowest word first. Only a `Cpu` makes one, so having one proves that its
/// instructions are available.
pub(crate) trait Vector: Copy + BitAnd<Output = Self> + BitOr<Output = Self> {
    fn words(self) -> [u64; 8];

    /// The bits that `other` lacks.
    fn without(self, other: Self) -> Self;

    /// Each word shifted down by less than 64, with the low bits of `high`'s word coming in.
    fn shifted(self, high: Self, shift: u32) -> Self;

    /// The bits from `place` on. It may lie outside the vector.
    fn starting_at(self, place: i64) -> Self;

    fn is_zero(self) -> bool;
}

#[derive(Clone, Copy)]
pub(crate) struct Words(pub(super) [u64; 8]);

impl BitAnd for Words {
    type Output = Self;

    #[inline(always)]
    fn bitand(self, other: Self) -> Self {
        Self(from_fn(|i| self.0[i] & other.0[i]))
    }
}

impl BitOr for Words {
    type Output = Self;

    #[inline(always)]
    fn bitor(self, other: Self) -> Self {
        Self(from_fn(|i| self.0[i] | other.0[i]))
    }
}

impl Vector for Words {
    #[inline(always)]
    fn words(self) -> [u64; 8] {
        self.0
    }

    #[inline(always)]
    fn without(self, other: Self) -> Self {
        Self(from_fn(|i| self.0[i] & !other.0[i]))
    }

    #[inline(always)]
    fn shifted(self, high: Self, shift: u32) -> Self {
        Self(from_fn(|i| self.0[i] >> shift | high.0[i] << 1 << (63 - shift)))
    }

    #[inline(always)]
    fn starting_at(self, place: i64) -> Self {
        const STEP: [[u64; 8]; 3] = [[0; 8], [u64::MAX; 8], [u64::MAX; 8]];
        let from = (512 - place).clamp(0, 512) as usize;
        let words = &STEP.as_flattened()[from / 64..][..9];
        let [low, high] = [0, 1].map(|skip| Self(from_fn(|i| words[i + skip])));
        self & low.shifted(high, from as u32 % 64)
    }

    #[inline(always)]
    fn is_zero(self) -> bool {
        self.0.iter().fold(0, |all, word| all | word) == 0
    }
}

#[cfg(target_arch = "x86_64")]
pub(super) mod x86 {
    use std::arch::x86_64::*;
    use std::mem::transmute;
    use std::ops::{BitAnd, BitOr};

    use super::Vector;

    /// Defines a vector that is made of the registers `$half`.
    macro_rules! vector {
        ($name:ident: $register:ty, [$($half:tt),*], $and:ident, $or:ident, $and_not:ident,
         $down:ident, $up:ident, $each_up:ident, $subtract:ident, $splat:ident, $is_zero:expr) => {
            #[derive(Clone, Copy)]
            pub(crate) struct $name([$register; 64 / size_of::<$register>()]);

            impl $name {
                /// # Safety
                ///
                /// The processor must have this vector's instructions.
                #[inline(always)]
                pub(in crate::base) unsafe fn new(words: [u64; 8]) -> Self {
                    // SAFETY: both are 64 bytes, and any bits are valid in each.
                    unsafe { transmute::<[u64; 8], Self>(words) }
                }
            }

            impl BitAnd for $name {
                type Output = Self;

                #[inline(always)]
                fn bitand(self, other: Self) -> Self {
                    // SAFETY: `self` proves that the instructions are available.
                    unsafe { Self([$($and(self.0[$half], other.0[$half])),*]) }
                }
            }

            impl BitOr for $name {
                type Output = Self;

                #[inline(always)]
                fn bitor(self, other: Self) -> Self {
                    // SAFETY: `self` proves that the instructions are available.
                    unsafe { Self([$($or(self.0[$half], other.0[$half])),*]) }
                }
            }

            impl Vector for $name {
                #[inline(always)]
                fn words(self) -> [u64; 8] {
                    // SAFETY: both are 64 bytes, and any bits are valid in each.
                    unsafe { transmute::<Self, [u64; 8]>(self) }
                }

                #[inline(always)]
                fn without(self, other: Self) -> Self {
                    // SAFETY: `self` proves that the instructions are available.
                    unsafe { Self([$($and_not(other.0[$half], self.0[$half])),*]) }
                }

                #[inline(always)]
                fn shifted(self, high: Self, shift: u32) -> Self {
                    // SAFETY: `self` proves that the instructions are available.
                    unsafe {
                        let down = _mm_cvtsi32_si128(shift as i32);
                        let up = _mm_cvtsi32_si128(64 - shift as i32);
                        Self([$($or($down(self.0[$half], down), $up(high.0[$half], up))),*])
                    }
                }

                #[inline(always)]
                fn starting_at(self, place: i64) -> Self {
                    // SAFETY: `self` proves that the instructions are available.
                    unsafe {
                        // The subtraction stops at 0, and a shift by 64 or more gives 0.
                        let starts = Self::new([0, 64, 128, 192, 256, 320, 384, 448]);
                        let (ones, place) = ($splat(-1), $splat(place.clamp(0, 512)));
                        self & Self([$($each_up(ones, $subtract(place, starts.0[$half]))),*])
                    }
                }

                #[inline(always)]
                fn is_zero(self) -> bool {
                    // SAFETY: `self` proves that the instructions are available.
                    unsafe { $is_zero(self.0) }
                }
            }
        };
    }

    #[inline]
    #[target_feature(enable = "avx2")]
    fn both_zero([low, high]: [__m256i; 2]) -> bool {
        let either = _mm256_or_si256(low, high);
        _mm256_testz_si256(either, either) != 0
    }

    #[inline]
    #[target_feature(enable = "avx512f")]
    fn one_zero([whole]: [__m512i; 1]) -> bool {
        _mm512_test_epi64_mask(whole, whole) == 0
    }

    vector!(Ymm: __m256i, [0, 1], _mm256_and_si256, _mm256_or_si256, _mm256_andnot_si256,
        _mm256_srl_epi64, _mm256_sll_epi64, _mm256_sllv_epi64, _mm256_subs_epu16, _mm256_set1_epi64x, both_zero);
    vector!(Zmm: __m512i, [0], _mm512_and_si512, _mm512_or_si512, _mm512_andnot_si512,
        _mm512_srl_epi64, _mm512_sll_epi64, _mm512_sllv_epi64, _mm512_subs_epu16, _mm512_set1_epi64, one_zero);
}
