//! A finished run, ready to be written in its format.

use gambado_core::{Goal, Rules};
use gambado_store::Atlas;

use crate::canvas::Canvas;
use crate::facts::LegendFacts;
use crate::frame::Scope;
use crate::layout::Layout;
use crate::proved::Proved;
use crate::recording::Recording;
use crate::{Format, Options, Palette};

/// Where the cells come from.
pub(crate) enum Source {
    /// The canvas, until it is taken.
    Painted(Option<Canvas>),
    Recording(Recording),
    Atlas(Atlas),
}

/// The picture of a run. Much of the drawing happens as it is written.
///
/// ```
/// use gambado_picture::{Format, Options, Picture};
///
/// let rules = "place knight knight".parse()?;
/// let mut options = Options::default();
/// options.format = Format::Text;
/// options.region = Some(gambado_picture::parse_region("-1,0,1,1")?);
/// let text = Picture::draw(&rules, options.goal(&rules)?, &options)?.into_bytes()?;
/// assert_eq!(text, b"#2--#2--#1\n |       |\n#1  #1--#2\n");
/// # Ok::<(), gambado_core::Error>(())
/// ```
pub struct Picture {
    pub(crate) rules: Rules,
    pub(crate) goal: Goal,
    pub(crate) options: Options,
    pub(crate) palette: Palette,
    pub(crate) layout: Layout,
    /// The cells of the run, whichever of them are shown.
    pub(crate) whole: Scope,
    pub(crate) facts: LegendFacts,
    pub(crate) source: Source,
    /// The cells after those of the source, if the run has jumped over them.
    pub(crate) proved: Option<Proved>,
}

impl Picture {
    /// About how many more bytes it needs for its pixels while it is written.
    pub fn memory(&self) -> u64 {
        // An animation holds two frames, their differences, and what is made of those.
        const ANIMATED: usize = 16;
        let (width, height) = (self.layout.frame.width, self.layout.frame.height);
        (match (self.options.format, &self.source) {
            (Format::Svg | Format::Text, _) | (_, Source::Painted(_)) => 0,
            (Format::Png, _) => Canvas::memory(width, height),
            _ => Canvas::memory(width, height) + ANIMATED * width * height,
        }) as u64
    }
}
