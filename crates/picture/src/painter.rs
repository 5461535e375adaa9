//! Takes a run's slices, and makes a picture of them.

use gambado_core::board::Cell;
use gambado_core::{
    Error, Goal, Need, Owners, Process, Result, Rules, Run, Sink, Slice, StepKind, Tuning, Wants,
    Watcher,
};
use gambado_store::SpilledBoard;

use crate::canvas::Canvas;
use crate::facts::LegendFacts;
use crate::field::Field;
use crate::frame::{Frame, Scope};
use crate::layout::{self, Layout, MOST_SVG_MOVES};
use crate::picture::Source;
use crate::proved::Proved;
use crate::recording::Recording;
use crate::{Annotation, Format, Options, Palette, Picture, defaults, notes, resample};

/// Takes the slices of a run from its start, in memory that does not grow with the run.
///
/// ```
/// use gambado_core::{Goal, Run};
/// use gambado_picture::{Options, Painter};
///
/// let mut run = Run::new(&"walk".parse()?)?;
/// let mut painter = Painter::new(run.rules(), Goal::Moves(20), &Options::default())?;
/// run.drive(Goal::Moves(20), &mut [&mut painter], &mut ())?;
/// let png = painter.finish(&run)?.into_bytes()?;
/// assert_eq!(&png[1..4], b"PNG");
/// # Ok::<(), gambado_core::Error>(())
/// ```
pub struct Painter {
    rules: Rules,
    goal: Goal,
    options: Options,
    palette: Palette,
    target: Target,
    /// One more than the highest index in the region.
    end: u64,
    /// The cells that a walk has been to, and where its walkers started.
    visited: Option<Scope>,
    starts: Vec<Cell>,
}

/// Where the slices go.
enum Target {
    /// A placement of known extent, with many cells a pixel, is painted as it comes.
    Canvas(Box<Field>, Canvas),
    /// One with few cells a pixel is kept in tiles, and resampled when it is written.
    Tiles(Box<SpilledBoard>),
    /// Any other run is recorded, and painted when it is written.
    Recording(Recording),
}

impl Painter {
    /// A painter for a run of `rules` to `goal`. It refuses whatever can be seen now not to work.
    pub fn new(rules: &Rules, goal: Goal, options: &Options) -> Result<Self> {
        goal.check(rules.process())?;
        let (palette, board) = (options.check(rules)?, rules.board());
        let cells = match goal {
            Goal::Cells(cells) => Some(cells),
            Goal::End if rules.process() != Process::Walk => board.size(),
            _ => None,
        };
        if let (Some(cells), Some(region), Format::Text) = (cells, options.region, options.format)
            && board.bounds(cells).overlap(region).is_none()
        {
            return Err(Error::usage(notes::unreached(rules, region)).at("region"));
        }
        // A count of turns needs at least as many cells.
        let least = if let Goal::Turns(turns) = goal { turns } else { cells.unwrap_or(1) };
        let layout = Layout::new(rules, options, Scope::of_first(board, least));
        let layout = match layout {
            Err(error) if least > 1 || options.region.is_some() => return Err(error),
            layout => layout.ok().filter(|_| cells.is_some() || options.region.is_some()),
        };
        let direct = |layout: &Layout| {
            (rules.process(), options.format) == (Process::Place, Format::Png)
                && layout.annotation == Annotation::None
        };
        // Tiles take every cell of the run, which is a waste if the picture shows few of them.
        let mostly_shown =
            |frame: Frame| cells.is_some_and(|cells| cells / 4 <= frame.scope.area());
        let target = match layout.filter(direct) {
            Some(layout) if resample::suits(rules, &layout) && mostly_shown(layout.frame) => {
                Target::Tiles(Box::new(SpilledBoard::new(rules)?))
            }
            Some(Layout { frame, .. }) => Target::Canvas(
                Box::new(Field::new(frame, board, &palette)),
                Canvas::new(frame.width, frame.height, palette.background()),
            ),
            None => Target::Recording(Recording::new()),
        };
        let end = options.region.and_then(|region| board.highest_within(region));
        let (rules, options, end) =
            (rules.clone(), options.clone(), end.map_or(u64::MAX, |at| at + 1));
        Ok(Self { rules, goal, options, palette, target, end, visited: None, starts: Vec::new() })
    }

    /// What the slices must hold.
    pub fn wants(&self) -> Wants {
        Wants::whole(self.rules.process())
    }

