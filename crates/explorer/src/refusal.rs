//! Answers that say no.

use axum::Json;
use axum::extract::rejection::{JsonRejection, PathRejection, QueryRejection};
use axum::http::StatusCode;
use axum::response::{IntoResponse, Response};
use gambado_core::{Error, ErrorKind};
use serde::Serialize;

pub(crate) type Answer<T> = Result<T, Refusal>;

/// A message for people, with what the page needs to put it in the right place.
#[derive(Debug, Serialize)]
pub(crate) struct Refusal {
    #[serde(skip)]
    status: StatusCode,
    error: String,
    /// The flag whose field is to blame.
    flag: Option<&'static str>,
    /// The run that is no longer there.
    gone: Option<String>,
}

impl Refusal {
    pub(crate) fn new(status: StatusCode, message: impl Into<String>) -> Self {
        Self { status, error: message.into(), flag: None, gone: None }
    }

    pub(crate) fn gone(id: &str) -> Self {
        let refusal = Self::new(StatusCode::GONE, "this run was dropped; start it again");
        Self { gone: Some(id.to_owned()), ..refusal }
    }
}

impl From<Error> for Refusal {
    fn from(error: Error) -> Self {
        let status = match error.kind() {
            ErrorKind::Usage => StatusCode::BAD_REQUEST,
            _ => StatusCode::UNPROCESSABLE_ENTITY,
        };
        Self { flag: error.flag(), ..Self::new(status, error.to_string()) }
    }
}

macro_rules! from_rejections {
    ($($rejection:ty),*) => {$(
        impl From<$rejection> for Refusal {
            fn from(rejection: $rejection) -> Self {
                Self::new(rejection.status(), rejection.body_text())
            }
        }
    )*};
}
from_rejections!(JsonRejection, PathRejection, QueryRejection);

impl IntoResponse for Refusal {
    fn into_response(self) -> Response {
        (self.status, Json(self)).into_response()
    }
}
