//! What the page draws for itself at close range: numbered cells, and a walk's path.

use gambado_core::board::Cell;
use gambado_core::{Error, Result, Rules};
use gambado_store::Area;

use crate::ground::points;
use crate::paint::Paint;
use crate::plane::{Plane, Window};
use crate::session::Session;
use crate::trail::{Hop, Trail};

/// The cells under one window. An 8K screen of legible hexagons has fewer.
const MOST_CELLS: u64 = 1 << 17;

/// The most lines that a page can draw in a frame.
const MOST_LINES: usize = 30_000;

/// The most moves to look through for those lines.
const MOST_SEARCHED: usize = 2_000_000;

/// A cell's centre, its number, its colour if it has one, and a second line of text.
pub(crate) type Face = (f64, f64, String, Option<String>, String);

/// The board's cells in a window.
pub(crate) fn faces(session: &Session, paint: &Paint, window: Window) -> Result<Vec<Face>> {
    let Session { rules, plane, ground, .. } = session;
    if *plane == Plane::Projection {
        return Ok(Vec::new());
    }
    let area = Area::covering(plane.cells_under(window), 0);
    if u64::from(area.width) * u64::from(area.height) > MOST_CELLS {
        return Err(Error::usage(format!("the region is too large; ask for {MOST_CELLS} cells")));
    }
    let inside = |&cell: &Cell| Window::at(plane.centre(cell)).grown(0.6).touches(window);
    let indexed = points(area).filter(inside).filter_map(|at| Some((at, rules.board().index(at)?)));
    let (cells, indices): (Vec<Cell>, Vec<u64>) = indexed.unzip();
    let labels = crate::labels::labels(rules, &indices);
    let faces = ground.values(&cells)?.into_iter().enumerate().map(|(at, value)| {
        let value = value.filter(|&value| paint.shows(value as f64));
        let note = match (rules, value, labels.get(at)) {
            (_, _, Some(label)) => label.clone(),
            (Rules::Mex(mex), Some(value), _) => (value + u64::from(mex.least())).to_string(),
            _ => String::new(),
        };
        let [x, y] = plane.centre(cells[at]);
        (x, y, (indices[at] + rules.first()).to_string(), value.map(|v| paint.face(v)), note)
    });
    Ok(faces.collect())
}

/// The lines of a walk's first `time` moves in a window, unless they are too many. Each is six
/// little-endian doubles: the move, the walker from 0, and the x and y of both ends.
pub(crate) fn path(session: &Session, time: u64, window: Window) -> Result<Option<Vec<u8>>> {
    let plane = session.plane;
    let hops = match session.trail() {
        Some(trail) if plane == Plane::Projection => {
            Some(within(&trail, plane, time, window).unwrap_or_else(|| thinned(&trail, time)))
        }
        Some(trail) => within(&trail, plane, time, window),
        None => from_first_visits(session, time, window)?,
    };
    let line = |hop: Hop| {
        let [[x0, y0], [x1, y1]] = [hop.from, hop.to].map(|cell| plane.centre(cell));
        [hop.time as f64, hop.walker as f64, x0, y0, x1, y1]
    };
    Ok(hops.map(|hops| hops.into_iter().flat_map(line).flat_map(f64::to_le_bytes).collect()))
}

fn within(trail: &Trail, plane: Plane, time: u64, window: Window) -> Option<Vec<Hop>> {
    let mut hops = Vec::new();
    for (searched, hop) in trail.near(window, time).enumerate() {
        if searched > MOST_SEARCHED || hops.len() > MOST_LINES {
            return None;
        } else if Window::at(plane.centre(hop.from)).with(plane.centre(hop.to)).touches(window) {
            hops.push(hop);
        }
    }
    Some(hops)
}

/// Stretches of the path at even intervals, for a walk in space, which has no tiles to fall back on.
fn thinned(trail: &Trail, time: u64) -> Vec<Hop> {
    const STRETCHES: u64 = 1000;
    let stretch = |part| trail.after(time / STRETCHES * part).take(MOST_LINES / STRETCHES as usize);
    (0..STRETCHES).flat_map(stretch).filter(|hop| hop.time <= time).collect()
}

/// A saved walk has no path, but a lone walker went straight from each first visit to one a move later.
fn from_first_visits(session: &Session, time: u64, window: Window) -> Result<Option<Vec<Hop>>> {
    let Rules::Walk(walk) = &session.rules else { return Ok(None) };
    let leaps = walk.pieces()[0].leaps().iter();
    let reach = leaps.map(|leap| leap.x.abs() + leap.y.abs()).max().unwrap_or(0);
    let cells = session.plane.cells_under(window.grown(reach as f64));
    let area = cells.overlap(session.ground.bounds()?).map(|cells| Area::covering(cells, 0));
    let area = area.unwrap_or_default();
    if walk.walkers() > 1 || u64::from(area.width) * u64::from(area.height) > MOST_LINES as u64 {
        return Ok(None);
    }
    let cells: Vec<Cell> = points(area).collect();
    let times = session.ground.values(&cells)?.into_iter().zip(cells);
    let mut visits: Vec<_> = times.filter_map(|(visit, cell)| Some((visit?, cell))).collect();
    visits.sort_unstable();
    let moves = visits.array_windows().filter(|[a, b]| a.0 + 1 == b.0 && b.0 <= time);
    let hop = |&[(_, from), (time, to)]: &[_; 2]| Hop { time, walker: 0, from, to, retreat: false };
    Ok(Some(moves.map(hop).collect()))
}
