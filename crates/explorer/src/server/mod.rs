//! The server: a thin shell of HTTP round the explorer's logic.

mod assets;
#[cfg(any(test, feature = "fuzzing"))]
pub(crate) mod fuzzing;
mod guard;
mod router;
mod setup;

use std::io;
use std::net::{Ipv4Addr, SocketAddr, TcpListener};
use std::sync::Arc;
use std::time::Duration;

use axum::serve::ListenerExt;
use gambado_core::{Error, Result};

use crate::app::App;
pub use setup::{MEMORY, Options};

/// A server that listens on the loopback address. See the [crate] for an example.
pub struct Explorer {
    listener: TcpListener,
    address: SocketAddr,
    app: Arc<App>,
}

impl Explorer {
    /// Checks the options, and takes a port of 127.0.0.1. Port 0 stands for any that is free.
    pub fn bind(port: u16, options: Options) -> Result<Self> {
        let app = Arc::new(options.app()?);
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
            let runtime = setup::runtime()?;
            runtime.block_on(async {
                // Without this a small answer can wait 40 ms for the last one to be acknowledged.
                let listener = tokio::net::TcpListener::from_std(self.listener)?
                    .tap_io(|stream| drop(stream.set_nodelay(true)));
                tokio::spawn(axum::serve(listener, router::router(self.app)).into_future());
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
