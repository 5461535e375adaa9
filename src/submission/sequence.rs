//! The terms of a submission, double-checked, and what is known of their end.

use std::time::{Duration, Instant};

use gambado_core::internal::{Agreement, DoubleCheck};
use gambado_core::view::{TermList, View, ViewSink};
use gambado_core::walk::WalkSummary;
use gambado_core::{Error, Goal, Process, Progress, Reason, Result, Run, Sink, Tuning, Watcher};

use crate::recipe::Recipe;

/// The terms of a b-file, unless the sequence is finite and has at most `WHOLE`.
const USUAL: usize = 10_000;
const WHOLE: usize = 100_000;

/// The most terms that can be asked for.
const MOST: u64 = 10_000_000;

/// How long it looks for a sequence's end, for a walk's trap, and for the count of terms that is cheap.
const LOOK: Duration = Duration::from_secs(3);

/// A walk is followed for this many moves at most, in search of its trap.
const TRAP_MOVES: u64 = 10_000_000;

pub struct Sequence {
    pub terms: Vec<i64>,
    /// The count of all its terms, if it is known to end.
    pub length: Option<usize>,
    pub agreement: Option<Agreement>,
    /// A walk at its trap, or else as far as it was followed. It is double-checked too.
    pub walk: Option<WalkSummary>,
}

impl Sequence {
    pub fn compute(
        recipe: &Recipe,
        watcher: &mut dyn Watcher,
        notes: &mut Vec<String>,
    ) -> Result<Self> {
        let Recipe { view, goal, .. } = recipe;
        if let Some(count) = recipe.terms.filter(|count| !(1..=MOST).contains(count)) {
            return Err(Error::usage(format!("`--terms {count}` is out of range; give 1 to 10^7")));
        }
        let mut length = None;
        if !view.endless(Goal::End) {
            let (count, ended) =
                count_terms(view, Goal::End, WHOLE + 1, Tuning::default(), watcher)?;
            length = ended.then_some(count);
        }
        let count = match (recipe.terms, length) {
            (Some(count), _) => count as usize,
            (None, Some(length)) => length + 1,
            (None, None) if goal.count().is_some() && !view.endless(*goal) => MOST as usize,
            (None, None) => {
                // The double check takes about as long as the reference engine does.
                let (count, _) = count_terms(view, *goal, USUAL, Tuning::REFERENCE, watcher)?;
                let cut = format!(
                    "the b-file stops at {count} terms, as later ones are costly or fail; --terms asks for more"
                );
                notes.extend((1..USUAL).contains(&count).then_some(cut));
                count.max(1)
            }
        };

        let mut run = Run::new(view.rules())?;
        let mut check = DoubleCheck::new(&run, Some(Default::default()));
        let mut sink = ViewSink::new(view, *goal, 0, TermList::new(count));
        let status = run.drive(*goal, &mut [&mut sink, &mut check], watcher)?;
        check.cover_terms(&sink);
        let agreement = check.confirm(run, *goal, status, watcher)?.double_check;
        let ended = sink.is_done() && *goal == Goal::End;
        let terms = sink.into_inner().terms;
        if terms.is_empty() {
            return Err(Error::failure(format!(
                "`--show {view}` has no term to submit; choose another view"
            )));
        }
        let length = length.or(ended.then_some(terms.len()));
        Ok(Self { terms, length, agreement, walk: follow_walk(view, watcher)? })
    }
}

/// How many terms, up to `most`, come in a short time and before any fault, and whether those are all.
fn count_terms(
    view: &View,
    goal: Goal,
    most: usize,
    tuning: Tuning,
    watcher: &mut dyn Watcher,
) -> Result<(usize, bool)> {
    let mut sink = ViewSink::new(view, goal, 0, TermList::new(most)).checked(false);
    look(&mut Run::with_tuning(view.rules(), tuning)?, goal, &mut [&mut sink], watcher)?;
    let ended = sink.is_done();
    Ok((sink.into_inner().terms.len(), ended))
}

fn follow_walk(view: &View, watcher: &mut dyn Watcher) -> Result<Option<WalkSummary>> {
    let rules = view.rules();
    if rules.process() != Process::Walk {
        return Ok(None);
    }
    let mut run = Run::with_tuning(rules, Tuning::REFERENCE)?;
    look(
        &mut run,
        Goal::Moves(if rules.endless() { USUAL as u64 } else { TRAP_MOVES }),
        &mut [],
        watcher,
    )?;
    let goal = match (run.position().moves, run.summary().as_walk()) {
        (_, Some(walk)) if walk.trapped => Goal::End,
        (moves, _) => Goal::Moves(10u64.pow(moves.checked_ilog10().unwrap_or(0)).min(moves)),
    };
    let mut run = Run::new(rules)?;
    let mut check = DoubleCheck::new(&run, Some(Default::default()));
    let status = run.drive(goal, &mut [&mut check], watcher)?;
    Ok(check.confirm(run, goal, status, watcher)?.summary.as_walk().cloned())
}

/// Drives a run for a short time. Only a request to stop is an error, since what it has found by then holds.
fn look(
    run: &mut Run,
    goal: Goal,
    sinks: &mut [&mut dyn Sink],
    watcher: &mut dyn Watcher,
) -> Result<()> {
    let began = Instant::now();
    let mut timed = |progress: &Progress| match began.elapsed() < LOOK {
        true => watcher.check(progress),
        false => Err(Error::failure("the time is up")),
    };
    match run.drive(goal, sinks, &mut timed) {
        Err(error) if error.reason() == Some(Reason::Stopped) => Err(error),
        _ => Ok(()),
    }
}
