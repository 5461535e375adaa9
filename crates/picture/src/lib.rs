//! Pictures of gambado runs: PNG, SVG, text and animation.
