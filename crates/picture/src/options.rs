//! What a picture is to be like.

use gambado_core::board::{Bounds, Cell, Lattice};
use gambado_core::{Error, Goal, Process, Result, Rules, parse_integer, shell_join};

use crate::{Annotation, Color, Format, Palette, annotation};

const LARGEST_SIZE: u32 = 1 << 16;
const LARGEST_ANIMATION: u32 = 4096;
const MOST_FRAMES: u32 = 10_000;

/// No board has a cell farther out.
const FARTHEST: u64 = 2_000_000_000;

/// Reads `X0,Y0,X1,Y1`: two opposite corners, both included.
///
/// ```
/// let region = gambado_picture::parse_region("5,-5,-5,1e3")?;
/// assert_eq!((region.min.x, region.max.y), (-5, 1000));
/// # Ok::<(), gambado_core::Error>(())
/// ```
pub fn parse_region(text: &str) -> Result<Bounds> {
    let numbers: Result<Vec<i64>> =
        text.split(',').map(|part| parse_integer(part.trim())).collect();
    let cause = match numbers.as_deref() {
        Ok(&[x0, y0, x1, y1]) => return Ok(Bounds::new(Cell::new(x0, y0), Cell::new(x1, y1))),
        Ok(_) => "give four integers X0,Y0,X1,Y1, such as -5,-5,5,5".to_owned(),
        Err(error) => error.to_string(),
    };
    Err(Error::usage(format!("`{text}` is not a region: {cause}")).at("region"))
}

/// What a picture is to be like. Whatever is left out is chosen to suit the run.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Options {
    /// The kind of file.
    pub format: Format,
    /// The pixels along the board's longer side.
    pub size: Option<u32>,
    /// The cells to show.
    pub region: Option<Bounds>,
    /// The colours, as [`Palette::new`] takes them.
    pub colors: Option<String>,
    /// The colour of empty and unvisited cells.
    pub background: Option<Color>,
    /// Whether to add the rules and a key below the board.
    pub legend: bool,
    /// What to write in each cell.
    pub annotate: Option<Annotation>,
    /// The frames of an animation.
    pub frames: Option<u32>,
    /// A name for the legend and the metadata, such as an A-number.
    pub title: Option<String>,
    /// Words to write below the board, with or without a legend.
    pub caption: Option<String>,
}

impl Options {
    /// Refuses what is out of range or does not suit the rules, and otherwise returns the colours.
    pub(crate) fn check(&self, rules: &Rules) -> Result<Palette> {
        let refuse = |flag, message: String| Err(Error::usage(message).at(flag));
        let largest = self.largest_size();
        if let Some(size) = self.size.filter(|size| !(1..=largest).contains(size)) {
            return refuse("size", format!("`--size {size}` is out of range; give 1 to {largest}"));
        }
        let pixels = [
            ("size", self.size.is_some()),
            ("colors", self.colors.is_some()),
            ("background", self.background.is_some()),
        ];
        if let Some((flag, _)) = pixels.iter().find(|given| given.1 && self.format == Format::Text)
        {
            return refuse(flag, format!("a text diagram has no `--{flag}`; leave it out"));
        }
        if let Some(frames) = self.frames {
            if !self.format.is_animated() {
                let message = "`--frames` is for animations; write to a .gif or .apng file";
                return refuse("frames", message.into());
            } else if !(2..=MOST_FRAMES).contains(&frames) {
                let message =
                    format!("`--frames {frames}` is out of range; give 2 to {MOST_FRAMES}");
                return refuse("frames", message);
            }
        }
        if let Some(region @ Bounds { min, max, .. }) = self.region {
            let (flag, board) = (format!("`--region {}`", region_text(region)), rules.board());
            if [min.x, min.y, max.x, max.y].iter().any(|at| at.unsigned_abs() > FARTHEST) {
                return refuse("region", format!("{flag} is too far out; stay within 2 x 10^9"));
            } else if board.highest_within(region).is_none() {
                let message = format!("{flag} is off the board; choose part of {}", board.about());
                return refuse("region", message);
            }
        }
        match self.annotate {
            Some(Annotation::Labels) if annotation::labels(rules).is_none() => {
                let message = "these rules have no labels; use `--annotate numbers`";
                return refuse("annotate", message.into());
            }
            Some(Annotation::None) | None => {}
            Some(_) if self.is_projection(rules) => {
                let message = "a projection has no room for writing; drop `--annotate`";
                return refuse("annotate", message.into());
            }
            Some(_) => {}
        }
        Palette::new(rules, self.colors.as_deref(), self.background)
    }

    pub(crate) fn largest_size(&self) -> u32 {
        if self.format.is_animated() { LARGEST_ANIMATION } else { LARGEST_SIZE }
    }

    /// Whether the picture is of a walk in three dimensions.
    pub(crate) fn is_projection(&self, rules: &Rules) -> bool {
        rules.process() == Process::Walk
            && rules.board().lattice() == Lattice::Cubic
            && self.format != Format::Text
    }

    /// Whether writing in the cells was asked for.
    pub(crate) fn annotates(&self) -> bool {
        self.annotate.is_some_and(|annotation| annotation != Annotation::None)
    }

    /// The command that makes the same picture.
    pub(crate) fn command(&self, rules: &Rules, goal: Goal) -> String {
        let count = goal.count().map(|(flag, count)| (flag, Some(count.to_string())));
        let flags = count.into_iter().chain([
            ("size", self.size.map(|size| size.to_string())),
            ("region", self.region.map(region_text)),
            ("colors", self.colors.clone()),
            ("background", self.background.map(|color| color.to_string())),
            ("annotate", self.annotate.map(|annotation| annotation.name().to_owned())),
            ("frames", self.frames.map(|frames| frames.to_string())),
            ("title", self.caption.clone()),
        ]);
        let mut words = rules.spec().words();
        words.extend(
            flags.filter_map(|(flag, value)| Some([format!("--{flag}"), value?])).flatten(),
        );
        words.extend(self.legend.then(|| "--legend".to_owned()));
        format!("gambado {} -o picture.{}", shell_join(&words), self.format.extension())
    }
}

pub(crate) fn region_text(Bounds { min, max, .. }: Bounds) -> String {
    format!("{},{},{},{}", min.x, min.y, max.x, max.y)
}
