//! The sources, one by one: how each is written, and what is known of its rows.

use super::contents::{self, CellFilter};
use super::events::{StepFilter, Steps, Turns};
use super::path::{Path, PathScan};
use super::reordered::Reordered;
use super::scan::BoardScan;
use super::stream::Source;
use super::unplayed::Unplayed;
use super::unvisited::{Arrivals, Unvisited};
use crate::view::names::Field;
use crate::view::shape::Shape;
use crate::view::subject::Subject;
use crate::view::text::StageText;
use crate::{Error, Goal, Process, Result, Rules, parse_count};

/// Every process's sources.
pub(in crate::view) const NAMES: &[&str] =
    &["cells", "moves", "retreats", "unvisited", "empty", "turns", "board", "ray", "row", "column"];

/// The sources that a process has, or a board alone.
pub(in crate::view) fn names(process: Option<Process>) -> &'static [&'static str] {
    match process {
        Some(Process::Walk) => {
            &["cells", "moves", "retreats", "unvisited", "empty", "ray", "row", "column"]
        }
        Some(Process::Place) => &["cells", "empty", "turns", "board", "ray", "row", "column"],
        Some(Process::Mex) | None => &["cells", "board", "ray", "row", "column"],
    }
}

/// A source as it was written.
#[derive(Clone, Debug)]
pub(crate) enum SourceKind {
    /// The cells stood on, by one walker or by all.
    Steps(Option<u32>),
    /// The same without the starts.
    Moves,
    Retreats,
    Unvisited,
    Turns,
    /// Cells in the order of their numbers.
    Board(CellFilter),
    Path(Path),
}

impl SourceKind {
    /// The source of a view that names none.
    pub(in crate::view) fn usual(subject: Subject) -> Self {
        match subject.process() {
            Some(Process::Walk) => Self::Steps(None),
            _ => Self::Board(CellFilter::All),
        }
    }

    /// Reads a stage, unless it is not a source.
    pub(in crate::view) fn parse(subject: Subject, stage: &StageText) -> Result<Option<Self>> {
        let (process, word) = (subject.process(), stage.word.as_str());
        if !NAMES.contains(&word) {
            return Ok(None);
        } else if !names(process).contains(&word) {
            return Err(Error::usage(format!(
                "`{}` has no view `{word}`; its sources are {}",
                process.map_or("cell", Process::name),
                names(process).join(", ")
            )));
        }
        let which = |what: &str, least: u32, most: u32| match parse_count(stage.argument)? {
            count if (least.into()..=most.into()).contains(&count) => Ok(count as u32),
            _ => Err(Error::usage(format!(
                "`{}` is out of range; give a {what} from {least} to {most}",
                stage.text
            ))),
        };
        let bare = stage.argument.is_empty() && !stage.text.ends_with(':');
        Ok(Some(match (word, subject.rules) {
            ("cells", None) => stage.bare(Self::Board(CellFilter::All))?,
            ("cells", Some(Rules::Walk(_))) if bare => Self::Steps(None),
            ("cells", Some(Rules::Walk(rules))) => {
                Self::Steps(Some(which("walker", 1, rules.walkers().into())?))
            }
            ("cells", Some(Rules::Place(_))) if bare => Self::Board(CellFilter::Occupied),
            ("cells", Some(Rules::Place(rules))) => {
                Self::Board(CellFilter::Only(which("player", 0, rules.pieces().len() as u32)?))
            }
            ("cells", Some(Rules::Mex(_))) if bare => {
                return Err(Error::usage("give `cells` a value, as in `cells:1`, or show `value`"));
            }
            ("cells", Some(Rules::Mex(rules))) => {
                // A leaper sees too few cells for any higher value.
                let (piece, least) = (rules.piece(), rules.least());
                let most =
                    if piece.is_leaper() { least + piece.leaps().len() as u32 } else { u32::MAX };
                Self::Board(CellFilter::Only(which("value", least, most)?))
            }
            ("moves", _) => stage.bare(Self::Moves)?,
            ("retreats", Some(Rules::Walk(rules))) if rules.undoes() => {
                return Err(Error::usage(
                    "`--when-trapped undo` strikes its retreats from the path; use `backtrack` to list them",
                ));
            }
            ("retreats", _) => stage.bare(Self::Retreats)?,
            ("unvisited" | "empty", Some(Rules::Walk(_))) => stage.bare(Self::Unvisited)?,
            ("empty", _) => stage.bare(Self::Board(CellFilter::Only(0)))?,
            ("turns", _) => stage.bare(Self::Turns)?,
            ("board", _) if bare => Self::Board(CellFilter::All),
            _ => Self::Path(Path::parse(stage, subject.board)?),
        }))
    }

    /// The term that a row gives unless an expression follows.
    pub(in crate::view) fn field(&self, subject: Subject) -> Field {
        match (self, subject.process()) {
            (Self::Retreats, _) => Field::FROM,
            (Self::Path(_), Some(Process::Walk)) => Field::Move,
            (Self::Path(_) | Self::Board(CellFilter::All), Some(Process::Place)) => Field::Owner,
            (Self::Path(_) | Self::Board(CellFilter::All), Some(Process::Mex)) => Field::Value,
            _ => Field::NUMBER,
        }
    }

