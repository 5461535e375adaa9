//! `identify`: the catalogued sequences that contain some terms.
//!
//! Every entry is computed afresh. Its allowance is a count of steps and not a time, so the
//! answer is the same on every machine.

use std::io::{self, Write};

use gambado_core::catalogue::{self, Entry};
use gambado_core::view::TermSink;
use gambado_core::{Error, Process, Progress, Result, parse_count, parse_integer};
use serde::Serialize;

use crate::fault::Outcome;
use crate::outputs::summary::print_json;
use crate::progress::ProgressBar;
use crate::threads;

/// An entry whose latest terms begin the query may take this many times its allowance.
const MORE_IF_PROMISING: u64 = 64;

#[derive(clap::Args)]
pub struct Args {
    /// Consecutive terms, with commas or spaces between them
    #[arg(value_name = "TERM", required = true)]
    query: Vec<String>,
    /// Search the first N terms of each sequence, or fewer where they are costly
    #[arg(long, value_name = "N", default_value = "2500", value_parser = parse_count)]
    terms: u64,
    /// Print the matches as a JSON array
    #[arg(long)]
    json: bool,
}

/// Where an entry has the terms.
#[derive(Serialize)]
struct Match {
    id: &'static str,
    /// The index of the first.
    index: i64,
    /// The query's terms minus the entry's.
    shift: i64,
    title: &'static str,
    #[serde(skip)]
    skipped: u64,
}

pub fn run(args: Args) -> Outcome {
    let query = parse_query(&args.query.join(" "))?;
    let depth = args.terms.max(query.len() as u64);
    let mut matches = search_all(&query, depth)?;
    matches.sort_by_key(|found| (found.shift != 0, found.skipped, found.id));
    let printed = if args.json { print_json(&matches) } else { print(&matches) };
    if matches.is_empty() {
        return Err(Error::failure(format!(
            "no catalogued sequence has these terms, or the same shifted by one, among its first \
             {depth} (fewer where they are costly); `--terms {}` searches deeper",
            depth.saturating_mul(10)
        ))
        .into());
    }
    printed
}

fn print(matches: &[Match]) -> Outcome {
    let mut out = io::stdout().lock();
    for Match { id, index, shift, title, .. } in matches {
        let shifted = [", shifted: yours are 1 less", "", ", shifted: yours are 1 more"];
        writeln!(out, "{id} from n = {index}{}. {title}", shifted[(shift + 1) as usize])?;
    }
    Ok(())
}

/// Reads terms as they are pasted from the OEIS or from a program's output.
fn parse_query(text: &str) -> Result<Vec<i64>> {
    let text = text.replace("...", " ").replace('−', "-");
    let words = text.split(|c: char| c.is_whitespace() || ",;[](){}…".contains(c));
    let words = words.map(|word| word.trim_end_matches('.')).filter(|word| !word.is_empty());
    let query = words.map(parse_integer).collect::<Result<Vec<_>>>()?;
    if query.is_empty() {
        return Err(Error::usage("there are no terms; give some, as in `identify 1, 10, 3, 6, 9`"));
    }
    Ok(query)
}

/// Searches the entries on all cores.
fn search_all(query: &[i64], depth: u64) -> Result<Vec<Match>> {
    let entries = catalogue::entries();
    let search = |entry| search(entry, query, depth);
    threads::fan_out(entries, search, |results| {
        let mut progress = ProgressBar::new("sequences", 0, Some(entries.len() as u64));
        let results = results.into_iter().zip(1..).inspect(|&(_, done)| progress.set(done));
        results.filter_map(|(result, _)| result.transpose()).collect()
    })
}

/// The effort that an entry may take for each term that is to be searched.
fn allowance(entry: &Entry) -> u64 {
    match entry.rules().map(|rules| rules.process()) {
        Ok(Process::Place) => 4000,
        Ok(_) => 100,
        Err(_) => 200,
    }
}

/// The first place among an entry's first `depth` terms that has the query, or failing that the
/// query shifted by one.
fn search(entry: &'static Entry, query: &[i64], depth: u64) -> Result<Option<Match>> {
    let allowance = allowance(entry).saturating_mul(depth);
    let mut search = Search {
        entry,
        query,
        depth,
        allowance,
        latest: Vec::new(),
        skipped: 0,
        best: None,
        over: false,
    };
    entry.terms()?.drive(&mut search, &mut ())?;
    Ok(search.best)
}

struct Search<'a> {
    entry: &'static Entry,
    query: &'a [i64],
    depth: u64,
    /// The effort that the entry may take.
    allowance: u64,
    /// The latest terms, and the count of those before them.
    latest: Vec<i64>,
    skipped: u64,
    best: Option<Match>,
    /// Whether it has found the query itself, or used up its allowance.
    over: bool,
}

impl TermSink for Search<'_> {
    fn room(&self) -> usize {
        let left = if self.over { 0 } else { self.depth - self.skipped - self.latest.len() as u64 };
        usize::try_from(left).unwrap_or(usize::MAX)
    }

    fn take(&mut self, terms: &[i64], progress: &Progress) -> Result<()> {
        let Self { entry, query, .. } = *self;
        self.latest.extend(terms);
        for window in self.latest.windows(query.len()) {
            let (skipped, index) = (self.skipped, entry.offset() + self.skipped as i64);
            let better = shift(window, query).filter(|&shift| shift == 0 || self.best.is_none());
            if let Some(shift) = better {
                self.best =
                    Some(Match { id: entry.id(), index, shift, title: entry.title(), skipped });
                self.over = shift == 0;
            }
            if self.over {
                return Ok(());
            }
            self.skipped += 1;
        }
        self.latest.drain(..self.latest.len().saturating_sub(query.len() - 1));
        let promising =
            self.skipped == 0 && self.latest.len() >= 2 && shift(&self.latest, query).is_some();
        let factor = if promising { MORE_IF_PROMISING } else { 1 };
        self.over = progress.effort() > self.allowance.saturating_mul(factor);
        Ok(())
    }
}

/// What the start of `query` exceeds each of `terms` by, if that is -1, 0 or 1.
fn shift(terms: &[i64], query: &[i64]) -> Option<i64> {
    let shift = query[0].checked_sub(terms[0]).filter(|shift| (-1..=1).contains(shift))?;
    let mut pairs = query.iter().zip(terms);
    pairs.all(|(asked, term)| asked.checked_sub(*term) == Some(shift)).then_some(shift)
}
