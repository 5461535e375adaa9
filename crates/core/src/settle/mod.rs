//! Proofs that a placement of leapers has settled into a pattern for ever.
//!
//! [`Rules::settle`](crate::Rules::settle) finds and proves a [`Pattern`], and [`Pattern::check`]
//! reads one back from its certificate.
//!
//! ```
//! use gambado_core::{Rules, settle::Pattern};
//!
//! let rules: Rules = "place knight --players 6".parse()?;
//! let pattern = rules.settle(1000, &mut ())?.pattern.unwrap();
//! assert_eq!((pattern.from_ring(), pattern.period()), (168, 12));
//! let checked = Pattern::check(pattern.certificate(), &mut ())?;
//! assert_eq!(checked.owner(1 << 59), pattern.owner(1 << 59));
//! # Ok::<(), gambado_core::Error>(())
//! ```

// What is trusted: the rules, the board's outline, the certificate and its checker.
mod certificate;
mod check;
mod leapers;
mod outline;
mod verifier;

// What finds a certificate.
mod align;
mod counts;
mod guess;
mod played;
mod prover;
mod settler;

// What follows from one.
mod census;
mod distant;
mod fraction;
mod pattern;
mod summary;
mod wedges;

#[cfg(test)]
pub(crate) mod tests;

#[doc(hidden)]
pub use census::Census;
pub use certificate::Certificate;
pub(crate) use certificate::MAX_RING;
#[doc(hidden)]
pub use distant::DistantView;
pub use fraction::Fraction;
pub use pattern::Pattern;
#[doc(hidden)]
pub use prover::Prover;
pub use settler::Settlement;
pub(crate) use settler::Settler;
pub use summary::{Seen, SettleSummary, Theorem};
pub use wedges::Wedge;

/// The last ring that a search for a pattern plays, unless it is told otherwise.
pub const DEFAULT_RINGS: u64 = 20_000;
