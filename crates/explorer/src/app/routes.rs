//! Which call does what.

use gambado_core::board::{Cell, MAX_INDEX};
use gambado_core::walk::labels_from_bfile;
use gambado_core::{Error, Result, Rules, parse_integer};
use gambado_picture::{Color, Options, parse_region};
use serde::Deserialize;

use super::board::{Plane, Window, parse_reals};
use super::draw::{self, Paint, Tile};
use super::export::{self, Exports};
use super::gallery::Thumbnails;
use super::host::{Host, SavedRun};
use super::message::{Answer, Refusal, Reply, Request};
use super::run::{self, Session, Sessions};
use super::{catalogue, command, describe};

/// All that one explorer holds. Several threads may call it at once.
pub struct App {
    host: Host,
    sessions: Sessions,
    thumbnails: Thumbnails,
    exports: Exports,
}

#[derive(Deserialize)]
struct Search {
    words: String,
}

/// A command, or the text of a file.
#[derive(Deserialize)]
struct Text {
    text: String,
}

/// What to run: the first of these that is there.
#[derive(Deserialize)]
struct Start {
    #[serde(default)]
    saved: bool,
    rules: Option<String>,
    sequence: Option<String>,
}

#[derive(Deserialize)]
struct Advance {
    to: u64,
}

impl App {
    /// An explorer with no run yet. It refuses a command or a file that the page could not open.
    pub fn new(host: Host) -> Result<Self> {
        host.command.iter().try_for_each(|text| command::read(text, host.memory).map(drop))?;
        host.file.iter().try_for_each(|read| read().map(drop))?;
        let (sessions, exports) = (Sessions::new(&host), Exports::new(&host));
        Ok(Self { host, sessions, thumbnails: Thumbnails::new(), exports })
    }

    /// Answers a request. Only an export takes more than a fraction of a second.
    pub fn handle(&self, request: &Request) -> Reply {
        self.route(request).unwrap_or_else(Reply::from)
    }

    fn route(&self, request: &Request) -> Answer {
        Ok(match (request.method, &request.path()[..]) {
            ("GET", ["about"]) => Reply::json(&describe::about(&self.host)?),
            ("GET", ["command"]) => {
                Reply::json(&command::read(&request.query::<Text>()?.text, self.host.memory)?)
            }
            ("GET", ["labels"]) => {
                Reply::json(&labels_from_bfile(request.query::<Text>()?.text.as_bytes())?)
            }
            ("GET", ["file"]) => Reply::json(&describe::file(&self.file()?)),
            ("GET", ["summary"]) => {
                let run: export::BareRun = request.query()?;
                Reply::json(&run.summary(&self.exports.begin(request)?)?)
            }
            ("GET", ["catalogue"]) => {
                Reply::json(&catalogue::search(&request.query::<Search>()?.words))
            }
            ("GET", ["gallery", name]) => Reply::png(self.thumbnails.get(name)?),
            ("GET", ["terms"]) => {
                request.query::<export::Sequence>()?.b_file(&self.exports.begin(request)?)?
            }
            ("GET", ["program"]) => request.query::<export::Sequence>()?.program()?,
            ("POST", ["runs"]) => {
                let start = request.json()?;
                let (id, session) = self.sessions.add(|| self.start(&start))?;
                Reply::json(&describe::run(&id, &session)?)
            }
            ("DELETE", ["runs", id]) => {
                self.sessions.remove(id);
                Reply::no_content()
            }
            ("POST", ["runs", id, "advance"]) => {
                let session = self.sessions.get(id)?;
                let to = request.json::<Advance>()?.to.min(MAX_INDEX);
                session.at(Some(to)).advance(to, &|| self.sessions.room_for(&session));
                Reply::json(&run::standing(&session, to)?)
            }
            ("POST", ["runs", id, "search"]) => {
                let session = self.sessions.get(id)?;
                Reply::json(&session.search(&|| self.sessions.room_for(&session)))
            }
            ("GET", ["runs", id, "picture"]) => self.picture(id, request)?,
            ("GET", ["runs", id, part]) => {
                self.part(&*self.sessions.get(id)?, part, &request.query()?)?
            }
            _ => Err(Refusal::new(404, "there is no such call; the page is at /"))?,
        })
    }

