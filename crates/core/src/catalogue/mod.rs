//! The catalogue of OEIS sequences.
