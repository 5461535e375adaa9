//! The instructions that the engine may use, chosen at run time.
//!
//! The hot code is generic over [`Cpu`] and always inlined, so each implementation gets its own
//! copy, which the compiler vectorises for that instruction set.

/// A proof that some instructions are available.
pub(super) trait Cpu: Copy {
    /// Spreads the low bits of `bits`, in order, over the set bits of `mask`.
    fn deposit(self, bits: u64, mask: u64) -> u64;
}

/// The build's baseline.
#[derive(Clone, Copy)]
pub(super) struct Portable;

impl Cpu for Portable {
    #[inline(always)]
    fn deposit(self, mut bits: u64, mut mask: u64) -> u64 {
        let mut out = 0;
        while mask != 0 {
            out |= mask & mask.wrapping_neg() & (bits & 1).wrapping_neg();
            (bits, mask) = (bits >> 1, mask & (mask - 1));
        }
        out
    }
}

/// Work that can be compiled for any [`Cpu`].
pub(super) trait Kernel {
    type Output;

    /// Must be `#[inline(always)]`, like all the hot code that it calls.
    fn run(self, cpu: impl Cpu) -> Self::Output;
}

/// Runs `kernel` with the best instructions at hand, or with none but the baseline.
pub(super) fn dispatch<K: Kernel>(portable: bool, kernel: K) -> K::Output {
    #[cfg(target_arch = "x86_64")]
    if !portable && x86::available() {
        // SAFETY: `available` has just found every feature that `run` is compiled with.
        return unsafe { x86::run(kernel) };
    }
    #[cfg(not(target_arch = "x86_64"))]
    let _ = portable;
    kernel.run(Portable)
}

#[cfg(target_arch = "x86_64")]
mod x86 {
    use std::arch::is_x86_feature_detected as has;

    use super::{Cpu, Kernel};

    /// Only [`run`] makes one.
    #[derive(Clone, Copy)]
    struct Avx2;

    impl Cpu for Avx2 {
        #[inline(always)]
        fn deposit(self, bits: u64, mask: u64) -> u64 {
            // SAFETY: an `Avx2` exists only within `run`, whose caller has checked for BMI2.
            unsafe { std::arch::x86_64::_pdep_u64(bits, mask) }
        }
    }

    pub(super) fn available() -> bool {
        has!("avx2") && has!("bmi1") && has!("bmi2") && has!("lzcnt") && has!("popcnt")
    }

    #[target_feature(enable = "avx2,bmi1,bmi2,lzcnt,popcnt")]
    pub(super) fn run<K: Kernel>(kernel: K) -> K::Output {
        kernel.run(Avx2)
    }
}
