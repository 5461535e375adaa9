//! `--plot` and `--title`, and the file that a plot goes to.

use std::path::PathBuf;

use gambado_core::{Error, Result};
use gambado_host::Replacement;
use gambado_picture::plot::{Plot, PlotOptions, PlotScale};

use super::tell_notes;
use crate::interrupt;
use crate::words::command_line;

/// The group of the options that `--title` needs one of.
pub const DRAWN: &str = "drawn";

#[derive(clap::Args, Clone, Default)]
#[command(next_help_heading = "Plot", group = clap::ArgGroup::new(DRAWN).multiple(true))]
pub struct PlotArgs {
    /// Plot to a .png or .svg file: the terms against n, a sweep's field against its variables, or
    /// for `place` without --show each player's share by ring
    #[arg(id = "plot", long, value_name = "FILE", group = DRAWN)]
    path: Option<PathBuf>,
    /// linear, log or log-log [default: linear, or log if a few values dwarf the rest]
    #[arg(long, value_name = "SCALE", requires = "plot")]
    plot_scale: Option<PlotScale>,
    /// Caption the plot or the picture
    #[arg(long, value_name = "TEXT", requires = DRAWN)]
    pub title: Option<String>,
}

impl PlotArgs {
    pub fn is_given(&self) -> bool {
        self.path.is_some()
    }

    /// Makes sure of the file before any work is done, if `--plot` was given.
    pub fn open(&self) -> Result<Option<PlotFile>> {
        let Some(path) = &self.path else { return Ok(None) };
        let mut options = PlotOptions::for_path(path)?;
        (options.scale, options.title) = (self.plot_scale.unwrap_or_default(), self.title.clone());
        options.command = Some(command_line());
        interrupt::listen();
        Ok(Some(PlotFile { file: Replacement::begin(path)?, options }))
    }

    /// Refuses a picture that would go to the plot's file.
    pub fn keep_apart_from(&self, picture: Option<&std::path::Path>) -> Result<()> {
        match picture.filter(|&picture| Some(picture) == self.path.as_deref()) {
            Some(path) => Err(Error::usage(format!(
                "-o and --plot both name `{}`; give each a file of its own",
                path.display()
            ))),
            None => Ok(()),
        }
    }
}

pub struct PlotFile {
    file: Replacement,
    options: PlotOptions,
}

impl PlotFile {
    pub fn write(self, plot: &Plot) -> Result<()> {
        if plot.is_empty() {
            return Err(Error::failure(
                "there is nothing to plot; run further, or choose other terms",
            ));
        }
        tell_notes(self.options.note());
        self.file.commit(|out| plot.write(&self.options, out))
    }
}
