//! The page's files, which are part of the binary.

use axum::http::{Uri, header};
use axum::response::IntoResponse;
use include_dir::{Dir, include_dir};

use crate::app::Reply;

static FILES: Dir = include_dir!("$CARGO_MANIFEST_DIR/web");

pub(crate) async fn file(uri: Uri) -> Result<impl IntoResponse, Reply> {
    let name = match uri.path() {
        "/" => "index.html",
        path => path.strip_prefix('/').unwrap_or(path),
    };
    let file = FILES
        .get_file(name)
        .ok_or_else(|| Reply::refusal(404, "there is nothing at this address; the page is at /"))?;
    let kind = match name.rsplit('.').next() {
        Some("js") => "text/javascript; charset=utf-8",
        Some("css") => "text/css; charset=utf-8",
        Some("svg") => "image/svg+xml",
        Some("html") => "text/html; charset=utf-8",
        _ => "text/plain; charset=utf-8",
    };
    Ok(([(header::CONTENT_TYPE, kind)], file.contents()))
}
