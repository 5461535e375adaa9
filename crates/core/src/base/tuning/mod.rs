//! Choices that change how a result is computed, never what it is.

pub(crate) mod general_walk;
pub(crate) mod memory;
pub(crate) mod mex;
pub(crate) mod place;
pub(crate) mod settle;
pub(crate) mod walk;

use super::error::{Error, Result};

/// How a run is computed. The default is the fastest way to play every move or cell.
///
/// ```
/// use gambado_core::{Run, Tuning};
///
/// let run = Run::with_tuning(&"place knight knight".parse()?, Tuning::REFERENCE)?;
/// assert_eq!(run.engine(), "reference");
/// # Ok::<(), gambado_core::Error>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Tuning {
    /// Use the reference engine even where a tuned one applies.
    pub reference: bool,
    /// Let a placement jump to a far goal by a [proved pattern](crate::settle), where that is quicker.
    /// A run that has jumped has no further slices, and no checkpoint.
    pub proof: bool,
    /// Use no vector or bit-manipulation instructions beyond the build's baseline.
    pub(crate) portable: bool,
    /// Pass over the engine that a walk would get, and use the next one that takes its rules.
    pub(crate) second_engine: bool,
    /// If not 0, a seed from which engines draw other batch, tile and slice boundaries.
    #[doc(hidden)]
    pub shuffle: u64,
}

impl Tuning {
    /// The reference engine.
    pub const REFERENCE: Self =
        Self { reference: true, proof: false, portable: false, second_engine: false, shuffle: 0 };

    /// A second opinion that is still fast: other boundaries, and no vector instructions.
    pub const DOUBLE_CHECK: Self =
        Self { reference: false, proof: false, portable: true, second_engine: false, shuffle: 1 };

    /// The same, and for a walk also another engine.
    pub(crate) const SECOND_ENGINE: Self = Self { second_engine: true, ..Self::DOUBLE_CHECK };

    /// The names that `--engine` takes.
    #[doc(hidden)]
    pub const NAMES: [&str; 2] = ["auto", "reference"];

    /// Reads one of those names.
    #[doc(hidden)]
    pub fn named(name: &str) -> Result<Self> {
        let known = Self::NAMES.iter().position(|known| known.eq_ignore_ascii_case(name));
        let known = known.ok_or_else(|| Error::unknown("engine", name, Self::NAMES))?;
        Ok([Self::default(), Self::REFERENCE][known])
    }

    /// The same, with or without [`proof`](Self::proof).
    #[must_use]
    pub fn with_proof(self, proof: bool) -> Self {
        Self { proof, ..self }
    }

    /// `usual`, or under a shuffle one of `others`. `salt` keeps separate choices independent.
    pub(crate) fn pick<T: Copy>(self, salt: u64, usual: T, others: &[T]) -> T {
        match self.shuffle {
            0 => usual,
            // The double check takes the first alternative, so list a fast one first.
            1 => others[0],
            seed => {
                let mut rng = fastrand::Rng::with_seed(seed ^ salt.rotate_left(32));
                others[rng.usize(..others.len())]
            }
        }
    }
}
