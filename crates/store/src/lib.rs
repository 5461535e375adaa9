//! Saved runs of gambado: checkpoints and compressed tiles in one SQLite file.
