//! Hands each call to the explorer's logic, on a thread that leaves this one to take requests.

use std::sync::Arc;

use axum::body::Bytes;
use axum::extract::rejection::BytesRejection;
use axum::extract::{DefaultBodyLimit, State};
use axum::http::{HeaderValue, Method, StatusCode, Uri, header};
use axum::response::{IntoResponse, Response};
use axum::routing::{any, get};
use axum::{Router, middleware};
use tokio::sync::Semaphore;

use super::{assets, guard};
use crate::app::{App, Reply, Request};

const API: &str = "/api/v1/";

pub(super) fn router(app: Arc<App>) -> Router {
    Router::new()
        .route(&format!("{API}{{*call}}"), any(call))
        .fallback(get(assets::file))
        .layer(DefaultBodyLimit::max(guard::LONGEST_BODY))
        .layer(middleware::from_fn(guard::guard))
        .with_state(app)
}

async fn call(
    State(app): State<Arc<App>>,
    method: Method,
    uri: Uri,
    body: Result<Bytes, BytesRejection>,
) -> Reply {
    // Few cards are drawn at a time, so that a card that is clicked need not wait for the rest.
    static THUMBNAILS: Semaphore = Semaphore::const_new(2);

    let body = match body {
        Ok(body) => body,
        Err(rejection) => {
            return Reply::refusal(rejection.status().as_u16(), rejection.body_text());
        }
    };
    let target = uri.path_and_query().and_then(|target| target.as_str().strip_prefix(API));
    let target = target.unwrap_or_default();
    // A query that is too long for an address comes as the body of a PUT.
    let (method, target) = match method {
        Method::PUT => (Method::GET, format!("{target}?{}", String::from_utf8_lossy(&body))),
        method => (method, target.to_owned()),
    };
    let _permit =
        if target.starts_with("gallery/") { THUMBNAILS.acquire().await.ok() } else { None };
    // This future is dropped, and `waiting` with it, when the page hangs up.
    let waiting = Arc::new(());
    let watched = Arc::downgrade(&waiting);
    let handle = move || {
        let cancelled = &|| watched.strong_count() == 0;
        app.handle(&Request { method: method.as_str(), target: &target, body: &body, cancelled })
    };
    let reply = tokio::task::spawn_blocking(handle).await;
    reply.unwrap_or_else(|_| Reply::refusal(500, "gambado has a bug here; its terminal tells more"))
}

impl IntoResponse for Reply {
    fn into_response(self) -> Response {
        let status = StatusCode::from_u16(self.status).unwrap_or(StatusCode::INTERNAL_SERVER_ERROR);
        let note = self.note.and_then(|note| HeaderValue::try_from(note).ok());
        let note = note.map(|note| [("gambado-note", note)]);
        (status, [(header::CONTENT_TYPE, self.media_type)], note, self.body).into_response()
    }
}
