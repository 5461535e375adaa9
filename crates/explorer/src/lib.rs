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

mod assets;
mod catalogue;
mod describe;
mod export;
#[cfg(any(test, feature = "fuzzing"))]
mod fuzzing;
mod gallery;
mod ground;
mod guard;
mod labels;
mod limits;
mod paint;
mod plane;
mod plot;
mod refusal;
mod routes;
mod session;
mod sessions;
mod shapes;
mod story;
mod sync;
mod tile;
mod trail;

use std::io;
use std::net::{Ipv4Addr, SocketAddr, TcpListener};
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use axum::serve::ListenerExt;
use gambado_core::{Error, Result};
use gambado_store::Saved;

#[cfg(feature = "fuzzing")]
#[doc(hidden)]
pub use fuzzing::fuzz_request;
use routes::App;

/// What an [`Explorer`] shows first, and what it may use. By default it opens on the gallery.
///
/// ```
/// let mut options = gambado_explorer::Options::default();
/// options.sequence = Some("A396167".to_owned());
/// ```
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Options {
    /// The A-number to open on. It cannot go with a `file`.
    pub sequence: Option<String>,
    /// The saved run to open on. No other file is ever read.
    pub file: Option<PathBuf>,
    /// The bytes that all runs may hold together, if not 2 GiB.
    pub memory: Option<u64>,
}

/// A server that listens on the loopback address. See the [crate] for an example.
pub struct Explorer {
    listener: TcpListener,
    address: SocketAddr,
    app: Arc<App>,
}

impl App {
    fn new(options: Options) -> Result<Self> {
        if options.sequence.is_some() && options.file.is_some() {
            return Err(Error::usage("the explorer opens on a sequence or on a file; give one"));
        }
        options.sequence.as_deref().map(catalogue::rules).transpose()?;
        Ok(Self {
            sequence: options.sequence,
            file: options.file.map(Saved::open).transpose()?,
            sessions: sessions::Sessions::new(options.memory.unwrap_or(limits::MEMORY)),
            thumbnails: gallery::Thumbnails::new(),
            exports: export::Exports::new(),
        })
    }
}

impl Explorer {
    /// Checks the options, and takes a port of 127.0.0.1. Port 0 stands for any that is free.
    pub fn bind(port: u16, options: Options) -> Result<Self> {
        let app = Arc::new(App::new(options)?);
        let listen = || {
            let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, port))?;
            listener.set_nonblocking(true)?;
            Ok(Self { address: listener.local_addr()?, listener, app })
        };
        listen().map_err(|error: io::Error| {
            let message = format!("cannot listen on port {port}: {error}; choose another --port");
            Error::failure(message).at("port")
        })
    }

    /// The address of the page.
    pub fn url(&self) -> String {
        format!("http://{}/", self.address)
    }

    /// Answers requests until `stop` says so. It is asked every 50 ms.
    pub fn serve(self, mut stop: impl FnMut() -> bool) -> Result<()> {
        let serve = || {
            let runtime = runtime()?;
            runtime.block_on(async {
                // Without this a small answer can wait 40 ms for the last one to be acknowledged.
                let listener = tokio::net::TcpListener::from_std(self.listener)?
                    .tap_io(|stream| drop(stream.set_nodelay(true)));
                tokio::spawn(axum::serve(listener, routes::router(self.app)).into_future());
                while !stop() {
                    tokio::time::sleep(Duration::from_millis(50)).await;
                }
                io::Result::Ok(())
            })?;
            runtime.shutdown_background();
            Ok(())
        };
        serve().map_err(|error: io::Error| Error::failure(format!("cannot serve: {error}")))
    }
}

fn runtime() -> io::Result<tokio::runtime::Runtime> {
    let mut builder = tokio::runtime::Builder::new_current_thread();
    builder.enable_all().max_blocking_threads(limits::THREADS).build()
}
