//! Files to take away, made by the same code as on the command line.

use std::cell::Cell;
use std::io::Write;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::Duration;

use gambado_core::internal::memory::take_growth;
use gambado_core::internal::words::{capitalised, grouped, in_units};
use gambado_core::view::{TermList, Terms, View};
use gambado_core::{
    Error, Progress, Reason, Result, Rules, Run, Summary, Watcher, catalogue, parse_count, program,
};
use gambado_picture::{Options, Picture};
use serde::Deserialize;

use super::board::CellValues;
use super::host::{Admits, Clock, Host};
use super::limits;
use super::message::{Answer, Refusal, Reply, Request};
use super::run::{Session, check_reach};

/// Up to this many cells or moves are quickly computed again. More are drawn from their tiles.
const REDRAWN: u64 = 1 << 26;

/// The remarks on a b-file that are passed on.
const MOST_NOTES: usize = 4;

/// Keeps the exports that are under way within their limits.
pub(crate) struct Exports {
    under_way: AtomicUsize,
    clock: Clock,
    admits: Admits,
    /// The bytes that each may hold.
    memory: u64,
}

/// What one export may take. The export counts as under way until this is dropped.
pub(crate) struct ExportBudget<'a> {
    exports: &'a Exports,
    cancelled: &'a dyn Fn() -> bool,
    deadline: Duration,
    /// The most bytes that it has allocated between two checks, once it has had one.
    growth: Cell<Option<u64>>,
}

impl Exports {
    pub(crate) fn new(host: &Host) -> Self {
        let memory = host.memory / limits::EXPORTS as u64;
        Self { under_way: AtomicUsize::new(0), clock: host.clock, admits: host.admits, memory }
    }

    pub(crate) fn begin<'a>(&'a self, request: &Request<'a>) -> Answer<ExportBudget<'a>> {
        let others = self.under_way.fetch_add(1, Ordering::Relaxed);
        let deadline = (self.clock)() + limits::EXPORT_TIME;
        let (cancelled, growth) = (request.cancelled, Cell::new(None));
        let budget = ExportBudget { exports: self, cancelled, deadline, growth };
        if others >= limits::EXPORTS {
            Err(Refusal::new(429, "other exports are under way; wait for them, or cancel one"))?;
        }
        Ok(budget)
    }
}

impl ExportBudget<'_> {
    /// Fails if the export, which holds `held` bytes, should stop now.
    fn check(&self, held: u64) -> Result<()> {
        let Exports { clock, admits, memory, .. } = *self.exports;
        let rise = take_growth().rise;
        let growth = self.growth.get().map_or(0, |growth| growth.max(rise));
        self.growth.set(Some(growth));
        let (reason, cost) = if (self.cancelled)() {
            return Err(Error::because(Reason::Stopped, "the export was cancelled"));
        } else if held > memory {
            (Reason::Memory, in_units(memory))
        } else if !admits(2 * growth) {
            (Reason::Memory, "the memory that is left".to_owned())
        } else if clock() > self.deadline {
            (Reason::Stopped, format!("{} seconds", limits::EXPORT_TIME.as_secs()))
        } else {
            return Ok(());
        };
        let message = format!("this takes over {cost}; ask for less, or use the command line");
        Err(Error::because(reason, message))
    }

    fn watcher(&self) -> impl Watcher {
        |progress: &Progress| self.check(progress.memory())
    }
}

impl Drop for ExportBudget<'_> {
    fn drop(&mut self) {
        self.exports.under_way.fetch_sub(1, Ordering::Relaxed);
    }
}

/// A catalogued sequence, or else a view of some rules.
#[derive(Deserialize)]
pub(crate) struct Sequence {
    sequence: Option<String>,
    rules: Option<String>,
    show: Option<String>,
    #[serde(default)]
    terms: String,
    #[serde(default)]
    language: String,
}

