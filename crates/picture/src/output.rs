//! Writing a picture in its format.

use std::io::Write;

use gambado_core::{Error, Reason, Result};

use crate::animation::{Animation, USUAL_FRAMES};
use crate::encode::{self, Metadata, cannot_encode};
use crate::picture::Source;
use crate::rows::{OnProgress, Rows};
use crate::{Format, Image, Picture, diagram, legend, notes, saved};

impl Picture {
    /// The bytes of its file.
    pub fn into_bytes(self) -> Result<Vec<u8>> {
        let mut bytes = Vec::new();
        self.write(&mut bytes, &mut |_| true).map(|()| bytes)
    }

    /// The pixels that its PNG, or the last frame of its animation, would have.
    pub fn into_image(mut self) -> Result<Image> {
        self.pixels(&mut |_| Ok(()))?.image()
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
                let ready = matches!(self.source, Source::Painted(_)) || self.resampled().is_some();
                let before = if ready && self.proved.is_none() { 0.0 } else { 0.7 };
                let mut pixels = self.pixels(&mut |share| watch(before * share))?;
                let watch = &mut |share| watch(before + (1.0 - before) * share);
                return encode::write_png(&mut *pixels, &metadata, out, watch);
            }
            format @ (Format::Gif | Format::Apng) => {
                let Source::Recording(recording) = &self.source else {
                    return Err(saved::not_animated());
                };
                let wanted = self.options.frames.unwrap_or(USUAL_FRAMES);
                let frames = recording.len.clamp(2, wanted.into()) as u32;
                let size = self.size(self.legend().as_ref());
                let mut animation = Animation::new(format, size, frames, &metadata, out)?;
                let mut last =
                    self.page(frames, &mut |page| animation.add(page.image()?), watch)?;
                animation.add(last.image()?)?;
                return animation.finish();
            }
            Format::Svg => self.svg(&metadata, watch)?,
            Format::Text => self.text(watch)?,
        };
        out.write_all(text.as_bytes()).map_err(cannot_encode)
    }

    fn text(&mut self, watch: OnProgress) -> Result<String> {
        let diagram = diagram::diagram(&self.grid(watch)?, &self.rules, self.layout.annotation)?;
        if let Some(region) = self.options.region.filter(|_| diagram.is_empty()) {
            return Err(Error::usage(notes::unreached(&self.rules, region)).at("region"));
        }
        let legend = self.options.legend.then(|| self.subject().join(", "));
        let below = String::from_iter(
            self.options.caption.iter().chain(&legend).map(|line| format!("{line}\n")),
        );
        Ok(if below.is_empty() { diagram } else { format!("{diagram}\n{below}") })
    }

    fn subject(&self) -> [String; 2] {
        legend::subject(&self.rules, &self.facts, self.options.title.as_deref())
    }

    fn metadata(&self) -> Metadata {
        let [name, _] = self.subject();
        let title = self.options.caption.clone().unwrap_or(name);
        encode::metadata(Some(title), Some(self.options.command(&self.rules, self.goal)))
    }
}
