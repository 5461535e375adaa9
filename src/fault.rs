//! The ways in which a command can stop short.

use std::io;

use gambado_core::{Error, Reason};

/// Why a command stopped short.
#[derive(Debug)]
pub enum Fault {
    Error(Error),
    /// Ctrl-C, or another signal to stop.
    Interrupted,
    /// Whoever read our output has had enough, which is a success.
    ClosedPipe,
}

pub type Outcome<T = ()> = Result<T, Fault>;

impl From<Error> for Fault {
    fn from(error: Error) -> Self {
        if error.reason() == Some(Reason::Stopped) { Self::Interrupted } else { Self::Error(error) }
    }
}

/// For errors in writing to stdout. An error about a file should name the file instead.
impl From<io::Error> for Fault {
    fn from(error: io::Error) -> Self {
        match error.kind() {
            io::ErrorKind::BrokenPipe => Self::ClosedPipe,
            _ => Error::because(Reason::Io, format!("cannot write the output: {error}")).into(),
        }
    }
}
