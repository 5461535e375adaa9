//! Views, which turn a run into terms.
