//! The calls that the page makes. They are its own, and change with it.

use std::sync::Arc;

use axum::extract::rejection::{JsonRejection, PathRejection, QueryRejection};
use axum::extract::{DefaultBodyLimit, Json, Path, Query, State};
use axum::http::{StatusCode, header};
use axum::response::{IntoResponse, Response};
use axum::routing::{delete, get, post};
use axum::{Router, middleware};
use gambado_core::board::{Cell, MAX_INDEX};
use gambado_core::{Error, Rules, parse_integer};
use gambado_picture::{Color, Options, parse_region};
use gambado_store::Saved;
use serde::Deserialize;
use serde_json::Value;

use crate::export::{Exports, Patience};
use crate::gallery::Thumbnails;
use crate::paint::Paint;
use crate::plane::{Plane, Window, parse_reals};
use crate::refusal::{Answer, Refusal};
use crate::session::Session;
use crate::sessions::Sessions;
use crate::tile::Tile;
use crate::{assets, catalogue, describe, export, guard, limits, plot, shapes, story};

/// All that the server holds.
pub(crate) struct App {
    /// The A-number or the file that the page opens on.
    pub(crate) sequence: Option<String>,
    pub(crate) file: Option<Saved>,
    pub(crate) sessions: Sessions,
    pub(crate) thumbnails: Thumbnails,
    pub(crate) exports: Exports,
}

type Shared = State<Arc<App>>;
type Asked<T> = Result<Query<T>, QueryRejection>;
type Sent<T> = Result<Json<T>, JsonRejection>;
type Named<T = String> = Result<Path<T>, PathRejection>;

pub(crate) fn router(app: Arc<App>) -> Router {
    let api = Router::new()
        .route("/about", get(about))
        .route("/catalogue", get(search))
        .route("/gallery/{name}", get(thumbnail))
        .route("/terms", get(terms))
        .route("/runs", post(start))
        .route("/runs/{id}", delete(release))
        .route("/runs/{id}/advance", post(advance))
        .route("/runs/{id}/picture", get(picture))
        .route("/runs/{id}/{part}", get(look));
    Router::new()
        .nest("/api/v1", api)
        .fallback(get(assets::file))
        .layer(DefaultBodyLimit::max(limits::REQUEST))
        .layer(middleware::from_fn(guard::guard))
        .with_state(app)
}

/// Computes on another thread, which leaves this one to take requests.
pub(crate) async fn aside<T: Send + 'static>(
    work: impl FnOnce() -> Answer<T> + Send + 'static,
) -> Answer<T> {
    tokio::task::spawn_blocking(work).await.unwrap_or_else(|_| {
        let message = "gambado has a bug here; its terminal tells more";
        Err(Refusal::new(StatusCode::INTERNAL_SERVER_ERROR, message))
    })
}

fn typed(kind: &'static str, bytes: Vec<u8>) -> Response {
    ([(header::CONTENT_TYPE, kind)], bytes).into_response()
}

async fn about(State(app): Shared) -> Json<Value> {
    Json(describe::about(app.sequence.as_deref(), app.file.is_some()))
}

#[derive(Deserialize)]
struct Search {
    words: String,
}

async fn search(query: Asked<Search>) -> Answer<Response> {
    let Query(Search { words }) = query?;
    aside(move || Ok(Json(catalogue::search(&words)).into_response())).await
}

async fn thumbnail(State(app): Shared, name: Named) -> Answer<Response> {
    Ok(typed("image/png", app.thumbnails.get(&name?).await?))
}

/// What to run: the first of these that is there.
#[derive(Deserialize)]
struct Start {
    #[serde(default)]
    saved: bool,
    rules: Option<String>,
    sequence: Option<String>,
}

async fn start(State(app): Shared, body: Sent<Start>) -> Answer<Json<Value>> {
    let Json(start) = body?;
    aside(move || {
        let room = app.sessions.memory;
        let session = Arc::new(match (start, &app.file) {
            (Start { saved: true, .. }, Some(file)) => Session::of_file(file, room)?,
            (Start { saved: true, .. }, None) => Err(Error::usage(
                "this link is to a saved run; start the explorer with `gambado explore FILE`",
            ))?,
            (Start { rules: Some(rules), .. }, _) => Session::new(&rules.parse::<Rules>()?, room)?,
            (Start { sequence: Some(id), .. }, _) => Session::new(&catalogue::rules(&id)?, room)?,
            _ => Err(Error::usage("give rules, such as `place knight knight`"))?,
        });
        Ok(Json(describe::run(&app.sessions.add(session.clone()), &session)?))
    })
    .await
}

