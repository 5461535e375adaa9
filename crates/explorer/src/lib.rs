//! The explorer of gambado: a web page, and the server on this machine that computes for it.
//!
//! ```
//! use gambado_explorer::{Explorer, Options};
//!
//! let explorer = Explorer::bind(0, Options::default())?;
//! assert!(explorer.url().starts_with("http://127.0.0.1:"));
//! explorer.serve(|| true)?; // Stops at once.
//! # Ok::<(), gambado_core::Error>(())
//! ```

#[doc(hidden)]
pub mod app;
#[cfg(feature = "server")]
mod server;

#[cfg(feature = "server")]
#[doc(hidden)]
pub use server::MEMORY;
#[cfg(feature = "fuzzing")]
#[doc(hidden)]
pub use server::fuzzing::fuzz_request;
#[cfg(feature = "server")]
pub use server::{Explorer, Options};