    /// The name of that term in an expression.
    pub(crate) fn term_name(&self, subject: Subject) -> &'static str {
        let (field, names) = (self.field(subject), crate::view::names::of(subject.process()));
        names.iter().find(|(_, known)| *known == field).map_or("", |(name, _)| name)
    }

    /// The shape of its own terms.
    pub(in crate::view) fn shape(&self, subject: Subject) -> Shape {
        let offset = match self {
            Self::Board(CellFilter::All) => subject.first as i64,
            Self::Path(_) => 0,
            _ => 1,
        };
        let finite = matches!(self, Self::Path(path) if path.is_finite());
        let beyond = matches!(self, Self::Unvisited | Self::Path(_))
            && subject.process() == Some(Process::Walk);
        let endless = subject.endless() && !finite;
        let outlasts_run = beyond && !finite && !endless && subject.board.size().is_none();
        let shape = Shape { offset, endless, outlasts_run, ..Shape::ANY };
        self.shape_of(Some(self.field(subject)), shape, subject)
    }

    /// The shape of its rows' terms once they are `field`, or with `None` some larger expression.
    pub(in crate::view) fn shape_of(
        &self,
        field: Option<Field>,
        before: Shape,
        subject: Subject,
    ) -> Shape {
        let least = match (field, subject.rules) {
            (Some(Field::Term), _) => return before,
            (Some(Field::NUMBER | Field::FROM), _) => subject.first as i64,
            (Some(Field::Value), Some(Rules::Mex(rules))) => rules.least().into(),
            (Some(Field::Turn | Field::Rank | Field::Walker), _) => 1,
            _ => 0,
        };
        let (increasing, last) = match (field, self) {
            (Some(Field::NUMBER), _) => {
                let single =
                    matches!(subject.rules, Some(Rules::Place(rules)) if rules.pieces().len() == 1);
                let increasing = matches!(self, Self::Board(_) | Self::Unvisited)
                    || single && matches!(self, Self::Turns);
                (increasing, subject.board.size().map(|size| least + size as i64 - 1))
            }
            (Some(Field::Turn), Self::Turns | Self::Board(CellFilter::Only(1..))) => (true, None),
            (Some(Field::Move), Self::Moves | Self::Retreats | Self::Steps(Some(_))) => {
                (true, None)
            }
            _ => (false, None),
        };
        Shape { least, increasing, last, ..before }
    }

    /// Whether its rings become complete one by one, as its [`floor`](Source::floor) rises.
    pub(in crate::view) fn settles_rings(&self) -> bool {
        matches!(self, Self::Board(_) | Self::Unvisited | Self::Turns)
    }

    /// Whether it has a row or so on each ring.
    pub(in crate::view) fn is_ray(&self) -> bool {
        matches!(self, Self::Path(path) if path.is_ray())
    }

    /// Whether it has one row for the start and one for each move.
    pub(in crate::view) fn is_every_step(&self, rules: &Rules) -> bool {
        matches!((self, rules), (Self::Steps(_), Rules::Walk(rules)) if rules.walkers() == 1)
    }

    /// Starts to list the rows of a run towards `goal`. `uses` tells whether the view mentions a field
    /// that passes a test.
    pub(in crate::view) fn start(
        &self,
        subject: Subject,
        goal: Goal,
        uses: impl Fn(fn(Field) -> bool) -> bool,
    ) -> Box<dyn Source> {
        let Some(rules) = subject.rules else {
            let path = if let Self::Path(path) = self { Some(path.clone()) } else { None };
            return Box::new(Unplayed::new(subject.board, path));
        };
        let limit = if let Goal::Cells(cells) = goal { cells } else { u64::MAX };
        let shows_turns = uses(|field| matches!(field, Field::Turn | Field::Rank));
        let by_turns = shows_turns || matches!(goal, Goal::Turns(_));
        let contents = |filter| contents::start(rules, filter, by_turns, limit);
        let steps = |filter| Box::new(Steps::new(filter));
        match (self, rules) {
            (Self::Unvisited, Rules::Walk(rules)) => Box::new(Unvisited::new(rules)),
            (Self::Path(path), Rules::Walk(rules)) => Box::new(Arrivals::new(rules, path)),
            (Self::Path(path), _) => match (path.wide_boards(), contents(CellFilter::All)) {
                (Some([order, board]), all) if !shows_turns => {
                    Box::new(Reordered::new(board, order, path.end(), all))
                }
                (_, all) => Box::new(PathScan::new(path, all)),
            },
            (Self::Board(filter), _) => Box::new(BoardScan::new(contents(*filter), *filter)),
            (Self::Turns, _) => Box::new(Turns::new(limit)),
            (Self::Steps(Some(walker)), _) => steps(StepFilter::Walker(*walker)),
            (Self::Retreats, _) => steps(StepFilter::Retreats),
            (Self::Moves, _) => steps(StepFilter::Moves),
            _ => steps(StepFilter::All),
        }
    }
}