impl Sequence {
    fn view(&self) -> Result<View> {
        let rules: Rules = self.rules.as_deref().unwrap_or_default().parse()?;
        self.show.as_ref().map_or_else(|| Ok(View::usual(&rules)), |show| View::new(&rules, show))
    }

    /// A stand-alone program that prints its terms.
    pub(crate) fn program(&self) -> Result<Reply> {
        let language = self.language.parse()?;
        let text = match &self.sequence {
            Some(id) => program::of_entry(catalogue::find(id)?, language)?,
            None => program::of_view(&self.view()?, language)?,
        };
        Ok(Reply::text(text.into_bytes()))
    }

    pub(crate) fn b_file(&self, budget: &ExportBudget) -> Result<Reply> {
        let count = parse_count(&self.terms).map_err(|error| error.at("terms"))?;
        if !(1..=limits::TERMS).contains(&count) {
            let most = grouped(limits::TERMS);
            let message = format!("give 1 to {most} terms; the command line has no limit");
            return Err(Error::usage(message).at("terms"));
        }
        let mut terms = match &self.sequence {
            Some(id) => catalogue::find(id)?.terms()?,
            None => {
                let view = self.view()?;
                check_reach(view.rules(), budget.exports.memory)?;
                Terms::new(&view)?
            }
        };
        let (first, mut found) = (terms.index(), TermList::new(count as usize));
        terms.drive(&mut found, &mut budget.watcher())?;
        let mut notes = terms.remarks();
        match found.terms.len() as u64 {
            0 => notes.push(format!("there is no term {first}: the sequence ends")),
            len if len < count => {
                notes.push(format!("term {} is the last: the sequence ends", terms.index() - 1));
            }
            _ => {}
        }
        let sentence = |note: &String| capitalised(note.trim_end_matches('.')) + ".";
        let note =
            notes.iter().take(MOST_NOTES).map(sentence).reduce(|all, next| all + " " + &next);
        let mut file = Vec::new();
        for (index, term) in (first..).zip(found.terms) {
            writeln!(file, "{index} {term}").expect("a Vec takes every byte");
        }
        Ok(Reply { note, ..Reply::text(file) })
    }
}

/// The summary of a run with no picture. The site's checks and benchmark ask for it.
#[derive(Deserialize)]
pub(crate) struct BareRun {
    rules: String,
    count: String,
}

impl BareRun {
    pub(crate) fn summary(&self, budget: &ExportBudget) -> Result<Summary> {
        let rules: Rules = self.rules.parse()?;
        check_reach(&rules, budget.exports.memory)?;
        let (mut run, goal) = (Run::new(&rules)?, rules.process().goal(parse_count(&self.count)?));
        run.drive(goal, &mut [], &mut budget.watcher())?;
        Ok(run.summary())
    }
}

/// A PNG of the first `count` cells or moves of some rules. Their session, if it is at hand, may
/// spare computing them again.
pub(crate) fn picture(
    rules: &Rules,
    session: Option<&Session>,
    count: u64,
    options: &Options,
    budget: &ExportBudget,
) -> Result<Vec<u8>> {
    if options.size.is_some_and(|size| size > limits::PICTURE) {
        let message = format!("the limit is {} pixels; `gambado draw` goes on", limits::PICTURE);
        return Err(Error::usage(message).at("size"));
    }
    let played = session.filter(|session| session.values.formulas().is_none());
    let whole = played.filter(|session| count > REDRAWN && count == session.shown(None));
    let picture = match whole.map(|session| &session.values) {
        Some(CellValues::Tiled(atlas, _)) => Picture::from_atlas(atlas, options)?,
        _ => Picture::draw_watched(
            rules,
            rules.process().goal(count),
            options,
            &mut budget.watcher(),
        )?,
    };
    let mut file = Vec::new();
    let written = picture.write(&mut file, &mut |_| budget.check(0).is_ok());
    written.or_else(|fault| budget.check(0).and(Err(fault))).map(|()| file)
}
