//! Sources: which cells a view lists, and in which order.

mod contents;
mod events;
mod path;
mod reach;
mod scan;
mod unvisited;

use super::parse::StageText;
use super::rings::Rings;
use super::row::{Field, Row};
use super::transforms::Shape;
use super::{Flow, View};
use crate::{Error, Goal, Process, Result, Rules, Run, Slice, Wants, parse_count};
use events::{Steps, Turns};
use path::{Follow, Path};

/// Every process's sources.
pub(super) const NAMES: &[&str] =
    &["cells", "moves", "retreats", "unvisited", "empty", "turns", "board", "ray", "row", "column"];

/// The sources that a process has.
pub(super) fn names(process: Process) -> &'static [&'static str] {
    match process {
        Process::Walk => {
            &["cells", "moves", "retreats", "unvisited", "empty", "ray", "row", "column"]
        }
        Process::Place => &["cells", "empty", "turns", "board", "ray", "row", "column"],
        Process::Mex => &["cells", "board", "ray", "row", "column"],
    }
}

/// A source as it was written.
#[derive(Clone, Debug)]
pub(super) enum Rows {
    /// The cells stood on, by one walker or by all.
    Steps(Option<u32>),
    /// The same without the starts.
    Moves,
    Retreats,
    Unvisited,
    Turns,
    /// Cells in the order of their numbers.
    Board(Pick),
    Path(Path),
}

/// Which cells to list, by their owner or value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Pick {
    All,
    Occupied,
    Only(u32),
}

impl Pick {
    fn takes(self, mark: u32) -> bool {
        match self {
            Self::All => true,
            Self::Occupied => mark != 0,
            Self::Only(only) => mark == only,
        }
    }
}

/// A source at work.
pub(super) trait Source: Send {
    fn wants(&self) -> Wants;

    /// Takes a slice. The rows of the last one have all been listed.
    fn feed(&mut self, slice: &Slice, run: &Run);

    /// Appends about a batch of final rows.
    fn rows(&mut self, run: &Run, ended: bool, out: &mut Vec<Row>) -> Flow;

    /// An index below which no further row lies.
    fn floor(&self) -> u64 {
        0
    }

    /// Passes up to `most` rows, if it can do so faster than listing them. Returns how many.
    fn skip(&mut self, _most: u64) -> u64 {
        0
    }

    /// Passes rows and counts them, if it can do so faster than listing them.
    fn count(&mut self, _rings: &mut Rings) {}

    /// Learns that some of a walk's moves will not be fed.
    fn miss(&mut self, _moves: u64) {}

    /// About how many bytes it holds, beyond a slice.
    fn memory(&self) -> u64 {
        0
    }
}

/// What a source says that has listed all that it knows, or has `more`.
fn flow(more: bool, ended: bool) -> Flow {
    match (more, ended) {
        (true, _) => Flow::Ready,
        (false, false) => Flow::Waiting,
        (false, true) => Flow::Done,
    }
}

impl Rows {
    /// The source of a view that names none.
    pub(super) fn usual(rules: &Rules) -> Self {
        if rules.process() == Process::Walk { Self::Steps(None) } else { Self::Board(Pick::All) }
    }