    fn start(&self, start: &Start) -> Result<Session> {
        let host = &self.host;
        match start {
            Start { saved: true, .. } => Session::of_file(self.file()?, host),
            Start { rules: Some(rules), .. } => Session::new(&rules.parse::<Rules>()?, host),
            Start { sequence: Some(id), .. } => Session::new(&catalogue::rules(id)?, host),
            _ => Err(Error::usage("give rules, such as `place knight knight`")),
        }
    }

    fn part(&self, whole: &Session, part: &str, query: &BoardQuery) -> Answer {
        let session = whole.at(query.count);
        let shown = session.shown(query.count);
        Ok(match part {
            "tile" => {
                let (column, row) = (needed("column", query.column)?, needed("row", query.row)?);
                let tile = Tile::new(needed("scale", query.scale)?, column, row)?;
                let _turn = self.sessions.turn_to_draw();
                Reply::png(tile.draw(session, &query.paint(session)?)?)
            }
            "cells" => Reply::json(&draw::numbered_cells(
                session,
                &query.paint(session)?,
                query.window()?,
            )?),
            "path" => match draw::path(session, shown, query.window()?)? {
                Some(lines) => Reply::new("application/octet-stream", lines),
                None => Reply::no_content(),
            },
            "cell" => Reply::json(&query.cell(session)?.map(|cell| session.cell_ref(cell))),
            "story" => {
                let room = || self.sessions.room_for(whole);
                let explain = |cell| run::explain(session, cell, shown, &room);
                Reply::json(&query.cell(session)?.map(explain).transpose()?)
            }
            "plot" => Reply::json(&draw::plot(session, shown)?),
            _ => Err(Refusal::new(404, "a run has no such part"))?,
        })
    }

    /// The query's rules stand in for a run that is not here, as in a worker that only exports.
    fn picture(&self, id: &str, request: &Request) -> Answer {
        let query: BoardQuery = request.query()?;
        let (rules, session, count) = match (self.sessions.get(id), &query.rules) {
            (Ok(session), _) => {
                let count = session.shown(query.count);
                (session.rules.clone(), Some(session), count)
            }
            (Err(_), Some(rules)) => (rules.parse()?, None, needed("count", query.count)?),
            (Err(gone), None) => return Err(gone),
        };
        let mut options = Options::default();
        (options.size, options.colors) = (query.size.or(Some(1024)), query.colors);
        options.region = query.region.as_deref().map(parse_region).transpose()?;
        options.background = query.background.as_deref().map(str::parse).transpose()?;
        let budget = self.exports.begin(request)?;
        Ok(Reply::png(export::picture(&rules, session.as_deref(), count, &options, &budget)?))
    }

    fn file(&self) -> Result<SavedRun> {
        let missing = "this link is to a saved run; start the explorer with `gambado explore FILE`";
        self.host.file.as_ref().ok_or_else(|| Error::usage(missing))?()
    }
}

/// All that can be asked about a run's board. Each part reads the fields that it needs.
#[derive(Deserialize)]
struct BoardQuery {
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
    background: Option<String>,
    rules: Option<String>,
}

fn needed<T>(name: &str, value: Option<T>) -> Result<T> {
    value.ok_or_else(|| Error::usage(format!("`{name}` is missing")))
}

impl BoardQuery {
    fn window(&self) -> Result<Window> {
        needed("region", self.region.as_ref())?.parse()
    }

    fn paint(&self, session: &Session) -> Result<Paint> {
        let backdrop: Color = self.backdrop.as_deref().unwrap_or("white").parse()?;
        Paint::new(session, session.shown(self.count), self.colors.as_deref(), backdrop)
    }

    fn cell(&self, session: &Session) -> Result<Option<Cell>> {
        let Some(text) = &self.cell else {
            let point = parse_reals(needed("cell", self.near.as_ref())?)?;
            return Ok(match session.steps().filter(|_| session.plane == Plane::Projection) {
                Some(steps) => steps.nearest(point, session.shown(self.count)),
                None => Some(session.plane.cell_at(point))
                    .filter(|&cell| session.rules.board().index(cell).is_some()),
            });
        };
        match text.split(',').map(parse_integer).collect::<Result<Vec<_>>>()?[..] {
            [x, y] => Ok(Some(Cell::new(x, y))),
            [x, y, z] => Ok(Some(Cell { x, y, z })),
            _ => Err(Error::usage(format!("`{text}` is not a cell; give X,Y"))),
        }
    }
}
