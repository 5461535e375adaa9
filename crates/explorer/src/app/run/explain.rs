//! Lets the core explain a cell of a run on show, and puts the explanation on the page's plane.

use std::sync::atomic::Ordering;

use gambado_core::board::{Bounds, Cell, MAX_INDEX};
use gambado_core::explain::{self, Choices, Record};
use gambado_core::internal::Move;
use gambado_core::{Error, Goal, Progress, Reason, Result, Rules, Run};
use serde_json::{Value, json};

use super::session::Session;
use crate::app::board::Window;
use crate::app::sync::lock;

/// A run as of some count, which may take `room` bytes in all.
struct Shown<'a> {
    session: &'a Session,
    count: u64,
    room: u64,
}

/// The page's `Explanation` of a cell, as of `count` cells or moves.
pub(crate) fn explain(session: &Session, cell: Cell, count: u64, room: u64) -> Result<Value> {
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
        let mut watcher = |progress: &Progress| {
            session.memory[1].store(progress.memory(), Ordering::Relaxed);
            let go_on = session.held() <= room && (session.clock)() < deadline;
            go_on.then_some(()).ok_or_else(Error::stopped)
        };
        let choices = match run.drive(Goal::Moves(time), &mut [], &mut watcher) {
            Ok(_) => Choices::Known(run.choices()?),
            Err(fault) if fault.reason() != Some(Reason::Stopped) => return Err(fault),
            Err(_) if session.held() > room => {
                session.memory[1].store(0, Ordering::Relaxed);
                return Ok(Choices::TooLarge);
            }
            Err(_) => Choices::Pending(run.position().moves),
        };
        *kept = Some(run);
        Ok(choices)
    }
}
