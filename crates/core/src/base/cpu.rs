//! The instructions that the engines may use, chosen at run time.
//!
//! The hot code is generic over [`Cpu`], so each implementation gets its own copy, which the
//! compiler vectorises for that instruction set. That holds only for code that is inlined into a
//! call of [`Cpu::enter`], hence the many `#[inline(always)]`.

/// A proof that some instructions are available.
pub(crate) trait Cpu: Copy {
    /// Runs `work`, which must be `#[inline(always)]`, as a function that may use them.
    /// That function is never inlined, so `work` has the registers to itself.
    fn enter<T>(self, work: impl FnOnce() -> T) -> T;

    /// Spreads the low bits of `bits`, in order, over the set bits of `mask`.
    fn deposit(self, bits: u64, mask: u64) -> u64;
}

/// The build's baseline.
#[derive(Clone, Copy)]
struct Portable;

impl Cpu for Portable {
    #[inline(never)]
    fn enter<T>(self, work: impl FnOnce() -> T) -> T {
        work()
    }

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
pub(crate) trait Kernel {
    type Output;

    /// Must be `#[inline(always)]`.
    fn run(self, cpu: impl Cpu) -> Self::Output;
}

/// The widest vectors that a run may use.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Width {
    Baseline,
    Bits256,
    Bits512,
}

impl Width {
    pub(crate) fn allowed_by(tuning: crate::Tuning) -> Self {
        match tuning.portable {
            true => Self::Baseline,
            false => tuning.pick(10, Self::Bits512, &[Self::Bits256, Self::Bits512]),
        }
    }
}

/// Runs `kernel` with the best instructions that are at hand and allowed.
pub(crate) fn dispatch<K: Kernel>(widest: Width, kernel: K) -> K::Output {
    #[cfg(target_arch = "x86_64")]
    if let Some(cpu) = x86::Avx512::detect().filter(|_| widest >= Width::Bits512) {
        return launch(kernel, cpu);
    } else if let Some(cpu) = x86::Avx2::detect().filter(|_| widest >= Width::Bits256) {
        return launch(kernel, cpu);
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

fn launch<K: Kernel>(kernel: K, cpu: impl Cpu) -> K::Output {
    cpu.enter(
        #[inline(always)]
        || kernel.run(cpu),
    )
}

#[cfg(target_arch = "x86_64")]
mod x86 {
    macro_rules! cpu {
        ($name:ident: $($feature:tt),*) => {
            /// Only `detect` makes one.
            #[derive(Clone, Copy)]
            pub(super) struct $name(());

            impl $name {
                pub(super) fn detect() -> Option<Self> {
                    ($(std::arch::is_x86_feature_detected!($feature))&&*).then_some(Self(()))
                }
            }

            impl super::Cpu for $name {
                #[inline(always)]
                fn enter<T>(self, work: impl FnOnce() -> T) -> T {
                    $(#[target_feature(enable = $feature)])*
                    #[inline(never)]
                    fn enabled<T>(work: impl FnOnce() -> T) -> T {
                        work()
                    }
                    // SAFETY: `detect` has found every feature that `enabled` is compiled with.
                    unsafe { enabled(work) }
                }

                #[inline(always)]
                fn deposit(self, bits: u64, mask: u64) -> u64 {
                    // SAFETY: `detect` has found BMI2.
                    unsafe { std::arch::x86_64::_pdep_u64(bits, mask) }
                }
            }
        };
    }

    cpu!(Avx2: "avx2", "bmi1", "bmi2", "lzcnt", "popcnt");
    cpu!(Avx512: "avx512f", "avx512bw", "avx512dq", "avx512vl", "avx512vbmi2", "avx512vpopcntdq",
        "bmi1", "bmi2", "lzcnt", "popcnt");
}