    /// Takes the run's next slice.
    pub fn paint(&mut self, slice: &Slice) -> Result<()> {
        match (self.rules.process(), &mut self.target) {
            (Process::Walk, Target::Recording(recording)) => {
                let Some(first) = slice.steps.first() else { return Ok(()) };
                let lattice = self.rules.board().lattice();
                let visited = self.visited.unwrap_or(Scope::of_cell(lattice, first.cell));
                self.visited =
                    Some(slice.steps.iter().fold(visited, |all, step| all.with(step.cell)));
                let starts = slice.steps.iter().take_while(|step| step.kind == StepKind::Start);
                self.starts.extend(starts.map(|step| step.cell));
                let whole_svg = self.options.format == Format::Svg && self.options.region.is_none();
                if whole_svg && recording.len > MOST_SVG_MOVES + self.starts.len() as u64 {
                    return Err(layout::too_many_moves());
                }
                recording.push_steps(&slice.steps)
            }
            (Process::Mex, Target::Recording(recording)) if slice.values_start < self.end => {
                recording.push_values(&slice.values)
            }
            (_, Target::Tiles(tiles)) => tiles.record(slice),
            (Process::Place, _) => self.owners(&slice.owners),
            _ => Ok(()),
        }
    }

    fn owners(&mut self, owners: &Owners) -> Result<()> {
        match &mut self.target {
            _ if owners.len == 0 || owners.start >= self.end => Ok(()),
            Target::Canvas(field, canvas) => {
                field.owners(canvas, owners, 0..owners.len);
                canvas.check()
            }
            Target::Recording(recording) => recording.push_owners(owners),
            Target::Tiles(_) => {
                unreachable!("tiles take whole slices, of a run to a count of cells")
            }
        }
    }

    /// The picture of `run`, all of whose slices it has taken.
    pub fn finish(mut self, run: &Run) -> Result<Picture> {
        if matches!(self.goal, Goal::Turns(_)) {
            run.unsettled().try_for_each(|owners| self.owners(&owners))?;
        }
        let facts = LegendFacts::of_run(run, &self.starts);
        let board = self.rules.board();
        let whole = match (self.visited, self.goal) {
            (Some(visited), _) => defaults::walk_scope(board, &self.options, visited, &facts),
            (None, Goal::Cells(cells)) => Scope::of_first(board, cells),
            (None, _) => Scope::of_first(
                board,
                board.size().filter(|_| self.goal == Goal::End).unwrap_or(facts.count),
            ),
        };
        let layout = Layout::new(&self.rules, &self.options, whole)?;
        let source = match self.target {
            Target::Canvas(mut field, mut canvas) => {
                field.flush(&mut canvas);
                Source::Painted(Some(canvas))
            }
            Target::Tiles(tiles) => Source::Atlas(tiles.finish()?),
            Target::Recording(recording) => Source::Recording(recording),
        };
        let goal = facts.goal(self.goal);
        let proved = run.pattern().map(|pattern| Proved {
            pattern: pattern.clone(),
            board,
            indices: run.played_cells().max(pattern.first_index())..run.position().cells,
        });
        let Self { rules, options, palette, .. } = self;
        Ok(Picture { rules, goal, options, palette, layout, whole, facts, source, proved })
    }
}

impl Picture {
    /// Runs `rules` to `goal`. To watch or stop the run, use a [`Painter`].
    pub fn draw(rules: &Rules, goal: Goal, options: &Options) -> Result<Self> {
        Self::draw_watched(rules, goal, options, &mut ())
    }

    /// The same, with a watcher.
    #[doc(hidden)]
    pub fn draw_watched(
        rules: &Rules,
        goal: Goal,
        options: &Options,
        watcher: &mut dyn Watcher,
    ) -> Result<Self> {
        let mut painter = Painter::new(rules, goal, options)?;
        rules.check_reachable(goal)?;
        let mut run = Run::with_tuning(rules, Tuning::default().with_proof(true))?;
        run.drive(goal, &mut [&mut painter], watcher)?;
        painter.finish(&run)
    }
}

impl Sink for Painter {
    fn take(&mut self, slice: &Slice, _run: &Run) -> Result<()> {
        self.paint(slice)
    }

    fn need(&self) -> Need {
        Need::Everything
    }

    fn horizon(&self) -> Option<u64> {
        // An animation shows the cells in order, and tiles are for a run no larger than its picture.
        let plays_all =
            self.options.format.is_animated() || matches!(self.target, Target::Tiles(_));
        (!plays_all && matches!(self.goal, Goal::Cells(_))).then_some(u64::MAX)
    }
}
