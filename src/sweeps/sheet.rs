//! `-o`: a contact sheet, with a captioned thumbnail of each case.

use std::path::PathBuf;

use gambado_core::sweep::{Sweep, Value};
use gambado_core::{Error, Goal, Result, Summary, parse_count};
use gambado_host::Replacement;
use gambado_picture::{Color, ContactSheet, Options};

use super::entry::Entry;
use crate::fault::Outcome;
use crate::outputs::plot::{DRAWN, PlotArgs};
use crate::outputs::tell_notes;
use crate::words::command_line;

/// The most pixels in all the thumbnails of a sheet, which are held in memory.
const MAX_PIXELS: u64 = 1 << 28;

const MAX_THUMBNAILS: u64 = 10_000;

#[derive(clap::Args)]
#[command(next_help_heading = "Contact sheet")]
pub struct SheetArgs {
    /// Draw a captioned thumbnail of each case, all in one PNG file. Two variables make a matrix
    #[arg(short, long, value_name = "PICTURE", group = DRAWN)]
    output: Option<PathBuf>,
    /// The side of each thumbnail
    #[arg(long, value_name = "PIXELS", default_value = "256", value_parser = parse_size)]
    #[arg(requires = "output")]
    size: u32,
    /// The colours, as for a single picture
    #[arg(long, value_name = "COLORS", requires = "output")]
    colors: Option<String>,
    /// The colour of empty and unvisited cells
    #[arg(long, value_name = "COLOR", requires = "output")]
    background: Option<Color>,
}

pub struct Sheet {
    file: Replacement,
    options: Options,
    sheet: ContactSheet,
    /// If there are two variables, their names and their values so far.
    matrix: Option<([String; 2], Vec<[Value; 2]>)>,
}

impl SheetArgs {
    /// The count of cells that gives a thumbnail one for each pixel, if a sheet is asked for.
    pub fn cells(&self) -> Option<u64> {
        self.output.as_ref().map(|_| u64::from(self.odd_size()).pow(2))
    }

    /// Whole rings of the square spiral are an odd count of cells across.
    fn odd_size(&self) -> u32 {
        (self.size - 1) | 1
    }

    /// The sheet for `total` cases of a sweep, if one is asked for.
    pub fn start(
        &self,
        sweep: &Sweep,
        total: Option<u64>,
        plot: &PlotArgs,
    ) -> Result<Option<Sheet>> {
        let Some(path) = &self.output else { return Ok(None) };
        plot.keep_apart_from(Some(path))?;
        let most = (MAX_PIXELS / u64::from(self.size).pow(2)).min(MAX_THUMBNAILS);
        let fault = if sweep.settles() {
            "`settle` draws nothing; for a contact sheet, sweep `place`".to_owned()
        } else if path.extension().is_none_or(|end| !end.eq_ignore_ascii_case("png")) {
            format!("a contact sheet is a PNG, and `{}` is not; end it in .png", path.display())
        } else if path.to_string_lossy().contains('{') {
            format!("all the cases go on one sheet, so `{}` cannot hold a variable", path.display())
        } else if total.is_none_or(|total| total > most) {
            format!(
                "a sheet holds at most {most} thumbnails of {} pixels; narrow the sweep, lower \
                 --size, or draw a sheet for each --shard",
                self.size
            )
        } else {
            let mut options = Options::default();
            // One spare pixel would cause moire.
            let goal = sweep.cases().next().and_then(|case| sweep.goal(&case.ok()?).ok());
            let size = if goal == self.cells().map(Goal::Cells) && goal.is_some() {
                self.odd_size()
            } else {
                self.size
            };
            (options.size, options.colors) = (Some(size), self.colors.clone());
            options.background = self.background;
            let example = sweep.example()?;
            gambado_picture::Palette::new(&example, self.colors.as_deref(), self.background)?;
            let (file, mut sheet) = (Replacement::begin(path)?, ContactSheet::new());
            sheet.set_command(command_line());
            let letters = plot.title.as_ref().and_then(|title| sheet.set_title(title));
            tell_notes(options.notes(&example).into_iter().chain(letters));
            let matrix = sweep.names().as_array().map(|names| (names.clone(), Vec::new()));
            return Ok(Some(Sheet { file, options, sheet, matrix }));
        };
        Err(Error::usage(fault))
    }
}

impl Sheet {
    pub fn options(&self) -> Options {
        self.options.clone()
    }

    /// Takes an entry's thumbnail. A case that failed has a blank.
    pub fn add(&mut self, entry: &mut Entry) {
        if let Some((_, values)) = &mut self.matrix {
            values.extend(entry.case.values().as_array().cloned());
        }
        let (Some(image), Ok(finding)) = (entry.thumbnail.take(), &entry.result) else {
            return self.sheet.add_blank(format!("{}\nfailed", entry.case));
        };
        let remark = match &finding.summary {
            Summary::Walk(walk) if finding.capped => format!("\ncapped at {}", walk.moves),
            Summary::Walk(walk) => format!("\ntrapped at move {}", walk.moves),
            _ => String::new(),
        };
        self.sheet.add(image, format!("{}{remark}", entry.case));
    }

    pub fn write(mut self) -> Outcome {
        if let Some((names, values)) = self.matrix {
            self.sheet.set_matrix(names, values);
        }
        Ok(self.file.commit(|out| self.sheet.write_png(out))?)
    }
}

fn parse_size(text: &str) -> Result<u32> {
    match parse_count(text)? {
        size @ 16..=4096 => Ok(size as u32),
        _ => Err(Error::usage(format!("`{text}` is out of range; give 16 to 4096"))),
    }
}
