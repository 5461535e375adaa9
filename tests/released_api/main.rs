//! Programs that use every documented item of a release. The test is that they still compile.

#![allow(dead_code, unused, clippy::all)]

#[rustfmt::skip]
mod c60fc42;
