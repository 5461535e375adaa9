//! Checks of computed terms against published ones, which serve for nothing else.

mod costs;
mod published;
#[cfg(test)]
mod tests;

use std::fmt;

use gambado_core::catalogue::{self, Entry};
use gambado_core::view::{TermList, Terms};
use gambado_core::{Error, Goal, Progress, Result, Run, Summary};
use sha2::{Digest, Sha256};

use crate::fault::Outcome;
use crate::interrupt;
use published::Published;

/// How much to check.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Depth {
    /// What suits `cargo test`.
    #[cfg(test)]
    Quick,
    Usual,
    Full,
}

/// The cells that [`PLACEMENTS`] cover.
const CELLS: u64 = 100_000_000;

/// Each player's pieces, as two independent programs counted them. Published terms end long before
/// the tuned engine's batches are at their largest.
const PLACEMENTS: &[(&str, &[u64])] = &[
    ("place knight knight", &[49724921, 49729689]),
    ("place knight --players 3", &[31354944, 31359933, 31365065]),
    ("place knight zebra", &[46813626, 46779491]),
    (
        "place knight --players 7",
        &[10574263, 10574255, 10574526, 10575065, 10574635, 10574213, 10574857],
    ),
];

pub enum Check {
    Sequence(&'static Entry, &'static Published),
    Placement(&'static str, &'static [u64]),
}

impl Check {
    pub fn of(entry: &'static Entry) -> Result<Self> {
        let published = published::all().iter().find(|published| published.id == entry.id());
        let missing = || Error::failure(format!("{} has no published values to check", entry.id()));
        Ok(Self::Sequence(entry, published.ok_or_else(missing)?))
    }

    /// Every check, the costly ones first so that the threads finish together.
    pub fn all() -> Result<Vec<Self>> {
        let mut entries: Vec<&Entry> = catalogue::entries().iter().collect();
        entries.sort_by_key(|entry| costs::rank(entry.id()));
        let placements =
            PLACEMENTS.iter().map(|(rules, pieces)| Ok(Self::Placement(rules, pieces)));
        entries.into_iter().map(Self::of).chain(placements).collect()
    }

    pub fn is_sequence(&self) -> bool {
        matches!(self, Self::Sequence(..))
    }

    /// Returns the count of values that agree, if all do.
    pub fn run(&self, depth: Depth) -> Outcome<u64> {
        match *self {
            Self::Sequence(entry, published) => {
                sequence(entry, published, costs::reach(entry, depth))
            }
            Self::Placement(rules, pieces) => placement(rules, pieces),
        }
    }
}

impl fmt::Display for Check {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Sequence(entry, _) => f.write_str(entry.id()),
            Self::Placement(rules, _) => write!(f, "`{rules} --cells {CELLS}`"),
        }
    }
}

/// Checks all that is published about the terms up to the index `reach`.
fn sequence(entry: &Entry, published: &Published, reach: i64) -> Outcome<u64> {
    let offset = published.offset;
    if entry.offset() != offset {
        return mismatch(format!("the offset is {}, not the published {offset}", entry.offset()));
    }
    let mut known: Vec<(i64, i64)> = (offset..).zip(published.terms.iter().copied()).collect();
    let end = published.end().filter(|&(n, _)| n <= reach);
    let bfile = published.bfile.as_ref().filter(|bfile| offset + bfile.terms as i64 - 1 <= reach);
    known.extend(published.facts.iter().copied().chain(end));
    known.retain(|&(n, _)| n <= reach);
    known.sort_unstable();
    known.dedup();

    let mut terms = entry.terms()?;
    let head = take(&mut terms, bfile.map_or(0, |bfile| bfile.terms))?;
    for &(n, value) in &known {
        let found = match head.get((n - offset) as usize) {
            Some(&found) => Some(found),
            None => {
                terms.skip_to(n)?;
                take(&mut terms, 1)?.pop()
            }
        };
        if found != Some(value) {
            let found = found.map_or("past the end".to_owned(), |found| found.to_string());
            return mismatch(format!("a({n}) is {found}, not the published {value}"));
        }
    }
    if let Some((last, _)) = end
        && !take(&mut terms, 1)?.is_empty()
    {
        return mismatch(format!("it goes on after a({last}), the published last term"));
    }
    if let Some(bfile) = bfile {
        let mut digest = Sha256::new();
        (offset..).zip(&head).for_each(|(n, value)| digest.update(format!("{n} {value}\n")));
        digest.update("\n".repeat(bfile.trailing_blank_lines));
        if format!("{:x}", digest.finalize()) != bfile.sha256 {
            return mismatch(format!(
                "its first {} terms are not those of the b-file",
                bfile.terms
            ));
        }
    }
    let later = known.iter().filter(|&&(n, _)| (n - offset) as usize >= head.len());
    Ok((head.len() + later.count()) as u64)
}

fn placement(rules: &str, pieces: &[u64]) -> Outcome<u64> {
    let mut run = Run::new(&rules.parse()?)?;
    run.drive(Goal::Cells(CELLS), &mut [], &mut stop_if_asked)?;
    match run.summary() {
        Summary::Place(summary) if summary.pieces != pieces => {
            mismatch(format!("the pieces are {:?}, not {pieces:?}", summary.pieces))
        }
        _ => Ok(pieces.len() as u64),
    }
}

fn take(terms: &mut Terms, count: usize) -> Outcome<Vec<i64>> {
    let mut list = TermList::new(count);
    terms.drive(&mut list, &mut stop_if_asked)?;
    Ok(list.terms)
}

fn stop_if_asked(_progress: &Progress) -> Result<()> {
    interrupt::check()
}

fn mismatch(message: String) -> Outcome<u64> {
    Err(Error::failure(message).into())
}
