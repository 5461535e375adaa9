//! What a plot is to be like.

use std::path::Path;
use std::str::FromStr;

use gambado_core::{Error, Result};

use crate::Format;

const USUAL_WIDTH: u32 = 1600;
const WIDTHS: std::ops::RangeInclusive<u32> = 400..=8192;

/// How the axes of a plot are divided. A logarithmic axis also has room for 0 and negative values.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum PlotScale {
    /// Linear, unless a few values dwarf all the others.
    #[default]
    Auto,
    /// Both axes are linear.
    Linear,
    /// The values are on a logarithmic axis.
    Log,
    /// Both axes are logarithmic.
    LogLog,
}

impl FromStr for PlotScale {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self> {
        let all = [
            ("auto", Self::Auto),
            ("linear", Self::Linear),
            ("log", Self::Log),
            ("log-log", Self::LogLog),
        ];
        let named = all.iter().find(|(known, _)| known.eq_ignore_ascii_case(name.trim()));
        let unknown =
            || Error::unknown("scale", name, all.map(|(known, _)| known)).at("plot-scale");
        named.map(|&(_, scale)| scale).ok_or_else(unknown)
    }
}

/// What a plot is to be like.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct PlotOptions {
    /// [`Format::Png`] or [`Format::Svg`].
    pub format: Format,
    /// Its width in pixels, from 400 to 8192. The default is 1600.
    pub size: Option<u32>,
    /// How its axes are divided.
    pub scale: PlotScale,
    /// The words above it. Without them, a plot of a run or a sweep shows its rules.
    pub title: Option<String>,
    /// The command that makes it, for the file's metadata.
    pub command: Option<String>,
}

impl PlotOptions {
    /// The usual options, in the format that a file's extension names.
    pub fn for_path(path: impl AsRef<Path>) -> Result<Self> {
        match Format::of_path(&path) {
            Ok(format @ (Format::Png | Format::Svg)) => Ok(Self { format, ..Self::default() }),
            _ => Err(Error::usage(format!(
                "`{}` names no kind of plot; end it in .png or .svg",
                path.as_ref().display()
            ))
            .at("plot")),
        }
    }

    /// A sentence for people if the title has letters that the plot cannot show.
    pub fn note(&self) -> Option<String> {
        let title = self.title.as_deref().filter(|_| self.format == Format::Png);
        title.and_then(crate::notes::missing_letters)
    }

    /// The width, unless it or the format is refused.
    pub(super) fn check(&self) -> Result<usize> {
        match (self.format, self.size.unwrap_or(USUAL_WIDTH)) {
            (Format::Png | Format::Svg, width) if WIDTHS.contains(&width) => Ok(width as usize),
            (Format::Png | Format::Svg, width) => Err(Error::usage(format!(
                "a plot cannot be {width} pixels wide; give {} to {}",
                WIDTHS.start(),
                WIDTHS.end()
            ))
            .at("size")),
            _ => Err(Error::usage("a plot is a PNG or an SVG; choose one of those").at("plot")),
        }
    }
}
