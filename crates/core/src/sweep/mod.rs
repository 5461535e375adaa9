//! Sweeps: one set of rules over many cases.
