//! The instructions that the engines may use, chosen at run time.
//!
//! The hot code is generic over [`Cpu`], so each implementation gets its own copy, which the
//! compiler vectorises for that instruction set. That holds only for code that is inlined into a
//! call of [`Cpu::enter`], hence the many `#[inline(always)]`.

use super::vector::{Vector, Words};

/// A proof that some instructions are available.
pub(crate) trait Cpu: Copy {
    type Vector: Vector;

    fn vector(self, words: [u64; 8]) -> Self::Vector;

    /// Runs `work`, which must be `#[inline(always)]`, as a function that may use them.
    /// That function is never inlined, so `work` has the registers to itself.
    fn enter<T>(self, work: impl FnOnce() -> T) -> T;

    /// Spreads the low bits of `bits`, in order, over the set bits of `mask`.
    fn deposit(self, bits: u64, mask: u64) -> u64;

    /// `word`, which the compiler must then have in a general register. It would otherwise pack the
    /// words of a race into vectors, and the moves to and fro make each turn four times as slow.
    #[inline(always)]
    fn scalar(self, word: u64) -> u64 {
        #[cfg(any(target_arch = "x86_64", target_arch = "aarch64"))]
        let mut word = word;
        #[cfg(any(target_arch = "x86_64", target_arch = "aarch64"))]
        // SAFETY: the assembly is only a comment.
        unsafe {
            std::arch::asm!("/* {0} */", inout(reg) word, options(pure, nomem, nostack, preserves_flags));
        }
        word
    }
}

/// The build's baseline.
#[derive(Clone, Copy)]
struct Portable;

impl Cpu for Portable {
    type Vector = Words;

    #[inline(always)]
    fn vector(self, words: [u64; 8]) -> Words {
        Words(words)
    }

    #[inline(never)]
    fn enter<T>(self, work: impl FnOnce() -> T) -> T {
        work()
    }

    #[inline(always)]
    fn deposit(self, bits: u64, mask: u64) -> u64 {
        super::bits::deposit(bits, mask)
    }
}

/// Work that can be compiled for any [`Cpu`].
pub(crate) trait Kernel {
    type Output;

    /// Must be `#[inline(always)]`.
    fn run(self, cpu: impl Cpu) -> Self::Output;
}

/// The widest vectors that a run may use.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Width {
    Baseline,
    /// AVX2 as on Zen 1 and 2, which the tests can ask for on any processor.
    Bits256WithoutPdep,
    Bits256,
    Bits512,
}

impl Width {
    const VECTORS: [Self; 3] = [Self::Bits256, Self::Bits512, Self::Bits256WithoutPdep];
    /// Keeps this choice independent of the engines' own.
    const SALT: u64 = 10;

    pub(crate) fn allowed_by(tuning: crate::Tuning) -> Self {
        match tuning.portable {
            true => Self::Baseline,
            false => tuning.pick(Self::SALT, Self::Bits512, &Self::VECTORS),
        }
    }

    /// The widths that this processor can run. It names the others on standard error, past the test
    /// harness's capture, so that a passing run says what it did not test.
    #[cfg(test)]
    pub(crate) fn testable(test: &str) -> Vec<Self> {
        use std::io::Write;

        let runs = |_width: &Self| {
            #[cfg(target_arch = "x86_64")]
            return match _width {
                Self::Bits512 => x86::Avx512::detect().is_some(),
                Self::Bits256 => x86::Avx2::detect().is_some_and(|cpu| cpu.pdep),
                _ => x86::Avx2::detect().is_some(),
            };
            #[cfg(not(target_arch = "x86_64"))]
            false
        };
        let (mut widths, skipped): (Vec<Self>, Vec<Self>) =
            Self::VECTORS.into_iter().partition(runs);
        if !skipped.is_empty() {
            let note = format!("{test}: skipped {skipped:?}, which this processor does not use");
            writeln!(std::io::stderr(), "{note}").unwrap();
        }
        widths.push(Self::Baseline);
        widths
    }

    /// A random tuning that allows just this width.
    #[cfg(test)]
    pub(crate) fn tuning(self, rng: &mut fastrand::Rng) -> crate::Tuning {
        let portable = self == Self::Baseline;
        let shuffle = || if rng.bool() { rng.u64(..2) } else { rng.u64(..) };
        std::iter::repeat_with(shuffle)
            .map(|shuffle| crate::Tuning { portable, shuffle, ..Default::default() })
            .find(|&tuning| Self::allowed_by(tuning) == self)
            .expect("the shuffles do not end")
    }
}

