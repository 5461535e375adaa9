//! What the page draws for itself at close range: numbered cells, and a walk's path.

use gambado_core::board::Cell;
use gambado_core::{Error, Result, Rules, StepKind};
use gambado_store::Area;

use super::paint::Paint;
use crate::app::board::StepLog;
use crate::app::board::points;
use crate::app::board::{Plane, Window};
use crate::app::run::Session;
use gambado_core::explain::labels;
use gambado_core::internal::Move;

/// The cells under one window. An 8K screen of legible hexagons has fewer.
const MOST_CELLS: u64 = 1 << 17;

/// The most lines that a page can draw in a frame.
const MOST_LINES: usize = 30_000;

/// The most moves to look through for those lines.
const MOST_SEARCHED: usize = 2_000_000;

/// A cell's centre, its number, its colour if it has one, and a second line of text.
pub(crate) type NumberedCell = (f64, f64, String, Option<String>, String);

/// The board's cells in a window.
pub(crate) fn numbered_cells(
    session: &Session,
    paint: &Paint,
    window: Window,
) -> Result<Vec<NumberedCell>> {
    let Session { rules, plane, values, .. } = session;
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
    let labels = labels(rules, &indices);
    let end = values.formulas().map_or(u64::MAX, |far| far.indices.end);
    let numbered = values.of_cells(&cells)?.into_iter().enumerate().map(|(at, value)| {
        let value = value.filter(|&value| paint.shows(value as f64) && indices[at] < end);
        let note = match (rules, value, labels.get(at)) {
            (_, _, Some(label)) => label.clone(),
            (Rules::Mex(mex), Some(value), _) => (value + u64::from(mex.least())).to_string(),
            _ => String::new(),
        };
        let [x, y] = plane.centre(cells[at]);
        (x, y, (indices[at] + rules.first()).to_string(), value.map(|v| paint.cell_color(v)), note)
    });
    Ok(numbered.collect())
}

/// The lines of a walk's first `time` moves in a window, unless they are too many. Each is six
/// little-endian doubles: the move, the walker from 0, and the x and y of both ends.
pub(crate) fn path(session: &Session, time: u64, window: Window) -> Result<Option<Vec<u8>>> {
    let plane = session.plane;
    let moves = match session.steps() {
        Some(steps) if plane == Plane::Projection => {
            Some(within(&steps, plane, time, window).unwrap_or_else(|| thinned(&steps, time)))
        }
        Some(steps) => within(&steps, plane, time, window),
        None => from_first_visits(session, time, window)?,
    };
    let line = |step: Move| {
        let [[x0, y0], [x1, y1]] = [step.from, step.to].map(|cell| plane.centre(cell));
        [step.time as f64, f64::from(step.walker - 1), x0, y0, x1, y1]
    };
    Ok(moves.map(|moves| moves.into_iter().flat_map(line).flat_map(f64::to_le_bytes).collect()))
}

fn within(steps: &StepLog, plane: Plane, time: u64, window: Window) -> Option<Vec<Move>> {
    let mut moves = Vec::new();
    for (searched, step) in steps.near(window, time).enumerate() {
        if searched > MOST_SEARCHED || moves.len() > MOST_LINES {
            return None;
        } else if Window::at(plane.centre(step.from)).with(plane.centre(step.to)).touches(window) {
            moves.push(step);
        }
    }
    Some(moves)
}

/// Stretches of the path at even intervals, for a walk in space, which has no tiles to fall back on.
fn thinned(steps: &StepLog, time: u64) -> Vec<Move> {
    const STRETCHES: u64 = 1000;
    let stretch = |part| steps.after(time / STRETCHES * part).take(MOST_LINES / STRETCHES as usize);
    (0..STRETCHES).flat_map(stretch).filter(|step| step.time <= time).collect()
}

/// A saved walk has no path, but a lone walker went straight from each first visit to one a move later.
fn from_first_visits(session: &Session, time: u64, window: Window) -> Result<Option<Vec<Move>>> {
    let Rules::Walk(walk) = &session.rules else { return Ok(None) };
    let leaps = walk.pieces()[0].leaps().iter();
    let reach = leaps.map(|leap| leap.x.abs() + leap.y.abs()).max().unwrap_or(0);
    let cells = session.plane.cells_under(window.grown(reach as f64));
    let area = cells.overlap(session.values.bounds()?).map(|cells| Area::covering(cells, 0));
    let area = area.unwrap_or_default();
    if walk.walkers() > 1 || u64::from(area.width) * u64::from(area.height) > MOST_LINES as u64 {
        return Ok(None);
    }
    let cells: Vec<Cell> = points(area).collect();
    let times = session.values.of_cells(&cells)?.into_iter().zip(cells);
    let mut visits: Vec<_> = times.filter_map(|(visit, cell)| Some((visit?, cell))).collect();
    visits.sort_unstable();
    let moves = visits.array_windows().filter(|[a, b]| a.0 + 1 == b.0 && b.0 <= time);
    let step = |&[(_, from), (time, to)]: &[_; 2]| Move {
        time,
        walker: 1,
        from,
        to,
        kind: StepKind::Forward,
    };
    Ok(Some(moves.map(step).collect()))
}
