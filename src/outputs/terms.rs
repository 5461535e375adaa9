//! `--show`: a view of the run on stdout.

use gambado_core::board::Board;
use gambado_core::internal::USUAL_TERMS;
use gambado_core::view::{Listing, Terms, View, ViewSink};
use gambado_core::{Error, Goal, Process, Result, Rules, Status, Tuning, shell_join};
use gambado_store::Saved;

use super::plot::PlotArgs;
use super::printer::{Printer, TermsArgs, parse_index};
use super::tell;
use crate::args::MemoryArgs;
use crate::fault::Outcome;
use crate::watch::Terminal;

/// Why there are no more terms of a finite sequence.
const ENDED: &str = "the sequence ends";

/// `--show`, and which of its terms to print.
#[derive(clap::Args)]
#[command(next_help_heading = "Terms")]
pub struct ShowArgs {
    /// Print terms in place of the summary: a source and then any transforms, as in `cells:1` or
    /// 'empty | differences'. With a count such as --moves, every term up to there is the default
    #[arg(long, value_name = "VIEW")]
    show: Option<String>,
    /// The index n of the first term [default: 1, or the first cell, ring or key]
    #[arg(long, value_name = "I", value_parser = parse_index)]
    offset: Option<i64>,
    #[command(flatten)]
    terms: TermsArgs,
}

impl ShowArgs {
    /// The printer for a run towards `goal`, if `--show` was given. `counted` says that the user chose
    /// that goal.
    pub fn output(
        &self,
        rules: &Rules,
        goal: Goal,
        counted: bool,
        json: bool,
        double_check: bool,
    ) -> Outcome<Option<Showing>> {
        let usual = View::usual(rules).to_string();
        // The plot of a placement's run is one of shares.
        let plots = self.plot().is_given() && rules.process() != Process::Place;
        let prints = !(plots && self.plots_run());
        let text = if plots && !self.is_given() { Some(usual) } else { self.text(&usual)? };
        let Some(text) = text else { return Ok(None) };
        let (view, mut printer) =
            self.prepare(View::new(rules, &text)?, goal, counted || !prints, json && prints)?;
        if !prints {
            printer.only_plot();
        }
        // The run's own bar would garble the terms on a terminal, and has no total without a count.
        let shows_progress = prints && (printer.on_terminal() || goal == Goal::End);
        printer.unit = shows_progress.then_some(rules.process().unit());
        let view = ViewSink::new(&view, goal, printer.skipped(), printer).checked(double_check);
        Ok(Some(Showing { view, prints, shows_progress, goal }))
    }

    /// Prints a view of a saved run, as far as that has come. Without `--show` it is the usual one.
    pub fn of_saved(
        &self,
        saved: &Saved,
        json: bool,
        tuning: Tuning,
        memory: &MemoryArgs,
    ) -> Outcome {
        let (rules, goal) = (saved.rules(), saved.replay_goal());
        let view =
            self.show.as_ref().map_or(Ok(View::usual(rules)), |text| View::new(rules, text))?;
        let (view, mut printer) = self.prepare(view, goal, true, json)?;
        printer.unit = Some(rules.process().unit());
        let view = view.with_offset(0);
        let terms = match saved.kept_terms(&view)? {
            Some(terms) => terms,
            None => {
                tell(
                    "note: the file does not hold what this view needs, so the run is played again",
                );
                Terms::within(&view, goal, tuning)?
            }
        };
        let cause = if goal == Goal::End { ENDED } else { "no more are final in the saved run" };
        print_until(terms, printer, cause, memory)
    }

    /// The options for the terms of a catalogued sequence, which has a view of its own.
    pub fn of_entry(&self, id: &str) -> Result<&TermsArgs> {
        match (&self.show, self.offset) {
            (None, None) => Ok(&self.terms),
            _ => Err(Error::usage(format!(
                "{id} has its own view and offset; to change them, edit the command that `gambado \
                 info {id}` prints"
            ))),
        }
    }