async fn release(State(app): Shared, id: Named) -> Answer<StatusCode> {
    let Path(id) = id?;
    // Freeing a large run takes a while.
    aside(move || {
        app.sessions.remove(&id);
        Ok(StatusCode::NO_CONTENT)
    })
    .await
}

#[derive(Deserialize)]
struct Advance {
    to: u64,
}

async fn advance(State(app): Shared, id: Named, body: Sent<Advance>) -> Answer<Response> {
    let (session, to) = (app.sessions.get(&id?)?, body?.to.min(MAX_INDEX));
    aside(move || {
        session.advance(to, || app.sessions.room_for(&session));
        Ok(Json(session.progress(to)?).into_response())
    })
    .await
}

/// All that can be asked about a run's board. Each part reads the fields that it needs.
#[derive(Deserialize)]
struct Look {
    /// The move to wind a walk back to.
    count: Option<u64>,
    colors: Option<String>,
    backdrop: Option<String>,
    /// Left, bottom, right and top: of the plane, or for a picture as `--region` takes them.
    region: Option<String>,
    scale: Option<f64>,
    column: Option<i64>,
    row: Option<i64>,
    /// A cell's coordinates, or else a point of the plane.
    cell: Option<String>,
    near: Option<String>,
    size: Option<u32>,
}

fn needed<T>(name: &str, value: Option<T>) -> Result<T, Error> {
    value.ok_or_else(|| Error::usage(format!("`{name}` is missing")))
}

impl Look {
    fn window(&self) -> Result<Window, Error> {
        needed("region", self.region.as_ref())?.parse()
    }

    fn paint(&self, session: &Session) -> Result<Paint, Error> {
        let backdrop: Color = self.backdrop.as_deref().unwrap_or("white").parse()?;
        Paint::new(session, session.shown(self.count), self.colors.as_deref(), backdrop)
    }

    fn cell(&self, session: &Session) -> Result<Option<Cell>, Error> {
        let Some(text) = &self.cell else {
            let point = parse_reals(needed("cell", self.near.as_ref())?)?;
            return Ok(match session.trail().filter(|_| session.plane == Plane::Projection) {
                Some(trail) => trail.nearest(point, session.shown(self.count)),
                None => Some(session.plane.cell_at(point))
                    .filter(|&cell| session.rules.board().index(cell).is_some()),
            });
        };
        match text.split(',').map(parse_integer).collect::<Result<Vec<_>, _>>()?[..] {
            [x, y] => Ok(Some(Cell::new(x, y))),
            [x, y, z] => Ok(Some(Cell { x, y, z })),
            _ => Err(Error::usage(format!("`{text}` is not a cell; give X,Y"))),
        }
    }
}

async fn look(
    State(app): Shared,
    path: Named<(String, String)>,
    query: Asked<Look>,
) -> Answer<Response> {
    let (Path((id, part)), Query(look)) = (path?, query?);
    let session = app.sessions.get(&id)?;
    aside(move || {
        let (session, shown) = (&*session, session.shown(look.count));
        Ok(match part.as_str() {
            "tile" => {
                let (column, row) = (needed("column", look.column)?, needed("row", look.row)?);
                let tile = Tile::new(needed("scale", look.scale)?, column, row)?;
                typed("image/png", tile.draw(session, &look.paint(session)?)?)
            }
            "cells" => {
                Json(shapes::faces(session, &look.paint(session)?, look.window()?)?).into_response()
            }
            "path" => match shapes::path(session, shown, look.window()?)? {
                Some(lines) => typed("application/octet-stream", lines),
                None => StatusCode::NO_CONTENT.into_response(),
            },
            "story" => {
                let tell = |cell| story::tell(session, cell, shown, app.sessions.room_for(session));
                Json(look.cell(session)?.map(tell).transpose()?).into_response()
            }
            "plot" => Json(plot::plot(session, shown)?).into_response(),
            _ => Err(Refusal::new(StatusCode::NOT_FOUND, "a run has no such part"))?,
        })
    })
    .await
}

async fn picture(State(app): Shared, id: Named, query: Asked<Look>) -> Answer<Response> {
    let (session, Query(look)) = (app.sessions.get(&id?)?, query?);
    let (shown, mut options) = (session.shown(look.count), Options::default());
    (options.size, options.colors) = (look.size.or(Some(1024)), look.colors);
    options.region = look.region.as_deref().map(parse_region).transpose()?;
    let draw = move |patience: &Patience| export::picture(&session, shown, &options, patience);
    Ok(typed("image/png", app.exports.make(app.sessions.memory, draw).await?))
}

async fn terms(State(app): Shared, query: Asked<export::BFile>) -> Answer<Response> {
    let Query(terms) = query?;
    let list = move |patience: &Patience| terms.write(patience);
    Ok(typed("text/plain; charset=utf-8", app.exports.make(app.sessions.memory, list).await?))
}