    /// Reads a stage, unless it is not a source.
    pub(super) fn parse(rules: &Rules, piece: &StageText) -> Result<Option<Self>> {
        let (process, word) = (rules.process(), piece.word.as_str());
        if !NAMES.contains(&word) {
            return Ok(None);
        } else if !names(process).contains(&word) {
            return Err(Error::usage(format!(
                "`{}` has no view `{word}`; its sources are {}",
                process.name(),
                names(process).join(", ")
            )));
        }
        let which = |what: &str, least: u32, most: u32| match parse_count(piece.argument)? {
            count if (least.into()..=most.into()).contains(&count) => Ok(count as u32),
            _ => Err(Error::usage(format!(
                "`{}` is out of range; give a {what} from {least} to {most}",
                piece.text
            ))),
        };
        let bare = piece.argument.is_empty() && !piece.text.ends_with(':');
        Ok(Some(match (word, rules) {
            ("cells", Rules::Walk(_)) if bare => Self::Steps(None),
            ("cells", Rules::Walk(rules)) => {
                Self::Steps(Some(which("walker", 1, rules.walkers().into())?))
            }
            ("cells", Rules::Place(_)) if bare => Self::Board(Pick::Occupied),
            ("cells", Rules::Place(rules)) => {
                Self::Board(Pick::Only(which("player", 0, rules.pieces().len() as u32)?))
            }
            ("cells", Rules::Mex(_)) if bare => {
                return Err(Error::usage("give `cells` a value, as in `cells:1`, or show `value`"));
            }
            ("cells", Rules::Mex(rules)) => {
                // A leaper sees too few cells for any higher value.
                let (piece, least) = (rules.piece(), rules.least());
                let most =
                    if piece.is_leaper() { least + piece.leaps().len() as u32 } else { u32::MAX };
                Self::Board(Pick::Only(which("value", least, most)?))
            }
            ("moves", _) => piece.bare(Self::Moves)?,
            ("retreats", _) => piece.bare(Self::Retreats)?,
            ("unvisited" | "empty", Rules::Walk(_)) => piece.bare(Self::Unvisited)?,
            ("empty", _) => piece.bare(Self::Board(Pick::Only(0)))?,
            ("turns", _) => piece.bare(Self::Turns)?,
            ("board", _) if bare => Self::Board(Pick::All),
            _ => Self::Path(Path::parse(piece, rules.board())?),
        }))
    }

    /// The term that a row gives unless an expression follows.
    pub(super) fn field(&self, rules: &Rules) -> Field {
        match (self, rules.process()) {
            (Self::Retreats, _) => Field::From,
            (Self::Path(_), Process::Walk) => Field::Move,
            (Self::Path(_) | Self::Board(Pick::All), Process::Place) => Field::Owner,
            (Self::Path(_) | Self::Board(Pick::All), Process::Mex) => Field::Value,
            _ => Field::Number,
        }
    }

    pub(super) fn shape(&self, rules: &Rules) -> Shape {
        let offset = match self {
            Self::Board(Pick::All) => rules.first() as i64,
            Self::Path(_) => 0,
            _ => 1,
        };
        let finite = matches!(self, Self::Path(path) if path.is_finite());
        let beyond =
            matches!(self, Self::Unvisited | Self::Path(_)) && rules.process() == Process::Walk;
        let endless = rules.endless() && !finite;
        let outlasts_run = beyond && !finite && !endless && rules.board().size().is_none();
        let shape = Shape { offset, endless, outlasts_run, ..Shape::ANY };
        shape.of(Some(self.field(rules)), self, rules)
    }

    /// Whether its [`floor`](Source::floor) rises.
    pub(super) fn settles_rings(&self) -> bool {
        matches!(self, Self::Board(_) | Self::Unvisited | Self::Turns)
    }

    /// Whether it has one row for the start and one for each move.
    pub(super) fn is_every_step(&self, rules: &Rules) -> bool {
        matches!((self, rules), (Self::Steps(_), Rules::Walk(rules)) if rules.walkers() == 1)
    }

    pub(super) fn start(&self, view: &View, goal: Goal) -> Box<dyn Source> {
        let limit = if let Goal::Cells(cells) = goal { cells } else { u64::MAX };
        let contents = |pick| contents::start(view, pick, goal, limit);
        match (self, &view.rules) {
            (Self::Unvisited, Rules::Walk(rules)) => Box::new(unvisited::Unvisited::new(rules)),
            (Self::Path(path), Rules::Walk(rules)) => {
                Box::new(unvisited::Arrivals::new(rules, path))
            }
            (Self::Path(path), _) => Box::new(Follow::new(path, contents(Pick::All))),
            (Self::Board(pick), _) => Box::new(scan::Scan::new(contents(*pick))),
            (Self::Turns, _) => Box::new(Turns::new(limit)),
            _ => Box::new(Steps::new(self.clone())),
        }
    }
}
