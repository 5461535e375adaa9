//! The files of an OEIS submission.

mod draft;
mod sequence;

use std::fmt::Write;

use gambado_core::board::{Bounds, Cell, Lattice};
use gambado_core::describe::Description;
use gambado_core::internal::Agreement;
use gambado_core::program::{self, Language};
use gambado_core::{Goal, Process, Reason, Result, Rules, Watcher};
use gambado_picture::plot::{PlotOptions, TermPlot};
use gambado_picture::{Annotation, Format, Options, Picture};

use crate::recipe::Recipe;
use draft::Draft;
use sequence::Sequence;

pub const FILES: [&str; 6] =
    ["draft.txt", "b-file.txt", "program.py", "program.gp", "picture.png", "plot.png"];

/// The example shows the rectangle round so many cells, but none that is more steps than this from the first.
const EXAMPLE_CELLS: u64 = 49;
const EXAMPLE_REACH: i64 = 7;

/// The most moves in the example, and in the picture of a walk that is not known to end.
const EXAMPLE_MOVES: u64 = 20;
const PICTURE_MOVES: u64 = 10_000;

pub struct Submission {
    /// The bytes of each of [`FILES`], unless it cannot be made for these rules.
    pub files: [Option<Vec<u8>>; 6],
    /// The count of terms in the b-file.
    pub terms: usize,
    pub agreement: Option<Agreement>,
    /// What its author should know.
    pub notes: Vec<String>,
}

pub fn make(recipe: &Recipe, watcher: &mut dyn Watcher) -> Result<Submission> {
    let (view, rules) = (&recipe.view, recipe.view.rules());
    let mut notes = Vec::new();
    let sequence = Sequence::compute(recipe, watcher, &mut notes)?;
    let mut bfile = String::new();
    for (n, term) in (view.offset()..).zip(&sequence.terms) {
        writeln!(bfile, "{n} {term}").expect("memory takes any write");
    }
    let mut plot = TermPlot::new(view.offset());
    plot.extend(&sequence.terms);
    let mut options = PlotOptions::default();
    options.title = Some(Description::of_view(view).name);
    let plot = plot.finish().to_bytes(&options)?;

    let python = optional(program::of_view(view, Language::Python), "program", &mut notes)?;
    let pari = python.as_ref().map(|_| program::of_view(view, Language::Pari)).transpose()?;
    let picture = optional(picture(rules, &sequence, watcher), "picture", &mut notes)?;
    let diagrams = optional(diagrams(rules, watcher), "example", &mut notes)?.unwrap_or_default();
    let draft = Draft::new(view, &sequence, &mut notes)?;
    let draft = draft.text(&diagrams, python.as_deref().zip(pari.as_deref()), picture.is_some());

    let [draft, bfile, python, pari] =
        [Some(draft), Some(bfile), python, pari].map(|text| text.map(String::into_bytes));
    Ok(Submission {
        files: [draft, bfile, python, pari, picture, Some(plot)],
        terms: sequence.terms.len(),
        agreement: sequence.agreement,
        notes,
    })
}

/// A part that the submission can do without. If it cannot be made, a note says why.
fn optional<T>(made: Result<T>, part: &str, notes: &mut Vec<String>) -> Result<Option<T>> {
    match made {
        Err(error) if error.reason() != Some(Reason::Stopped) => {
            notes.push(format!("there is no {part}: {error}"));
            Ok(None)
        }
        made => made.map(Some),
    }
}

fn picture(rules: &Rules, sequence: &Sequence, watcher: &mut dyn Watcher) -> Result<Vec<u8>> {
    let mut options = Options::default();
    options.legend = true;
    let goal = match &sequence.walk {
        Some(walk) if walk.trapped => Goal::End,
        Some(walk) => Goal::Moves(walk.moves.min(PICTURE_MOVES)),
        None => options.goal(rules)?,
    };
    Picture::draw_watched(rules, goal, &options, watcher)?.into_bytes()
}

/// Text diagrams of the first cells, each with the sentence that leads to it.
fn diagrams(rules: &Rules, watcher: &mut dyn Watcher) -> Result<Vec<(String, String)>> {
    let mut options = Options::default();
    options.format = Format::Text;
    let corner = Cell::new(EXAMPLE_REACH, EXAMPLE_REACH);
    options.region = rules.board().bounds(EXAMPLE_CELLS).overlap(Bounds::new(-corner, corner));
    let (goal, shown) = match rules.process() {
        Process::Walk => (
            Goal::Moves(EXAMPLE_MOVES),
            format!(
                "The move on which each cell is first visited, up to move {EXAMPLE_MOVES}, with 0 \
                 for the start and * for the other cells"
            ),
        ),
        Process::Place => {
            (options.goal(rules)?, "The player on each cell, with * for an empty cell".to_owned())
        }
        _ => (options.goal(rules)?, "The value of each cell".to_owned()),
    };
    let layer = if rules.board().lattice() == Lattice::Cubic { ", in the layer z = 0" } else { "" };
    let kinds =
        [(Annotation::Numbers, "The numbers of the cells".to_owned()), (Annotation::Values, shown)];
    let diagram = |(annotation, words)| {
        options.annotate = Some(annotation);
        let bytes = Picture::draw_watched(rules, goal, &options, watcher)?.into_bytes()?;
        Ok((format!("{words}{layer}:"), String::from_utf8_lossy(&bytes).into_owned()))
    };
    kinds.into_iter().map(diagram).collect()
}
