//! Pictures.

use std::path::PathBuf;

use gambado_core::{Error, Result, parse_count};
use gambado_picture::{Format, Options, Painter, Picture, parse_region};
use gambado_store::Saved;
use pyo3::prelude::*;

use crate::fault::Outcome;
use crate::plan::Plan;
use crate::watch::Watch;

/// The options of a picture, as they are typed on the command line.
#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub struct Look {
    /// A file's name, which gives the format.
    name: PathBuf,
    size: Option<String>,
    region: Option<String>,
    colors: Option<String>,
    background: Option<String>,
    legend: bool,
    annotate: Option<String>,
    frames: Option<String>,
}

impl Look {
    pub fn options(&self) -> Result<Options> {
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
        Ok(options)
    }

    pub fn draw(&self, plan: &Plan, watch: &mut Watch) -> Outcome<Vec<u8>> {
        let options = self.options()?;
        let kept = plan.saved.as_ref().map(|saved| Picture::from_saved(saved, &options));
        let picture = match kept.transpose()?.flatten() {
            Some(picture) => picture,
            None => {
                let mut painter = Painter::new(&plan.rules, plan.goal, &options)?;
                let mut run = plan.start()?;
                watch.drive(&mut run, plan.goal, painter.wants(), |_, slice, _, _| {
                    painter.paint(slice)?;
                    Ok(true)
                })?;
                painter.finish(&run)?
            }
        };
        let (mut bytes, mut checked) = (Vec::new(), Ok(()));
        let written = picture.write(&mut bytes, &mut |_| {
            checked = std::mem::replace(&mut checked, Ok(())).and_then(|()| watch.check(0));
            checked.is_ok()
        });
        checked?;
        written?;
        Ok(bytes)
    }
}

/// Whether a file holds a saved run, which no picture may replace.
#[pyfunction]
pub fn holds_run(path: PathBuf) -> bool {
    Saved::recognises(path)
}
