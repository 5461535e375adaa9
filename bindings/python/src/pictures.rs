//! Pictures.

use std::io::Write;
use std::path::PathBuf;

use gambado_core::{Error, Result, Watcher, parse_count};
use gambado_picture::{Format, Options, Painter, Picture, parse_region};
use pyo3::prelude::*;

use crate::plan::Plan;
use crate::watch::Watch;

/// The options of a picture, as they are typed on the command line.
#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub struct PictureOptions {
    /// A file's name, which gives the format.
    pub name: PathBuf,
    size: Option<String>,
    region: Option<String>,
    colors: Option<String>,
    background: Option<String>,
    legend: bool,
    annotate: Option<String>,
    frames: Option<String>,
    title: Option<String>,
}

impl PictureOptions {
    pub fn read(&self) -> Result<Options> {
        let count = |text: &str| {
            let count = u32::try_from(parse_count(text)?);
            count.map_err(|_| Error::usage(format!("`{text}` is too large for a picture")))
        };
        let mut options = Options::default();
        options.format = Format::of_path(&self.name)?;
        options.size = self.size.as_deref().map(count).transpose()?;
        options.region = self.region.as_deref().map(parse_region).transpose()?;
        options.colors = self.colors.clone();
        options.background = self.background.as_deref().map(str::parse).transpose()?;
        options.legend = self.legend;
        options.annotate = self.annotate.as_deref().map(str::parse).transpose()?;
        options.frames = self.frames.as_deref().map(count).transpose()?;
        options.caption = self.title.clone();
        Ok(options)
    }
}

/// The picture of a run: from its file if that has the board, or else by playing it again.
pub fn draw(plan: &Plan, options: &Options, watcher: &mut dyn Watcher) -> Result<Picture> {
    let kept = plan.saved.as_ref().map(|saved| Picture::from_saved(saved, options));
    if let Some(picture) = kept.transpose()?.flatten() {
        return Ok(picture);
    }
    let mut painter = Painter::new(&plan.rules, plan.goal, options)?;
    let run = plan.replay(&mut painter, watcher)?;
    painter.finish(&run)
}

/// Writes a picture's file, and keeps its notes for warnings.
pub fn write(picture: Picture, out: &mut dyn Write, watch: &mut Watch) -> Result<()> {
    watch.notes.extend(picture.notes());
    gambado_host::write_picture(picture, out, watch)
}
