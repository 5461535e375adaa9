//! The explorer's logic: a synchronous function from a request to a reply.
//!
//! It has no socket, thread, file or clock of its own, so the same code answers the page from a
//! server and from WebAssembly. The calls belong to the page, and change with it.

mod board;
mod catalogue;
mod command;
mod describe;
mod draw;
mod export;
mod gallery;
mod host;
mod limits;
mod message;
mod routes;
mod run;
mod sync;

pub use host::{Host, SavedRun};
pub use message::{Reply, Request};
pub use routes::App;
