//! The catalogued sequences that have some terms, or that begin like them.
//!
//! Every entry is computed afresh. Its allowance is a count of steps and not a time, so the
//! answer is the same on every machine.

use gambado_core::catalogue::{self, Entry};
use gambado_core::view::TermSink;
use gambado_core::{Process, Progress, Result};

use super::computed::Sequence;
use super::matcher::{Matcher, Query, Relative};
use crate::progress::ProgressBar;
use crate::threads;

/// How many of each sequence's first terms are searched, unless the user says.
pub const DEPTH: u64 = 2500;

/// How many relatives are named after the matches, unless the user says.
pub const NEAREST: usize = 5;

/// An entry that begins like the query may take this many times its allowance.
const MORE_IF_PROMISING: u64 = 64;

/// The terms in an address to search at. An entry's own line of data may not have many more.
const SEARCHED: usize = 10;

/// How far into each sequence the start of a relative is looked for, when nothing else is asked.
const NEAR_START: u64 = 20;

/// The catalogued sequences that begin with all of some terms, or nearly so, and then the nearest others.
pub fn relatives(terms: &[i64]) -> Result<Vec<Relative>> {
    let found = Query::list(terms).map(|query| in_catalogue(&query, NEAR_START)).transpose()?;
    Ok(rank(found.unwrap_or_default(), NEAREST))
}

/// The matches, best first, and then so many of the `nearest` others. Each sequence is named once.
pub fn rank(mut found: Vec<Relative>, nearest: usize) -> Vec<Relative> {
    found.sort_by(|a, b| a.id.cmp(&b.id).then(a.rank().cmp(&b.rank())));
    found.dedup_by(|a, b| a.id == b.id);
    found.sort_by_key(Relative::rank);
    found.truncate(found.partition_point(|found| found.whole).saturating_add(nearest));
    found
}

/// The address of the OEIS's own search for the first of some terms.
pub fn search_url(terms: &[i64]) -> String {
    let terms = Vec::from_iter(terms.iter().take(SEARCHED).map(i64::to_string));
    format!("https://oeis.org/search?q={}", terms.join(","))
}

/// Searches the first `depth` terms of every entry, on all cores.
pub fn in_catalogue(query: &Query, depth: u64) -> Result<Vec<Relative>> {
    let entries = catalogue::entries();
    let search = |entry: &'static Entry| {
        let rate = allowance(entry.rules().ok().map(|rules| rules.process()));
        let mut search = Search {
            matcher: Matcher::new(query, Some(entry.offset()), depth),
            allowances: [depth, depth.max(query.len() as u64).saturating_mul(MORE_IF_PROMISING)]
                .map(|terms| rate.saturating_mul(terms)),
            spent: false,
        };
        entry.terms()?.drive(&mut search, &mut ())?;
        Ok(search.matcher.finish(entry.id(), Some(entry.title())))
    };
    threads::fan_out(entries, search, |results| {
        let mut progress = ProgressBar::new("sequences", 0, Some(entries.len() as u64));
        let results = results.into_iter().zip(1..).inspect(|&(_, done)| progress.set(done));
        results.filter_map(|(result, _)| result.transpose()).collect()
    })
}

/// Up to `depth` first terms of a sequence, for as much effort as a promising entry may take.
pub fn first_terms(sequence: &Sequence, depth: u64) -> Result<Vec<i64>> {
    let process = match sequence {
        Sequence::Given(recipe) => Some(recipe.view.rules().process()),
        Sequence::Catalogued(_) => None,
    };
    let allowance = allowance(process).saturating_mul(depth).saturating_mul(MORE_IF_PROMISING);
    let (mut terms, mut found) = (sequence.terms()?, Vec::new());
    let most = depth.min(Query::MOST as u64) as usize;
    while found.len() < most
        && terms.effort() <= allowance
        && terms.advance(most - found.len(), &mut found)?
    {}
    Ok(found)
}

/// The effort that a sequence may take for each term that is to be searched.
fn allowance(process: Option<Process>) -> u64 {
    match process {
        Some(Process::Place) => 4000,
        Some(_) => 100,
        None => 200,
    }
}

struct Search<'a> {
    matcher: Matcher<'a>,
    /// The effort that the entry may take, and that while it is promising.
    allowances: [u64; 2],
    spent: bool,
}

impl TermSink for Search<'_> {
    fn room(&self) -> usize {
        if self.spent { 0 } else { usize::try_from(self.matcher.wanted()).unwrap_or(usize::MAX) }
    }

    fn take(&mut self, terms: &[i64], progress: &Progress) -> Result<()> {
        terms.iter().for_each(|&term| self.matcher.take(term));
        // A term counts as effort too, since a listing of a board may report none.
        let effort = progress.effort().max(self.matcher.count);
        self.spent = effort > self.allowances[usize::from(self.matcher.promising())];
        Ok(())
    }
}
