//! The integer expressions of `--prefer` and `--only`.