    /// A view with any columns, and its printer.
    fn prepare(
        &self,
        mut view: View,
        goal: Goal,
        counted: bool,
        json: bool,
    ) -> Outcome<(View, Printer)> {
        if let Some(columns) = &self.terms.columns {
            view = view.with_columns(columns)?;
        }
        let endless = view.endless(goal);
        if endless && self.terms.all {
            return Err(never_ends(&format!("`--show {view}`")).into());
        }
        let usual = (endless || !counted).then_some(USUAL_TERMS);
        let offset = self.offset.unwrap_or(view.offset());
        let mut printer = Printer::new(&self.terms, offset, usual, json)?;
        printer.subject =
            Some(format!("{} --show {}", view.rules(), shell_join(&[view.to_string()])));
        Ok((view, printer))
    }

    /// Prints the view of a board on which nothing is played. Tells whether one was asked for.
    pub fn list(&self, board: Board, first: u64, json: bool, memory: &MemoryArgs) -> Outcome<bool> {
        let text = self.text("number")?.or(self.plot().is_given().then(|| "number".to_owned()));
        let Some(text) = text else { return Ok(false) };
        let mut listing = Listing::new(board, first, &text)?;
        if let Some(columns) = &self.terms.columns {
            listing = listing.with_columns(columns)?;
        }
        if listing.endless() && self.terms.all {
            let message = format!("`--show {listing}` never ends; give --terms in place of --all");
            return Err(Error::usage(message).into());
        }
        let offset = self.offset.unwrap_or(listing.offset());
        let usual = (listing.endless() || board.size().is_none()).then_some(USUAL_TERMS);
        let mut printer = Printer::new(&self.terms, offset, usual, json)?;
        printer.unit = Some("cells");
        printer.subject =
            Some(format!("cell --board {board} --show {}", shell_join(&[listing.to_string()])));
        print(listing.with_offset(0).terms(), printer, memory).map(|()| true)
    }

    pub fn plot(&self) -> &PlotArgs {
        &self.terms.plot
    }

    /// Whether a plot of the run itself was asked for, with no view or count of terms.
    pub fn plots_run(&self) -> bool {
        self.plot().is_given() && !self.is_given() && self.terms.given().is_none()
    }

    /// Whether a view or a table was asked for.
    fn is_given(&self) -> bool {
        self.show.is_some() || self.terms.columns.is_some()
    }

    /// The view, if there is to be one. `--columns` alone takes the `usual` one.
    fn text(&self, usual: &str) -> Outcome<Option<String>> {
        match self.terms.given().or(self.offset.map(|_| "--offset")) {
            _ if self.is_given() => Ok(Some(self.show.as_deref().unwrap_or(usual).to_owned())),
            Some(flag) => Err(Error::usage(format!(
                "{flag} needs a view; add one, such as `--show {usual}`"
            )))?,
            None => Ok(None),
        }
    }
}

/// Computes and prints the terms that `printer` wants.
pub fn print(terms: Terms, printer: Printer, memory: &MemoryArgs) -> Outcome {
    print_until(terms, printer, ENDED, memory)
}

/// The same, where `cause` is why the terms may run out.
fn print_until(
    mut terms: Terms,
    mut printer: Printer,
    cause: &str,
    memory: &MemoryArgs,
) -> Outcome {
    terms.skip_to(terms.index().saturating_add_unsigned(printer.skipped()))?;
    let driven = terms.drive(&mut printer, &mut Terminal::new(memory));
    let finished = printer.finish(driven.is_ok().then_some(cause));
    driven?;
    terms.proof().into_iter().for_each(tell);
    finished
}

/// The refusal of `--all`.
pub fn never_ends(what: &str) -> Error {
    Error::usage(format!(
        "{what} comes from a run that never ends, so --all would not either; give a count with --terms"
    ))
}

pub struct Showing {
    pub view: ViewSink<Printer>,
    /// Whether the terms take the place of the summary. If not, they are only plotted.
    pub prints: bool,
    /// Whether the printer shows progress, in place of the run.
    pub shows_progress: bool,
    goal: Goal,
}

impl Showing {
    /// Completes the terms of a run that came to `status`, or that stopped short.
    pub fn finish(self, status: Option<Status>) -> Outcome {
        let cause = match self.goal.count() {
            _ if self.view.is_done() => Some(ENDED.to_owned()),
            Some((unit, count)) if status == Some(Status::Reached) => {
                Some(format!("no more are final within --{unit} {count}"))
            }
            _ => None,
        };
        self.view.into_inner().finish(cause.as_deref())
    }
}
