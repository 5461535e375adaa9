//! `--show`: a view of the run on stdout.

use gambado_core::internal::USUAL_TERMS;
use gambado_core::view::{View, ViewSink};
use gambado_core::{Error, Goal, Rules, Status};

use super::printer::{Printer, TermsArgs, parse_index};
use crate::fault::Outcome;

/// Why there are no more terms of a finite sequence.
pub const ENDED: &str = "the sequence ends";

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
        let Some(text) = &self.show else {
            let Some(flag) = self.terms.given().or(self.offset.map(|_| "--offset")) else {
                return Ok(None);
            };
            let usual = View::usual(rules);
            Err(Error::usage(format!("{flag} needs a view; add one, such as `--show {usual}`")))?
        };
        let view = View::new(rules, text)?;
        let endless = view.endless(goal);
        if endless && self.terms.all {
            return Err(never_ends(&format!("`--show {view}`")).into());
        }
        let usual = (endless || !counted).then_some(USUAL_TERMS);
        let offset = self.offset.unwrap_or(view.offset());
        let mut printer = Printer::new(&self.terms, offset, usual, json)?;
        // The run's own bar would garble the terms on a terminal, and has no total without a count.
        let shows_progress = printer.on_terminal() || goal == Goal::End;
        printer.unit = shows_progress.then_some(rules.process().unit());
        let view = ViewSink::new(&view, goal, printer.skipped(), printer).checked(double_check);
        Ok(Some(Showing { view, shows_progress, goal }))
    }
}

/// The refusal of `--all`.
pub fn never_ends(what: &str) -> Error {
    Error::usage(format!(
        "{what} comes from a run that never ends, so --all would not either; give a count with --terms"
    ))
}

pub struct Showing {
    pub view: ViewSink<Printer>,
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
