//! The page's files, which are part of the binary.

use axum::http::{Uri, header};
use axum::response::IntoResponse;

use crate::app::Reply;

macro_rules! embed {
    ($($name:literal)*) => {
        &[$(($name, include_str!(concat!("../../web/", $name)))),*]
    };
}

const FILES: &[(&str, &str)] = embed!(
    "index.html" "icon.svg" "base.css" "gallery.css" "panels.css" "stage.css"
    "actions.js" "api.js" "camera.js" "chart.js" "dom.js" "draft.js" "editor.js" "enemies.js"
    "exports.js" "form.js" "gallery.js" "gestures.js" "inspector.js" "key.js" "link.js"
    "main.js" "marks.js" "offsets.js" "panels.js" "playback.js" "players.js" "plot.js"
    "remote.js" "scene.js" "sequences.js" "sketch.js" "stage.js" "state.js" "terms.js"
    "tiles.js" "transport.js"
);

pub(crate) async fn file(uri: Uri) -> Result<impl IntoResponse, Reply> {
    let wanted = match uri.path() {
        "/" => "index.html",
        path => path.strip_prefix('/').unwrap_or(path),
    };
    let &(name, text) = FILES
        .iter()
        .find(|(name, _)| *name == wanted)
        .ok_or_else(|| Reply::refusal(404, "there is nothing at this address; the page is at /"))?;
    let kind = match name.rsplit('.').next() {
        Some("js") => "text/javascript; charset=utf-8",
        Some("css") => "text/css; charset=utf-8",
        Some("svg") => "image/svg+xml",
        _ => "text/html; charset=utf-8",
    };
    Ok(([(header::CONTENT_TYPE, kind)], text))
}
