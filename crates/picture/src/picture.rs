//! A finished run, ready to be written in its format.

use std::io::Write;

use gambado_core::{Error, Goal, Reason, Result, Rules, Run, Watcher};
use gambado_store::Atlas;

use crate::animation::{Animation, USUAL_FRAMES};
use crate::canvas::Canvas;
use crate::encode::{self, Metadata, cannot_encode};
use crate::layout::Layout;
use crate::page::Rows;
use crate::story::Story;
use crate::tape::Tape;
use crate::{Format, Image, Options, Painter, Palette, diagram, legend, saved};

/// Where the cells come from.
pub(crate) enum Source {
    /// The canvas, until it is taken.
    Painted(Option<Canvas>),
    Tape(Tape),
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
    pub(crate) story: Story,
    pub(crate) source: Source,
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
        let mut run = Run::new(rules)?;
        run.drive(goal, &mut [&mut painter], watcher)?;
        painter.finish(&run)
    }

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

    /// The bytes of its file.
    pub fn into_bytes(self) -> Result<Vec<u8>> {
        let mut bytes = Vec::new();
        self.write(&mut bytes, &mut |_| true).map(|()| bytes)
    }

    /// The pixels that its PNG, or the last frame of its animation, would have.
    pub fn into_image(mut self) -> Result<Image> {
        self.page(1, &mut |_| Ok(()), &mut |_| Ok(()))?.image()
    }

    /// Writes its file. Now and then `watch` gets the share that is done, from 0 to 1; if it
    /// returns false, the writing stops with an error.
    pub fn write(mut self, out: &mut dyn Write, watch: &mut dyn FnMut(f64) -> bool) -> Result<()> {
        let watch = &mut |share: f64| match watch(share.min(1.0)) {
            true => Ok(()),
            false => Err(Error::because(Reason::Stopped, "the picture was cancelled")),
        };
        let metadata = self.metadata();
        let text = match self.options.format {
            Format::Png => {
                let before = if matches!(self.source, Source::Painted(_)) { 0.0 } else { 0.7 };
                let mut page = self.page(1, &mut |_| Ok(()), &mut |share| watch(before * share))?;
                let watch = &mut |share| watch(before + (1.0 - before) * share);
                return encode::write_png(&mut page, &metadata, out, watch);
            }
            format @ (Format::Gif | Format::Apng) => {
                let Source::Tape(tape) = &self.source else { return Err(saved::not_animated()) };
                let wanted = self.options.frames.unwrap_or(USUAL_FRAMES);
                let frames = tape.len.clamp(2, wanted.into()) as u32;
                let size = self.size(self.legend().as_ref());
                let mut animation = Animation::new(format, size, frames, &metadata, out)?;
                let mut last =
                    self.page(frames, &mut |page| animation.add(page.image()?), watch)?;
                animation.add(last.image()?)?;
                return animation.finish();
            }
            Format::Svg => self.svg(&metadata, watch)?,
            Format::Text => {
                let caption =
                    legend::caption(&self.rules, &self.story, self.options.title.as_deref());
                let text =
                    diagram::diagram(&self.table(watch)?, &self.rules, self.layout.annotation)?;
                if self.options.legend { format!("{text}\n{}\n", caption.join(", ")) } else { text }
            }
        };
        out.write_all(text.as_bytes()).map_err(cannot_encode)
    }

    fn metadata(&self) -> Metadata {
        let [title, _] = legend::caption(&self.rules, &self.story, self.options.title.as_deref());
        vec![
            ("Title", title),
            ("Comment", self.options.command(&self.rules, self.goal)),
            encode::software(),
        ]
    }
}
