//! Why a run goes no further.

use gambado_core::board::Cell;
use gambado_core::{Error, Run, Status, Summary, shell_join};
use serde::Serialize;

use crate::app::host::SavedRun;

/// What a cell of a walk is pointed out as. The page knows these by the names in a picture's legend.
#[derive(Clone, Copy, Serialize)]
pub(super) enum Mark {
    #[serde(rename = "start")]
    Start,
    #[serde(rename = "end")]
    End,
    #[serde(rename = "trapped on")]
    Trap,
    #[serde(rename = "trapping cells")]
    Trapping,
    #[serde(rename = "lowest unvisited")]
    LowestUnvisited,
}

#[derive(Clone)]
pub(super) struct Stop {
    pub(super) remark: String,
    /// Whether the rules end the run here.
    pub(super) ended: bool,
    /// What a trapped walk has to show beside its walkers.
    pub(super) marks: Vec<(Mark, Cell)>,
}

impl Stop {
    fn short(remark: String) -> Self {
        Self { remark, ended: false, marks: Vec::new() }
    }

    fn ended(summary: &Summary) -> Self {
        let Some(walk) = summary.as_walk() else {
            return Self { ended: true, ..Self::short("The board is complete.".to_owned()) };
        };
        let remark = walk.to_string().lines().next().unwrap_or_default().to_owned();
        let lowest = walk.lowest_unvisited.map(|spot| (Mark::LowestUnvisited, spot.cell()));
        Self { remark, ended: true, marks: Vec::from_iter(lowest) }
    }

    pub(super) fn end_of_run(run: &Run) -> Self {
        let mut stop = Self::ended(&run.summary());
        let choices = run.choices().into_iter().flatten();
        stop.marks.extend(choices.map(|choice| (Mark::Trapping, choice.cell.cell())));
        stop
    }

    pub(super) fn end_of_file(file: &SavedRun) -> Self {
        let resume = shell_join(&["gambado", "resume", &file.path]);
        let (unit, further) = (file.rules.process().unit(), file.count.saturating_mul(2).max(1));
        let how = match file.status {
            Status::Ended => return Self::ended(&file.summary),
            Status::Running => format!("`{resume}` takes the file on to its goal"),
            _ => format!("`{resume} --{unit} {further}` extends the file"),
        };
        let here = if file.is_continuable() { " Go on computes further in this page." } else { "" };
        Self::short(format!("The saved run ends here, unfinished.{here} {how}."))
    }

    pub(super) fn last_cell() -> Self {
        Self::short(
            "The pattern goes on for ever, but the explorer ends at 10^18 cells.".to_owned(),
        )
    }

    pub(super) fn fault(error: &Error) -> Self {
        // A message that points at a place with a caret keeps its lines as they are.
        let message = error.to_string();
        Self::short(format!("Stopped:{}{message}", if message.contains('\n') { '\n' } else { ' ' }))
    }

    pub(super) fn memory_full() -> Self {
        let way_out = "To go further, run its command with --save, and explore the file.";
        Self::short(format!("The explorer's memory is full, so this run stops here. {way_out}"))
    }
}
