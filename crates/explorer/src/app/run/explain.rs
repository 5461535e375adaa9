//! Lets the core explain a cell of a run on show, and puts the explanation on the page's plane.

use gambado_core::board::{Bounds, Cell, MAX_INDEX};
use gambado_core::explain::{self, Choices, Record};
use gambado_core::internal::{Move, memory};
use gambado_core::{Error, Goal, Progress, Reason, Result, Rules, Run};
use serde_json::{Value, json};

use super::session::{Part, Session};
use crate::app::board::Window;
use crate::app::sync::lock;

/// A run as of some count, which may take `room()` bytes in all.
struct Shown<'a> {
    session: &'a Session,
    count: u64,
    room: &'a dyn Fn() -> u64,
}

/// The page's `Explanation` of a cell, as of `count` cells or moves.
pub(crate) fn explain(
    session: &Session,
    cell: Cell,
    count: u64,
    room: &dyn Fn() -> u64,
) -> Result<Value> {
    // A proved pattern tells of every cell, and so of the later pieces that attack this one.
    let count = if session.values.formulas().is_some() { MAX_INDEX } else { count };
    let explanation = explain::cell_in(&Shown { session, count, room }, cell)?;
    let located = |cell, mut fields: Value| {
        let place = session.cell_ref(cell);
        (fields["cell"], fields["centre"]) = (place.cell.into(), json!(place.centre));
        fields
    };
    let groups = explanation.groups.iter().map(|group| {
        let reasons = group.related.iter().map(|other| {
            let text = other.cell.number.to_string();
            let fields = json!({"text": text, "detail": other.detail, "tone": other.role});
            located(other.cell.cell(), fields)
        });
        let reasons = Value::from_iter(reasons);
        json!({"title": group.title, "player": group.player, "reasons": reasons, "more": group.more})
    });
    let fields = json!({
        "number": explanation.cell.number.to_string(),
        "headline": explanation.headline,
        "player": explanation.player,
        "facts": explanation.facts,
        "groups": Value::from_iter(groups),
        "caveat": explanation.caveat,
        "pending": explanation.pending,
    });
    Ok(located(cell, fields))
}

impl Record for Shown<'_> {
    fn rules(&self) -> &Rules {
        &self.session.rules
    }

    fn count(&self) -> u64 {
        self.count
    }

    fn bounds(&self) -> Result<Bounds> {
        self.session.values.bounds()
    }

    fn values(&self, cells: &[Cell]) -> Result<Vec<Option<u64>>> {
        self.session.values.of_cells(cells)
    }

    fn with_run(&self, look: &mut dyn FnMut(&Run)) {
        self.session.with_run(look);
    }

    fn moves_to(&self, cell: Cell) -> Option<Vec<Move>> {
        let steps = self.session.steps()?;
        let near = steps.near(Window::at(self.session.plane.centre(cell)), self.count);
        Some(near.filter(|step| step.to == cell).collect())
    }

    fn moves_after(&self, time: u64, most: usize) -> Vec<Move> {
        self.session.steps().map_or_else(Vec::new, |steps| steps.after(time).take(most).collect())
    }

    /// Takes a second run towards move `time`, since only an engine can say how it ranks moves.
    fn choices(&self, time: u64) -> Result<Choices> {
        let Self { session, room, .. } = *self;
        let at_hand = session.with_run(|run| (run.position().moves == time).then(|| run.choices()));
        if let Some(choices) = at_hand.flatten() {
            return choices.map(Choices::Known);
        }
        let mut kept = lock(&session.replay);
        let mut run = match kept.take().filter(|run| run.position().moves <= time) {
            Some(run) => run,
            None => Run::new(&session.rules)?,
        };
        let deadline = (session.clock)() + session.work_time[1];
        let mut fits = true;
        memory::take_growth();
        let mut watcher = |progress: &Progress| {
            fits = session.fits(Part::Replay, progress.memory(), room);
            let go_on = fits && (session.clock)() < deadline;
            go_on.then_some(()).ok_or_else(Error::stopped)
        };
        let choices = match run.drive(Goal::Moves(time), &mut [], &mut watcher) {
            Ok(_) => Choices::Known(run.choices()?),
            Err(fault) if fault.reason() != Some(Reason::Stopped) => return Err(fault),
            Err(_) if !fits => {
                session.holds(Part::Replay, 0);
                return Ok(Choices::TooLarge);
            }
            Err(_) => Choices::Pending(run.position().moves),
        };
        *kept = Some(run);
        Ok(choices)
    }
}
