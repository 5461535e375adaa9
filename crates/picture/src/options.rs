//! What a picture is to be like.

use std::path::Path;
use std::str::FromStr;

use gambado_core::board::{Bounds, Cell, Lattice};
use gambado_core::{Error, Goal, Process, Result, Rules, parse_integer, shell_join};

use crate::{Color, Palette, defaults};

const LARGEST_SIZE: u32 = 1 << 16;
const LARGEST_ANIMATION: u32 = 4096;
const MOST_FRAMES: u32 = 10_000;

/// No board has a cell farther out.
const FARTHEST: u64 = 2_000_000_000;

/// The kind of file.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Format {
    /// Pixels.
    #[default]
    Png,
    /// Vector graphics.
    Svg,
    /// The diagram that OEIS entries use for their examples.
    Text,
    /// The run growing, as a GIF.
    Gif,
    /// The run growing, as an animated PNG.
    Apng,
}

impl Format {
    /// The format that a file's extension names.
    ///
    /// ```
    /// use gambado_picture::Format;
    ///
    /// assert_eq!(Format::of_path("knight.SVG"), Ok(Format::Svg));
    /// assert!(Format::of_path("knight.jpg").is_err());
    /// ```
    pub fn of_path(path: impl AsRef<Path>) -> Result<Self> {
        let (path, all) =
            (path.as_ref(), [Self::Png, Self::Svg, Self::Text, Self::Gif, Self::Apng]);
        let extension = path.extension().unwrap_or_default();
        let named =
            all.into_iter().find(|format| extension.eq_ignore_ascii_case(format.extension()));
        named.ok_or_else(|| {
            let message = format!(
                "`{}` names no kind of picture; end it in .png, .svg, .txt, .gif or .apng",
                path.display()
            );
            Error::usage(message).at("output")
        })
    }

    fn extension(self) -> &'static str {
        match self {
            Self::Png => "png",
            Self::Svg => "svg",
            Self::Text => "txt",
            Self::Gif => "gif",
            Self::Apng => "apng",
        }
    }

    pub(crate) fn is_animated(self) -> bool {
        matches!(self, Self::Gif | Self::Apng)
    }
}

/// What is written in each cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Annotation {
    /// Nothing.
    None,
    /// Its number.
    Numbers,
    /// Its label, in a walk that has labels.
    Labels,
    /// Its owner, its mex value, or the move on which a walk first came there.
    Values,
}

impl Annotation {
    fn name(self) -> &'static str {
        match self {
            Self::None => "none",
            Self::Numbers => "numbers",
            Self::Labels => "labels",
            Self::Values => "values",
        }
    }
}

impl FromStr for Annotation {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self> {
        let all = [Self::Numbers, Self::Labels, Self::Values, Self::None];
        let named = all.into_iter().find(|known| known.name().eq_ignore_ascii_case(name.trim()));
        named.ok_or_else(|| Error::unknown("annotation", name, all.map(Self::name)).at("annotate"))
    }
}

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
}

impl Options {
    /// How far to run `rules` when no count is given: enough to fill the region or the size, or else
    /// to show the pattern. It is [`Goal::End`] for a walk that may be trapped.
    ///
    /// ```
    /// let mut options = gambado_picture::Options::default();
    /// options.size = Some(101);
    /// let goal = options.goal(&"place knight knight".parse()?)?;
    /// assert_eq!(goal, gambado_core::Goal::Cells(101 * 101));
    /// # Ok::<(), gambado_core::Error>(())
    /// ```
    pub fn goal(&self, rules: &Rules) -> Result<Goal> {
        self.check(rules)?;
        defaults::goal(rules, self)
    }

    /// Refuses what is out of range or does not suit the rules, and otherwise returns the colours.
    pub(crate) fn check(&self, rules: &Rules) -> Result<Palette> {
        let refuse = |flag, message: String| Err(Error::usage(message).at(flag));
        let largest = if self.format.is_animated() { LARGEST_ANIMATION } else { LARGEST_SIZE };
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
            Some(Annotation::Labels) if crate::table::labels(rules).is_none() => {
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
