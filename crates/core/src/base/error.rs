//! The one error type.

use std::fmt;

use super::spelling;

/// The result of anything that can fail in gambado.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Whose fault an [`Error`] is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ErrorKind {
    /// The call was wrong. The command line exits with 2.
    Usage,
    /// A sound call could not be carried out. The command line exits with 1.
    Failure,
}

/// What kept a sound call from being carried out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Reason {
    /// There is not enough memory, or a limit on it was reached.
    Memory,
    /// A file or a stream cannot be read or written, or what it holds is damaged.
    Io,
    /// Two computations of one result differ.
    FailedCheck,
    /// The caller asked for the work to stop.
    Stopped,
}

/// A message for people, which names the value, the cause and the way out.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error {
    kind: ErrorKind,
    reason: Option<Reason>,
    flag: Option<&'static str>,
    message: String,
}

impl Error {
    /// A usage error: the call itself is wrong.
    pub fn usage(message: impl Into<String>) -> Self {
        Self { kind: ErrorKind::Usage, reason: None, flag: None, message: message.into() }
    }

    /// A failure of a sound call.
    pub fn failure(message: impl Into<String>) -> Self {
        Self { kind: ErrorKind::Failure, ..Self::usage(message) }
    }

    /// A failure of a sound call, for a known reason.
    pub fn because(reason: Reason, message: impl Into<String>) -> Self {
        Self { reason: Some(reason), ..Self::failure(message) }
    }

    /// What a [`Watcher`](crate::Watcher) returns to stop work that nothing is wrong with.
    pub fn stopped() -> Self {
        Self::because(Reason::Stopped, "the work was stopped")
    }

    /// The same error with another message.
    #[doc(hidden)]
    #[must_use]
    pub fn reworded(&self, message: impl Into<String>) -> Self {
        Self { message: message.into(), ..*self }
    }

    /// An unknown name, with the way out: the known name that it is a misspelling of, or else all of
    /// them.
    #[doc(hidden)]
    pub fn unknown<'a>(what: &str, name: &str, known: impl IntoIterator<Item = &'a str>) -> Self {
        let known: Vec<&str> = known.into_iter().collect();
        let way_out = match spelling::intended(name, &known) {
            Some(meant) => format!("did you mean `{meant}`?"),
            None => format!("choose from {}", known.join(", ")),
        };
        Self::usage(format!("unknown {what} `{name}`; {way_out}"))
    }

    /// Blames a flag (named without dashes), so that a form can show the error beside its field.
    #[must_use]
    pub fn at(mut self, flag: &'static str) -> Self {
        self.flag.get_or_insert(flag);
        self
    }

    /// Whose fault it is.
    pub fn kind(&self) -> ErrorKind {
        self.kind
    }

    /// Why a sound call failed. A usage error has no reason, nor has a fault of the rules, such as a
    /// division by zero.
    pub fn reason(&self) -> Option<Reason> {
        self.reason
    }

    /// The flag to blame, if one is.
    pub fn flag(&self) -> Option<&'static str> {
        self.flag
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)
    }
}

impl std::error::Error for Error {}
