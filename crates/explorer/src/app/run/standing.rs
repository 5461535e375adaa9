//! How far a run has come, in the form that the page shows it.

use gambado_core::board::{Bounds, Cell};
use gambado_core::place::Proof;
use gambado_core::{Result, Rules};
use serde::Serialize;

use super::session::Session;
use super::stop::Mark;
use crate::app::board::{CellRef, Window};

/// The page's `Progress`.
#[derive(Serialize)]
pub(crate) struct Standing {
    count: u64,
    shown: u64,
    stopped: bool,
    ended: bool,
    remark: Option<String>,
    bounds: Window,
    last: Option<CellRef>,
    marks: Vec<MarkedCell>,
    owned: Vec<String>,
    values: Option<[u64; 2]>,
    memory: u64,
    proof: Option<Proof>,
}

#[derive(Serialize)]
struct MarkedCell {
    mark: Mark,
    #[serde(flatten)]
    cell: CellRef,
}

/// The run as of the count that is asked for, or as near to it as the run has come.
pub(crate) fn standing(whole: &Session, asked: u64) -> Result<Standing> {
    let session = whole.at(Some(asked));
    let (own, shown) = (session.state(), session.shown(Some(asked)));
    // The early part of a saved walk speaks for itself only if it stopped short.
    let state = if own.stop.is_some() && shown < asked { own } else { whole.state() };
    let stop = state.stop.as_ref();
    let ended = stop.is_some_and(|stop| stop.ended);
    let (board, plane) = (session.rules.board(), session.plane);

    let (bounds, last, walkers) = if let Some(steps) = session.steps() {
        (steps.window(shown).grown(1.0), steps.last(shown), steps.positions(shown))
    } else if session.is_walk() {
        let Bounds { min, max, .. } = session.values.visited_by(shown)?;
        let bounds = Window::at(plane.centre(min)).with(plane.centre(max));
        let last = state.last.filter(|_| shown == state.count);
        (bounds.grown(1.0), last, Vec::from_iter(last))
    } else {
        let last = shown.checked_sub(1).map(|index| board.cell(index));
        (plane.around(board, shown), last, Vec::new())
    };

    let trapped = ended && shown == state.count;
    let mut marks = stop.filter(|_| trapped).map_or_else(Vec::new, |stop| stop.marks.clone());
    let starts = whole.at(Some(0)).steps().map_or_else(Vec::new, |steps| steps.starts().to_vec());
    marks.extend(starts.into_iter().map(|cell| (Mark::Start, cell)));
    marks.extend(
        walkers.into_iter().map(|cell| (if trapped { Mark::Trap } else { Mark::End }, cell)),
    );
    let marked = |(mark, cell): (Mark, Cell)| MarkedCell { mark, cell: session.cell_ref(cell) };

    let (mut owned, mut values) = (Vec::new(), None);
    match &session.rules {
        Rules::Place(_) => {
            let pieces = session.values.pieces()?;
            owned = [&[shown.saturating_sub(pieces.iter().sum())], &pieces[..]].concat();
        }
        Rules::Mex(mex) => {
            values = Some([0, session.values.largest()?].map(|at| at + u64::from(mex.least())));
        }
        _ => {}
    }
    Ok(Standing {
        count: state.count,
        shown,
        stopped: stop.is_some(),
        ended,
        remark: stop.map(|stop| stop.remark.clone()),
        bounds,
        last: last.map(|cell| session.cell_ref(cell)),
        marks: marks.into_iter().map(marked).collect(),
        owned: owned.iter().map(u64::to_string).collect(),
        values,
        memory: whole.held(),
        proof: state.pattern.as_ref().map(|pattern| pattern.proof()),
    })
}
