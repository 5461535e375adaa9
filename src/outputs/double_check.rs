//! `--double-check`: a second computation, and a comparison of digests.
