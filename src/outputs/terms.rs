//! `--show`: a view of the run on stdout.

use gambado_core::internal::USUAL_TERMS;
use gambado_core::view::{Flow, View, Viewer};
use gambado_core::{Error, Goal, Rules, Run, Slice, Status, Wants};

use super::printer::{Printer, TermsArgs, parse_index};
use crate::drive::Output;
use crate::fault::{Fault, Outcome};
use crate::interrupt;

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
    ) -> Outcome<Option<Box<dyn Output>>> {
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
        let printer = Printer::new(&self.terms, offset, usual, json)?;
        let mut viewer = Viewer::new(&view, goal);
        viewer.skip(printer.skipped());
        Ok(Some(Box::new(Shown {
            viewer,
            printer,
            goal,
            done: false,
            unread: false,
            terms: Vec::new(),
        })))
    }
}

/// The refusal of `--all`.
pub fn never_ends(what: &str) -> Error {
    Error::usage(format!(
        "{what} comes from a run that never ends, so --all would not either; give a count with --terms"
    ))
}

struct Shown {
    viewer: Viewer,
    printer: Printer,
    goal: Goal,
    /// Whether the view has no more terms.
    done: bool,
    /// Whether the pipe is closed.
    unread: bool,
    terms: Vec<i64>,
}

impl Shown {
    /// Prints all that is final.
    fn drain(&mut self, run: &Run) -> Outcome {
        let mut flow = Flow::Ready;
        while flow == Flow::Ready && !self.satisfied() {
            if interrupt::requested() {
                return Err(Fault::Interrupted);
            }
            self.terms.clear();
            flow = self.viewer.pull(run, self.printer.room(), &mut self.terms)?;
            self.done = flow == Flow::Done;
            self.printer.print(&self.terms)?;
            if self.uses_terminal() {
                let work = run.position().towards(Goal::End);
                self.printer.show_progress(run.rules().process().unit(), work);
            }
        }
        self.printer.pause()
    }
}

impl Output for Shown {
    fn wants(&self) -> Wants {
        self.viewer.wants()
    }

    fn take(&mut self, slice: &Slice, run: &Run) -> Outcome {
        if self.satisfied() {
            return Ok(());
        }
        self.viewer.feed(slice, run);
        match self.drain(run) {
            // The reader has had enough, but a picture or a saved run may still need the run.
            Err(Fault::ClosedPipe) => {
                self.unread = true;
                Ok(())
            }
            outcome => outcome,
        }
    }

    fn satisfied(&self) -> bool {
        self.done || self.unread || self.printer.room() == 0
    }

    fn uses_terminal(&self) -> bool {
        self.printer.on_terminal() || self.goal == Goal::End
    }

    fn finish(mut self: Box<Self>, run: &Run, status: Option<Status>) -> Outcome {
        if self.unread {
            return Ok(());
        }
        let mut outcome = Ok(());
        if status == Some(Status::Ended) {
            self.viewer.end();
            outcome = self.drain(run);
        }
        let cause = match self.goal.count() {
            _ if self.done => Some(ENDED.to_owned()),
            Some((unit, count)) if status == Some(Status::Reached) => {
                Some(format!("no more are final within --{unit} {count}"))
            }
            _ => None,
        };
        outcome.and(self.printer.finish(cause.as_deref()))
    }
}
