//! Requests, replies and refusals.

use gambado_core::{Error, ErrorKind};
use serde::Serialize;
use serde::de::DeserializeOwned;

pub(crate) type Answer<T = Reply> = Result<T, Refusal>;

/// One call of the page.
pub struct Request<'a> {
    /// As in HTTP.
    pub method: &'a str,
    /// The path after `/api/v1/`, with its query.
    pub target: &'a str,
    /// JSON, or nothing.
    pub body: &'a [u8],
    /// Tells whether the page has stopped waiting for the reply.
    pub cancelled: &'a dyn Fn() -> bool,
}

impl Request<'_> {
    pub(crate) fn path(&self) -> Vec<&str> {
        self.target.split('?').next().unwrap_or_default().split('/').collect()
    }

    pub(crate) fn query<T: DeserializeOwned>(&self) -> Answer<T> {
        let query = self.target.split_once('?').unwrap_or_default().1;
        serde_urlencoded::from_str(query)
            .map_err(|error| Refusal::new(400, format!("cannot read the query: {error}")))
    }

    pub(crate) fn json<T: DeserializeOwned>(&self) -> Answer<T> {
        serde_json::from_slice(self.body).map_err(|error| {
            let status = if error.is_data() { 422 } else { 400 };
            Refusal::new(status, format!("cannot read the request: {error}"))
        })
    }
}

/// The answer to a [`Request`].
pub struct Reply {
    /// As in HTTP.
    pub status: u16,
    /// The body's media type.
    pub media_type: &'static str,
    /// The body.
    pub body: Vec<u8>,
    /// A remark for people on a body that is a file, in one line of ASCII.
    pub note: Option<String>,
}

impl Reply {
    pub(crate) fn new(media_type: &'static str, body: Vec<u8>) -> Self {
        Self { status: 200, media_type, body, note: None }
    }

    pub(crate) fn json(value: &impl Serialize) -> Self {
        Self::new("application/json", serde_json::to_vec(value).expect("every key is text"))
    }

    pub(crate) fn text(bytes: Vec<u8>) -> Self {
        Self::new("text/plain; charset=utf-8", bytes)
    }

    pub(crate) fn png(bytes: Vec<u8>) -> Self {
        Self::new("image/png", bytes)
    }

    pub(crate) fn no_content() -> Self {
        Self { status: 204, ..Self::new("text/plain", Vec::new()) }
    }

    /// A refusal with a message for people.
    pub fn refusal(status: u16, message: impl Into<String>) -> Self {
        Refusal::new(status, message).into()
    }
}

/// A message for people, with what the page needs to put it in the right place.
#[derive(Debug, Serialize)]
pub(crate) struct Refusal {
    #[serde(skip)]
    status: u16,
    error: String,
    /// The flag whose field is to blame.
    flag: Option<&'static str>,
    /// The run that is no longer there.
    gone: Option<String>,
}

impl Refusal {
    pub(crate) fn new(status: u16, message: impl Into<String>) -> Self {
        Self { status, error: message.into(), flag: None, gone: None }
    }

    pub(crate) fn gone(id: &str) -> Self {
        Self { gone: Some(id.to_owned()), ..Self::new(410, "this run was dropped; start it again") }
    }
}

impl From<Error> for Refusal {
    fn from(error: Error) -> Self {
        let status = if error.kind() == ErrorKind::Usage { 400 } else { 422 };
        Self { flag: error.flag(), ..Self::new(status, error.to_string()) }
    }
}

impl From<Refusal> for Reply {
    fn from(refusal: Refusal) -> Self {
        Self { status: refusal.status, ..Self::json(&refusal) }
    }
}
