//! A run's picture, written to a file.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use gambado_core::board::Bounds;
use gambado_core::{Error, Goal, Progress, Result, Rules, Run, Watcher, parse_count};
use gambado_picture::{Annotation, Color, Format, Options, Painter, Picture, parse_region};

use super::plot::DRAWN;
use super::tell_notes;
use crate::args::MemoryArgs;
use crate::fault::Outcome;
use crate::interrupt;
use crate::progress::ProgressBar;
use gambado_host::{MemoryLimit, PICTURE_STEPS, Replacement, write_picture};

/// `-o`, and how to draw.
#[derive(clap::Args)]
#[command(next_help_heading = "Picture")]
pub struct PictureArgs {
    /// Draw to a .png, .svg, .txt, .gif or .apng file; `-` prints the text diagram
    #[arg(id = "output", short, long, value_name = "PICTURE", group = DRAWN)]
    path: Option<PathBuf>,
    /// The length of the board's longer side
    #[arg(long, value_name = "PIXELS", requires = "output", value_parser = small_count)]
    size: Option<u32>,
    /// Show only the cells between two corners, both included
    #[arg(long, value_name = "X0,Y0,X1,Y1", requires = "output", value_parser = parse_region)]
    region: Option<Bounds>,
    /// A CSS colour for each player, the stops of a colour map, or a map such as viridis
    #[arg(long, value_name = "COLORS", requires = "output")]
    colors: Option<String>,
    /// The colour of empty and unvisited cells
    #[arg(long, value_name = "COLOR", requires = "output")]
    background: Option<Color>,
    /// Add the rules and a key below the board
    #[arg(long, requires = "output")]
    legend: bool,
    /// Write in each cell: numbers, labels, values or none
    #[arg(long, value_name = "WHAT", requires = "output")]
    annotate: Option<Annotation>,
    /// The frames of an animation [default: 80]
    #[arg(long, value_name = "N", requires = "output", value_parser = small_count)]
    frames: Option<u32>,
    /// `--title`, which a picture shares with a plot.
    #[arg(skip)]
    pub title: Option<String>,
}

fn small_count(text: &str) -> Result<u32> {
    let count = u32::try_from(parse_count(text)?);
    count.map_err(|_| Error::usage(format!("`{text}` is far too large; give some thousands")))
}

impl PictureArgs {
    /// The file, if `-o` was given.
    pub fn path(&self) -> Option<&Path> {
        self.path.as_deref()
    }

    /// How to draw, if `-o` was given.
    pub fn options(&self) -> Result<Option<Options>> {
        let Some(path) = &self.path else { return Ok(None) };
        let mut options = Options::default();
        options.format = if path == "-" { Format::Text } else { Format::of_path(path)? };
        (options.size, options.region, options.frames) = (self.size, self.region, self.frames);
        (options.colors, options.background) = (self.colors.clone(), self.background);
        (options.legend, options.annotate) = (self.legend, self.annotate);
        options.caption = self.title.clone();
        Ok(Some(options))
    }

    /// The goal that fills the picture, if one is asked for and the run would not end by itself.
    pub fn goal(&self, rules: &Rules) -> Outcome<Option<Goal>> {
        let goal = self.options()?.map(|options| options.goal(rules)).transpose()?;
        Ok(goal.filter(|&goal| goal != Goal::End))
    }

    /// The painter, if `-o` was given.
    pub fn output(
        &self,
        rules: &Rules,
        goal: Goal,
        memory: &MemoryArgs,
    ) -> Outcome<Option<Drawing>> {
        let (Some(path), Some(options)) = (self.path(), self.options()?) else { return Ok(None) };
        let painter = Painter::new(rules, goal, &options)?;
        Ok(Some(Destination::open(path, memory)?.fed_by(painter)))
    }
}

/// Where a picture is to go.
pub struct Destination {
    /// Without one, it goes to stdout.
    file: Option<Replacement>,
    memory: MemoryLimit,
}

impl Destination {
    pub fn open(path: &Path, memory: &MemoryArgs) -> Result<Self> {
        interrupt::listen();
        let file = (path != "-").then(|| Replacement::begin(path)).transpose()?;
        Ok(Self { file, memory: memory.limit() })
    }

    /// The output that paints a run and then writes it here.
    pub fn fed_by(self, painter: Painter) -> Drawing {
        Drawing { painter, destination: self }
    }

    pub fn write(self, picture: Picture) -> Outcome {
        let Self { file, mut memory } = self;
        let too_large = |error: Error| error.reworded(format!("{error}, or lower --size"));
        memory.admit(picture.memory()).map_err(too_large)?;
        tell_notes(picture.notes());
        let mut bar = ProgressBar::of_task("drawing", PICTURE_STEPS);
        let mut watcher = move |progress: &Progress| {
            bar.set(progress.done());
            interrupt::check().and_then(|()| memory.check(progress).map_err(too_large))
        };
        let Some(file) = file else {
            let mut text = Vec::new();
            write_picture(picture, &mut text, &mut { watcher })?;
            return Ok(io::stdout().write_all(&text)?);
        };
        Ok(file.commit(|out| write_picture(picture, out, &mut watcher))?)
    }
}

pub struct Drawing {
    pub painter: Painter,
    destination: Destination,
}

impl Drawing {
    /// Writes the picture of a run that has come to its goal.
    pub fn finish(self, run: &Run) -> Outcome {
        self.destination.write(self.painter.finish(run)?)
    }
}