/// Runs `kernel` with the best instructions that are at hand and allowed.
pub(crate) fn dispatch<K: Kernel>(widest: Width, kernel: K) -> K::Output {
    #[cfg(target_arch = "x86_64")]
    if let Some(cpu) = x86::Avx512::detect().filter(|_| widest >= Width::Bits512) {
        return launch(kernel, cpu);
    } else if let Some(cpu) = x86::Avx2::detect().filter(|_| widest > Width::Baseline) {
        return launch(kernel, if widest < Width::Bits256 { cpu.without_pdep() } else { cpu });
    }
    #[cfg(not(target_arch = "x86_64"))]
    let _ = widest;
    launch(kernel, Portable)
}

/// Runs `work`, which must be `#[inline(always)]`, with AVX2 if that is at hand.
pub fn vectorised<T>(work: impl FnOnce() -> T) -> T {
    #[cfg(target_arch = "x86_64")]
    if let Some(cpu) = x86::Avx2::detect() {
        return cpu.enter(work);
    }
    work()
}

/// The same, with AVX-512 too. That is worth a third copy for arithmetic on 64 bits, which AVX2 lacks.
pub(crate) fn widely_vectorised<T>(work: impl FnOnce() -> T) -> T {
    #[cfg(target_arch = "x86_64")]
    if let Some(cpu) = x86::Avx512::detect() {
        return cpu.enter(work);
    }
    vectorised(work)
}

/// Asks for the cache line of an item, if there is one, without waiting for it.
#[inline(always)]
pub(crate) fn prefetch<T>(items: &[T], place: usize) {
    let address = items.as_ptr().wrapping_add(place);
    #[cfg(target_arch = "x86_64")]
    // SAFETY: every x86-64 has SSE, and a prefetch of any address is harmless.
    unsafe {
        use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
        _mm_prefetch::<_MM_HINT_T0>(address.cast());
    }
    #[cfg(not(target_arch = "x86_64"))]
    let _ = address;
}

fn launch<K: Kernel>(kernel: K, cpu: impl Cpu) -> K::Output {
    cpu.enter(
        #[inline(always)]
        || kernel.run(cpu),
    )
}

#[cfg(target_arch = "x86_64")]
mod x86 {
    use std::arch::x86_64::__cpuid;
    use std::sync::LazyLock;

    use crate::base::vector::x86::{Ymm, Zmm};

    static FAST_PDEP: LazyLock<bool> = LazyLock::new(|| {
        let name = __cpuid(0);
        let vendor = [name.ebx, name.edx, name.ecx].map(u32::to_le_bytes);
        has_fast_pdep(vendor.as_flattened(), __cpuid(1).eax)
    });

    /// AMD's processors before Zen 3, which is family 0x19, run PDEP as microcode. It takes them
    /// several cycles for each bit of the mask. Hygon's processors are built on Zen 1.
    pub(super) fn has_fast_pdep(vendor: &[u8], signature: u32) -> bool {
        let family = (signature >> 8 & 0xf) + (signature >> 20 & 0xff);
        !matches!(vendor, b"AuthenticAMD" | b"HygonGenuine") || family >= 0x19
    }

    /// Kept out of line, so that it costs the other processors no registers.
    #[cold]
    #[inline(never)]
    fn slow_deposit(bits: u64, mask: u64) -> u64 {
        crate::base::bits::deposit(bits, mask)
    }

    impl Avx2 {
        pub(super) fn without_pdep(self) -> Self {
            Self { pdep: false, ..self }
        }
    }

    macro_rules! cpu {
        ($name:ident, $vector:ident: $($feature:tt),*) => {
            /// Only `detect` makes one.
            #[derive(Clone, Copy)]
            pub(super) struct $name {
                /// Whether to use PDEP.
                pub(super) pdep: bool,
                _detected: (),
            }

            impl $name {
                pub(super) fn detect() -> Option<Self> {
                    ($(std::arch::is_x86_feature_detected!($feature))&&*)
                        .then(|| Self { pdep: *FAST_PDEP, _detected: () })
                }
            }

            impl super::Cpu for $name {
                type Vector = $vector;

                #[inline(always)]
                fn vector(self, words: [u64; 8]) -> $vector {
                    // SAFETY: `detect` has found the vector's instructions.
                    unsafe { $vector::new(words) }
                }

                // The compiler ignores `inline(never)` beside `target_feature`, so it stands here.
                #[inline(never)]
                fn enter<T>(self, work: impl FnOnce() -> T) -> T {
                    $(#[target_feature(enable = $feature)])*
                    fn enabled<T>(work: impl FnOnce() -> T) -> T {
                        work()
                    }
                    // SAFETY: `detect` has found every feature that `enabled` is compiled with.
                    unsafe { enabled(work) }
                }

                #[inline(always)]
                fn deposit(self, bits: u64, mask: u64) -> u64 {
                    if !self.pdep {
                        return slow_deposit(bits, mask);
                    }
                    // SAFETY: `detect` has found BMI2.
                    unsafe { std::arch::x86_64::_pdep_u64(bits, mask) }
                }
            }
        };
    }

    cpu!(Avx2, Ymm: "avx2", "bmi1", "bmi2", "lzcnt", "popcnt");
    cpu!(Avx512, Zmm: "avx512f", "avx512bw", "avx512dq", "avx512vl", "avx512vbmi2", "avx512vpopcntdq",
        "bmi1", "bmi2", "lzcnt", "popcnt");
}

#[cfg(test)]
mod tests {
    use super::*;

    struct Deposit(u64, u64);

    impl Kernel for Deposit {
        type Output = u64;

        #[inline(always)]
        fn run(self, cpu: impl Cpu) -> u64 {
            cpu.deposit(self.0, self.1)
        }
    }

    #[test]
    fn every_deposit_spreads_the_low_bits_over_the_mask() {
        let mut rng = fastrand::Rng::with_seed(1);
        for width in Width::testable("deposit") {
            for case in 0..20_000 {
                let [bits, a, b] = [(); 3].map(|()| rng.u64(..));
                let mask =
                    [a, a & b, a | b, 0, u64::MAX, u64::MAX << (a % 64), 1 << (a % 64)][case % 7];
                let places = crate::base::bits::ones_of(mask).enumerate();
                let expected = places.map(|(i, place)| (bits >> i & 1) << place).sum::<u64>();
                assert_eq!(dispatch(width, Deposit(bits, mask)), expected, "{width:?}");
            }
        }
    }

    /// The results of every operation on two vectors, with a place.
    struct Operations([u64; 8], [u64; 8], i64);

    impl Kernel for Operations {
        type Output = ([[u64; 8]; 5], bool);

        #[inline(always)]
        fn run(self, cpu: impl Cpu) -> Self::Output {
            let (a, b, place) = (cpu.vector(self.0), cpu.vector(self.1), self.2);
            let all =
                [a & b, a | b, a.without(b), a.shifted(b, place as u32 % 64), a.starting_at(place)];
            (all.map(Vector::words), a.starting_at(place).is_zero())
        }
    }

    #[test]
    fn every_vector_works_bit_by_bit() {
        let mut rng = fastrand::Rng::with_seed(2);
        for width in Width::testable("vectors") {
            for place in -70..600 {
                let [a, b] = [(); 2].map(|()| [(); 8].map(|()| rng.u64(..)));
                let (found, is_zero) = dispatch(width, Operations(a, b, place));
                let bit = |words: &[u64; 8], at: u64| crate::base::bits::get(words, at);
                for at in 0..512 {
                    let (x, y, from) = (bit(&a, at), bit(&b, at), at + place as u64 % 64);
                    let shifted =
                        if from / 64 == at / 64 { bit(&a, from) } else { bit(&b, from - 64) };
                    let expected = [x & y, x | y, x & !y, shifted, x && at as i64 >= place];
                    assert_eq!(found.map(|words| bit(&words, at)), expected, "{width:?} {place}");
                }
                assert_eq!(is_zero, found[4] == [0; 8]);
            }
        }
    }

    #[test]
    #[cfg(target_arch = "x86_64")]
    fn pdep_is_avoided_before_zen_3() {
        let (zen_1, zen_2, zen_3, zen_5) = (0x0080_0f12, 0x0083_0f10, 0x00a0_0f11, 0x00b0_0f21);
        let amd = [zen_1, zen_2, zen_3, zen_5].map(|id| x86::has_fast_pdep(b"AuthenticAMD", id));
        assert_eq!(amd, [false, false, true, true]);
        assert!(!x86::has_fast_pdep(b"HygonGenuine", 0x0090_0f01));
        assert!(x86::has_fast_pdep(b"GenuineIntel", 0x0003_06c3));
    }
}
